"""What a hand-edited file can get wrong in a fight, beyond what its types and limits catch."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fragments_desktop.campaign.fight import Fight, Replay
from fragments_desktop.campaign.play import since
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import Join, Use
from fragments_desktop.engine.luck import Luck
from fragments_desktop.engine.state import State
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.rules.entries import Condition, Feat, Gear, Scar, Spell, SpellEffect
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.library import Library


def problems(fight: Fight) -> list[str]:
    """Each is a sentence that names the fight. None means that it is safe to play."""
    found = [
        *_repeats("log line", (event.id for event in fight.log)),
        *_repeats("Library entry", (entry.id for entry in fight.library.entries)),
        *_of_state(fight, fight.library, (event.id for event in fight.log)),
    ]
    found = found or list(_of_offers(fight, fight.state))
    if fight.replay:
        found += (f"in its replay, {each}" for each in _of_replay(fight, fight.replay))
    return [f"In the fight “{fight.name}”, {problem}." for problem in found]


def _of_state(state: State, library: Library, other_ids: Iterable[str]) -> Iterator[str]:
    everyone = (*state.combatants, *state.departed)
    yield from _repeats("creature", (combatant.id for combatant in everyone))
    ids = [*(combatant.id for combatant in everyone), *other_ids]
    if any(key.isdecimal() and int(key) > state.serial for key in ids):
        yield f"serial is {state.serial}, which is below an id already in use"

    present = {combatant.id: combatant for combatant in state.combatants}
    acting = present.get(state.turn)
    if state.turn and acting is None:
        yield f"it is the Turn of “{state.turn}”, which is not the id of a creature in it"
    elif acting and not state.round:
        yield f"it is {acting.name}’s Turn before Round 1"
    elif acting and acting.arrives > state.round:
        yield f"it is {acting.name}’s Turn before it has arrived"
    elif state.round and state.combatants and acting is None:
        yield f"it is Round {state.round} but nobody’s Turn"
    yield from _repeats("countdown", (each.id for each in state.countdowns))
    yield from _of_scene(state)
    for offer in state.offers:
        if offer.unit not in present:
            yield f"an ability is offered to “{offer.unit}”, who is not in it"
    for combatant in everyone:
        for problem in _dangling(combatant, library, set(present)):
            yield f"{combatant.name} {problem}"
        if combatant.hazard and not combatant.dead:
            yield f"{combatant.name} is a hazard, and so must be marked as dead"
        if max(combatant.started, combatant.ended) > state.round:
            yield f"{combatant.name} has had a Turn in a Round that has not come"


def _of_offers(fight: Fight, state: State) -> Iterator[str]:
    """Of a state that is otherwise sound."""
    if not state.offers:
        return
    battle = thawed(state, fight.library, fight.rules, Luck(), logged=False)
    for offer in state.offers:
        if offer.ability not in (unit := battle.get(offer.unit)).form.abilities:
            yield f"{unit.name} is offered “{offer.ability}”, which is not among its abilities"


def _of_replay(fight: Fight, replay: Replay) -> Iterator[str]:
    before = replay.before
    earlier = fight.log[: len(fight.log) - len(since(fight, before.serial))]
    found = list(_of_state(before, fight.library, (event.id for event in earlier)))
    yield from found or _of_offers(fight, before)
    for command in replay.commands:
        if isinstance(command, Join):
            yield "creatures join, which cannot be played again"
        offer = command.offer if isinstance(command, Use) else None
        if offer and offer.ability != getattr(command, "ability", ""):
            yield f"the offer of “{offer.ability}” is answered with another ability"


def _of_scene(state: State) -> Iterator[str]:
    scene = state.scene
    if scene is None:
        return
    layout, held, trail = scene.layout, scene.held, scene.trail

    def is_off(square: Square) -> bool:
        return square[0] >= layout.columns or square[1] >= layout.rows

    for combatant in state.combatants:
        if combatant.place is None or is_off(combatant.place):
            yield f"{combatant.name} has no place on the map"
    masks = (scene.revealed, scene.explored, held.uncovered if held else "0")
    if any(int(mask, 16) >> layout.columns * layout.rows for mask in masks):
        yield "the fog has more squares than the map"
    if trail and any(map(is_off, trail.squares)):
        yield "the latest move leaves the map"
    if held and any(is_off(spot.place) for spot in held.spots):
        yield "the players are shown a creature that is off the map"
    for number in held.open_doors if held else ():
        if number >= len(layout.walls) or not layout.walls[number].is_door:
            yield f"the players are shown wall {number} as open, which is not a door"


def _dangling(combatant: Combatant, library: Library, present: set[str]) -> Iterator[str]:
    sheet = combatant.sheet
    for kind, ids in (
        (Feat, sheet.feats),
        (Spell, sheet.spells),
        (SpellEffect, sheet.spell_effects),
        (Scar, (*sheet.scars, *combatant.new_scars)),
        (Gear, [carried.id for carried in sheet.gear]),
        (Condition, [applied.condition for applied in combatant.applied if applied.condition]),
    ):
        for entry_id in ids:
            if not isinstance(library.by_id.get(entry_id), kind):
                yield f"has “{entry_id}”, which is not among the fight’s {kind.plural}"
    for applied in combatant.applied:
        if applied.until and (whose := applied.until.whose) not in present:
            yield f"has a condition that waits for the Turn of “{whose}”, who is not in it"
    for regard in combatant.regards:
        if regard.id == combatant.id:
            yield "is marked as its own Enemy or Ally"
        elif regard.id not in present:
            yield f"has a regard for “{regard.id}”, who is not in it"


def _repeats(noun: str, ids: Iterable[str]) -> Iterator[str]:
    for repeated, count in Counter(ids).items():
        if count > 1:
            yield f"more than one {noun} has the id “{repeated}”"
