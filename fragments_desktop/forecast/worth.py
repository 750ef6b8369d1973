"""The one scoring of every ability: what it does to a creature, in HP. A guess, not a rule."""

from fragments_desktop.engine.abilities import dice_of
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Applied
from fragments_desktop.engine.conditions import values
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.stream import Stream, damage_table
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Affect, End, Energize, Focus, Give, Harm, Heal, Step
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.vitals import first_value

# A fight is short, and so is the life of whoever is being hit.
_MOST_ROUNDS = 2
# How many attacks a creature has coming in a Round.
_BLOWS_A_ROUND = 2
_HP_PER_ENERGY = 1.0


class Worth:
    def __init__(self, battle: Battle, stream: Stream) -> None:
        self._battle = battle
        self._stream = stream
        self._best: dict[tuple[Form, Form], float] = {}
        self._gains: dict[tuple[Form, Applied, Form], float] = {}
        self._means: dict[tuple[Form, int, Form | None], float] = {}

    def to(self, target: Unit, ready: ReadyAbility, user: Unit, opponent: Unit) -> float:
        """What `target` gains by it; below 0, what it loses. `opponent` is whom it would fight."""
        chance, total = 1.0, 0.0
        if attack := ready.attack:
            odds = self._stream.odds(ready, target.form)
            chance, total = 1 - odds.miss, -odds.mean
            for each in attack.attack.inflicts:
                given = Applied(each.condition, each.value)
                total += chance * self._of_gaining(target, given, each.rounds, opponent)
        for step in ready.steps:
            total += chance * self._of_step(step, target, user, opponent)
        return total

    def threat(self, form: Form, opponent: Form) -> float:
        """The HP that it takes in a Turn."""
        return form.actions * self._blow(form, opponent)

    def _of_step(self, step: Step, target: Unit, user: Unit, opponent: Unit) -> float:
        if isinstance(step, Harm):
            return -self._mean(user, step, target.form)
        if isinstance(step, Heal):
            return self._of_healing(target, self._mean(user, step, None), opponent)
        if isinstance(step, Give):
            return self._of_gaining(
                target, Applied(step.condition, step.value), step.rounds, opponent
            )
        if isinstance(step, Affect):
            return self._of_gaining(target, Applied(effect=step.effect), step.rounds, opponent)
        if isinstance(step, End):
            return self._of_ending(target, step.condition, opponent)
        if isinstance(step, Energize | Focus):
            change = step.change if isinstance(step, Energize) else target.stats.focus.total
            change = min(max(change, -target.energy), target.form.max_energy - target.energy)
            spends = any(ready.energy for ready in target.form.options)
            return _HP_PER_ENERGY * change * spends
        return 0.0

    def _of_healing(self, target: Unit, mean: float, opponent: Unit) -> float:
        healed = min(mean, target.form.max_hp - target.hp)
        if target.up:
            return healed
        # The fallen gain nothing until they stand, and then they fight again.
        left = target.hp + healed
        return left + self.threat(target.form, opponent.form) if left > 0 and not target.dead else 0

    def _of_gaining(self, target: Unit, applied: Applied, rounds: int, opponent: Unit) -> float:
        turns = min(rounds or _MOST_ROUNDS, _MOST_ROUNDS)
        key = (target.base, applied, opponent.base)
        gain = self._gains.get(key)
        if gain is None:
            after = target.forms.under((*target.applied, applied))
            gain = self._gains[key] = self._of_change(target.base, after, opponent.base)
        condition = self._battle.library.get(Condition, applied.condition)
        if condition and condition.ongoing:
            now = values(self._battle, target).get(condition.id, 0)
            before = target.form.loses(now, condition.ongoing)
            later = target.form.loses(first_value(condition, applied.value), condition.ongoing)
            gain -= max(later - before, 0)
        return gain * turns

    def _of_ending(self, target: Unit, condition_id: str, opponent: Unit) -> float:
        condition = self._battle.library.get(Condition, condition_id)
        if condition is None or not target.has(condition_id):
            return 0.0
        ends = [each.until for each in target.applied if each.condition == condition_id]
        left = max(until.round - self._battle.round if until else _MOST_ROUNDS for until in ends)
        rest = tuple([each for each in target.applied if each.condition != condition_id])
        gain = self._of_change(target.base, target.forms.under(rest), opponent.base)
        if condition.ongoing:
            gain += target.form.loses(values(self._battle, target)[condition_id], condition.ongoing)
        return gain * min(max(left, 0.5), _MOST_ROUNDS)

    def _of_change(self, before: Form, after: Form, opponent: Form) -> float:
        """For a Round: the more that it deals, and the less that it takes."""
        deals = self.threat(after, opponent) - self.threat(before, opponent)
        return deals + _BLOWS_A_ROUND * (self._blow(opponent, before) - self._blow(opponent, after))

    def _blow(self, form: Form, target: Form) -> float:
        """The mean of its best attack, of those that it can keep up if it has any."""
        best = self._best.get((form, target))
        if best is None:
            attacks = [ready for ready in form.options if ready.attack]
            attacks = [ready for ready in attacks if not ready.costs] or attacks
            means = (self._stream.odds(ready, target).mean for ready in attacks)
            best = self._best[form, target] = max(means, default=0.0)
        return best

    def _mean(self, user: Unit, step: Step, target: Form | None) -> float:
        key = (user.form, id(step), target)  # The form keeps the step alive.
        mean = self._means.get(key)
        if mean is None:
            protections = target.stats.protections if target else Protections()
            mean = self._means[key] = damage_table(tuple(dice_of(user, step)), protections).mean
        return mean
