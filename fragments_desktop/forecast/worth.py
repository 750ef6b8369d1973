"""The one scoring of every ability: what it does to a creature, in HP. A guess, not a rule."""

from typing import Final

from msgspec.structs import replace

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Applied
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.engine.reach import aim_range, most_targets, range_of
from fragments_desktop.engine.stream import Stream, damage_table, mean_of
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import (
    Affect,
    Among,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    Who,
)
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import AttackKind
from fragments_desktop.rules.typed_dice import Parts

# A fight is short, and so is the life of whoever is being hit.
_MOST_ROUNDS: Final = 2
# How many attacks a creature has coming in a Round.
_BLOWS_A_ROUND: Final = 2
# A gift is worked out against so many kinds of opponent, and against others it is their mean.
_MOST_OPPONENTS: Final = 4
_CROWD: Final = 30
_ANY_RANGE: Final = 100_000


class Gift:
    """A condition or an effect that an ability leaves on its target."""

    def __init__(self, applied: Applied, rounds: int, battle: Battle) -> None:
        self.applied = applied
        self.condition = applied.condition
        self.value = applied.value or battle.first_values.get(applied.condition, 0)
        self.rounds = min(rounds or _MOST_ROUNDS, _MOST_ROUNDS)
        self.ongoing = battle.ongoing.get(applied.condition)
        self._stacks = battle.adds_values
        self.gains: dict[Form, dict[Form, float]] = {}  # By its form, and then its opponent's.

    def is_had_by(self, unit: Unit) -> bool:
        """Whether giving it would deal no more damage."""
        if self._stacks:
            return False
        for applied in unit.applied:
            if applied.condition == self.condition and applied.value >= self.value:
                return True
        return False


