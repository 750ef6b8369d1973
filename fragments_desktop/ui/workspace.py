"""What every screen shares, and how screens reach each other without importing each other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, runtime_checkable

from msgspec import Struct
from PySide6.QtCore import QObject, QPoint, QSettings, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from fragments_desktop.campaign.links import Target
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.dice import Roller, random_roller
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.ui.document import Document, Place
from fragments_desktop.ui.drafts import Drafts
from fragments_desktop.ui.field_keys import FieldKeys
from fragments_desktop.ui.theme import icon as load_icon

# Each menu's sections, in order. A command names its place as "File/paper".
MENUS = {
    "&File": ("open", "save", "exchange", "paper", "quit"),
    "&Edit": ("undo", "clipboard", "find"),
    "&Campaign": ("creatures", "encounters", "preparation", "party", "settings"),
    "Co&mbat": ("fight", "turn", "table"),
    "&View": ("screens", "panels", "look"),
    "&Help": ("help", "about"),
}

Shortcut = str | QKeySequence.StandardKey


class Selection(Struct, frozen=True):
    """The ids of what is selected on the screen in front, for commands to act on."""

    creatures: tuple[str, ...] = ()  # May include starter creatures that are not yet adopted.
    encounters: tuple[str, ...] = ()
    entries: tuple[str, ...] = ()
    maps: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    nights: tuple[str, ...] = ()


class Notice(Struct, frozen=True):
    """A passing message, which may offer one next step."""

    text: str
    problem: bool = False
    offer: str = ""
    accept: Callable[[], object] | None = None


class RollRequest(Struct, frozen=True):
    who: str
    what: Check | ReadyAttack
    circumstances: tuple[str, ...] = ()  # Those that the GM ticked, which `what` counts already.


@runtime_checkable
class Committable(Protocol):
    def commit(self) -> None: ...


class Workspace(QObject):
    navigated = Signal(Place)
    noticed = Signal(Notice)
    kept_in_sight = Signal(QWidget)  # From now on, notices keep clear of this widget.
    roll_requested = Signal(RollRequest)
    rolled = Signal(list)  # Results for the dice tray's log, each a `Rolled`.
    room_changed = Signal()
    closed = Signal()  # The window has closed for good: stop timers, close other windows.

    def __init__(self, window: QMainWindow, settings: QSettings, data_folder: Path) -> None:
        super().__init__(window)
        self.window = window
        self.settings = settings
        self.data_folder = data_folder
        self.document = Document(self)
        self.drafts = Drafts(self.document)
        self.cramped = False  # The dice tray leaves too little room for a whole screen.
        self.roller: Roller = random_roller()
        self.actions: dict[str, QAction] = {}
        # Asked before the window closes; any may refuse.
        self.close_guards: list[Callable[[], bool]] = []
        # Offered a dropped or opened file in turn, until one takes it.
        self.file_handlers: list[Callable[[Path], bool]] = []
        # For the shortcut list: by heading, what a screen's own keys do, as (title, keys).
        self.screen_keys: dict[str, list[tuple[str, str]]] = {}
        # The window points these at the screen in front.
        self.selection: Callable[[], Selection] = Selection
        self.place: Callable[[], Place | None] = lambda: None
        # Shows what a link leads to, at a point of a window. Notes provides it.
        self.preview: Callable[[QWidget, QPoint, Target, str], QWidget | None] = lambda *_: None
        self.field_keys = FieldKeys(window)

        self._needing_campaign: list[QAction] = []
        self.document.loaded.connect(self._enable_commands)
        self._sections: dict[str, tuple[QMenu, QAction]] = {}
        for title, sections in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for section in sections:
                self._sections[f"{title.replace('&', '')}/{section}"] = (menu, menu.addSeparator())

    @property
    def campaign(self) -> Campaign:
        return self.document.campaign

    def edit(
        self,
        label: str,
        change: Callable[[Campaign], Campaign],
        place: Place | None = None,
        merge: str = "",
    ) -> bool:
        """Makes one undoable edit, or tells the GM why not. Undo leads back to `place`."""
        return self.attempt(
            lambda: self.document.apply(label, change(self.campaign), place or self.place(), merge)
        )

    def step(
        self, label: str, change: Callable[[Campaign], Campaign], place: Place, field: str
    ) -> bool:
        """Like `edit`, where `change` sets a field to a value. See `Document.step`."""
        return self.attempt(lambda: self.document.step(label, change, place, field))

    def attempt(self, run: Callable[[], object]) -> bool:
        """Whether it went through. If not, the GM is told why."""
        try:
            run()
        except InputError as error:
            self.refuse(str(error))
            return False
        return True

    def commit_edits(self) -> None:
        """Takes in what is half typed in the focused field, as before a save or a print."""
        widget = self.window.focusWidget()
        if isinstance(widget, Committable):
            widget.commit()

    def go(self, place: Place) -> None:
        self.commit_edits()
        self.navigated.emit(place)

    def notify(
        self, text: str, offer: str = "", accept: Callable[[], object] | None = None
    ) -> None:
        self.noticed.emit(Notice(text, False, offer, accept))

    def offer_undo(self, text: str) -> None:
        self.notify(text, "Undo", self.document.undo)

    def refuse(self, text: str) -> None:
        self.noticed.emit(Notice(text, problem=True))

    def need_campaign(self) -> None:
        """Starts one for a file that was dropped on the start page."""
        if not self.document.is_open:
            self.run("file.new")

    def open_file(self, path: Path) -> None:
        self.commit_edits()
        if not any(handler(path) for handler in self.file_handlers):
            self.refuse(f"“{path.name}” is not a kind of file that Fragments opens.")

    def command(
        self,
        name: str,
        text: str,
        run: Callable[[], object],
        *,
        menu: str = "",
        shortcut: Shortcut | Sequence[Shortcut] = (),
        icon: str = "",
        needs_campaign: bool = True,
    ) -> QAction:
        """Adds a command to the menus, Ctrl+K and the shortcut list. `name` is like "file.save".

        An `InputError` from `run` is shown to the GM.
        """

        action = self.actions[name] = QAction(text, self.window)
        action.setObjectName(name)
        action.triggered.connect(lambda: self.perform(run))
        wanted = [shortcut] if isinstance(shortcut, Shortcut) else shortcut
        keys = [
            key
            for each in wanted
            for key in (
                [QKeySequence(each)] if isinstance(each, str) else QKeySequence.keyBindings(each)
            )
        ]
        # A key listed twice would be ambiguous, and Qt would then ignore it.
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        if icon:
            action.setIcon(load_icon(icon))
        if needs_campaign:
            action.setEnabled(self.document.is_open)
            self._needing_campaign.append(action)
        self.window.addAction(action)
        if menu:
            parent, end = self._sections[menu]
            parent.insertAction(end, action)
        return action

    def perform(self, run: Callable[[], object]) -> None:
        """As a command is run: what is half typed is taken in first."""
        self.commit_edits()
        self.attempt(run)

    def submenu(self, menu: str, title: str) -> QMenu:
        parent, end = self._sections[menu]
        child = QMenu(title, parent)
        parent.insertMenu(end, child)
        return child

    def run(self, name: str, on: Selection | None = None) -> None:
        """Runs another screen's command, on the current `selection()` unless given another."""
        usual = self.selection
        self.selection = usual if on is None else lambda: on
        try:
            self.actions[name].trigger()
        finally:
            self.selection = usual

    def _enable_commands(self) -> None:
        for action in self._needing_campaign:
            action.setEnabled(self.document.is_open)
