"""Opens and closes the dice tray. The tray itself is built when first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from fragments_desktop.ui.workspace import RollRequest, Workspace

if TYPE_CHECKING:
    from fragments_desktop.rules.table_rolls import Rolled
    from fragments_desktop.ui.dice.tray import Tray

_OPEN = "window/dice_tray"


def install(workspace: Workspace) -> None:
    _TraySwitch(workspace)


class _TraySwitch(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._tray: Tray | None = None
        self._action = workspace.command(
            "view.dice",
            "&Dice Tray",
            self._toggled,
            menu="View/panels",
            shortcut="Ctrl+R",
            icon="dices",
        )
        self._action.setIconText("Dice")
        self._action.setCheckable(True)
        workspace.roll_requested.connect(self._roll)
        workspace.rolled.connect(self._log)
        workspace.document.loaded.connect(self._restore)

    def _restore(self) -> None:
        if not self._workspace.document.is_open:
            if self._tray:
                self._tray.hide()
        elif self._workspace.settings.value(_OPEN, False, bool):
            self._opened()

    def _toggled(self) -> None:
        if self._action.isChecked():
            self._opened().take_focus()
        else:
            self._close()

    def _roll(self, request: RollRequest) -> None:
        self._opened().roll(request)

    def _log(self, results: list[Rolled]) -> None:
        self._opened().add(results)

    def _opened(self) -> Tray:
        if self._tray is None:
            from fragments_desktop.ui.dice.tray import Tray

            self._tray = Tray(self._workspace, self._close)
        self._set_open(self._tray, True)
        return self._tray

    def _close(self) -> None:
        if self._tray:
            self._tray.give_focus_back()
            self._set_open(self._tray, False)

    def _set_open(self, tray: Tray, shown: bool) -> None:
        tray.setVisible(shown)
        self._action.setChecked(shown)
        self._workspace.settings.setValue(_OPEN, shown)
