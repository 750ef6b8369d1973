"""One creature's changing state in a simulated fight."""

from __future__ import annotations

from math import inf

from fragments_desktop.forecast.forms import Form, Kind, Move, Stance
from fragments_desktop.forecast.lineup import Entrant, Lineup
from fragments_desktop.forecast.odds_tables import Table
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.entries import Condition, Gear
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.vitals import reapplied_value

# A point in a fight: the Round, the rank of whose Turn it is, and whether that Turn is ending.
Moment = tuple[float, float, bool]
NEVER: Moment = (inf, 0, False)
# A condition, its value, and when it ends.
Held = tuple[Condition, int, Moment]


class Fighter:
    """Mutable and reused from fight to fight, as making records would cost most of the time."""

    def __init__(self, entrant: Entrant, kind: Kind, lineup: Lineup) -> None:
        creature = entrant.creature
        self.entrant = entrant
        self.in_party = entrant.side is Side.PARTY
        self.arrives = entrant.arrives
        self._kind = kind
        self._rules = lineup.rules

        self.hp = creature.hp
        self.energy = creature.energy
        # These two are replaced and never changed in place, so that `reset` need not copy them.
        self.conditions: dict[str, Held] = {
            held.id: (condition, held.value, NEVER)
            for held in creature.conditions
            if (condition := lineup.library.get(Condition, held.id))
        }
        self._stock = {
            carried.id: carried.quantity
            for carried in creature.gear
            if (gear := lineup.library.get(Gear, carried.id)) and gear.consumable and gear.attacks
        }
        # Whose conditions end on this creature's Turns, and when.
        self.timers: tuple[tuple[Moment, Fighter], ...] = ()
        self._used_up: frozenset[str] = frozenset()
        first_round = not lineup.underway or lineup.underway.round == 1
        self._ambush = first_round and entrant.side is lineup.ambush
        self.form: Form
        self.moves: dict[Form, Move]
        self._take_form()

        self.rank = 0.0  # The lowest acts first.
        self.initiative = Table.of(self.form.stats.initiative.totals())

    def mark_start(self) -> None:
        self._start = (
            *(self.hp, self.energy, self.conditions, self.timers, self._stock),
            *(self._used_up, self._ambush, self.form, self.moves),
        )

    def reset(self) -> None:
        (
            self.hp,
            self.energy,
            self.conditions,
            self.timers,
            self._stock,
            self._used_up,
            self._ambush,
            self.form,
            self.moves,
        ) = self._start

    def learn(self, target: Form) -> Move:
        """Works out the entry that `moves` lacks."""
        move = self.moves[target] = self.form.choose(target, self._stance())
        return move

    def pay(self, move: Move) -> None:
        self.energy = min(self.energy + move.energy, self.form.max_energy)
        if gear := move.consumes:
            self._stock = {**self._stock, gear: self._stock[gear] - 1}
            if not self._stock[gear]:
                self._used_up |= {gear}
        self._take_stance()

    def end_ambush(self) -> None:
        if self._ambush:
            self._ambush = False
            self._take_stance()

    def inflict(
        self, target: Fighter, condition: Condition, infliction: Infliction, now: int
    ) -> None:
        """Rounds run from this place in the order back to it, and the longer duration stays."""
        value = infliction.value or int(condition.ongoing is not None)
        ends = (now + infliction.rounds, self.rank, False) if infliction.rounds else NEVER
        if infliction.rounds:
            self.timers += ((ends, target),)
        if old := target.conditions.get(condition.id):
            value, ends = reapplied_value(old[1], value, self._rules), max(ends, old[2])
        target.conditions = {**target.conditions, condition.id: (condition, value, ends)}
        if condition.effects and not old:
            target._take_form()

    def time_condition(self, holder: Fighter, key: str, last: int, *, at_end: bool) -> None:
        """Has a condition that `holder` starts with end on this creature's Turn in that Round."""
        if held := holder.conditions.get(key):
            ends = (last, self.rank, at_end)
            holder.conditions = {**holder.conditions, key: (held[0], held[1], ends)}
            self.timers += ((ends, holder),)

    def take_ongoing(self) -> None:
        for condition, value, _ in self.conditions.values():
            if condition.ongoing and self.hp > self.form.dead_at:
                self.hp -= self.form.ongoing(value, condition.ongoing)

    def in_flux(self, now: int) -> bool:
        """Whether Rounds in which nobody attacks would change anything about it."""
        if self.timers:
            return True
        affected = self.arrives <= now and self.hp > self.form.dead_at
        return affected and any(
            condition.ongoing and self.form.ongoing(value, condition.ongoing)
            for condition, value, _ in self.conditions.values()
        )

    def run_timers(self, now: int, at_end: bool) -> None:
        moment, timers = (now, self.rank, at_end), self.timers
        for ends, holder in timers:
            if ends <= moment:
                self.timers = tuple([timer for timer in timers if timer[0] > moment])
                held = holder.conditions
                holder.conditions = {key: each for key, each in held.items() if each[2] != ends}
                if len(holder.conditions) < len(held):
                    holder._take_form()

    def _take_form(self) -> None:
        changing = [key for key, held in self.conditions.items() if held[0].effects]
        self.form = form = self._kind[frozenset(changing)]
        self.hp, self.energy = min(self.hp, form.max_hp), min(self.energy, form.max_energy)
        self._take_stance()

    def _stance(self) -> Stance:
        return min(self.energy, self.form.enough_energy), self._used_up, self._ambush

    def _take_stance(self) -> None:
        self.moves = self.form.moves.setdefault(self._stance(), {})
