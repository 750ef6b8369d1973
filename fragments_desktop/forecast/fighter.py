"""One creature's changing state in a simulated fight."""

from __future__ import annotations

from fragments_desktop.forecast.forms import Form, Kind, Move, Stance, sampling_table
from fragments_desktop.forecast.lineup import Entrant, Lineup
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.entries import Condition, Gear
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.vitals import reapplied_value

# A condition, its value, and the Rounds that it has left; 0 lasts until the fight ends.
Held = tuple[Condition, int, int]


class Fighter:
    """Mutable and reused from fight to fight, as making records would cost most of the time."""

    def __init__(self, entrant: Entrant, kind: Kind, lineup: Lineup) -> None:
        creature, durations = entrant.creature, dict(entrant.durations)
        self.entrant = entrant
        self.in_party = entrant.side is Side.PARTY
        self.arrives = entrant.arrives
        self._kind = kind
        self._rules = lineup.rules

        self.hp = creature.hp
        self.energy = creature.energy
        # These two are replaced and never changed in place, so that `reset` need not copy them.
        self.conditions: dict[str, Held] = {
            held.id: (condition, held.value, durations.get(held.id, 0))
            for held in creature.conditions
            if (condition := lineup.library.get(Condition, held.id))
        }
        self._stock = {
            carried.id: carried.quantity
            for carried in creature.gear
            if (gear := lineup.library.get(Gear, carried.id)) and gear.consumable and gear.attacks
        }
        self._used_up: frozenset[str] = frozenset()
        first_round = not lineup.underway or lineup.underway.round == 1
        self._ambush = first_round and entrant.side is lineup.ambush
        self.form: Form
        self.moves: dict[Form, Move]
        self._take_form()

        self.rank = 0.0  # The lowest acts first.
        self.initiative_limits, self.initiatives = sampling_table(
            self.form.stats.initiative.totals()
        )
        self._start = (
            *(self.hp, self.energy, self.conditions, self._stock),
            *(self._used_up, self._ambush, self.form, self.moves),
        )

    def reset(self) -> None:
        (
            self.hp,
            self.energy,
            self.conditions,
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

    def suffer(self, condition: Condition, infliction: Infliction) -> None:
        value, rounds = infliction.value, infliction.rounds
        if old := self.conditions.get(condition.id):
            value = reapplied_value(old[1], value, self._rules)
            rounds = max(rounds, old[2]) if rounds and old[2] else 0
        self.conditions = {**self.conditions, condition.id: (condition, value, rounds)}
        if condition.effects and not old:
            self._take_form()

    def start_turn(self) -> None:
        for condition, value, _ in self.conditions.values():
            if condition.ongoing and self.hp > self.form.dead_at:
                self.hp -= self.form.ongoing(value, condition.ongoing)

    def end_turn(self) -> None:
        before = self.conditions
        self.conditions = {
            key: (condition, value, rounds and rounds - 1)
            for key, (condition, value, rounds) in before.items()
            if rounds != 1
        }
        if len(self.conditions) < len(before):
            self._take_form()

    def _take_form(self) -> None:
        changing = [key for key, held in self.conditions.items() if held[0].effects]
        self.form = form = self._kind[frozenset(changing)]
        self.hp, self.energy = min(self.hp, form.max_hp), min(self.energy, form.max_energy)
        self._take_stance()

    def _stance(self) -> Stance:
        return min(self.energy, self.form.enough_energy), self._used_up, self._ambush

    def _take_stance(self) -> None:
        self.moves = self.form.moves.setdefault(self._stance(), {})
