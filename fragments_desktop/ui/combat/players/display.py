"""How the players' screen shows a map. That belongs to this computer, and not to the campaign."""

from math import hypot

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QScreen

from fragments_desktop.ui.combat.desk import Desk

_SETTING = "players/display"
_MOST_CENTRES = 20


class Setup(Struct, frozen=True):
    alone: bool = False  # Without the order.
    flat: bool = False  # A TV laid flat, on which a square is an inch.
    diagonal: float = 43.0  # Inches.
    centres: dict[str, tuple[float, float]] = {}  # Of what the TV shows, by fight.

    def inch(self, screen: QScreen) -> float:
        """In Qt's pixels. What a TV reports of its own size is often wrong."""
        return hypot(screen.size().width(), screen.size().height()) / max(self.diagonal, 1)


class Display(QObject):
    changed = Signal()
    framed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._settings = desk.workspace.settings
        self.frame: QRectF | None = None  # The squares that a flat TV is showing.
        try:
            self.setup = msgspec.json.decode(str(self._settings.value(_SETTING)), type=Setup)
        except msgspec.DecodeError:
            self.setup = Setup()

    @staticmethod
    def of(desk: Desk) -> "Display":
        return desk.findChild(Display) or Display(desk)

    def set_up(self, setup: Setup) -> None:
        self.setup = setup
        self._settings.setValue(_SETTING, msgspec.json.encode(setup).decode())
        self.changed.emit()

    def centre_on(self, fight_id: str, centre: tuple[float, float]) -> None:
        others = [each for each in self.setup.centres.items() if each[0] != fight_id]
        centres = dict([*others[-_MOST_CENTRES:], (fight_id, centre)])
        self.set_up(replace(self.setup, centres=centres))

    def show_frame(self, frame: QRectF | None) -> None:
        if frame != self.frame:
            self.frame = frame
            self.framed.emit()
