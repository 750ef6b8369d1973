"""What a creature can do with an Action, sorted by whom it is for."""

from typing import Final

from fragments_desktop.engine.abilities import against
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.triggers import applies, is_spent
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.abilities import Among, When, Who
from fragments_desktop.rules.layout import Point
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility

# What uses up an item must be that much better.
THRIFT: Final = 0.9
_SLOTS: Final = 16


class Choice:
    def __init__(
        self,
        ready: ReadyAbility | None,
        worth: float = 0.0,
        most: int = 0,
        targets: list[Unit] | None = None,
    ) -> None:
        self.ready = ready  # None is to do nothing, or to move.
        self.worth = worth  # For each Action.
        self.most = most  # How many Enemies it catches, from whichever has been picked.
        self.targets = targets  # Or else these. With neither, it is for its user.
        self.aim: Point | None = None  # Of an area on a map.
        self.toward: Unit | None = None  # Whom it first has to get near.
        self.feet = 0  # How near.


NOTHING: Final = Choice(None)


class Option:
    """One way to harm a given Enemy."""

    def __init__(self, gist: Gist, weight: float, each: float, most: int, first: Choice) -> None:
        self.gist = gist
        self.weight = weight  # What turns the HP that it takes into its worth for an Action.
        self.each = each  # Its worth against that one Enemy.
        self.most = most
        self.first = first  # With everyone in range: to use it, or else to Focus for it.


class _Ranking:
    def __init__(self, form: Form, case: int, options: list[Option]) -> None:
        self.form, self.case, self.options = form, case, options


class Repertoire:
    def __init__(self, unit: Unit, battle: Battle, worth: Worth, kind: When = When.ACTION) -> None:
        self._battle, self._worth = battle, worth
        self.form = form = unit.form
        own = [
            worth.gist(r, unit) for r in form.options if r.ability.kind is kind and r.id != FOCUS
        ]
        self.harms = sorted([gist for gist in own if may_harm(gist)], key=_cost)
        self.helps = [gist for gist in own if may_help(gist)]
        # Without these, only those who are hurt or have a condition need be looked at.
        self.boosts = any(gist.gifts or gist.energy for gist in self.helps)
        self.helps_others = not all(gist.for_self for gist in self.helps)
        self.heals = any(gist.healing for gist in self.helps)
        self.ends = [condition for gist in self.helps for condition in gist.ends]
        self.takes_actions = kind is When.ACTION
        # On a map, how near it likes to be: near enough for the best attack that it can keep up.
        usual = worth.usual(form, form) if battle.board else None
        fallback = self.harms[0].near if self.harms else form.reach
        self.near = worth.gist(usual, unit).near if usual else fallback

        # All that bears on which harm is best, besides the target's form.
        harms = [gist.ready for gist in self.harms]
        self._dearest = max([ready.energy for ready in harms], default=0)
        self._widest = max([gist.most for gist in self.harms], default=1)
        self._limited = [ready for ready in harms if ready.consumes or ready.ability.limit]
        self._fickle = [ready for ready in harms if ready.ability.only_if or ready.actions > 1]
        self._lingering = [gift for gist in self.harms for gift in gist.gifts if gift.ongoing]
        self._steady = self._widest == 1 and not (
            self._dearest or self._limited or self._fickle or self._lingering or form.aimed
        )
        self._options: dict[Form, dict[int, _Ranking]] = {}
        self._last: list[_Ranking | None] = [None] * _SLOTS  # Quicker than a dictionary.

        self.free: Repertoire | None = None
        if kind is When.ACTION and any(ready.ability.kind is When.FREE for ready in form.options):
            self.free = Repertoire(unit, battle, worth, When.FREE)

    def options(self, unit: Unit, target: Unit, foes: int) -> list[Option]:
        """What it can do to that Enemy, the best first. It is remembered for when all is alike."""
        case = 0 if self._steady else self._case(unit, target, foes)
        last = self._last[target.number % _SLOTS]
        if last is not None and last.form is target.form and last.case == case:
            return last.options
        known = self._options.get(target.form)
        if known is None:
            known = self._options[target.form] = {}
        last = known.get(case)
        if last is None:
            last = known[case] = _Ranking(target.form, case, self._ranked(unit, target, foes))
        self._last[target.number % _SLOTS] = last
        return last.options

    def _case(self, unit: Unit, target: Unit, foes: int) -> int:
        """A number that differs whenever the options could."""
        case = min(unit.energy, self._dearest) * (self._widest + 1) + min(foes, self._widest)
        for ready in self._limited:
            case = 2 * case + int(is_spent(unit, ready))
        for ready in self._fickle:
            case = 2 * case + int(may_use(self._battle, unit, ready, target))
        for ready in unit.form.aimed:
            case = 2 * case + int(applies(self._battle, unit, ready, target))
        for gift in self._lingering:
            case = 2 * case + int(gift.is_had_by(target))
        return case

    def _ranked(self, unit: Unit, target: Unit, foes: int) -> list[Option]:
        options, focus = list[Option](), unit.form.focus
        for gist in self.harms:
            ready = gist.ready
            if is_spent(unit, ready) or not may_use(self._battle, unit, ready, target):
                continue
            short = max(ready.energy - unit.energy, 0)
            if short and not (focus and ready.actions and ready.energy <= unit.form.max_energy):
                continue
            # If it cannot pay yet it would Focus first, and those Actions count too.
            actions = max(ready.actions, 1) + (-(-short // focus) if short else 0)
            weight = (THRIFT if ready.consumes else 1.0) / actions
            aimed, _ = against(self._battle, unit, ready, target)
            each = -self._worth.to(target, self._worth.gist(aimed, unit), unit) * weight
            most = min(gist.most, foes)
            if each > 0:
                now = unit.form.abilities[FOCUS] if short else ready
                first = Choice(now, each * most, 0 if short else most)
                options.append(Option(gist, weight, each, most, first))
        return sorted(options, key=lambda option: -option.first.worth)


def may_use(battle: Battle, unit: Unit, ready: ReadyAbility, target: Unit) -> bool:
    if ready.actions > 1 and unit.actions_used + ready.actions > unit.form.actions:
        return False
    return applies(battle, unit, ready, target)


def may_harm(gist: Gist) -> bool:
    targets = gist.ready.ability.targets
    if targets.who is Who.SELF or targets.among is Among.ALLIES:
        return False
    return bool(gist.ready.attack or gist.damage or gist.gifts or gist.energy < 0)


def may_help(gist: Gist) -> bool:
    if gist.ready.attack or gist.ready.ability.targets.among is Among.ENEMIES:
        return False
    return bool(gist.healing or gist.ends or gist.gifts or gist.energy > 0)


def _cost(gist: Gist) -> int:
    """Of equals, the cheaper comes first."""
    return gist.ready.energy
