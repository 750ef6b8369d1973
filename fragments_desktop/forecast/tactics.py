"""How creatures choose in a forecast. These are assumptions about play, not rules."""

from collections.abc import Sequence
from enum import StrEnum

from fragments_desktop.engine import abilities
from fragments_desktop.engine.allegiance import are_allies, enemies
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import candidates, is_among, most_targets, settled_targets
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.triggers import applies, can_pay, uses_left
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.worth import Worth
from fragments_desktop.rules.abilities import (
    Affect,
    Among,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    When,
    Who,
)
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility

# A Free Action with no limit would otherwise go on for ever.
_MOST_FREE_ACTIONS = 3
# An item that is used up, and an ability that runs out, must be that much better.
_THRIFT = 0.9


class Targets(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"  # The least HP; of equals, the first in the order.


class Choice:
    def __init__(
        self, ready: ReadyAbility | None, worth: float = 0, targets: Sequence[Unit] = ()
    ) -> None:
        self.ready = ready  # None is to do nothing.
        self.worth = worth  # For each Action.
        self.targets = targets  # For help. Harm goes to whoever has been picked.
        self.most = 0  # How many Enemies it catches. With none and no targets, it is for its user.


NOTHING = Choice(None)


class Repertoire:
    """What one form can do with an Action or without, sorted by whom it is for."""

    def __init__(self, form: Form, battle: Battle, kind: When) -> None:
        options = [r for r in form.options if r.ability.kind is kind and r.id != FOCUS]
        self.harms = [ready for ready in options if _may_harm(ready)]
        self.helps = [ready for ready in options if _may_help(ready)]
        self.limited = [ready for ready in self.harms if ready.consumes or ready.ability.limit]
        self.dearest = max([ready.energy for ready in self.harms], default=0)
        counts = [most_targets(ready.ability.targets, battle.rules) for ready in self.harms]
        self.widest = max(counts, default=1)
        self.lingers = any(ready.leaves or ready.attack is None for ready in self.harms)
        self.fickle = any(r.ability.only_if or r.actions > 1 for r in self.harms)
        # Whether nothing but the target's form bears on the choice.
        self.steady = not (
            self.limited
            or self.dearest
            or self.widest > 1
            or self.lingers
            or self.fickle
            or form.aimed
        )
        self.heals_only = all(isinstance(s, Heal) for ready in self.helps for s in ready.steps)
        self.choices: dict[object, Choice] = {}
        self.free: Repertoire | None = None
        if kind is When.ACTION and any(ready.ability.kind is When.FREE for ready in form.options):
            self.free = Repertoire(form, battle, When.FREE)


class Tactics:
    def __init__(self, battle: Battle, stream: Stream, targets: Targets) -> None:
        self.deeds = 0  # How many abilities have been used, so that a standstill can be seen.
        self._battle = battle
        self._random = stream.random
        self._worth = Worth(battle, stream)
        self._weakest = targets is Targets.WEAKEST
        self._repertoires: dict[Form, Repertoire] = {}
        self._comrades = {
            unit: [unit, *(other for other in battle.units if are_allies(unit, other))]
            for unit in battle.units
        }

    def take_turn(self, unit: Unit) -> None:
        battle, free = self._battle, _MOST_FREE_ACTIONS
        while unit.actions_used < (unit.form.actions if unit.up else actions_allowed(battle, unit)):
            foes = enemies(battle, unit) if battle.exceptions else unit.foes
            if not foes or battle.decided:
                return
            target = self._pick(foes) if self._weakest else foes[int(self._random() * len(foes))]
            try:
                known = self._repertoires[unit.form]
            except KeyError:
                known = self._repertoires[unit.form] = Repertoire(unit.form, battle, When.ACTION)
            choice = known.choices.get(target.form) if known.steady else None
            if choice is None:
                choice = self._harm(unit, known, target, len(foes))
            if known.helps:
                choice = self._help(unit, known, target, choice)
            if known.free is not None and free:
                gratis = self._help(
                    unit, known.free, target, self._harm(unit, known.free, target, len(foes))
                )
                choice, free = (choice, 0) if gratis.ready is None else (gratis, free - 1)
            if choice.ready is None:
                unit.actions_used += 1  # Another target may be worth an attack.
                continue
            targets = choice.targets
            if choice.most == 1:
                targets = (target,)
            elif not targets:
                targets = _around(target, foes, choice.most) or (unit,)
            self.deeds += 1
            self.use(unit, choice.ready, targets)
            if battle.queue:
                abilities.resolve(battle)
                self.answer()

    def use(self, unit: Unit, ready: ReadyAbility, targets: Sequence[Unit]) -> None:
        abilities.use(self._battle, unit, ready, targets)

    def answer(self) -> None:
        """Takes every Reaction and every other offer that does its side any good."""
        battle = self._battle
        while battle.offers:
            offer = battle.offers[0]
            self.take(offer, self._targets_for(offer))

    def take(self, offer: Offer, targets: Sequence[Unit]) -> None:
        if targets:
            abilities.take(self._battle, offer, targets)
        else:
            self._battle.offers.remove(offer)

    def _pick(self, foes: Sequence[Unit]) -> Unit:
        if not self._weakest:
            return foes[int(self._random() * len(foes))]
        least = min([foe.hp for foe in foes])
        weakest = [foe for foe in foes if foe.hp == least]
        return weakest[0] if len(weakest) == 1 else min(weakest, key=self._battle.units.index)

    def _harm(self, unit: Unit, known: Repertoire, target: Unit, foes: int) -> Choice:
        """The best that it can do to that Enemy, remembered for when all is alike again."""
        key: object = target.form
        if not known.steady:
            key = (
                target.form,
                min(unit.energy, known.dearest),
                min(foes, known.widest),
                tuple([uses_left(unit, r) == 0 for r in known.limited]) if known.limited else (),
                tuple([(a.condition, a.value) for a in target.applied])
                if known.lingers and target.applied
                else (),
                tuple([applies(self._battle, unit, r, target) for r in unit.form.aimed])
                if unit.form.aimed
                else (),
                tuple([self._may(unit, r, target) for r in known.harms]) if known.fickle else (),
            )
        choice = known.choices.get(key)
        if choice is None:
            choice = known.choices[key] = self._best_harm(unit, known, target, foes)
        return choice

    def _best_harm(self, unit: Unit, known: Repertoire, target: Unit, foes: int) -> Choice:
        best, focus = NOTHING, unit.stats.focus.total
        for ready in sorted(known.harms, key=_cost):
            if uses_left(unit, ready) == 0 or not self._may(unit, ready, target):
                continue
            short = ready.energy - unit.energy
            if short > 0 and not (focus and ready.actions and ready.energy <= unit.form.max_energy):
                continue
            # If it cannot pay yet it would Focus first, and those Actions count too.
            actions = max(ready.actions, 1) + (-(-short // focus) if short > 0 else 0)
            aimed, _ = abilities.against(self._battle, unit, ready, target)
            most = min(most_targets(ready.ability.targets, self._battle.rules), foes)
            worth = -self._worth.to(target, aimed, unit, unit) * most / actions
            worth *= _THRIFT if ready.consumes else 1
            if worth > best.worth:
                best = Choice(ready if short <= 0 else unit.form.abilities[FOCUS], worth)
                best.most = most if short <= 0 else 0
        return best

    def _help(self, unit: Unit, known: Repertoire, foe: Unit, best: Choice) -> Choice:
        """Help for its own side, if that is worth more than `best`."""
        comrades = self._comrades[unit]
        if known.heals_only:
            comrades = [each for each in comrades if each.hp * 2 <= each.form.max_hp]
        for ready in known.helps if comrades else ():
            if can_pay(unit, ready):
                targets, worth = self._helped(unit, ready, comrades, foe)
                worth *= (_THRIFT if ready.consumes else 1) / max(ready.actions, 1)
                if worth > best.worth:
                    best = Choice(ready, worth, targets)
        return best

    def _helped(
        self, unit: Unit, ready: ReadyAbility, comrades: Sequence[Unit], foe: Unit
    ) -> tuple[list[Unit], float]:
        """Whom it would help most, and by how much."""
        battle, targets = self._battle, ready.ability.targets
        spared = targets.who is Who.ALL or targets.who is Who.ANOTHER
        rated = []
        for each in comrades:
            wanted = (
                each is unit if targets.who is Who.SELF else is_among(unit, each, targets.among)
            )
            if wanted and not (each.dead or (spared and each is unit)) and battle.is_here(each):
                worth = self._worth.to(each, ready, unit, foe)
                if worth > 0 and self._may(unit, ready, each):
                    rated.append((worth, each))
        rated.sort(key=lambda pair: -pair[0])
        del rated[most_targets(targets, battle.rules) :]
        # HP counts for more to the side that has less of it.
        ours, theirs = sum([u.hp for u in unit.friends]), sum([u.hp for u in unit.foes])
        weight = min(theirs / ours, 2.0) if ours and theirs else 1.0
        return [each for _, each in rated], weight * sum([worth for worth, _ in rated])

    def _may(self, unit: Unit, ready: ReadyAbility, target: Unit) -> bool:
        if ready.actions > 1 and unit.actions_used + ready.actions > unit.form.actions:
            return False
        return applies(self._battle, unit, ready, target)

    def _targets_for(self, offer: Offer) -> Sequence[Unit]:
        battle = self._battle
        unit, other = battle.by_id[offer.unit], battle.by_id.get(offer.other)
        ready = unit.form.abilities[offer.ability]
        targets, foes = ready.ability.targets, enemies(battle, unit)
        settled = settled_targets(unit, targets, other)
        if settled is not None:
            return settled
        if _may_harm(ready) and (
            reached := [u for u in candidates(battle, unit, targets, other) if u in foes]
        ):
            first = self._pick(reached)
            if self._worth.to(first, ready, unit, unit) < 0:
                return _around(first, reached, most_targets(targets, battle.rules))
        if not (_may_help(ready) and foes):
            return ()
        return self._helped(unit, ready, self._comrades[unit], other or foes[0])[0]


def _around(first: Unit, others: Sequence[Unit], most: int) -> list[Unit]:
    start = others.index(first)
    return [others[(start + step) % len(others)] for step in range(min(most, len(others)))]


def _cost(ready: ReadyAbility) -> int:
    """Of equals, the cheaper comes first."""
    return ready.energy


def _may_harm(ready: ReadyAbility) -> bool:
    targets = ready.ability.targets
    if targets.who is Who.SELF or targets.among is Among.ALLIES:
        return False
    return bool(ready.attack) or any(
        isinstance(step, Harm | Give | Affect) or (isinstance(step, Energize) and step.change < 0)
        for step in ready.steps
    )


def _may_help(ready: ReadyAbility) -> bool:
    if ready.attack or ready.ability.targets.among is Among.ENEMIES:
        return False
    return any(isinstance(s, Heal | End | Give | Affect | Energize | Focus) for s in ready.steps)
