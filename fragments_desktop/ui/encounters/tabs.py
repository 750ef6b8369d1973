"""A tab for each encounter. Dragging a tab, or its key or menu, changes their order."""

from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from fragments_desktop.campaign import encounters
from fragments_desktop.common.words import shortened
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.commands import SCREEN
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.theme import icon, scaled
from fragments_desktop.ui.widgets.basics import add_action, no_mnemonic, plain_tip
from fragments_desktop.ui.widgets.menus import menu_button

_LONGEST_NAME = 28
_LEAST_WIDTH = 80
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_FOUGHT = " (fought)"


class EncounterTabs(QTabBar):
    def __init__(self, editor: Editor, screen: QWidget) -> None:
        """Its keys work anywhere on `screen`."""
        super().__init__()
        self._editor = editor
        self._workspace = editor.workspace
        self._shown: list[tuple[str, str, bool]] = []
        self._first = 0  # Of those in sight.
        self.setAccessibleName("Encounters")
        self.setMovable(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setUsesScrollButtons(False)
        self.currentChanged.connect(self._go_to)
        self.tabMoved.connect(self._moved)

        add_action(screen, "Next Encounter", partial(self._step, 1), "Ctrl+PgDown")
        add_action(screen, "Previous Encounter", partial(self._step, -1), "Ctrl+PgUp")
        self.menu = QMenu(self)
        for text, run, *keys in (
            ("Duplicate Encounter", self._duplicate, "Ctrl+D"),
            ("Move Earlier", partial(self._shift, -1), "Ctrl+Shift+PgUp"),
            ("Move Later", partial(self._shift, 1), "Ctrl+Shift+PgDown"),
            ("Delete Encounter", self._delete, "Ctrl+Shift+Delete", "Ctrl+Shift+Backspace"),
        ):
            self.menu.addAction(add_action(screen, text, run, *keys))
        self._own_actions = self.menu.actions()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)

        self.list_button = menu_button("All encounters", self._fill_list, "list")
        self.list_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def refresh(self) -> None:
        wanted = [(each.id, each.name, each.fought) for each in self._workspace.campaign.encounters]
        with QSignalBlocker(self):
            while self.count() > len(wanted):
                self.removeTab(self.count() - 1)
            for index, (key, name, fought) in enumerate(wanted):
                if index == self.count():
                    self.addTab("")
                if self._shown[index : index + 1] != [(key, name, fought)]:
                    self.setTabText(index, no_mnemonic(shortened(name, _LONGEST_NAME)))
                    self.setTabIcon(index, icon("check") if fought else QIcon())
                    self.setTabToolTip(index, plain_tip(name + _FOUGHT * fought))
                if key == self._editor.encounter.id:
                    self.setCurrentIndex(index)
        self._shown = wanted
        self._show_whole_tabs()
        self.updateGeometry()
        self.list_button.setVisible(bool(wanted))
        for action in self._own_actions:
            action.setEnabled(bool(wanted))

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths()), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(_LEAST_WIDTH), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_whole_tabs()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would stop at the last tab in sight.
        if event.key() in _STEPS and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._go_to(self.currentIndex() + _STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def _widths(self) -> list[int]:
        return [self.tabSizeHint(index).width() for index in range(self.count())]

    def _show_whole_tabs(self) -> None:
        """As many as fit, around the one in front. The list's button counts the rest."""
        widths, room, current = self._widths(), self.width(), max(self.currentIndex(), 0)
        if sum(widths) <= room + self.fontMetrics().horizontalAdvance(self.list_button.text()):
            room = sum(widths)  # All fit once the count is gone.
        first, end = min(self._first, current), current + 1
        while first < current and sum(widths[first:end]) > room:
            first += 1
        while end < len(widths) and sum(widths[first : end + 1]) <= room:
            end += 1
        while first > 0 and sum(widths[first - 1 : end]) <= room:
            first -= 1
        self._first = first
        for index in range(len(widths)):
            if self.isTabVisible(index) != (first <= index < end):
                self.setTabVisible(index, first <= index < end)
        more = len(widths[:first] + widths[end:])
        self.list_button.setText(f"{more:,} more" if more else "")

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _go_to(self, index: int) -> None:
        if 0 <= index < len(self._shown) and self._shown[index][0] != self._editor.encounter.id:
            self._workspace.go(Place(SCREEN, self._shown[index][0]))

    def _step(self, step: int) -> None:
        if self._shown:
            self._go_to((self.currentIndex() + step) % len(self._shown))

    def _shift(self, step: int) -> None:
        if 0 <= self.currentIndex() + step < self.count():
            self.moveTab(self.currentIndex(), self.currentIndex() + step)

    def _moved(self, start: int, end: int) -> None:
        self._shown.insert(end, self._shown.pop(start))
        key, name, _ = self._shown[end]
        before = self._shown[end + 1][0] if end + 1 < len(self._shown) else ""
        move = partial(encounters.move_encounters, ids=[key], before=before)
        place = Place(SCREEN, self._editor.encounter.id)
        self._workspace.edit(f"Reorder {name}", move, place, merge="order")

    def _duplicate(self) -> None:
        self._workspace.commit_edits()
        original = self._editor.encounter
        copy = encounters.duplicate_encounter(self._workspace.campaign, original)
        self._editor.insert(f"Duplicate {original.name}", copy)

    def _delete(self) -> None:
        self._workspace.commit_edits()
        gone = self._editor.encounter
        remove = partial(encounters.remove_encounters, ids=[gone.id])
        if self._workspace.edit(f"Delete {gone.name}", remove, Place(SCREEN, gone.id)):
            self._workspace.offer_undo(f"Deleted {gone.name}.")

    def _show_menu(self, position: QPoint) -> None:
        self._go_to(self.tabAt(position))
        self.menu.popup(self.mapToGlobal(position))

    def _fill_list(self, menu: QMenu) -> None:
        for index, (_, name, fought) in enumerate(self._shown):
            text = no_mnemonic(name) + _FOUGHT * fought
            action = menu.addAction(text, partial(self._go_to, index))
            action.setCheckable(True)
            action.setChecked(index == self.currentIndex())
