"""How creatures choose in a forecast. These are assumptions about play, not rules."""

from collections.abc import Callable
from enum import StrEnum
from typing import Final

from fragments_desktop.engine import abilities
from fragments_desktop.engine.allegiance import are_allies, enemies, would_flee
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import AS_IT_IS, Command, Leave, Use
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import in_range, settled_targets
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.triggers import can_pay
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import flee
from fragments_desktop.forecast.repertoire import (
    NOTHING,
    THRIFT,
    Choice,
    Repertoire,
    may_harm,
    may_help,
    may_use,
)
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.ready_ability import ReadyAbility

# A Free Action with no limit would otherwise go on for ever.
_MOST_FREE_ACTIONS: Final = 3
_MOST_NEED: Final = 2.0
_PICKS: Final = 4
_MOST_BOOSTED: Final = 6  # In a crowd, it thinks of boosting only so many.
_AS_IT_IS: Final = AS_IT_IS


class Targets(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"  # The least HP; of equals, the first in the order.


class Tactics:
    """With everyone in range. `MapTactics` adds where they stand."""

    def __init__(self, battle: Battle, stream: Stream, targets: Targets) -> None:
        self.deeds = 0  # How much has been done, so that a standstill can be seen.
        # It is told of each deed before it is done, as the GM would give it in the tracker.
        self.onlooker: Callable[[Command], None] | None = None
        self.battle = battle
        self.worth = Worth(battle, stream)
        self._random = stream.random
        self._number = 0.0
        self.picks_left = 0
        self._weakest = targets is Targets.WEAKEST
        self._repertoires: dict[Form, Repertoire] = {}
        self._last: list[Repertoire | None] = [None] * len(battle.units)
        self._comrades: dict[Unit, list[Unit]] = {}

    def take_turn(self, unit: Unit) -> None:
        battle, free, look_round = self.battle, _MOST_FREE_ACTIONS, True
        if unit.wavers and not unit.actions_used and would_flee(battle, unit):
            if self.onlooker is not None:
                self.onlooker(Leave((unit.id,)))
            flee(battle, unit)
        known = self._last[unit.number]
        while unit.actions_used < (unit.form.actions if unit.up else actions_allowed(battle, unit)):
            foes = enemies(battle, unit) if battle.exceptions else unit.foes
            if not foes or battle.decided:
                return
            if known is None or known.form is not unit.form:
                known = self._last[unit.number] = self._repertoire(unit)
            target = self.target(unit, known, foes)
            choice = self.harm(unit, known, target, foes)
            if look_round and known.helps:
                harm, choice = choice, self._help(unit, known, target, choice)
                # Attacking leaves its own side as it was.
                look_round = choice is not harm or choice.toward is not None
            if free and known.free is not None:
                gratis = self.harm(unit, known.free, target, foes)
                gratis = self._help(unit, known.free, target, gratis)
                free = 0 if gratis.ready is None else free - 1
                choice = choice if gratis.ready is None else gratis
            self.act(unit, known, choice, target, foes)
            if battle.queue:
                abilities.resolve(battle)
                self.answer()

    def answer(self) -> None:
        """Takes every Reaction and every other offer that does its side any good."""
        battle = self.battle
        while battle.offers:
            offer = battle.offers[0]
            unit, other = battle.by_id[offer.unit], battle.by_id.get(offer.other)
            ready = unit.form.abilities[offer.ability]
            choice = self.reply(unit, self.worth.gist(ready, unit), other)
            if choice.targets:
                self._use(unit, ready, choice.targets, choice, offer)
            else:
                del battle.offers[0]

    # What a map changes.

    def target(self, unit: Unit, known: Repertoire, foes: list[Unit]) -> Unit:
        return self.pick(foes)

    def harm(self, unit: Unit, known: Repertoire, target: Unit, foes: list[Unit]) -> Choice:
        options = known.options(unit, target, len(foes))
        return options[0].first if options else NOTHING

    def aid(self, unit: Unit, gist: Gist, friend: Unit, foe: Unit, worth: float) -> Choice:
        """With an ability that is worth so much to that friend."""
        targets = [friend] if gist.single else self.helped(unit, gist, foe)
        return Choice(gist.ready, worth * len(targets), 0, targets)

    def reply(self, unit: Unit, gist: Gist, other: Unit | None) -> Choice:
        """For an ability that has been set off. With no targets it is declined."""
        ready, foes = gist.ready, enemies(self.battle, unit)
        settled = settled_targets(unit, ready.ability.targets, other)
        if settled is not None:
            return Choice(ready, 0.0, 0, list(settled))
        reached = [each for each in in_range(self.battle, unit, ready, other) if each in foes]
        if reached and may_harm(gist):
            first = self.pick(reached)
            if self.worth.to(first, gist, unit) < 0:
                return Choice(ready, 0.0, 0, around(first, reached, gist.most))
        helps = foes and may_help(gist)
        return Choice(ready, 0.0, 0, self.helped(unit, gist, foes[0])) if helps else NOTHING

    def act(
        self, unit: Unit, known: Repertoire, choice: Choice, target: Unit, foes: list[Unit]
    ) -> None:
        ready = choice.ready
        if ready is None:
            unit.actions_used += 1  # Another target may be worth an attack.
        elif choice.most == 1:
            self._use(unit, ready, target.alone, choice, None)
        else:
            targets = choice.targets or around(target, foes, choice.most) or unit.alone
            self._use(unit, ready, targets, choice, None)

    def reaches(self, unit: Unit, gist: Gist, friend: Unit) -> bool:
        return True

    # What it leaves as it is.

    def pick(self, foes: list[Unit]) -> Unit:
        if not self._weakest:
            # One random number has the bits for several picks, and drawing it is the slow part.
            if not self.picks_left:
                self._number, self.picks_left = self._random(), _PICKS
            self.picks_left -= 1
            index = int(scaled := self._number * len(foes))
            self._number = scaled - index
            return foes[index]
        least, order = foes[0], self.battle.units
        for foe in foes:
            tied = foe.hp == least.hp and foe is not least
            if foe.hp < least.hp or (tied and order.index(foe) < order.index(least)):
                least = foe
        return least

    def helped(self, unit: Unit, gist: Gist, foe: Unit) -> list[Unit]:
        """Those whom it would help most."""
        comrades = [u for u in self.comrades(unit) if self._is_for(unit, gist, u)]
        reached = [u for u in comrades if self.reaches(unit, gist, u)]
        rated = sorted([(-self.worth.to(u, gist, foe), index) for index, u in enumerate(reached)])
        return [reached[index] for loss, index in rated[: gist.most] if loss < 0]

    def comrades(self, unit: Unit) -> list[Unit]:
        """Itself and its Allies, fallen or not, in an order that no fight changes."""
        comrades = self._comrades.get(unit)
        if comrades is None:
            everyone = list(self.battle.by_id.values())
            others = around(unit, everyone, len(everyone))
            allies = [other for other in others if are_allies(unit, other)]
            comrades = self._comrades[unit] = [unit, *allies]
        return comrades

    def _repertoire(self, unit: Unit) -> Repertoire:
        known = self._repertoires.get(unit.form)
        if known is None:
            known = self._repertoires[unit.form] = Repertoire(unit, self.battle, self.worth)
        return known

    def _use(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: list[Unit],
        choice: Choice,
        offer: Offer | None,
    ) -> None:
        self.deeds += 1
        declared = _AS_IT_IS
        if self.onlooker is not None or choice.aim is not None:
            ids = tuple([each.id for each in targets])
            command = Use(unit.id, ready.id, ids, offer=offer, aim=choice.aim)
            declared = abilities.as_aimed(unit, ready, command)
            if self.onlooker is not None:
                self.onlooker(command)
        if offer is None:
            abilities.use(self.battle, unit, ready, targets, declared)
        else:
            abilities.take(self.battle, offer, targets, declared)

    def _help(self, unit: Unit, known: Repertoire, foe: Unit, best: Choice) -> Choice:
        """Help for its own side, if that is worth more than `best`."""
        need, boosts = 0.0, _MOST_BOOSTED if known.boosts else 0
        for each in self.comrades(unit) if known.helps_others else unit.alone:
            if each.dead or not (boosts > 0 or _is_in_need(each, known)):
                continue
            boosts -= each.up
            need = need or _need(unit)
            for gist in known.helps:
                ready = gist.ready
                if ready.energy > unit.energy or (gist.for_self and each is not unit):
                    continue
                worth = self.worth.to(each, gist, foe) * need / max(ready.actions, 1)
                worth *= THRIFT if ready.consumes else 1.0
                if worth <= 0 or (gist.single and worth <= best.worth):
                    continue
                if can_pay(unit, ready) and self._is_for(unit, gist, each):
                    choice = self.aid(unit, gist, each, foe, worth)
                    if choice.worth > best.worth and (known.takes_actions or not choice.toward):
                        best = choice
        return best

    def _is_for(self, unit: Unit, gist: Gist, friend: Unit) -> bool:
        if friend is unit:
            wanted = gist.for_anyone and not gist.for_others
        else:
            wanted = gist.for_allies and not gist.for_self
        battle = self.battle
        return wanted and battle.is_here(friend) and may_use(battle, unit, gist.ready, friend)


def around(first: Unit, others: list[Unit], most: int) -> list[Unit]:
    start = others.index(first)
    return [others[(start + step) % len(others)] for step in range(min(most, len(others)))]


def _is_in_need(friend: Unit, known: Repertoire) -> bool:
    if known.heals and friend.hp * 2 <= friend.form.max_hp:
        return True
    return len(friend.applied) > 0 and any(friend.has(each) for each in known.ends)


def _need(unit: Unit) -> float:
    """HP counts for more to the side that has less of it."""
    ours, theirs = 0, 0
    for friend in unit.friends:
        ours += friend.hp
    for foe in unit.foes:
        theirs += foe.hp
    return min(theirs / ours, _MOST_NEED) if ours and theirs else 1.0
