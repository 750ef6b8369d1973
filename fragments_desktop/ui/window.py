"""The main window: a rail, the screen in front, and the commands that belong to no screen."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import (
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QScrollArea, QStackedWidget

from fragments_desktop.ui.appearance import Appearance, saved_appearance
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.files.unfinished import unfinished
from fragments_desktop.ui.own_keys import OwnKeys
from fragments_desktop.ui.rail import Rail
from fragments_desktop.ui.screens import FEATURES, RAIL, START, build_screen
from fragments_desktop.ui.theme import apply_style_sheet, choose_theme, keep_font
from fragments_desktop.ui.trail import Trail
from fragments_desktop.ui.widgets.basics import frame, no_mnemonic, row, scrolling
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.file_drops import FileDropGuard, accept_copy
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.widgets.toast import Toast
from fragments_desktop.ui.workspace import Selection, Workspace

APP_NAME = "Fragments Desktop"
_FIRST_SIZE = QSize(1366, 860)
_Key = QKeySequence.StandardKey


class MainWindow(QMainWindow):
    """Shows nothing until a campaign is loaded or the workspace goes to the start page."""

    def __init__(self, settings: QSettings, data_folder: Path) -> None:
        # First, as a widget that exists before the font is set would keep the system's.
        choose_theme(*saved_appearance(settings))
        super().__init__()
        self.workspace = workspace = Workspace(self, settings, data_folder)
        self.front: Screen | None = None
        self._pages: dict[str, tuple[Screen, QScrollArea]] = {}
        self._stack = QStackedWidget()
        Appearance(workspace)
        self._add_commands()
        self._trail = Trail(
            workspace, self._go, lambda: self.front.bookmark() if self.front else None
        )
        OwnKeys(self)
        for feature in FEATURES:
            feature.install(workspace)

        actions = workspace.actions
        self._rail = Rail(
            [actions[f"view.{destination.key}"] for destination in RAIL],
            [actions["edit.find_anything"], actions["view.dice"]],
        )
        body = frame(row(self._rail, (self._stack, 1), gap=0))
        self.setCentralWidget(body)
        self._rail.hide()
        self.toast = Toast(body)
        self.setAcceptDrops(True)
        self._drop_guard = FileDropGuard(self)
        self._restore_layout()

        document = workspace.document
        workspace.selection = lambda: self.front.selection() if self.front else Selection()
        workspace.place = lambda: self.front.place() if self.front else None
        workspace.navigated.connect(self._trail.visit)
        workspace.noticed.connect(self.toast.show_notice)
        workspace.kept_in_sight.connect(self.toast.avoid)
        document.changed.connect(self.toast.withdraw_offer)
        document.changed.connect(self._show_title)
        document.path_changed.connect(self._show_title)
        document.loaded.connect(self._loaded)
        document.revisited.connect(self._revisited)
        document.undo_stack.indexChanged.connect(self._show_history)
        workspace.drafts.changed.connect(self._show_history)
        document.undo_stack.cleanChanged.connect(self._show_history)
        self._show_title()
        self._show_history()

    def _add_commands(self) -> None:
        command, document = self.workspace.command, self.workspace.document
        quit_keys = (_Key.Quit, "Ctrl+Q")
        command(
            "file.quit",
            "&Quit",
            self.close,
            menu="File/quit",
            shortcut=quit_keys,
            needs_campaign=False,
        )
        for name, run, keys in (
            ("undo", document.undo, (_Key.Undo,)),
            ("redo", document.redo, (_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y")),
        ):
            command(
                f"edit.{name}",
                name,
                run,
                menu="Edit/undo",
                shortcut=keys,
                icon=f"{name}-2",
                needs_campaign=False,
            )
        command(
            "edit.find", "&Search This Screen", self._find, menu="Edit/find", shortcut=_Key.Find
        )
        group = QActionGroup(self)
        for number, destination in enumerate(RAIL, start=1):
            action = command(
                f"view.{destination.key}",
                destination.title,
                partial(self.workspace.go, Place(destination.key)),
                menu="View/screens",
                shortcut=f"Ctrl+{number}",
                icon=destination.icon,
            )
            action.setCheckable(True)
            group.addAction(action)

    def _go(self, place: Place) -> None:
        if place.screen != START and place.screen not in (each.key for each in RAIL):
            return
        if place.screen not in self._pages:
            screen = build_screen(place.screen, self.workspace)
            # Whatever the scaling, what does not fit can be scrolled to.
            self._pages[place.screen] = (screen, scrolling(screen))
            self._stack.addWidget(self._pages[place.screen][1])
        screen, page = self._pages[place.screen]
        arriving, self.front = screen is not self.front, screen
        screen.catch_up()
        self._rail.setVisible(self.workspace.document.is_open)
        self._stack.setCurrentWidget(page)
        if action := self.workspace.actions.get(f"view.{place.screen}"):
            action.setChecked(True)
        if arriving:
            screen.take_focus()
        screen.reveal(place)
        screen.show_drafts()

    def _loaded(self) -> None:
        self.toast.hide()
        self._show_history()
        self._go(Place(RAIL[0].key if self.workspace.document.is_open else START))

    def _revisited(self, message: str, place: Place | None) -> None:
        if place:
            self._go(place)
        self.workspace.notify(message)

    def _find(self) -> None:
        fields = self.front.findChildren(SearchField) if self.front else []
        if field := next((field for field in fields if field.isVisible()), None):
            field.setFocus()
            field.selectAll()
        else:
            self.workspace.run("edit.find_anything")

    def _show_title(self) -> None:
        document = self.workspace.document
        name = document.path.name if document.path else document.campaign.name
        # Qt reads "[*]" as the place for the modified mark, and a doubled one as itself.
        shown = f"{name.replace('[*]', '[*][*]')}[*] – " if document.is_open else "[*]"
        self.setWindowTitle(shown + APP_NAME)

    def _show_history(self) -> None:
        stack, actions = self.workspace.document.undo_stack, self.workspace.actions
        for action, verb, possible, text in (
            (actions["edit.undo"], "&Undo", stack.canUndo(), stack.undoText()),
            (actions["edit.redo"], "&Redo", stack.canRedo(), stack.redoText()),
        ):
            action.setEnabled(possible)
            action.setText(f"{verb} {no_mnemonic(text[:60])}".strip())
        self.setWindowModified(not stack.isClean() or bool(unfinished(self.workspace)))

    def _restore_layout(self) -> None:
        saved = self.workspace.settings.value("window/geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            room = self.screen().availableGeometry()
            self.resize(_FIRST_SIZE.boundedTo(room.size()))
            # On a small screen the title bar would push the window's foot out of sight.
            if room.height() < _FIRST_SIZE.height() + 60:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def setVisible(self, visible: bool) -> None:
        if visible:
            apply_style_sheet()
        super().setVisible(visible)
        self._drop_guard.watch(self.windowHandle())
        self._trail.watch(self.windowHandle())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rail.fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ThemeChange:
            keep_font()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.commit_edits()
        if not all(guard() for guard in self.workspace.close_guards):
            event.ignore()
            return
        self.workspace.settings.setValue("window/geometry", self.saveGeometry())
        # The stack signals as it is destroyed, by which time the window is half gone.
        self.workspace.document.undo_stack.blockSignals(True)
        self.workspace.closed.emit()
        event.accept()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            accept_copy(event)
            # Later, so that a dialog does not keep the program that the drag came from waiting.
            QTimer.singleShot(0, self, partial(self.workspace.open_file, paths[0]))
