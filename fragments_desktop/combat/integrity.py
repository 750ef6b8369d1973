"""What a hand-edited file can get wrong in a fight, beyond what its types and limits catch."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.rules.entries import Condition, Feat, Gear, Scar, Spell


def problems(fight: Fight) -> list[str]:
    """Each is a sentence that names the fight. None means that it is safe to play."""
    return [f"In the fight “{fight.name}”, {problem}." for problem in _problems(fight)]


def _problems(fight: Fight) -> Iterator[str]:
    everyone = (*fight.combatants, *fight.departed)
    yield from _repeats("creature", (combatant.id for combatant in everyone))
    yield from _repeats("log line", (event.id for event in fight.log))
    yield from _repeats("Library entry", (entry.id for entry in fight.library.entries))
    ids = [*(combatant.id for combatant in everyone), *(event.id for event in fight.log)]
    if any(id_.isascii() and id_.isdigit() and int(id_) > fight.serial for id_ in ids):
        yield f"serial is {fight.serial}, which is below an id already in use"

    acting = fight.acting
    if fight.turn and acting is None:
        yield f"it is the Turn of “{fight.turn}”, which is not the id of a creature in it"
    elif acting and not fight.round:
        yield f"it is {acting.name}’s Turn before Round 1"
    elif acting and not fight.has_arrived(acting):
        yield f"it is {acting.name}’s Turn before it has arrived"
    elif fight.round and fight.combatants and acting is None:
        yield f"it is Round {fight.round} but nobody’s Turn"

    present = {combatant.id for combatant in fight.combatants}
    for combatant in everyone:
        for problem in _dangling(fight, combatant, present):
            yield f"{combatant.name} {problem}"


def _dangling(fight: Fight, combatant: Combatant, present: set[str]) -> Iterator[str]:
    creature = combatant.creature
    conditions = [suffered.id for suffered in creature.conditions]
    for kind, ids in (
        (Feat, creature.feats),
        (Spell, creature.spells),
        (Scar, (*creature.scars, *combatant.new_scars)),
        (Gear, [carried.id for carried in creature.gear]),
        (Condition, conditions),
    ):
        for entry_id in ids:
            if not isinstance(fight.library.by_id.get(entry_id), kind):
                yield f"has “{entry_id}”, which is not among the fight’s {kind.plural}"
    if len(set(conditions)) < len(conditions):
        yield "has the same condition twice"
    if len({timer.id for timer in combatant.timers}) < len(combatant.timers):
        yield "has two durations for one condition"
    for timer in combatant.timers:
        if timer.id not in conditions:
            yield f"has a duration for “{timer.id}”, but not that condition"
        if timer.whose not in present:
            yield f"has a condition that waits for the Turn of “{timer.whose}”, who is not in it"
    for regard in combatant.regards:
        if regard.id == combatant.id:
            yield "is marked as its own Enemy or Ally"
        elif regard.id not in present:
            yield f"has a regard for “{regard.id}”, who is not in it"
    if max(combatant.started, combatant.ended) > fight.round:
        yield "has had a Turn in a Round that has not come"


def _repeats(noun: str, ids: Iterable[str]) -> Iterator[str]:
    for repeated, count in Counter(ids).items():
        if count > 1:
            yield f"more than one {noun} has the id “{repeated}”"
