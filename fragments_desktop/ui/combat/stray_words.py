"""Single keys act at once, so a word typed at the order has to be noticed at its second letter."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.entries import Condition
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.theme import application
from fragments_desktop.ui.widgets.keys import letter_of
from fragments_desktop.ui.widgets.toast import Toast

# Nobody gives two different commands this fast. Letters that begin a word of the typed line get
# longer, for those who type slowly.
_ANY_MS, _KNOWN_MS = 250, 600
_WORDS = ("fall", "init", "mark", "delay", "ready", "hazard", "hide", "show")
_SEARCHES = "AC"  # Their dialogs are there to be typed into at once.
_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class _First(Struct, frozen=True):
    """A letter that may be a command, and how things stood before it."""

    letter: str
    stamp: int  # The keyboard's own, which a slow command does not hold up.
    campaign: Campaign
    selected: list[str]


class StrayWords(QObject):
    def __init__(
        self, desk: Desk, order: OrderView, lists: list[QWidget], write: Callable[[str], None]
    ) -> None:
        super().__init__(order)
        self._desk, self._order, self._lists, self._write = desk, order, lists, write
        self._first: _First | None = None
        self._timer = QTimer(self, singleShot=True, interval=_KNOWN_MS)
        self._timer.timeout.connect(self._settle)
        desk.switched.connect(self._settle)
        for each in lists:
            each.installEventFilter(self)
        application().focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt asks about a shortcut before every key press, so each letter is judged there."""
        if not isinstance(event, QKeyEvent):
            return False
        first, letter = self._first, "" if event.modifiers() & _HELD else event.text()
        second = first is not None and letter.isalpha() and self._continues(first, event)
        if event.type() == QEvent.Type.ShortcutOverride:
            if second:
                event.accept()
                return True
            if letter.isalpha() and watched in self._lists and letter_of(event) not in _SEARCHES:
                self._begin(letter, event.timestamp())
            elif event.key() != Qt.Key.Key_Shift:
                self._settle()
        elif event.type() == QEvent.Type.KeyPress and first and second:
            self._take_back(first, watched)
            self._write(first.letter + letter)
            return True
        return False

    def _continues(self, first: _First, event: QKeyEvent) -> bool:
        start = (first.letter + event.text()).casefold()
        if start[0] == start[-1] or self._desk.open_fight is None:
            return False  # N N is two Turns.
        if 0 < event.timestamp() - first.stamp <= _ANY_MS:
            return True
        names = (each.name.casefold() for each in self._desk.fight.library.all(Condition))
        return any(word.startswith(start) for word in (*_WORDS, *names))

    def _begin(self, letter: str, stamp: int) -> None:
        self._settle()
        campaign, selected = self._desk.workspace.campaign, self._order.selected_ids()
        self._first = _First(letter, stamp, campaign, selected)
        self._desk.hesitate(True)
        self._timer.start()

    def _take_back(self, first: _First, typed_in: QObject) -> None:
        document = self._desk.workspace.document
        if isinstance(typed_in, QWidget) and isinstance(dialog := typed_in.window(), QDialog):
            dialog.reject()
            self._order.activateWindow()
        if document.campaign is not first.campaign:
            document.retract()
        if toast := self._desk.workspace.window.findChild(Toast):
            toast.hide()  # It may say why the command could not run.
        self._order.pick(first.selected)
        self._settle()

    def _settle(self) -> None:
        self._timer.stop()
        if self._first:
            self._first = None
            self._desk.hesitate(False)

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        """The first letter may have opened a form or a dialog, where the second then lands."""
        if old and old not in self._lists:
            old.removeEventFilter(self)
        if new and self._first:
            new.installEventFilter(self)
