"""How creatures choose in a forecast. These are assumptions about play, not rules."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Final

from fragments_desktop.engine import abilities
from fragments_desktop.engine.allegiance import are_allies, enemies, would_flee
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import candidates, is_among, most_targets, settled_targets
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.triggers import applies, can_pay, uses_left
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import flee
from fragments_desktop.forecast.repertoire import Choice, Repertoire, may_harm, may_help
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.abilities import Who
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility

# A Free Action with no limit would otherwise go on for ever.
_MOST_FREE_ACTIONS: Final = 3
# What uses up an item must be that much better.
_THRIFT: Final = 0.9
_MOST_NEED: Final = 2.0
NOTHING: Final = Choice(None)


class Targets(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"  # The least HP; of equals, the first in the order.


class Tactics:
    def __init__(self, battle: Battle, stream: Stream, targets: Targets) -> None:
        self.deeds = 0  # How many abilities have been used, so that a standstill can be seen.
        self.onlooker: Callable[[], None] | None = None  # Called after each of them.
        self._battle = battle
        self._random = stream.random
        self._worth = Worth(battle, stream)
        self._weakest = targets is Targets.WEAKEST
        self._repertoires: dict[Form, Repertoire] = {}
        self._comrades: dict[Unit, list[Unit]] = {}

    def take_turn(self, unit: Unit) -> None:
        battle, free, look_round = self._battle, _MOST_FREE_ACTIONS, True
        if unit.wavers and not unit.actions_used and would_flee(battle, unit):
            flee(battle, unit)
            self._done()
            return
        while unit.actions_used < (unit.form.actions if unit.up else actions_allowed(battle, unit)):
            foes = enemies(battle, unit) if battle.exceptions else unit.foes
            if not foes or battle.decided:
                return
            target = self._pick(foes)
            known = self._repertoires.get(unit.form)
            if known is None:
                known = self._repertoires[unit.form] = Repertoire(unit, battle, self._worth)
            choice = self._harm(unit, known, target, len(foes))
            if look_round and known.helps:
                harm, choice = choice, self._help(unit, known, target, choice)
                look_round = choice is not harm  # Attacking leaves its own side as it was.
            if free and known.free is not None:
                gratis = self._harm(unit, known.free, target, len(foes))
                gratis = self._help(unit, known.free, target, gratis)
                free = 0 if gratis.ready is None else free - 1
                choice = choice if gratis.ready is None else gratis
            if choice.ready is None:
                unit.actions_used += 1  # Another target may be worth an attack.
                continue
            if choice.most == 1:
                abilities.use(battle, unit, choice.ready, (target,))
            else:
                targets = choice.targets or _around(target, foes, choice.most) or (unit,)
                abilities.use(battle, unit, choice.ready, targets)
            if battle.queue:
                abilities.resolve(battle)
                self.answer()
            self._done()

    def _done(self) -> None:
        self.deeds += 1
        if self.onlooker is not None:
            self.onlooker()

    def answer(self) -> None:
        """Takes every Reaction and every other offer that does its side any good."""
        battle = self._battle
        while battle.offers:
            offer = battle.offers[0]
            if targets := self._targets_for(offer):
                abilities.take(battle, offer, targets)
            else:
                del battle.offers[0]

    def _pick(self, foes: list[Unit]) -> Unit:
        if not self._weakest:
            return foes[int(self._random() * len(foes))]
        least, order = foes[0], self._battle.units
        for foe in foes:
            tied = foe.hp == least.hp and foe is not least
            if foe.hp < least.hp or (tied and order.index(foe) < order.index(least)):
                least = foe
        return least

    def _harm(self, unit: Unit, known: Repertoire, target: Unit, foes: int) -> Choice:
        """The best that it can do to that Enemy, remembered for when all is alike again."""
        choices = known.choices.get(target.form)
        if choices is None:
            choices = known.choices[target.form] = {}
        case = 0 if known.steady else self._case(unit, known, target, foes)
        choice = choices.get(case)
        if choice is None:
            choice = choices[case] = self._best_harm(unit, known, target, foes)
        return choice

    def _case(self, unit: Unit, known: Repertoire, target: Unit, foes: int) -> int:
        """A number that differs whenever the choice could."""
        case = min(unit.energy, known.dearest) * (known.widest + 1) + min(foes, known.widest)
        for ready in known.limited:
            case = 2 * case + int(uses_left(unit, ready) == 0)
        for ready in known.fickle:
            case = 2 * case + int(self._may(unit, ready, target))
        for ready in unit.form.aimed:
            case = 2 * case + int(applies(self._battle, unit, ready, target))
        for gift in known.lingering:
            case = 2 * case + int(gift.is_had_by(target))
        return case

    def _best_harm(self, unit: Unit, known: Repertoire, target: Unit, foes: int) -> Choice:
        best, focus = NOTHING, unit.stats.focus.total
        for gist in known.harms:
            ready = gist.ready
            if uses_left(unit, ready) == 0 or not self._may(unit, ready, target):
                continue
            short = max(ready.energy - unit.energy, 0)
            if short and not (focus and ready.actions and ready.energy <= unit.form.max_energy):
                continue
            # If it cannot pay yet it would Focus first, and those Actions count too.
            actions = max(ready.actions, 1) + (-(-short // focus) if short else 0)
            aimed, _ = abilities.against(self._battle, unit, ready, target)
            most = min(most_targets(ready.ability.targets, self._battle.rules), foes)
            worth = -self._worth.to(target, self._worth.gist(aimed, unit), unit) * most / actions
            worth *= _THRIFT if ready.consumes else 1.0
            if worth > best.worth:
                best = (
                    Choice(unit.form.abilities[FOCUS], worth)
                    if short
                    else Choice(ready, worth, most)
                )
        return best

    def _help(self, unit: Unit, known: Repertoire, foe: Unit, best: Choice) -> Choice:
        """Help for its own side, if that is worth more than `best`."""
        need = 0.0
        for each in self._comrades_of(unit):
            if each.dead or not (known.boosts or each.applied or each.hp * 2 <= each.form.max_hp):
                continue
            need = need or _need(unit)
            for gist in known.helps:
                ready = gist.ready
                if ready.energy > unit.energy:
                    continue
                worth = self._worth.to(each, gist, foe) * need / max(ready.actions, 1)
                worth *= _THRIFT if ready.consumes else 1.0
                if worth <= 0 or (gist.single and worth <= best.worth):
                    continue
                if can_pay(unit, ready) and self._reaches(unit, ready, each):
                    targets = [each] if gist.single else self._helped(unit, gist, foe)
                    if worth * len(targets) > best.worth:
                        best = Choice(ready, worth * len(targets), 0, targets)
        return best

    def _helped(self, unit: Unit, gist: Gist, foe: Unit) -> list[Unit]:
        """Those whom it would help most."""
        reached = [u for u in self._comrades_of(unit) if self._reaches(unit, gist.ready, u)]
        rated = sorted([(-self._worth.to(u, gist, foe), index) for index, u in enumerate(reached)])
        most = most_targets(gist.ready.ability.targets, self._battle.rules)
        return [reached[index] for loss, index in rated[:most] if loss < 0]

    def _comrades_of(self, unit: Unit) -> list[Unit]:
        """Itself and its Allies, fallen or not, in an order that no fight changes."""
        comrades = self._comrades.get(unit)
        if comrades is None:
            allies = [other for other in self._battle.by_id.values() if are_allies(unit, other)]
            comrades = self._comrades[unit] = [unit, *allies]
        return comrades

    def _reaches(self, unit: Unit, ready: ReadyAbility, friend: Unit) -> bool:
        targets = ready.ability.targets
        if friend is unit and (targets.who is Who.ALL or targets.who is Who.ANOTHER):
            return False
        wanted = (
            friend is unit if targets.who is Who.SELF else is_among(unit, friend, targets.among)
        )
        return wanted and self._battle.is_here(friend) and self._may(unit, ready, friend)

    def _may(self, unit: Unit, ready: ReadyAbility, target: Unit) -> bool:
        if ready.actions > 1 and unit.actions_used + ready.actions > unit.form.actions:
            return False
        return applies(self._battle, unit, ready, target)

    def _targets_for(self, offer: Offer) -> Sequence[Unit]:
        battle = self._battle
        unit, other = battle.by_id[offer.unit], battle.by_id.get(offer.other)
        gist = self._worth.gist(unit.form.abilities[offer.ability], unit)
        targets, foes = gist.ready.ability.targets, enemies(battle, unit)
        settled = settled_targets(unit, targets, other)
        if settled is not None:
            return settled
        reached = [each for each in candidates(battle, unit, targets, other) if each in foes]
        if reached and may_harm(gist):
            first = self._pick(reached)
            if self._worth.to(first, gist, unit) < 0:
                return _around(first, reached, most_targets(targets, battle.rules))
        return self._helped(unit, gist, foes[0]) if foes and may_help(gist) else ()


def _need(unit: Unit) -> float:
    """HP counts for more to the side that has less of it."""
    ours, theirs = 0, 0
    for friend in unit.friends:
        ours += friend.hp
    for foe in unit.foes:
        theirs += foe.hp
    return min(theirs / ours, _MOST_NEED) if ours and theirs else 1.0


def _around(first: Unit, others: list[Unit], most: int) -> list[Unit]:
    start = others.index(first)
    return [others[(start + step) % len(others)] for step in range(min(most, len(others)))]
