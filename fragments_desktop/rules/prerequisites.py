"""Who may take a Feat, and exactly why not."""

import re
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from fragments_desktop.common.words import listed, name_key
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Attribute, CreatureType, FeatList

FEAT_LISTS = {
    CreatureType.HUMAN: (FeatList.HUMAN, FeatList.COMMON),
    CreatureType.BEAST: (FeatList.BEAST, FeatList.COMMON),
    CreatureType.MAGICAL: tuple(FeatList),
}

Requires = tuple[tuple[str, ...], ...]


def unmet(feat: Feat, stats: Statistics[Sheet]) -> list[str]:
    """Each prerequisite that the creature lacks, as a phrase; none if it may take the Feat."""
    creature = stats.creature
    reasons = []
    if feat.feat_list not in FEAT_LISTS[creature.type]:
        reasons.append(f"on the {feat.feat_list} list, is a {creature.type}")
    if creature.level < feat.level:
        reasons.append(f"needs Level {feat.level}, is {creature.level}")
    for minimum in feat.minimums:
        score = _without(feat, stats).uncapped_attributes[minimum.attribute].total
        if score < minimum.score:
            reasons.append(f"needs {minimum.attribute} {minimum.score}, has {score}")
    for group in feat.requires:
        options = (stats.library.prerequisite(feat, key) for key in group)
        if group and not any(option and option.id in creature.feats for option in options):
            reasons.append(f"needs {listed(_names(group, stats.library), 'or')}")
    return reasons


def _without(feat: Feat, stats: Statistics[Sheet]) -> Statistics[Sheet]:
    """A Feat that raises an Attribute cannot meet its own minimum that way (ruling)."""
    changed = {effect.target for effect in feat.effects if isinstance(effect, Modifier)}
    if feat.id not in stats.creature.feats or changed.isdisjoint(Attribute):
        return stats
    others = tuple(held for held in stats.creature.feats if held != feat.id)
    return Statistics(replace(stats.creature, feats=others), stats.library, stats.rules)


def unknown_prerequisites(feat: Feat, library: Library) -> list[str]:
    """Names that no Feat in the Library has yet. They are kept, as one may be added later."""
    return [n for group in feat.requires for n in group if not library.prerequisite(feat, n)]


def find_cycle(feats: Iterable[Feat], library: Library) -> list[str]:
    """The names along a circle of prerequisites that starts from one of `feats`, if any."""
    graph: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    pending = list(feats)
    for feat in pending:  # Grows as prerequisites bring their own.
        if feat.id not in graph:
            needed = _prerequisites(feat, library)
            graph[feat.id], names[feat.id] = [other.id for other in needed], feat.name
            pending += needed
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return [names[key] for key in reversed(error.args[1])]
    return []


def _prerequisites(feat: Feat, library: Library) -> list[Feat]:
    found = (library.prerequisite(feat, name) for group in feat.requires for name in group)
    return [other for other in found if other]


def parse_requires(text: str, known: Iterable[str] = ()) -> Requires:
    """Reads "A or B, C": A or B, and C. A name in `known` stays whole, as Big and Scary must."""
    names = {name_key(name): name for name in known} if text.strip() else {}
    # Names and separators take turns in this list.
    pieces = re.split(
        r"(\s*[,;]\s*(?:(?:and|or)\s+)?|\s+(?:and|or|&)\s+)", text, flags=re.IGNORECASE
    )
    groups: list[list[str]] = []
    start = 0
    while start < len(pieces):
        ends = range(min(len(pieces), start + 15), start, -2)
        end = next((e for e in ends if name_key("".join(pieces[start:e])) in names), start + 1)
        if name := " ".join("".join(pieces[start:end]).split()):
            if not groups or pieces[start - 1].strip(",; \t\n\xa0").lower() != "or":
                groups.append([])
            groups[-1].append(names.get(name_key(name), name))
        start = end + 1
    return tuple(map(tuple, groups))


def requires_text(requires: Requires, library: Library) -> str:
    return ", ".join(" or ".join(_names(group, library)) for group in requires)


def _names(keys: Iterable[str], library: Library) -> list[str]:
    return [feat.name if isinstance(feat := library.by_id.get(key), Feat) else key for key in keys]


def prerequisites_text(feat: Feat, library: Library) -> str:
    """All of them on one line: "Level 3, DEX 7, Additional Reaction 1"."""
    parts = [f"Level {feat.level}"] * (feat.level > 0)
    parts += [f"{minimum.attribute} {minimum.score}" for minimum in feat.minimums]
    return ", ".join(parts + [requires_text(feat.requires, library)] * bool(feat.requires))
