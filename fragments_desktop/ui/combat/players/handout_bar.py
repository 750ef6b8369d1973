"""The strip at the foot of the GM's window that says what the players are being shown."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QStatusBar

from fragments_desktop.ui.widgets.basics import button, frame, icon_button, label, row, yielding
from fragments_desktop.ui.widgets.showing import Showing, Sight
from fragments_desktop.ui.workspace import Workspace

_MINIATURE = QSize(57, 32)


class HandoutBar(QStatusBar):
    def __init__(self, showing: Showing, workspace: Workspace) -> None:
        super().__init__()
        self._showing, self._actions = showing, workspace.actions
        self._miniature, self._name, self._place = (
            label(),
            label(look="strong"),
            label(look="muted"),
        )
        self._miniature.setFixedSize(_MINIATURE)
        self._miniature.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._name.setMinimumWidth(1)
        yielding(self._place)
        tip = "New words wait here, in case they are a secret that you have not yet marked."
        self._catch_up = button("Show the changes", showing.catch_up, look="link", tip=tip)
        self._up, self._down = (
            icon_button(f"chevron-{way}", f"Scroll the handout {way}", partial(workspace.run, name))
            for way, name in (("up", "players.up"), ("down", "players.down"))
        )
        take_down = button("Take it down", showing.take_down, icon="eye-off")
        tools = (self._catch_up, self._up, self._down, take_down)
        for tool in tools:  # A click must leave the keyboard in the fight or the note.
            tool.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self._miniature, self._name, (self._place, 1), *tools, margin=(8, 3, 6, 3))
        self.addPermanentWidget(frame(layout, "banner"), 1)
        self.setSizeGripEnabled(False)
        self.setStyleSheet("QStatusBar::item { border: none; }")
        showing.changed.connect(self._refresh)
        showing.seen.connect(self._show_sight)
        self._refresh()

    def _refresh(self) -> None:
        showing = self._showing
        up = showing.handout is not None
        self.setVisible(up)
        self._name.setText(f"The players see “{showing.name[:60]}”")
        self._catch_up.setVisible(showing.behind)
        self._actions["players.take_down"].setEnabled(up)
        if not up:
            for name in ("players.up", "players.down"):
                self._actions[name].setEnabled(False)

    def _show_sight(self, sight: Sight) -> None:
        ratio = self.devicePixelRatioF()
        small = sight.miniature.scaled(
            _MINIATURE * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        small.setDevicePixelRatio(ratio)
        self._miniature.setPixmap(small)
        self._place.setText(f"from “{sight.first_words}…”" * sight.above)
        for tool, way, more in ((self._up, "up", sight.above), (self._down, "down", sight.below)):
            tool.setVisible(sight.above or sight.below)
            tool.setEnabled(more)
            self._actions[f"players.{way}"].setEnabled(more)
