"""All that a `Battle` is thawed from and frozen into."""

from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.limits import FEW, Count, Id, Label, Name
from fragments_desktop.common.record import Record
from fragments_desktop.engine.combatant import MAX_COMBATANTS, Combatant, Offer
from fragments_desktop.engine.scene import Scene
from fragments_desktop.rules.terms import Side


class Numbering(Record, frozen=True):
    """The highest number yet given to a name, so that none is given twice."""

    id: Name
    highest: Count


class Gone(Record, frozen=True):
    """One who has left, and whom the log still names."""

    id: Id
    name: Name
    stem: Label = ""
    seen: Count = 0  # As a `Combatant` has them.


class Countdown(Record, frozen=True):
    id: Name  # What happens, in the GM's words.
    round: Count  # It is due as this one begins.
    shown: bool = False  # To the players.


class State(Record, frozen=True, kw_only=True):
    round: Count = 0  # 0 while Initiative is being settled.
    turn: Label = ""  # The acting combatant's id. Blank in Round 0 and when nobody is left.
    ambush: Side | None = None
    # In Turn order, which is where ties stay settled.
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    scene: Scene | None = None  # If it has a map.
    offers: Annotated[tuple[Offer, ...], FEW] = ()
    countdowns: Annotated[tuple[Countdown, ...], FEW] = ()
    # Individuals, who still write back, and the fallen, who still leave loot.
    departed: Annotated[tuple[Combatant, ...], FEW] = ()
    gone: tuple[Gone, ...] = ()
    numbering: tuple[Numbering, ...] = ()
    serial: Count = 0  # The last id given to a combatant or an event.
    # The Round and the Turn as the players last saw them, which a hidden creature's never moves.
    seen_round: Count = 0
    seen_turn: Label = ""
