"""The buttons above the fight's map: its tools, the zoom, the fog and the players' screen."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from fragments_desktop.engine.commands import SetFog
from fragments_desktop.engine.scene import Fog, Scene
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import icon, scaled
from fragments_desktop.ui.widgets.basics import STRETCH, button, icon_button, row, show_words
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.widgets.map_view.buttons import zoom_buttons
from fragments_desktop.ui.widgets.map_view.view import MapView

_FOGS = {Fog.OFF: "No fog", Fog.SIGHT: "Fog: PCs’ sight", Fog.GM: "Fog: I reveal"}
_GAP = 16
_WORDS_FROM = 492  # A narrower map has room only for some buttons' icons.


class MapBar(QWidget):
    done = Signal()  # With the keyboard.

    def __init__(self, desk: Desk, view: MapView, *tools: QWidget) -> None:
        super().__init__()
        self._desk = desk
        self._fog = Choice("Fog", _FOGS)
        self._fog.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._fog.setMinimumWidth(scaled(78))  # It gives way before the buttons are cut.
        self._fog.edited.connect(self._set_fog)
        self._held = self._command("Hold", "The players see no change until you release it", "hold")
        self._shown = self._command("Show players", "Put the map on the player view", "show_map")
        self._shown.setIcon(icon("monitor"))
        self.details = self._command("Log + notes", "The log, notes and stat block", "details")
        self.details.setIcon(icon("list"))
        screen = partial(desk.workspace.run, "combat.screen")
        setup = icon_button("sliders-horizontal", "Set up the players’ screen", screen)
        self._halves = (
            row(*tools, STRETCH, zoom_buttons(view), gap=1),
            row(self._fog, 4, self._shown, self._held, setup, STRETCH, self.details, gap=1),
        )
        self._row = row((self._halves[0], 1), self._halves[1], gap=_GAP)
        self.setLayout(self._row)

    def show_scene(self, scene: Scene) -> None:
        self._fog.show_value(scene.fog)
        self._shown.setChecked(scene.shown)
        self._shown.setText("Shown to players" if scene.shown else "Show players")
        self._show_words()
        self._held.setChecked(scene.held is not None)
        self._held.setText("Release" if scene.held else "Hold")
        self._held.setVisible(scene.shown or scene.held is not None)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and self.layout():
            self._show_words()
            # The tools take two lines where one would squeeze them.
            wanted = sum(half.sizeHint().width() for half in self._halves) + _GAP
            narrow, ways = wanted > self.width(), QBoxLayout.Direction
            if narrow != (self._row.direction() is ways.TopToBottom):
                self._row.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
                self._row.setSpacing(1 if narrow else _GAP)
        return super().event(event)

    def _show_words(self) -> None:
        for each in (self._shown, self.details):
            show_words(each, self.width() >= scaled(_WORDS_FROM))

    def _set_fog(self, fog: Fog) -> None:
        self._desk.try_play("Change the fog", SetFog(fog=fog))
        self.done.emit()

    def _command(self, text: str, tip: str, name: str) -> QPushButton:
        """Only the fight says whether it is down, as its command may yet be cancelled."""

        def run() -> None:
            chip.toggle()
            self._desk.workspace.run(f"combat.{name}")

        chip = button(text, run, look="chip", tip=tip, checked=False)
        return chip
