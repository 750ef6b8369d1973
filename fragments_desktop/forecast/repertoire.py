"""What a creature can do with an Action, sorted by whom it is for."""

from collections.abc import Sequence

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import most_targets
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.abilities import Among, When, Who
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility


class Choice:
    def __init__(
        self,
        ready: ReadyAbility | None,
        worth: float = 0.0,
        most: int = 0,
        targets: Sequence[Unit] = (),
    ) -> None:
        self.ready = ready  # None is to do nothing.
        self.worth = worth  # For each Action.
        self.most = most  # How many Enemies it catches, from whichever has been picked.
        self.targets = targets  # Or else these. With neither, it is for its user.


class Repertoire:
    def __init__(self, unit: Unit, battle: Battle, worth: Worth, kind: When = When.ACTION) -> None:
        form = unit.form
        own = [
            worth.gist(r, unit) for r in form.options if r.ability.kind is kind and r.id != FOCUS
        ]
        self.harms = sorted([gist for gist in own if may_harm(gist)], key=_cost)
        self.helps = [gist for gist in own if may_help(gist)]
        # Without these, only those who are hurt or have a condition need be looked at.
        self.boosts = any(gist.gifts or gist.energy for gist in self.helps)

        # All that bears on which harm is best, besides the target's form.
        harms = [gist.ready for gist in self.harms]
        self.dearest = max([ready.energy for ready in harms], default=0)
        self.widest = max([most_targets(r.ability.targets, battle.rules) for r in harms], default=1)
        self.limited = [ready for ready in harms if ready.consumes or ready.ability.limit]
        self.fickle = [ready for ready in harms if ready.ability.only_if or ready.actions > 1]
        self.lingering = [gift for gist in self.harms for gift in gist.gifts if gift.ongoing]
        self.steady = self.widest == 1 and not (
            self.dearest or self.limited or self.fickle or self.lingering or form.aimed
        )
        self.choices: dict[Form, dict[int, Choice]] = {}

        self.free: Repertoire | None = None
        if kind is When.ACTION and any(ready.ability.kind is When.FREE for ready in form.options):
            self.free = Repertoire(unit, battle, worth, When.FREE)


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
