"""Watch one: a fight of the forecast's own, played an Action at a time."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QSlider, QWidget

from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import picture_of
from fragments_desktop.drawing.cast import token_of
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.watching import Example, Watching
from fragments_desktop.ui.encounters.watch_views import Roster, attacks_overlay
from fragments_desktop.ui.theme import icon, keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    icon_button,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Chips
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.log_view import LogView
from fragments_desktop.ui.widgets.map_view.buttons import zoom_buttons
from fragments_desktop.ui.widgets.map_view.view import MapView
from fragments_desktop.ui.widgets.painting import KeyHints
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.workspace import Workspace

_STEP_MS = 700
_ENDINGS = {True: "The party wins", False: "The whole party falls", None: "It is a stalemate"}
_KEYS = (
    ("Space", "play or pause"),
    ("← →", "step"),
    ("PgUp PgDown", "Round"),
    ("Home End", "start, end"),
    ("N", "another"),
)


class WatchDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        lineup: Lineup,
        targets: Targets,
        summary: Summary,
        on: Map | None,
    ) -> None:
        """`on` is the map that the lineup's layout is from, for its backdrop and labels."""
        super().__init__(parent.window(), "Watch One", dismiss="Close")
        self._campaign, self._map = workspace.campaign, on
        self._watchings = {each: Watching(lineup, targets, summary, each) for each in Example}
        self.watching = self._watchings[Example.TYPICAL]
        self.moment = NO_FIGHT
        self._moments: list[Fight] = []
        self.slices = Slices(self)
        self._timer = QTimer(self, interval=_STEP_MS)
        self._timer.timeout.connect(self._tick)
        workspace.document.loaded.connect(self.reject)

        kinds = Chips(Example, Example.TYPICAL)
        kinds.edited.connect(self._choose)
        another = button("Another", self._find, icon="dices")
        self._outcome, self._round = SteadyLabel("muted", "body"), SteadyLabel("strong", "body")
        self._outcome.setAlignment(Qt.AlignmentFlag.AlignRight)
        keep_width(self._round, 76)
        self._view = MapView("Watched map") if lineup.layout else None
        self._roster, self._log = Roster(), LogView(correctable=False)
        self._log.empty_text = ""
        self._play = icon_button("play", "Play", self._toggle)
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setAccessibleName("Moment")
        self._slider.setRange(0, 0)
        self._slider.valueChanged.connect(self._show)
        self._slider.actionTriggered.connect(self._pause)
        self._slider.sliderPressed.connect(self._pause)
        controls = row(
            icon_button("chevron-left", "Step back", partial(self._step, -1)),
            self._play,
            icon_button("chevron-right", "Step forward", partial(self._step, 1)),
            8,
            (self._slider, 1),
            12,
            self._round,
            gap=2,
        )
        roster, log = (on_card(each) for each in (self._roster, self._log))
        if self._view:
            self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            controls.addLayout(zoom_buttons(self._view))
            stage = row((self._view, 2), (column((roster, 1), (log, 1)), 1))
        else:
            stage = row((roster, 2), (log, 3))
        head = row(kinds, 8, another, STRETCH, (self._outcome, 100), gap=2)
        body = column(head, (stage, 1), controls, KeyHints(_KEYS))
        self.set_body(body, scaled(1_240 if self._view else 820), scaled(700))
        # A click leaves the keyboard with the slider, so that Space goes on meaning play.
        for each in (*self.findChildren(QAbstractButton), self._roster, self._log):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slider.setFocus()
        for text, run, key in (
            ("Step Back", partial(self._step, -1), "Left"),
            ("Step Forward", partial(self._step, 1), "Right"),
            ("Previous Round", partial(self._skip, -1), "PgUp"),
            ("Next Round", partial(self._skip, 1), "PgDown"),
            ("Another", self._find, "N"),
        ):
            add_action(self, text, run, key)
        self._find()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle()
        else:
            super().keyPressEvent(event)

    def _choose(self, example: Example) -> None:
        self.watching = self._watchings[example]
        self._find()

    def _find(self) -> None:
        self._pause()
        self._outcome.show_text("Looking for one…")
        self.slices.run(self._finding(self.watching))

    def _finding(self, watching: Watching) -> Iterator[None]:
        yield from watching.find()
        self._moments = watching.moments
        ending = f"{_ENDINGS[watching.won]} in Round {max(self._moments[-1].round, 1)}"
        self._outcome.show_text(f"Fight {watching.number:,} of the forecast. {ending}.")
        self._slider.setValue(0)
        self._slider.setMaximum(len(self._moments) - 1)
        self._show()
        self._run(True)

    def _run(self, playing: bool) -> None:
        (self._timer.start if playing else self._timer.stop)()
        name = "Pause" if playing else "Play"
        self._play.setIcon(icon(name.lower()))
        self._play.setAccessibleName(name)
        self._play.setToolTip(name)

    def _pause(self) -> None:
        self._run(False)

    def _toggle(self) -> None:
        if not self.playing and self._slider.value() == self._slider.maximum():
            self._slider.setValue(0)
        self._run(not self.playing)

    def _tick(self) -> None:
        self._slider.setValue(self._slider.value() + 1)
        if self._slider.value() == self._slider.maximum():
            self._pause()

    def _step(self, by: int) -> None:
        self._pause()
        self._slider.setValue(self._slider.value() + by)

    def _skip(self, by: int) -> None:
        """To where the next Round begins, or the last to have begun."""
        now, rounds = self._slider.value(), [each.round for each in self._moments]
        firsts = [0, *(n for n in range(1, len(rounds)) if rounds[n] != rounds[n - 1])]
        ahead = [n for n in (*firsts, len(rounds) - 1) if (n - now) * by > 0]
        self._step(min(ahead, key=lambda n: abs(n - now), default=now) - now)

    def _show(self) -> None:
        moments, at = self._moments, self._slider.value()
        if self.moment is not moments[0]:
            self.moment.forget_lookups()  # Or every moment seen would keep a whole battle.
        self.moment = moment = moments[at]
        self._round.show_text(f"Round {moment.round}" if moment.round else "The start")
        self._roster.show_moment(moment, moments[0])
        self._log.show_fight(moment)
        if self._view and (shown := moment.map):
            if self._map:
                shown = replace(shown, backdrop=self._map.backdrop, labels=self._map.labels)
            self._view.show_map(shown, picture_of(self._campaign, shown))
            here = filter(moment.battle.is_here, moment.battle.units)
            tokens = [token_of(self._campaign, moment, unit) for unit in here]
            self._view.show_tokens(tokens)
            new = moment.serial - moments[max(at - 1, 0)].serial
            events = moment.log[-new:] if new else ()
            self._view.show_overlay("attacks", attacks_overlay(events, tokens))
