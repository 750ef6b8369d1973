"""All that the players may know of a fight. Their window is given this, never the fight."""

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import countdown_text
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.conditions import values
from fragments_desktop.engine.countdowns import running
from fragments_desktop.engine.fog import is_hiding, seen_at
from fragments_desktop.engine.state import State
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.notation_text import condition_text
from fragments_desktop.rules.terms import Side


class Seen(Struct, frozen=True):
    name: str
    side: Side
    health: str
    fraction: float | None  # Of its HP, for the party only.
    conditions: tuple[str, ...]
    down: bool
    acting: bool
    sheet: str  # The id of the creature whose portrait it has.


class PlayerView(Struct, frozen=True):
    round: int = 0
    order: tuple[Seen, ...] = ()
    countdowns: tuple[str, ...] = ()

    @property
    def acting(self) -> Seen | None:
        return next((seen for seen in self.order if seen.acting), None)

    def place_of(self, seen: Seen) -> int:
        return self.order.index(seen) + 1

    def at_most(self, room: int) -> list[Seen]:
        """If not all fit: from the Turn on, the party and the others who act soonest."""
        if len(self.order) <= room:
            return list(self.order)
        start = next((index for index, seen in enumerate(self.order) if seen.acting), 0)
        coming = self.order[start:] + self.order[:start]
        ranks = [(not s.acting, s.side is not Side.PARTY, s.down, i) for i, s in enumerate(coming)]
        return [coming[index] for index in sorted(rank[-1] for rank in sorted(ranks)[:room])]


def is_concealed(battle: Battle, unit: Unit) -> bool:
    """The party stays in the players' order wherever on a map it goes."""
    if battle.board is None or unit.side is Side.PARTY:
        return is_hiding(battle, unit)
    return seen_at(battle, unit) is None


def noticed(battle: Battle) -> State:
    """Freezes it, with a note of what the players have now seen.

    They number creatures in the order in which they see them, as a gap would tell of one more.
    """
    if not battle.round and any(u.record.seen and is_concealed(battle, u) for u in battle.units):
        # One that is hidden while the fight is being set up was never there, for them.
        for unit in battle.units:
            unit.record = replace(unit.record, seen=0)
    unseen = [u for u in battle.units if not u.record.seen and not is_concealed(battle, u)]
    highest = _highest_seen(battle) if unseen else {}
    for unit in sorted(unseen, key=lambda unit: unit.record.number):
        stem = unit.record.stem
        highest[stem] = highest.get(stem, 0) + 1
        unit.record = replace(unit.record, seen=highest[stem])
    state = battle.frozen()
    if battle.acting and not is_concealed(battle, battle.acting):
        return replace(state, seen_round=state.round, seen_turn=state.turn)
    return state


def player_view(fight: Fight) -> PlayerView:
    battle, numbers = fight.battle, public_numbers(fight)
    visible = (unit for unit in battle.units if not is_concealed(battle, unit))
    order = (seen_of(fight, unit, numbers[unit.id]) for unit in visible)
    due = running(fight, fight.seen_round)
    countdowns = tuple(countdown_text(each.id, left) for each, left in due if each.shown)
    return PlayerView(fight.seen_round, tuple(order), countdowns)


def public_numbers(fight: Fight) -> dict[str, int]:
    """By id. The only one of its name that they have seen has none, which is 0."""
    highest = _highest_seen(fight.battle)
    return {each.id: each.seen * (highest[each.stem] > 1) for each in fight.combatants}


def public_names(fight: Fight) -> dict[str, str]:
    numbers = public_numbers(fight)
    return {each.id: _numbered(each.stem, numbers[each.id]) for each in fight.combatants}


def health_in_words(unit: Unit) -> str:
    if not unit.up:
        return unit.status.capitalize()
    hp, max_hp = unit.hp, unit.form.max_hp
    if hp >= max_hp:
        return "Unhurt"
    if 2 * hp > max_hp:
        return "Hurt"
    return "Badly hurt" if 4 * hp > max_hp else "Barely standing"


def _highest_seen(battle: Battle) -> dict[str, int]:
    highest: dict[str, int] = {}
    everyone = [(unit.record.stem, unit.record.seen) for unit in battle.units]
    for stem, seen in (*everyone, *((each.stem, each.seen) for each in battle.state.gone)):
        highest[stem] = max(highest.get(stem, 0), seen)
    return highest


def _numbered(stem: str, number: int) -> str:
    return f"{stem} {number}" if number else stem


def seen_of(fight: Fight, unit: Unit, number: int) -> Seen:
    """Of its conditions and shown markers only, as a bare effect may be the GM's secret."""
    battle, name = fight.battle, _numbered(unit.record.stem, number)
    acting = unit.id == fight.seen_turn
    held = [(battle.library.by_id[key].name, value) for key, value in values(battle, unit).items()]
    words, down, sheet = health_in_words(unit), not unit.up, unit.record.sheet.id
    markers = tuple(each.marker for each in unit.applied if each.marker and each.shown)
    if unit.hazard:
        return Seen(name, unit.side, "Hazard", None, markers, False, acting, sheet)
    if unit.side is not Side.PARTY:
        names = tuple(text for text, _ in held) + markers
        return Seen(name, unit.side, words, None, names, down, acting, sheet)
    hp, max_hp = unit.hp, unit.form.max_hp
    conditions = (words,) * down + tuple(condition_text(*each) for each in held) + markers
    health, fraction = f"{hp} / {max_hp}", max(hp, 0) / max_hp
    return Seen(name, unit.side, health, fraction, conditions, down, acting, sheet)
