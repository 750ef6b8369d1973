"""A fight in play. The tracker thaws one for each command, and the forecast resets one often."""

from __future__ import annotations

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.board import Board
from fragments_desktop.engine.combatant import Combatant, Offer
from fragments_desktop.engine.events import Event
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.engine.luck import Luck
from fragments_desktop.engine.state import State
from fragments_desktop.engine.unit import NEVER, Unit
from fragments_desktop.rules.allegiance import opposing
from fragments_desktop.rules.house_rules import HouseRules, Reapplied
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Side


class Battle:
    """Only who is where. The rules that change it are the other modules of the engine."""

    def __init__(
        self, state: State, library: Library, rules: HouseRules, luck: Luck, *, logged: bool
    ) -> None:
        """Use `vitals.thawed`, which also puts auras and the like in force."""
        self.library = library
        self.rules = rules
        self.luck = luck
        self.ongoing = library.ongoing
        self.conditions = library.condition_names
        self.first_values = library.first_values
        self.fallen_act = rules.incapacitated_actions
        self.adds_values = rules.reapplied is Reapplied.ADDED
        self.log: list[Event] | None = [] if logged else None
        self.state = state  # For what seldom changes.
        self.serial = state.serial
        self.round = state.round
        self.ambush = state.ambush
        self.board = Board(state.scene, rules) if state.scene else None

        self.units = [self.unit_of(combatant) for combatant in state.combatants]
        self.by_id = {unit.id: unit for unit in self.units}
        self.acting = self.by_id.get(state.turn)
        self.cursor = 0  # Nobody ahead of this place in the order is owed a Turn.
        self.queue: list[Offer] = []  # Abilities that have been set off.
        self.offers = list(state.offers)
        self.depth = 0
        self.auras = False  # Whether anyone has had one.
        self.exceptions = False  # Whether anyone regards another otherwise than by sides.

        # Those who have arrived and are on their feet; and how many, with those on the way.
        self.standing: dict[Side, list[Unit]] = {side: [] for side in Side}
        self.left = dict.fromkeys(Side, 0)
        self.decided = False
        self.arrivals = (1, 1)  # The first Round in which anyone arrives, and the last.
        self.enrol()
        self._start = (self.round, self.acting, list(self.units), dict(self.left))
        self._first_standing: list[tuple[list[Unit], list[Unit]]] = []

    def unit_of(self, combatant: Combatant) -> Unit:
        return Unit(combatant, forms_of(combatant.sheet, self.library, self.rules), self.board)

    def get(self, unit_id: str) -> Unit:
        unit = self.by_id.get(unit_id)
        if unit is None:
            raise InputError("That creature is no longer in the fight.")
        return unit

    def is_here(self, unit: Unit) -> bool:
        return unit.arrives <= self.round or unit.arrives == 1

    def enrol(self) -> None:
        """After any change to who is in it, to the order, or to a side."""
        self.by_id = {unit.id: unit for unit in self.units}
        self.cursor = 0
        rounds = [unit.arrives for unit in self.units] or [1]
        self.arrivals = (min(rounds), max(rounds))
        self.exceptions = any(unit.record.regards for unit in self.units)
        for side, standing in self.standing.items():
            able = [unit for unit in self.units if unit.side is side and unit.up]
            standing[:] = [unit for unit in able if self.is_here(unit)]
            self.left[side] = len(able)
        for number, unit in enumerate(self.units):
            unit.number = number
            neutral = unit.side is Side.NEUTRAL
            unit.friends = [] if neutral else self.standing[unit.side]
            unit.foes = [] if neutral else self.standing[opposing(unit.side)]
            unit.waiting, unit.due = (), NEVER
        for unit in self.units:
            for applied in unit.applied:
                if applied.until and (whose := self.by_id.get(applied.until.whose)):
                    whose.wait_for(unit, applied.until.round)
        self.decided = not (self.left[Side.PARTY] and self.left[Side.FOES])

    def tell(self, event: Event) -> None:
        """Callers look at `log` first where it saves making the event."""
        if self.log is not None:
            self.serial += 1
            self.log.append(replace(event, id=str(self.serial)))

    def frozen(self) -> State:
        return replace(
            self.state,
            round=self.round,
            turn=self.acting.id if self.acting else "",
            combatants=tuple([unit.frozen() for unit in self.units]),
            scene=self.board.frozen() if self.board else None,
            offers=tuple(self.offers),
            serial=self.serial,
        )

    def mark(self) -> None:
        """Remembers how all stands, for `reset`. Nobody may join, leave or change sides after."""
        for unit in self.units:
            unit.mark()
        if self.board is not None:
            self.board.mark()
        self._start = (self.round, self.acting, list(self.units), dict(self.left))
        self._first_standing = [(now, list(now)) for now in self.standing.values()]

    def reset(self) -> None:
        self.round, self.acting, units, left = self._start
        self.units[:] = units
        self.left.update(left)
        self.cursor = 0
        self.decided = False
        self.offers[:] = self.state.offers
        if self.board is not None:
            self.board.reset()
        for unit in units:
            unit.reset()
        for now, first in self._first_standing:
            now[:] = first
