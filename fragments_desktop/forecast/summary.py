"""How fights ended, as chances with their margins."""

from math import sqrt

from msgspec import Struct

from fragments_desktop.forecast.verdict import Verdict, verdict
from fragments_desktop.rules.layout import Square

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
    """Of a PC or an Ally. One already down, or dead, does not count as dropping, or dying."""

    name: str
    down: Chance
    dead: Chance
    hp_left: float  # The mean share of max HP.


class Harm(Struct, frozen=True):
    """What one ability of one kind of creature takes from the PCs in a fight, on average."""

    creature: str  # Blank for a condition that a PC had from the start.
    ability: str
    hp: float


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
    risks: tuple[Risk, ...]  # Of the PCs.
    allies: tuple[Risk, ...] = ()  # The rest of their side, who count in no other figure.
    harms: tuple[Harm, ...] = ()  # The worst first.
    energy_used: float = 0.0  # The mean share of the PCs' max Energy that is gone at the end.
    items_used: tuple[tuple[str, float], ...] = ()  # By the PCs: a name, and how many in a fight.
    drops: tuple[tuple[Square, float], ...] = ()  # On a map: how many PCs drop there in a fight.

    @property
    def defeat(self) -> Chance:
        """That the whole party falls."""
        return Chance(self.fights - self.win.times - self.stalemate.times, self.fights)

    @property
    def verdict(self) -> Verdict:
        return self._verdict(0, self.fights)

    @property
    def sure(self) -> bool:
        """Whether more fights are most unlikely to change the verdict."""
        return len(self.could_be(self.fights)) == 1

    def could_be(self, fights: int) -> set[Verdict]:
        """The mildest and the worst that it could well be, were these the figures of so many."""
        return {self._verdict(-_DOUBT, fights), self._verdict(_DOUBT, fights)}

    def __str__(self) -> str:
        return (
            f"{self.verdict}: the party wins {self.win}, the whole party falls {self.defeat}, "
            f"a PC drops {self.any_down}, a PC dies {self.any_dead}; "
            f"about {self.mean_rounds:.1f} Rounds"
        )

    def _verdict(self, margins: float, fights: int) -> Verdict:
        def moved(chance: Chance) -> float:
            return chance.value + margins * Chance(round(chance.value * fights), fights).margin

        # The histogram gives the spread, to within a band.
        middle = sum(band * share for band, share in enumerate(self.histogram))
        variance = sum((band - middle) ** 2 * share for band, share in enumerate(self.histogram))
        hp_margin = _Z95 * sqrt((variance + 0.25) / fights) / HP_BANDS
        return verdict(
            loss=moved(Chance(self.fights - self.win.times, self.fights)),
            stalemate=moved(self.stalemate),
            drop=moved(self.any_down),
            death=moved(self.any_dead),
            hp_lost=self.hp_lost + margins * hp_margin,
        )
