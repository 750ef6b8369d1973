"""Counts how fights ended, and turns the counts into chances with their margins."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.verdict import Verdict, verdict

HP_BANDS = 10
_Z95 = 1.96
_DOUBT = 1.25  # In margins.


class Chance(Struct, frozen=True):
    times: int
    fights: int

    @property
    def value(self) -> float:
        return self.times / self.fights

    @property
    def margin(self) -> float:
        """To the farther end of Wilson's 95% interval, which is not 0 even if it never happened."""
        p, n, z2 = self.value, self.fights, _Z95**2
        centre = (p + z2 / (2 * n)) / (1 + z2 / n)
        return abs(centre - p) + _Z95 * sqrt(p * (1 - p) / n + z2 / (4 * n * n)) / (1 + z2 / n)

    def __str__(self) -> str:
        """Never rounds what is merely likely to a certainty."""
        if 0 < self.value < 0.01:
            return "<1%"
        return ">99%" if 0.99 < self.value < 1 else f"{self.value:.0%}"

    @property
    def margin_text(self) -> str:
        return f"±{max(self.margin, 0.001):.1%}"


class Risk(Struct, frozen=True):
    """Of one PC. One who was already down, or dead, does not count as dropping, or dying."""

    name: str
    down: Chance
    dead: Chance
    hp_left: float  # The mean share of max HP.


class Summary(Struct, frozen=True, kw_only=True):
    fights: int
    win: Chance
    stalemate: Chance
    any_down: Chance
    any_dead: Chance
    mean_rounds: float
    usual_rounds: tuple[int, int]  # Eight fights in ten last from the one to the other.
    hp_left: float  # The mean share of the PCs' max HP.
    hp_lost: float  # Likewise, of what they lose from here on.
    # The share of fights that leave the PCs no HP, then up to a tenth of it, and so on.
    histogram: tuple[float, ...]
    risks: tuple[Risk, ...]

    @property
    def verdict(self) -> Verdict:
        return self._verdict(0)

    @property
    def sure(self) -> bool:
        """Whether more fights are most unlikely to change the verdict."""
        return self._verdict(-_DOUBT) is self._verdict(_DOUBT)

    def __str__(self) -> str:
        return (
            f"{self.verdict}: the party wins {self.win}, a PC drops {self.any_down}, "
            f"a PC dies {self.any_dead}; about {self.mean_rounds:.1f} Rounds"
        )

    def _verdict(self, margins: float) -> Verdict:
        def moved(chance: Chance) -> float:
            return chance.value + margins * chance.margin

        # The histogram gives the spread, to within a band.
        middle = sum(band * share for band, share in enumerate(self.histogram))
        variance = sum((band - middle) ** 2 * share for band, share in enumerate(self.histogram))
        hp_margin = _Z95 * sqrt((variance + 0.25) / self.fights) / HP_BANDS
        return verdict(
            loss=moved(Chance(self.fights - self.win.times, self.fights)),
            stalemate=moved(self.stalemate),
            drop=moved(self.any_down),
            death=moved(self.any_dead),
            hp_lost=self.hp_lost + margins * hp_margin,
        )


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
        self._rounds: Counter[int] = Counter()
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
        self._rounds[rounds] += 1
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
