"""Effects on a Check that hold only when the GM says so, such as "when over a drop"."""

from collections.abc import Collection

from fragments_desktop.rules.abilities import SELF, Circumstance, When
from fragments_desktop.rules.ability_text import proviso_text
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.sources import Source
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Stat


def circumstances(stats: Statistics, name: str) -> dict[str, list[str]]:
    """Each that could change the Check of that name, with the abilities that it would bring in."""
    found: dict[str, list[str]] = {}
    for phrase, source in _bearing_on(stats, name):
        found.setdefault(phrase, []).append(source.name)
    return found


def check_in(stats: Statistics, name: str, ticked: Collection[str]) -> Check:
    """A Skill's Check or Initiative, in those circumstances."""
    holding = [source for phrase, source in _bearing_on(stats, name) if phrase in ticked]
    return _check(stats, name, *holding)


def _bearing_on(stats: Statistics, name: str) -> list[tuple[str, Source]]:
    found = []
    for ability in (ready.ability for ready in ready_abilities(stats)):
        asked = any(isinstance(proviso, Circumstance) for proviso in ability.only_if)
        if ability.kind is When.WHILE and ability.targets == SELF and asked:
            source = Source(ability.name, ability.effects)
            # Outside a fight only the GM can tell the other provisos too, so one tick is for all.
            phrase = ", ".join(
                f"when {each.text}"
                if isinstance(each, Circumstance)
                else proviso_text(each, stats.library.vocabulary, holding=True)
                for each in ability.only_if
            )
            if _check(stats, name, source) != _check(stats, name):
                found.append((phrase, source))
    return found


def _check(stats: Statistics, name: str, *holding: Source) -> Check:
    if holding:
        stats = Statistics(stats.creature, stats.library, stats.rules, holding)
    return stats.initiative if name == Stat.INITIATIVE else stats.skills[name]
