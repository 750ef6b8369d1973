"""What a stat block or a sheet lists beside the attacks, so that each ability is said once."""

from msgspec import Struct

from fragments_desktop.common.words import capitalized
from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import Entry, Feat, Scar, Spell
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.ready_ability import FOCUS, STAND_UP, ReadyAbility, ready_abilities
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Origin


class Feature(Struct, frozen=True):
    """A Feat, a Spell or a Scar with its abilities; or one ability from anywhere else."""

    name: str
    entry: Entry | None  # None for what is written on the creature itself.
    abilities: tuple[ReadyAbility, ...]

    @property
    def whole_entry(self) -> bool:
        return isinstance(self.entry, Feat | Spell | Scar)

    @property
    def description(self) -> str:
        """Not ours if there are abilities, as it says the same again."""
        entry = self.entry
        if entry and self.whole_entry and (entry.origin is Origin.CUSTOM or not self.abilities):
            return entry.text
        return ""

    def rules_text(self, stats: Statistics[Sheet]) -> str:
        effects = self.entry.effects if isinstance(self.entry, Feat | Scar) else ()
        lines = (ability_line(each, stats, self.name) for each in self.abilities)
        text = "; ".join(filter(None, (effects_text(effects, stats.library.vocabulary), *lines)))
        return capitalized(text)


def own_abilities(stats: Statistics[Sheet]) -> list[ReadyAbility]:
    """Not its attacks, what anyone can do, or the bare use of something that is only text."""
    return [
        each
        for each in ready_abilities(stats)[len(stats.attacks) :]
        if each.id not in (FOCUS, STAND_UP) and (each.ability.steps or each.ability.id != "use")
    ]


def features(stats: Statistics[Sheet]) -> list[Feature]:
    loose, held = [], {s.id: (s.entry, list[ReadyAbility]()) for s in stats.sources}
    for each in own_abilities(stats):
        if isinstance(each.entry, Feat | Spell | Scar):
            held[each.entry.id][1].append(each)
        else:
            loose.append(Feature(each.entry.name if each.entry else each.name, each.entry, (each,)))
    return loose + [
        Feature(entry.name, entry, tuple(abilities))
        for entry, abilities in held.values()
        if isinstance(entry, Feat | Spell | Scar)
    ]


def ability_line(ready: ReadyAbility, stats: Statistics[Sheet], under: str = "") -> str:
    """With the creature's numbers, and with its name unless it stands `under` that already."""
    return f"{ready.name}: " * (ready.name != under) + ready_ability_body(ready, stats)
