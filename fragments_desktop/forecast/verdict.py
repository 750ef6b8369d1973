"""One plain word for how a fight will go. The thresholds are ours, not the game's."""

from enum import StrEnum


class Verdict(StrEnum):
    TRIVIAL = "Trivial"
    EASY = "Easy"
    FAIR = "Fair"
    HARD = "Hard"
    DEADLY = "Deadly"
    HOPELESS = "Hopeless"
    STALEMATE = "Stalemate"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def threshold(self) -> str:
        return _THRESHOLDS[self]


# From the mildest to the worst. A stalemate is not on it.
SCALE = tuple(verdict for verdict in Verdict if verdict is not Verdict.STALEMATE)

STALEMATE_FROM = 0.5
HOPELESS_LOSS = 0.75
DEADLY_LOSS, DEADLY_DEATH = 0.25, 0.2
HARD_LOSS, HARD_DEATH, HARD_DROP = 0.05, 0.05, 0.6
FAIR_DROP, FAIR_HP_LOST = 0.2, 0.35
EASY_DROP, EASY_HP_LOST = 0.02, 0.1

_MEANINGS = {
    Verdict.TRIVIAL: "The party is barely scratched.",
    Verdict.EASY: "The party wins, and a PC seldom drops.",
    Verdict.FAIR: "The party should win, but it will hurt.",
    Verdict.HARD: "Expect PCs to drop. It could go wrong.",
    Verdict.DEADLY: "Defeat or a death is a real prospect.",
    Verdict.HOPELESS: "The party will most likely be defeated.",
    Verdict.STALEMATE: "Neither side can finish the other.",
}
_THRESHOLDS = {
    Verdict.STALEMATE: f"{STALEMATE_FROM:.0%} of fights or more never end",
    Verdict.HOPELESS: f"the party fails to win {HOPELESS_LOSS:.0%} or more",
    Verdict.DEADLY: f"it fails to win {DEADLY_LOSS:.0%}, or a PC dies in {DEADLY_DEATH:.0%}",
    Verdict.HARD: f"it fails to win {HARD_LOSS:.0%}, a PC dies in {HARD_DEATH:.0%}, "
    f"or a PC drops in {HARD_DROP:.0%}",
    Verdict.FAIR: f"a PC drops in {FAIR_DROP:.0%}, or the PCs lose {FAIR_HP_LOST:.0%} of their HP",
    Verdict.EASY: f"a PC drops in {EASY_DROP:.0%}, or the PCs lose {EASY_HP_LOST:.0%} of their HP",
    Verdict.TRIVIAL: "anything milder",
}


def verdict(*, loss: float, stalemate: float, drop: float, death: float, hp_lost: float) -> Verdict:
    """`loss` is the chance of not winning; `hp_lost` is the mean share of the PCs' max HP."""
    if stalemate >= STALEMATE_FROM:
        return Verdict.STALEMATE
    if loss >= HOPELESS_LOSS:
        return Verdict.HOPELESS
    if loss >= DEADLY_LOSS or death >= DEADLY_DEATH:
        return Verdict.DEADLY
    if loss >= HARD_LOSS or death >= HARD_DEATH or drop >= HARD_DROP:
        return Verdict.HARD
    if drop >= FAIR_DROP or hp_lost >= FAIR_HP_LOST:
        return Verdict.FAIR
    return Verdict.EASY if drop >= EASY_DROP or hp_lost >= EASY_HP_LOST else Verdict.TRIVIAL


def gap_between(now: Verdict, wanted: Verdict) -> int:
    """By how many verdicts the wanted one is harder. Below 0, it is easier."""
    # Weaker foes end a stalemate, so it counts as harder than anything.
    order = list(Verdict)
    return order.index(wanted) - order.index(now)
