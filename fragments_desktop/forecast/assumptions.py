"""What a forecast takes for granted, and what it leaves out."""

from collections.abc import Iterator

from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import MAX_ROUNDS
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.effects import Effect, Modifier
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Spell
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Stat

_TARGETS = {
    Targets.RANDOM: "Targets are random.",
    Targets.WEAKEST: "The target is whoever has least HP.",
}


def assumptions(targets: Targets) -> list[str]:
    return [
        "Each Action is the best affordable attack, or Focus when that pays.",
        _TARGETS[targets],
        "Everyone is in range.",
        "Nobody attacks the fallen, heals, flees or reacts.",
        "Energy, consumables, conditions and protections count.",
        f"It ends when a side has nobody standing, or as a stalemate after {MAX_ROUNDS} Rounds.",
    ]


def not_simulated(lineup: Lineup) -> dict[str, list[str]]:
    """Abilities that could sway the fight but play no part, by the name of their creature."""
    found: dict[str, dict[str, None]] = {}
    for entrant in lineup.entrants:
        for ability in _left_out(lineup.statistics(entrant.creature)):
            found.setdefault(entrant.creature.name, {})[ability] = None
    if lineup.rules.incapacitated_actions:
        found["House rules"] = {"Actions while Incapacitated": None}
    return {name: list(abilities) for name, abilities in found.items()}


def _left_out(stats: Statistics) -> Iterator[str]:
    yield from (s.name for s in stats.sources if s.entry and _is_left_out(s.entry))
    for ready in stats.attacks:
        conditions = {
            stats.library.vocabulary.name(each.condition): stats.library.get(
                Condition, each.condition
            )
            for each in ready.attack.inflicts
        }
        if not ready.damage and not any(each and each.ongoing for each in conditions.values()):
            yield ready.name  # It takes no HP, so it is never the best attack.
        else:
            yield from (
                f"{name} from {ready.name}"
                for name, condition in conditions.items()
                if condition is None or _is_left_out(condition)
            )


def _is_left_out(entry: Entry) -> bool:
    if isinstance(entry, Spell):
        return entry.attack is None or bool(entry.area or entry.healing)
    if isinstance(entry, Gear):
        return bool(entry.healing) or (not entry.attacks and bool(entry.consumable or entry.energy))
    if isinstance(entry, Condition):
        return not (entry.effects or entry.ongoing)
    if type(entry) is Feat:  # Skill Feats are for outside a fight.
        return not entry.attacks and all(map(_is_reaction, entry.effects))
    return isinstance(entry, Scar) and not entry.effects


def _is_reaction(effect: Effect) -> bool:
    return isinstance(effect, Modifier) and effect.target == Stat.REACTIONS
