"""What lies behind a forecast's verdict, a page at a time."""

from collections import Counter
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from fragments_desktop.common.words import listed, shortened
from fragments_desktop.forecast.summary import Harm, Summary
from fragments_desktop.ui.encounters.charts import HarmTable, Histogram, RiskTable
from fragments_desktop.ui.widgets.basics import STRETCH, column, frame, label, row
from fragments_desktop.ui.widgets.fields import Chips

_PAGE_SETTING = "forecast/page"
_PARAGRAPH = '<p style="margin: 0 0 4px 0">{}</p>'
_SELDOM = 0.05  # Uses of an item in a fight.


def harm_text(harms: Sequence[Harm]) -> str:
    """One sentence on who takes the most HP from the PCs, and with what."""
    by_cause = Counter[tuple[str, bool]]()
    for harm in harms:
        by_cause[harm.creature or harm.ability, bool(harm.creature)] += round(harm.hp * 1_000)
    if not by_cause.total():
        return "Nothing harms the PCs."
    ((name, is_creature), hp), *others = (+by_cause).most_common()
    share = f"{min(hp / by_cause.total(), 0.99):.0%} of" if others else "all"
    if not is_creature:
        return f"{shortened(name)}, which the party already has, does {share} the harm."
    text = f"{shortened(name)} does {share} the harm"
    worst, *lesser = (harm.ability for harm in harms if harm.creature == name and harm.hp)
    return f"{text}, {'chiefly ' * bool(lesser)}with {shortened(worst)}."


def _items_text(used: Sequence[tuple[str, float]]) -> str:
    often = [f"{name} ×{times:.1f}" for name, times in used if times >= _SELDOM]
    if often:
        return f"Used up in a fight, on average: {listed(often, most=6)}."
    return "The PCs seldom use up an item." if used else "The PCs use up no items."


def _line(caption: str, value: QLabel) -> QHBoxLayout:
    return row(label(caption, "caption"), STRETCH, value)


class ForecastDetails(QWidget):
    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self._risks, self._harms, self._histogram = RiskTable(), HarmTable(), Histogram()
        self._rounds, self._hp, self._energy = label(), label(), label()
        self._items = label(look="small", wrap=True)
        self._assumptions = label(look="small", wrap=True)
        self._assumptions.setTextFormat(Qt.TextFormat.RichText)
        costs = column(
            _line("ROUNDS", self._rounds),
            _line("HP LOST", self._hp),
            _line("ENERGY USED", self._energy),
            self._items,
            4,
            label("HP AT THE END", "caption"),
            self._histogram,
            gap=4,
        )
        self._pages: dict[str, QWidget] = {
            "Risk": self._risks,
            "Harm": self._harms,
            "Cost": frame(costs),
            "Assumes": self._assumptions,
        }
        saved = settings.value(_PAGE_SETTING)
        first = saved if saved in list(self._pages) else "Risk"
        chips = Chips(self._pages, first, gap=0)
        chips.edited.connect(self._turn)
        for name, page in self._pages.items():
            page.setParent(self)
            page.setVisible(name == first)
        self.setLayout(column(row(chips, STRETCH), *self._pages.values(), gap=6))

    def show_summary(self, summary: Summary) -> None:
        shortest, longest = summary.usual_rounds
        usual = f"{shortest} to {longest}" if longest > shortest else shortest
        self._rounds.setText(f"{summary.mean_rounds:.1f}, mostly {usual}")
        self._hp.setText(f"{max(summary.hp_lost, 0):.0%} on average")
        self._energy.setText(f"{summary.energy_used:.0%} on average")
        self._items.setText(_items_text(summary.items_used))
        self._histogram.show_shares(summary.histogram)
        self._risks.show_risks(summary.risks, summary.allies)
        self._harms.show_harms(summary.harms)

    def show_assumptions(self, sentences: Sequence[str]) -> None:
        self._assumptions.setText("".join(_PARAGRAPH.format(escape(each)) for each in sentences))

    def _turn(self, chosen: str) -> None:
        for name, page in self._pages.items():
            page.setVisible(name == chosen)
        self._settings.setValue(_PAGE_SETTING, chosen)