class Gist:
    """What an ability's steps come to, sorted once so that scoring it is only sums."""

    def __init__(self, ready: ReadyAbility, user: Unit, battle: Battle) -> None:
        self.ready = ready
        targets = ready.ability.targets
        self.most = most_targets(targets, battle.rules)
        self.single = self.most == 1
        self.for_self = targets.who is Who.SELF
        self.for_others = targets.who is Who.ALL or targets.who is Who.ANOTHER
        self.for_allies = targets.among is not Among.ENEMIES
        self.for_anyone = targets.among is Among.ANYONE
        # On a map: whether it catches all who are in a place, how far it carries, and how far
        # with no penalty.
        self.spreads = targets.who is Who.AREA or targets.who is Who.ALL
        self.far = self.near = range_of(user, ready) or _ANY_RANGE
        if targets.area:
            self.far = self.near = aim_range(ready) or max(targets.area.feet // 2, user.form.reach)
        elif ready.attack and ready.attack.has_increment:
            self.near = min(ready.attack.feet, self.far)
        self.healing = 0.0
        self.damage: list[Parts] = []
        self.gifts: list[Gift] = []
        self.ends: list[str] = []
        self.energy = 0
        inflicted = ready.attack.attack.inflicts if ready.attack else ()
        for step in (*(Give(i.condition, i.value, i.rounds) for i in inflicted), *ready.steps):
            if isinstance(step, Heal):
                self.healing += mean_of(dice_of(user, step))
            elif isinstance(step, Harm):
                self.damage.append(dice_of(user, step))
            elif isinstance(step, Give):
                self.gifts.append(Gift(Applied(step.condition, step.value), step.rounds, battle))
            elif isinstance(step, Affect):
                self.gifts.append(Gift(Applied(effect=step.effect), step.rounds, battle))
            elif isinstance(step, End):
                self.ends.append(step.condition)
            elif isinstance(step, Energize | Focus):
                self.energy += step.change if isinstance(step, Energize) else 1
        self.losses: dict[Form, float] = {}


class Worth:
    def __init__(self, battle: Battle, stream: Stream) -> None:
        self._battle = battle
        self._stream = stream
        self._gists: dict[ReadyAbility, Gist] = {}
        self._best: dict[Form, dict[Form, float]] = {}
        self._endings: dict[tuple[Form, Form, str], float] = {}
        # In a crowd, a gift is taken to do the same for all of one Level.
        self._in_general: dict[tuple[Applied, int], float] = {}
        self._closing: dict[tuple[Form, Form], float] = {}

    def gist(self, ready: ReadyAbility, user: Unit) -> Gist:
        gist = self._gists.get(ready)
        if gist is None:
            gist = self._gists[ready] = Gist(ready, user, self._battle)
        return gist

    def to(self, target: Unit, gist: Gist, opponent: Unit) -> float:
        """What `target` gains by it; below 0, what it loses. `opponent` is whom it would fight."""
        total = 0.0
        if gist.healing:
            total += self._of_healing(target, gist.healing, opponent)
        if gist.damage:
            total -= self._of_damage(target.form, gist)
        for gift in gist.gifts:
            total += self._of_gift(target, gift, opponent)
        if gist.ends and len(target.applied):
            for condition_id in gist.ends:
                total += self._of_ending(target, condition_id, opponent)
        if gist.energy and any(ready.energy for ready in target.form.options):
            total += min(gist.energy, target.form.max_energy - target.energy)
        if gist.ready.attack is None:
            return total
        odds = self._stream.odds(gist.ready, target.form)
        return total * (1 - odds.miss) - odds.mean

    def threat(self, form: Form, opponent: Form) -> float:
        """The HP that it takes in a Turn."""
        return form.actions * self.blow(form, opponent)

    def _of_healing(self, target: Unit, mean: float, opponent: Unit) -> float:
        if target.up:
            # Above half there is no hurry, and the fight may well be over first.
            missing = target.form.max_hp - target.hp
            return min(mean, float(missing)) if missing >= target.hp else 0.0
        # The fallen gain nothing until they stand, and then they fight again.
        left = target.hp + mean
        if left <= 0 or target.dead:
            return 0.0
        return left + self.threat(target.form, opponent.form)

    def _of_damage(self, target: Form, gist: Gist) -> float:
        lost = gist.losses.get(target)
        if lost is None:
            tables = [damage_table(tuple(each), target.stats.protections) for each in gist.damage]
            lost = gist.losses[target] = sum([table.mean for table in tables], 0.0)
        return lost

    def _of_gift(self, target: Unit, gift: Gift, opponent: Unit) -> float:
        known = gift.gains.get(target.base)
        if known is None:
            known = gift.gains[target.base] = {}
        gain = known.get(opponent.base)
        if gain is None and len(known) >= _MOST_OPPONENTS:
            gain = known[opponent.base] = sum(known.values()) / len(known)
        elif gain is None:
            gain = known[opponent.base] = self._of_having(target, gift.applied, opponent)
        if gift.ongoing is not None and not gift.is_had_by(target):
            gain -= target.form.loses(gift.value, gift.ongoing)
        return gain * gift.rounds if target.up else 0.0

    def _of_having(self, target: Unit, applied: Applied, opponent: Unit) -> float:
        # Bonuses stack, but one who only ever piled them up would never strike.
        if any(replace(each, until=None, source="") == applied for each in target.applied):
            return 0.0
        alike = (applied, target.record.sheet.level)
        if alike not in self._in_general or len(self._battle.units) <= _CROWD:
            after = target.forms.under((*target.applied, applied))
            self._in_general[alike] = self._of_change(target.base, after, opponent.base)
        return self._in_general[alike]

    def _of_ending(self, target: Unit, condition_id: str, opponent: Unit) -> float:
        rounds, value = 0.0, 0
        for each in target.applied:
            if each.condition == condition_id:
                left = each.until.round - self._battle.round if each.until else _MOST_ROUNDS
                # What ends within the Round is still half in the way.
                rounds, value = max(rounds, float(left), 0.5), max(value, each.value)
        if not rounds:
            return 0.0
        known = self._endings.get((target.base, opponent.base, condition_id))
        if known is None:
            rest = tuple([each for each in target.applied if each.condition != condition_id])
            known = self._of_change(target.base, target.forms.under(rest), opponent.base)
            self._endings[target.base, opponent.base, condition_id] = known
        gain = known
        if ongoing := self._battle.ongoing.get(condition_id):
            gain += target.form.loses(value, ongoing)
        return gain * min(rounds, float(_MOST_ROUNDS))

    def _of_change(self, before: Form, after: Form, opponent: Form) -> float:
        """For a Round: the more that it deals, and the less that it takes."""
        deals = self.threat(after, opponent) - self.threat(before, opponent)
        return deals + _BLOWS_A_ROUND * (self.blow(opponent, before) - self.blow(opponent, after))

    def blow(self, form: Form, target: Form) -> float:
        """The mean of its usual attack."""
        known = self._best.get(form)
        if known is None:
            known = self._best[form] = {}
        best = known.get(target)
        if best is None:
            usual = self.usual(form, target)
            best = known[target] = self._stream.odds(usual, target).mean if usual else 0.0
        return best

    def need_to_close(self, form: Form, target: Form) -> float:
        """How much more it takes with an Action in melee than from afar."""
        need = self._closing.get((form, target))
        if need is None:
            attacks = [r for r in _attacks(form) if r.attack and r.attack.attack.kind is not _MELEE]
            afar = max([self._stream.odds(ready, target).mean for ready in attacks], default=0.0)
            need = self._closing[form, target] = self.blow(form, target) - afar
        return need

    def usual(self, form: Form, target: Form) -> ReadyAbility | None:
        """Its best attack, of those that it can keep up if it has any."""
        attacks, odds = _attacks(form), self._stream.odds
        if len(attacks) > 1 and len(self._battle.units) > _CROWD:
            return max(attacks, key=_mean_damage)  # There are too many pairs to work out.
        return max(attacks, key=lambda ready: odds(ready, target).mean, default=None)


def _mean_damage(ready: ReadyAbility) -> float:
    damage = [(part.dice, part.type) for part in ready.attack.damage] if ready.attack else []
    return mean_of(damage)


def _attacks(form: Form) -> list[ReadyAbility]:
    attacks = [ready for ready in form.options if ready.attack]
    return [ready for ready in attacks if not (ready.consumes or ready.most_uses)] or attacks


_MELEE: Final = AttackKind.MELEE
