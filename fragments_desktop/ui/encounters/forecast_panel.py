"""The live forecast: first figures at once, then finer ones as the fights come in."""

from collections.abc import Callable, Iterator
from itertools import chain
from time import perf_counter

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.campaign.map import Map
from fragments_desktop.common.words import counted
from fragments_desktop.forecast.assumptions import (
    assumptions,
    ground_text,
    idle_text,
    not_simulated,
    not_simulated_text,
)
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.running import FIGHTS
from fragments_desktop.forecast.shared import shared_forecast
from fragments_desktop.forecast.simulation import warm_up
from fragments_desktop.forecast.summary import Chance, Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters.charts import VerdictScale
from fragments_desktop.ui.encounters.forecast_details import ForecastDetails, harm_text
from fragments_desktop.ui.forecast_settings import TARGETS_SETTING, saved_targets
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    frame,
    label,
    plain_tip,
    row,
    rule,
    scrolling_column,
)
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.workspace import Workspace

_TARGET_WORDS = {Targets.RANDOM: "Random targets", Targets.WEAKEST: "Weakest first"}
_FIGURES = {
    "Party wins": "No foe is left standing.",
    "Whole party falls": "Nobody on the party's side is left standing.",
    "A PC drops": "At least one PC is Incapacitated at some point.",
    "A PC dies": "At least one PC is killed before the fight ends.",
}
_BUILD = "\n\nDrag creatures in, and the fight is played 10,000 times as you build."
_FALLEN = "What becomes of a fallen party is up to you, and is not counted in “A PC dies”."
# Figures come when there are enough fights, or else at the latest with however few there are.
_FIRST_SECONDS, _LATEST_SECONDS, _LATER_SECONDS = 0.04, 0.08, 0.15
_ENOUGH_FIGHTS = 10


class _Figure(QFrame):
    def __init__(self, caption: str, meaning: str) -> None:
        super().__init__()
        self.value, self.margin = label(look="figure"), label(look="small")
        self.value.setAccessibleName(caption)
        self.margin.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.margin.setContentsMargins(0, 0, 0, 4)
        self.setToolTip(f"{meaning}\nThe true chance is within the margin 19 times in 20.")
        figure = row(self.value, (self.margin, 1), gap=4)
        self.setLayout(column(label(caption, "small"), figure, gap=0))

    def show_chance(self, chance: Chance) -> None:
        self.value.setText(str(chance))
        self.margin.setText(chance.margin_text)
        self.value.setAccessibleDescription(f"{chance} {chance.margin_text}")


