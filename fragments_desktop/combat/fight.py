"""The state of a fight. It is self-contained: no edit to the campaign reaches it unasked."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import (
    FEW,
    MAX_TEXT,
    Amount,
    Id,
    Label,
    Name,
    Points,
    Positive,
    Price,
    Signed,
    Text,
)
from fragments_desktop.common.record import Record, find, put
from fragments_desktop.rules.creature import Carried, Creature, Ids, Status
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.vitals import status

MAX_COMBATANTS = 500
MAX_LOG = 5_000


class Edge(StrEnum):
    START = "start"
    END = "end"


class Timer(Record, frozen=True):
    """Ends a condition once that edge of a creature's Turn has come so many times."""

    id: Id  # Of the condition.
    whose: Id
    edge: Edge = Edge.START
    times: Positive = 1
    in_rounds: bool = False  # It was given as a number of Rounds, and is shown as one.


class Stance(StrEnum):
    ENEMY = "Enemy"
    ALLY = "Ally"
    NEITHER = "Neither"


class Regard(Record, frozen=True):
    """How one creature sees another, where the GM has set their sides' default aside."""

    id: Id  # Of the other.
    stance: Stance


class Combatant(Record, frozen=True, kw_only=True):
    id: Id
    creature: Creature  # A copy, which keeps the id of its sheet.
    side: Side
    initiative: Points = 0
    hidden: bool = False  # From the player view.
    arrives: Positive = 1  # The Round.

    # The last Rounds in which its Turn started and ended. They, not its place in the order, say
    # whether it is owed a Turn, so no reordering repeats or skips one.
    started: Price = 0
    ended: Price = 0
    actions_used: Amount = 0
    reactions_used: Amount = 0
    timers: Annotated[tuple[Timer, ...], FEW] = ()
    regards: Annotated[tuple[Regard, ...], FEW] = ()
    table_due: bool = False  # It has dropped, and not yet rolled on the Incapacitation table.

    # What it takes to match the copy with its sheet again.
    individual: bool = False
    level_change: Signed = 0
    hp_change: Signed = 0
    used: Annotated[tuple[Carried, ...], FEW] = ()
    new_scars: Ids = ()
    came_with: Ids = ()  # Conditions.

    @property
    def name(self) -> str:
        return self.creature.name


class Happening(StrEnum):
    NOTE = "note"
    ROUND = "round"
    TURN = "turn"
    MISS = "miss"
    HARM = "harm"
    HEALING = "healing"
    DROP = "drop"


class Event(Record, frozen=True, kw_only=True):
    """One line of the log."""

    id: Id
    kind: Happening = Happening.NOTE
    text: Text
    working: Text = ""  # The dice and the receipt.
    target: Label = ""  # Whose HP it concerns, if the GM can change the result.
    amount: Price = 0  # HP lost, or regained if it is healing.
    corrected: bool = False  # The amount is the GM's, no longer the one in the text.
    inflicted: Ids = ()  # The conditions that a hit gave, and its target did not have before.


class Numbering(Record, frozen=True):
    """The highest number yet given to a name, so that none is given twice."""

    id: Name
    highest: Price


class Fight(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    round: Price = 0  # 0 while Initiative is being settled.
    turn: Label = ""  # The acting combatant's id. Blank in Round 0 and when nobody is left.
    # In Turn order, which is where ties stay settled.
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    departed: Annotated[tuple[Combatant, ...], FEW] = ()  # Individuals, who still write back.
    ambush: Side | None = None
    notes: Text = ""
    reward: Price = 0
    log: Annotated[tuple[Event, ...], Meta(max_length=MAX_LOG)] = ()
    numbering: tuple[Numbering, ...] = ()
    serial: Price = 0  # The last id given to a combatant or an event.
    rules: HouseRules = HouseRules()
    library: Library = Library()

    @property
    def acting(self) -> Combatant | None:
        return find(self.combatants, self.turn)

    @property
    def next_id(self) -> str:
        return str(self.serial + 1)

    def get(self, combatant_id: str) -> Combatant:
        combatant = find(self.combatants, combatant_id)
        if combatant is None:
            raise InputError("That creature is no longer in the fight.")
        return combatant

    def statistics(self, combatant: Combatant) -> Statistics:
        return _statistics(combatant.creature, self.library, self.rules)

    def status(self, combatant: Combatant) -> Status:
        return status(combatant.creature.hp, self.statistics(combatant).max_hp.total)

    def has_arrived(self, combatant: Combatant) -> bool:
        return combatant.arrives <= max(self.round, 1)

    def standing(self, side: Side | None = None) -> list[Combatant]:
        """Those who have arrived and are on their feet."""
        return [
            c
            for c in self.combatants
            if side in (None, c.side) and self.has_arrived(c) and self.status(c) is Status.STANDING
        ]

    def with_combatant(self, combatant: Combatant) -> Fight:
        return replace(self, combatants=put(self.combatants, combatant))

    def logged(
        self,
        text: str,
        working: str = "",
        kind: Happening = Happening.NOTE,
        target: str = "",
        amount: int = 0,
    ) -> Fight:
        event = Event(
            id=self.next_id,
            kind=kind,
            text=text[:MAX_TEXT],
            working=working[:MAX_TEXT],
            target=target,
            amount=amount,
        )
        return replace(self, serial=self.serial + 1, log=(*self.log[1 - MAX_LOG :], event))


# Not kept on the fight, where it would pile up in the undo history. A held `Statistics` keeps
# its creature alive, so the creature's address cannot come to mean another.
_recent: dict[int, Statistics] = {}


def _statistics(creature: Creature, library: Library, rules: HouseRules) -> Statistics:
    known = _recent.get(id(creature))
    if known is None or known.library is not library or known.rules is not rules:
        if len(_recent) > 2 * MAX_COMBATANTS:
            _recent.clear()
        known = _recent[id(creature)] = Statistics(creature, library, rules)
    return known
