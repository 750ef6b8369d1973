"""The live forecast: first figures at once, then finer ones as the fights come in."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.common.words import counted
from fragments_desktop.forecast.assumptions import assumptions, not_simulated, not_simulated_text
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.summary import Chance, Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters.charts import Histogram, RiskTable, VerdictScale
from fragments_desktop.ui.encounters.slices import Slices
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    frame,
    label,
    plain_tip,
    row,
    rule,
)
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.workspace import Workspace

_TARGETS_SETTING = "forecast/targets"
_TARGET_WORDS = {Targets.RANDOM: "Random targets", Targets.WEAKEST: "Weakest first"}
_FIRST_SECONDS, _LATER_SECONDS = 0.04, 0.15
_LEAST_FIGHTS = 10
_REMEMBERED = 12


class _Figure(QFrame):
    def __init__(self, caption: str) -> None:
        super().__init__()
        self.value, self.margin = label(look="figure"), label(look="small")
        self.value.setAccessibleName(caption)
        self.setToolTip("The true chance is within the margin 19 times in 20.")
        self.setLayout(column(label(caption, "small"), self.value, self.margin, gap=0))

    def show_chance(self, chance: Chance) -> None:
        self.value.setText(str(chance))
        self.margin.setText(chance.margin_text)
        self.value.setAccessibleDescription(f"{chance} {chance.margin_text}")


class ForecastPanel(QWidget):
    shown = Signal()  # `summary` is new.

    def __init__(self, workspace: Workspace, *options: QWidget, action: QWidget | None = None):
        """`options` go beside the choice of targets, and `action` under the figures."""
        super().__init__()
        self.summary: Summary | None = None
        self._settings = workspace.settings
        self._source: Callable[[], Lineup] | None = None
        self._key: tuple[Lineup, Targets] | None = None
        self._play: Iterator[None] = iter(())
        # Undo and a change of tabs come back to these.
        self._finished: list[tuple[tuple[Lineup, Targets], Summary]] = []
        self._slices = Slices(self)

        self.targets = Choice("Targets", Targets, _TARGET_WORDS.__getitem__)
        self.targets.setToolTip("Whom both sides attack. Ganging up makes any fight riskier.")
        self.targets.edited.connect(self._targets_chosen)
        self._progress = label(look="small")
        self._advice = label(look="muted", wrap=True)
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._advice.setContentsMargins(8, 48, 8, 48)
        self._scale, self._meaning = VerdictScale(), label(look="muted", wrap=True)
        self._figures = [_Figure(name) for name in ("Party wins", "A PC drops", "A PC dies")]
        self._stalemate = label(look="warning", wrap=True)
        self._rounds, self._hp_left = label(), label()
        self._histogram, self._risks = Histogram(), RiskTable()
        self._assumptions = label(look="small", wrap=True)
        self._dead, self._unplayed = (
            label(look="warning", wrap=True),
            label(look="small", wrap=True),
        )
        self._results = frame(
            column(
                column(self._scale, self._meaning, self._dead, self._unplayed, gap=6),
                row(*((figure, 1) for figure in self._figures)),
                self._stalemate,
                rule(),
                row(label("ROUNDS", "caption"), STRETCH, self._rounds),
                column(row(label("HP LEFT", "caption"), STRETCH, self._hp_left), self._histogram),
                self._risks,
            )
        )
        self._results.hide()
        self.setLayout(
            column(
                row(label("FORECAST", "caption"), STRETCH, self._progress),
                self._advice,
                self._results,
                2,
                row((self.targets, 5), *((each, 4) for each in options)),
                *filter(None, [action]),
                2,
                column(label("ASSUMES", "caption"), self._assumptions, gap=2),
                STRETCH,
            )
        )

    @property
    def busy(self) -> bool:
        return self._slices.busy

    def watch(self, source: Callable[[], Lineup]) -> None:
        """Call after any edit. The work waits for the repaint, and a lineup is played only once."""
        self._source = source
        saved = self._settings.value(_TARGETS_SETTING)
        self.targets.show_value(Targets.WEAKEST if saved == Targets.WEAKEST else Targets.RANDOM)
        self._slices.run(self._steps(source))

    def _targets_chosen(self, targets: Targets) -> None:
        self._settings.setValue(_TARGETS_SETTING, targets.value)
        if self._source:
            self.watch(self._source)

    def _steps(self, source: Callable[[], Lineup]) -> Iterator[None]:
        key = (source(), self.targets.value)
        if key != self._key:
            self._key, self._play = key, self._forecast(*key)
        # Not `yield from`, which would close the forecast when these steps are dropped.
        for _ in self._play:
            yield

    def _forecast(self, lineup: Lineup, targets: Targets) -> Iterator[None]:
        due = perf_counter() + _FIRST_SECONDS
        self._assumptions.setText(" ".join(assumptions(lineup, targets)))
        if lineup.problem:
            self._show_problem(lineup)
            return
        yield
        self._show_left_out(lineup)
        summary = next((done for key, done in self._finished if key == (lineup, targets)), None)
        if summary is None:
            forecast = Forecast(lineup, targets)
            self._progress.setText("Playing…")
            for _ in forecast.steps:
                if perf_counter() >= due and forecast.played >= _LEAST_FIGHTS:
                    self._show(forecast.summary(), forecast.fights)
                    due = perf_counter() + _LATER_SECONDS
                yield
            summary = forecast.summary()
            self._finished = [((lineup, targets), summary), *self._finished[: _REMEMBERED - 1]]
        self._show(summary, summary.fights)

    def _show_problem(self, lineup: Lineup) -> None:
        self.summary = None
        advice = lineup.problem
        if not lineup.underway and not (lineup.on(Side.PARTY) and lineup.on(Side.FOES)):
            advice += "\n\nDrag creatures in, and the fight is played 10,000 times as you build."
        self._advice.setText(advice)
        self._advice.show()
        self._results.hide()
        self._progress.clear()
        self.shown.emit()

    def _show_left_out(self, lineup: Lineup) -> None:
        found = not_simulated(lineup)
        lines = [f"{name}: {', '.join(abilities)}" for name, abilities in found.items()]
        self._unplayed.setToolTip(plain_tip("\n".join(lines[:30])))
        for note, text in (
            (self._dead, lineup.left_out),
            (self._unplayed, not_simulated_text(found)),
        ):
            note.setText(text)
            note.setVisible(bool(text))

    def _show(self, summary: Summary, of: int) -> None:
        self.summary = summary
        played = "" if summary.fights == of else f"{summary.fights:,} of "
        self._progress.setText(played + counted(of, "fight"))
        self._scale.show_verdict(summary.verdict)
        self._meaning.setText(summary.verdict.meaning)
        chances = (summary.win, summary.any_down, summary.any_dead)
        for figure, chance in zip(self._figures, chances, strict=True):
            figure.show_chance(chance)
        self._stalemate.setText(f"A stalemate in {summary.stalemate} of fights.")
        self._stalemate.setVisible(bool(summary.stalemate.times))
        shortest, longest = summary.usual_rounds
        usual = f"{shortest} to {longest}" if longest > shortest else shortest
        self._rounds.setText(f"{summary.mean_rounds:.1f} on average, mostly {usual}")
        self._hp_left.setText(f"{summary.hp_left:.0%} on average")
        self._histogram.show_shares(summary.histogram)
        self._risks.show_risks(summary.risks)
        self._advice.hide()
        self._results.show()
        self.shown.emit()