class ForecastPanel(QWidget):
    shown = Signal()  # `summary` is new.

    def __init__(
        self,
        workspace: Workspace,
        *options: QWidget,
        distance: QWidget | None = None,
        action: QWidget | None = None,
    ) -> None:
        """`options` go beside the choice of targets, `distance` above it and `action` below."""
        super().__init__()
        self.summary: Summary | None = None
        self.played: tuple[Lineup, Targets] | None = None  # What `summary` is of.
        self._workspace, self._settings = workspace, workspace.settings
        self._source: Callable[[], Lineup] | None = None
        self._map: Map | None = None
        self._key: tuple[Lineup, Targets] | None = None
        self._play: Iterator[None] = iter(())
        self._slices = Slices(self)

        self._progress = label(look="small")
        self._advice = Message("muted")
        self._advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._advice.setContentsMargins(8, 48, 8, 48)
        self._scale, self._meaning = VerdictScale(), label(look="muted", wrap=True)
        self._figures = [_Figure(*each) for each in _FIGURES.items()]
        self._idle, self._stalemate = Message("warning"), Message("warning")
        self._unplayed, self._fallen = Message("small"), Message("small")
        self._why, self._ground = label(wrap=True), Message("small")
        self._details = ForecastDetails(self._settings)
        pairs = (row(*((each, 1) for each in self._figures[n : n + 2])) for n in (0, 2))
        self._results = frame(
            column(
                column(self._scale, self._meaning, self._idle, self._unplayed, gap=6),
                column(*pairs, self._fallen, self._stalemate, gap=6),
                self._why,
                rule(),
                self._details,
                gap=12,
            )
        )
        self._results.hide()
        self.targets = Choice("Targets", _TARGET_WORDS)
        self.targets.setToolTip("Whom both sides attack. Ganging up makes any fight riskier.")
        self.targets.edited.connect(self._targets_chosen)
        self._watch_one = button("Watch one…", self._open_one, tip="Play one of these fights")
        self._watch_one.setEnabled(False)
        # Only the figures scroll, so that the choices and buttons stay in sight in a low window.
        figures = scrolling_column(self._advice, self._results, margin=(0, 0, GAP, 0))
        figures.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        controls = column(
            self._ground,
            *filter(None, [distance]),
            row((self.targets, 5), *((each, 4) for each in options)),
            row(self._watch_one, *filter(None, [action])),
            gap=6,
            margin=(0, 0, GAP, 0),
        )
        heading = row(label("FORECAST", "caption"), STRETCH, self._progress, GAP, gap=0)
        self.setLayout(column(heading, (figures, 1), controls, gap=6))

    @property
    def busy(self) -> bool:
        return self._slices.busy

    def hasHeightForWidth(self) -> bool:
        """Or its wrapped label would make the window scroll to every list's preferred height."""
        return False

    def watch(self, source: Callable[[], Lineup], on: Map | None = None) -> None:
        """Call after any edit. The work waits for the repaint, and a lineup is played only once."""
        self._source, self._map = source, on
        self.targets.show_value(saved_targets(self._settings))
        self._slices.run(self._steps(source))

    def _targets_chosen(self, targets: Targets) -> None:
        self._settings.setValue(TARGETS_SETTING, targets.value)
        if self._source:
            self.watch(self._source, self._map)

    def _open_one(self) -> None:
        from fragments_desktop.ui.encounters.watch_dialog import WatchDialog

        if self.played and self.summary:
            WatchDialog(self, self._workspace, *self.played, self.summary, self._map).open()

    def _steps(self, source: Callable[[], Lineup]) -> Iterator[None]:
        began = perf_counter()
        key = (source(), self.targets.value())
        ground = ground_text(key[0], self._map.name if self._map else "")
        self._ground.say("" if key[0].problem else ground)
        if key != self._key:
            self._key, self._play = key, self._forecast(*key, began)
        # Not `yield from`, which would close the forecast when these steps are dropped.
        for _ in self._play:
            yield

    def _forecast(self, lineup: Lineup, targets: Targets, began: float) -> Iterator[None]:
        if lineup.problem:
            unbuilt = not (lineup.underway or (lineup.on(Side.PARTY) and lineup.on(Side.FOES)))
            self._progress.clear()
            self._show_nothing(lineup.problem + _BUILD * unbuilt)
            return
        # Undo and a change of tabs come back to earlier ones.
        forecast = shared_forecast(lineup, targets, FIGHTS)
        due, latest, waiting = began + _FIRST_SECONDS, began + _LATEST_SECONDS, False
        self._progress.setText("Playing…")
        for _ in chain(self._notes(lineup, targets), forecast.steps):
            now, played = perf_counter(), forecast.played
            if played and now >= (due if played >= _ENOUGH_FIGHTS else latest):
                self._show(forecast.summary(), forecast.fights)
                latest = perf_counter() + _LATER_SECONDS
                due = latest if played >= _ENOUGH_FIGHTS else due  # A guess is not left standing.
            elif not played and not waiting and now >= latest + _LATER_SECONDS:
                waiting = True  # The figures on show are of some other fight.
                self._show_nothing("Playing the first fight…")
            yield
        self._show(forecast.summary(), forecast.fights)

    def _notes(self, lineup: Lineup, targets: Targets) -> Iterator[None]:
        yield from warm_up(lineup)
        self._details.show_assumptions(assumptions(lineup, targets))
        found = not_simulated(lineup)
        lines = [f"{name}: {', '.join(abilities)}" for name, abilities in found.items()]
        self._unplayed.setToolTip(plain_tip("\n".join(lines[:30])))
        self._idle.say(idle_text(lineup))
        self._unplayed.say(not_simulated_text(found))
        yield

    def _show_nothing(self, advice: str) -> None:
        self.summary = self.played = None
        self._advice.say(advice)
        self._results.hide()
        self._watch_one.setEnabled(False)
        self.shown.emit()

    def _show(self, summary: Summary, of: int) -> None:
        self.summary, self.played = summary, self._key
        played = "" if summary.fights == of else f"{summary.fights:,} of "
        self._progress.setText(played + counted(of, "fight"))
        self._scale.show_verdict(summary.verdict)
        early = f"A first guess, from only {counted(summary.fights, 'fight')}."
        self._meaning.setText(early if summary.fights < _ENOUGH_FIGHTS else summary.verdict.meaning)
        chances = (summary.win, summary.defeat, summary.any_down, summary.any_dead)
        for figure, chance in zip(self._figures, chances, strict=True):
            figure.show_chance(chance)
        self._fallen.say(_FALLEN * (summary.defeat.value >= 0.01))
        stalemate = f"A stalemate in {summary.stalemate} of fights."
        self._stalemate.say(stalemate * bool(summary.stalemate.times))
        self._why.setText(harm_text(summary.harms))
        self._details.show_summary(summary)
        self._advice.hide()
        self._results.show()
        self._watch_one.setEnabled(True)
        self.shown.emit()
