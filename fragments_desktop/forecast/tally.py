"""Counts how fights ended."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.summary import HP_BANDS, Chance, Risk, Summary


class _Watched:
    def __init__(self, unit: Unit, name: str) -> None:
        self.unit = unit
        self.name = name
        self.start, self.max_hp = unit.hp * unit.up, unit.form.max_hp
        self.could_drop, self.could_die = unit.up, not unit.dead
        self.down = self.dead = self.hp_left = 0


class Tally:
    def __init__(self) -> None:
        self.fights = 0
        self._wins = self._stalemates = self._any_down = self._any_dead = 0
        self._rounds: dict[int, int] = {}
        self._bands = [0] * (HP_BANDS + 1)
        self._watched: list[_Watched] = []
        self._max_hp = 0

    def watch(self, heroes: Sequence[Unit]) -> None:
        alike = Counter(hero.name for hero in heroes)
        seen: Counter[str] = Counter()
        for hero in heroes:
            name = hero.name
            seen[name] += 1
            self._watched.append(
                _Watched(hero, f"{name} {seen[name]}" if alike[name] > 1 else name)
            )
        self._max_hp = sum(each.max_hp for each in self._watched)

    def add(self, won: bool | None, rounds: int) -> None:
        left, any_down, any_dead = 0, False, False
        for each in self._watched:
            unit = each.unit
            if unit.up:
                hp = unit.hp if unit.hp < each.max_hp else each.max_hp
                each.hp_left += hp
                left += hp
            # One that was raised again has still dropped.
            if unit.fell and each.could_drop:
                each.down += 1
                any_down = True
            if unit.dead and each.could_die:
                each.dead += 1
                any_dead = True
        self.fights += 1
        self._wins += won is True
        self._stalemates += won is None
        self._any_down += any_down
        self._any_dead += any_dead
        self._rounds[rounds] = self._rounds.get(rounds, 0) + 1
        self._bands[-(-left * HP_BANDS // self._max_hp)] += 1

    def summary(self) -> Summary:
        """Once there has been a fight."""
        n, watched = self.fights, self._watched
        lengths = sorted(self._rounds)
        so_far = list(zip(lengths, accumulate(map(self._rounds.__getitem__, lengths)), strict=True))
        shortest, longest = (next(r for r, c in so_far if c >= part * n) for part in (0.1, 0.9))
        left = sum(each.hp_left for each in watched) / n
        return Summary(
            fights=n,
            win=Chance(self._wins, n),
            stalemate=Chance(self._stalemates, n),
            any_down=Chance(self._any_down, n),
            any_dead=Chance(self._any_dead, n),
            mean_rounds=sum(rounds * times for rounds, times in self._rounds.items()) / n,
            usual_rounds=(shortest, longest),
            hp_left=left / self._max_hp,
            hp_lost=(sum(each.start for each in watched) - left) / self._max_hp,
            histogram=tuple(times / n for times in self._bands),
            risks=tuple(
                Risk(w.name, Chance(w.down, n), Chance(w.dead, n), w.hp_left / n / w.max_hp)
                for w in watched
            ),
        )
