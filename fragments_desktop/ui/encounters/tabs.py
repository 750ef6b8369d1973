"""A tab for each encounter. Dragging a tab, or its key or menu, changes their order."""

from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QWheelEvent
from PySide6.QtWidgets import QMenu, QTabBar, QWidget

from fragments_desktop.campaign import encounters
from fragments_desktop.common.words import shortened
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.commands import SCREEN
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.basics import add_action, no_mnemonic, plain_tip
from fragments_desktop.ui.widgets.menus import menu_button

_LONGEST_NAME = 28
_FOUGHT = " (fought)"


class EncounterTabs(QTabBar):
    def __init__(self, editor: Editor, screen: QWidget) -> None:
        """Its keys work anywhere on `screen`."""
        super().__init__()
        self._editor = editor
        self._workspace = editor.workspace
        self._shown: list[tuple[str, str, bool]] = []
        self.setAccessibleName("Encounters")
        self.setMovable(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.setUsesScrollButtons(True)
        self.setStyleSheet("QTabBar::tear { width: 0; border: none; }")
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
        self.list_button.setVisible(bool(wanted))
        for action in self._own_actions:
            action.setEnabled(bool(wanted))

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
