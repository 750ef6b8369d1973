"""The colour in which a verdict is written."""

from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.ui.theme import colors


def verdict_color(verdict: Verdict) -> str:
    theme = colors()
    return {
        Verdict.TRIVIAL: theme.good,
        Verdict.EASY: theme.good,
        Verdict.FAIR: theme.accent,
        Verdict.HARD: theme.warning,
        Verdict.STALEMATE: theme.warning,
    }.get(verdict, theme.danger)
