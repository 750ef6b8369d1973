"""Counts how fights ended, and what they cost."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.summary import HP_BANDS, Chance, Harm, Risk, Summary
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.terms import Side

# Who did the harm is noted in only so many fights, as noting it slows them.
_EXPLAINED: Final = 1_000
_BANDS: Final[int] = HP_BANDS


class _Watched:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.max_hp, self.max_energy = unit.form.max_hp, unit.form.max_energy
        self.down = self.dead = self.hp_left = 0
        self.left, self.dropped, self.died = 0, False, False  # In the latest fight.
        self.begin(False)

    def begin(self, explained: bool) -> None:
        unit = self.unit
        unit.givers = [] if explained else None
        self.hp, self.energy, self.used = unit.hp if unit.up else 0, unit.energy, unit.used
        self.could_drop, self.could_die = unit.up, not unit.dead

    def end(self) -> None:
        unit = self.unit
        self.left = min(unit.hp, self.max_hp) if unit.up else 0
        self.dropped = unit.fell and self.could_drop  # One that was raised again has still dropped.
        self.died = unit.dead and self.could_die and not unit.fled
        self.hp_left += self.left
        self.down += self.dropped
        self.dead += self.died

    def risk(self, fights: int) -> Risk:
        down, dead = Chance(self.down, fights), Chance(self.dead, fights)
        return Risk(self.unit.name, down, dead, self.hp_left / fights / self.max_hp)


class Tally:
    def __init__(self, battle: Battle, heroes: Sequence[Unit]) -> None:
        self.fights = 0
        self._battle = battle
        self._watched = [_Watched(hero) for hero in heroes]
        others = [unit for unit in battle.units if unit.side is Side.PARTY and unit not in heroes]
        self._allies = [_Watched(unit) for unit in others]
        self._max_hp = sum([each.max_hp for each in self._watched])
        self._wins = self._stalemates = self._any_down = self._any_dead = 0
        self._hp_lost = self._energy_used = 0
        self._rounds: dict[int, int] = {}
        self._bands = [0] * (_BANDS + 1)
        self._harms: dict[tuple[str, str], float] = {}
        self._items: dict[str, int] = {}
        self._drops: dict[int, int] = {}

    def begin(self) -> None:
        """A fight is about to be played, from how all stands now."""
        explained = self.fights < _EXPLAINED
        for each in self._watched:
            each.begin(explained)
            each.unit.harms = self._harms if explained else None
        for each in self._allies:
            each.begin(explained)

    def add(self, won: bool | None, rounds: int) -> None:
        left, any_down, any_dead = 0, False, False
        for each in self._allies:
            each.end()
        for each in self._watched:
            each.end()
            unit = each.unit
            left += each.left
            self._hp_lost += each.hp - each.left
            self._energy_used += each.energy - unit.energy
            any_dead = any_dead or each.died
            if each.dropped:
                any_down = True
                self._drops[unit.fell_at] = self._drops.get(unit.fell_at, 0) + 1
            if unit.used is not each.used:
                self._count_items(each)
        self.fights += 1
        self._wins += won is True
        self._stalemates += won is None
        self._any_down += any_down
        self._any_dead += any_dead
        self._rounds[rounds] = self._rounds.get(rounds, 0) + 1
        self._bands[-(-left * _BANDS // self._max_hp)] += 1

    def _count_items(self, each: _Watched) -> None:
        for key, times in each.unit.used.items():
            if more := times - each.used.get(key, 0):
                self._items[key] = self._items.get(key, 0) + more

    def summary(self) -> Summary:
        """Once there has been a fight."""
        n, watched, board = self.fights, self._watched, self._battle.board
        lengths = sorted(self._rounds)
        so_far = list(zip(lengths, accumulate(map(self._rounds.__getitem__, lengths)), strict=True))
        shortest, longest = (next(r for r, c in so_far if c >= part * n) for part in (0.1, 0.9))
        harms = [Harm(*cause, hp / min(n, _EXPLAINED)) for cause, hp in self._harms.items()]
        used = [(self._battle.library.get(Gear, key), t) for key, t in self._items.items()]
        items = [(gear.name, times / n) for gear, times in used if gear]
        drops = [(board.grid.square(at), t / n) for at, t in self._drops.items()] if board else []
        return Summary(
            fights=n,
            win=Chance(self._wins, n),
            stalemate=Chance(self._stalemates, n),
            any_down=Chance(self._any_down, n),
            any_dead=Chance(self._any_dead, n),
            mean_rounds=sum(rounds * times for rounds, times in self._rounds.items()) / n,
            usual_rounds=(shortest, longest),
            hp_left=sum(each.hp_left for each in watched) / n / self._max_hp,
            hp_lost=self._hp_lost / n / self._max_hp,
            histogram=tuple(times / n for times in self._bands),
            risks=tuple([each.risk(n) for each in watched]),
            allies=tuple([each.risk(n) for each in self._allies]),
            harms=tuple(sorted(harms, key=lambda harm: -harm.hp)),
            energy_used=max(self._energy_used, 0) / n / (sum(w.max_energy for w in watched) or 1),
            items_used=tuple(sorted(items, key=lambda item: -item[1])),
            drops=tuple(sorted(drops)),
        )
