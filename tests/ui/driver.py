"""Works the window as a GM would: by the names on things, with clicks and keys."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QCheckBox,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.creatures.sheet import SheetView
from fragments_desktop.ui.document import Place

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def open_dialogs():
    return [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]


def name_of(widget):
    text = widget.text().replace("&", "") if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName() or text


class Driver:
    def __init__(self, window, qtbot):
        self.window = window
        self.workspace = window.workspace
        self.qtbot = qtbot

    @property
    def campaign(self):
        return self.workspace.campaign

    @property
    def screen(self):
        return self.window.front

    @property
    def dialog(self):
        """The dialog in front, or None."""
        return QApplication.activeModalWidget() or next(iter(open_dialogs()), None)

    @property
    def notice(self):
        return self.window.toast.message.text() if self.window.toast.isVisible() else ""

    @property
    def players(self):
        """The player view's window, or None."""
        return Desk.of(self.workspace).player_window

    def creature(self, name):
        return creature_named(self.campaign, name)

    def entry(self, kind, name):
        return self.campaign.library.named(kind, name)

    def go(self, screen, thing="", part=""):
        self.workspace.go(Place(screen, thing, part))
        self.settle()
        return self.screen

    def run(self, command):
        assert self.workspace.actions[command].isEnabled(), f"{command} is disabled"
        self.workspace.run(command)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        front = self.dialog or self.window
        if front.isVisible() and not front.isActiveWindow():
            front.activateWindow()
        QApplication.processEvents()

    def find(self, name, kind=QWidget, within=None):
        """The visible widget with that accessible name or button text, in the front window."""
        if isinstance(name, QWidget):
            return name
        visible = [w for w in self._whole(within).findChildren(kind) if w.isVisible()]
        found = [widget for widget in visible if name_of(widget) == name]
        assert found, f"No “{name}” among {sorted({name_of(w) for w in visible})}"
        return found[0]

    def texts(self, within=None):
        """What every visible label says."""
        labels = self._whole(within).findChildren(QLabel)
        return "\n".join(w.text() for w in labels if w.isVisible())

    def _whole(self, within):
        """A GM would scroll down a sheet to look for something, which builds the rest of it."""
        root = within or self.dialog or self.window
        for sheet in root.findChildren(SheetView):
            if sheet.isVisible():
                sheet.complete()
        return root

    def click(self, name):
        widget = self.find(name, QAbstractButton)
        assert widget.isEnabled(), f"“{name}” is disabled"
        box = isinstance(widget, QCheckBox | QRadioButton)
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2) if box else QPoint())
        self.settle()

    def press(self, *keys):
        """Keys such as "Ctrl+Z" or "Return", to whatever has the focus."""
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.dialog or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def press_keys_of(self, command):
        """For a command whose keys differ between systems."""
        action = self.workspace.actions[command]
        self.press(action.shortcut().toString() or action.text().partition("\t")[2])

    def type(self, text):
        for character in text:
            target = QApplication.focusWidget()
            if character.isascii():
                QTest.keyClicks(target, character)
            else:  # QTest has no keys for these.
                QApplication.sendEvent(
                    target, QKeyEvent(QKeyEvent.Type.KeyPress, 0, PLAIN, character)
                )
        self.settle()

    def fill(self, name, text, then="Tab"):
        """Replaces what a field holds."""
        field = self.find(name)
        field.setFocus()
        field.selectAll()
        self.press("Delete")
        self.type(str(text))
        if then:
            self.press(then)

    def choose(self, name, option, within=None):
        box = self.find(name, within=within)
        assert box.findText(option) >= 0, f"“{name}” has no “{option}”"
        box.setCurrentIndex(box.findText(option))
        self.settle()

    def choose_from_menu(self, text, menu=None):
        """From the open menu, unless one is given."""
        menu = menu or QApplication.activePopupWidget()
        named = {each.text().replace("&", "").partition("\t")[0]: each for each in menu.actions()}
        menu.close()
        named[text].trigger()
        self.settle()

    def rows(self, name, column=0):
        model = self.find(name).model()
        return [model.index(row, column).data() for row in range(model.rowCount())]

    def pick(self, name, text, modifiers=PLAIN):
        """Clicks the row of a list whose first column has that text."""
        view = self.find(name)
        index = view.model().index(self.rows(view).index(text), 0)
        view.scrollTo(index)
        view.setFocus()
        QTest.mouseClick(view.viewport(), LEFT, modifiers, view.visualRect(index).center())
        self.settle()

    def drop(self, name, data, at=None):
        """QTest cannot drag offscreen, so this sends what a drop sends. True if it was taken."""
        target = self.find(name)
        if isinstance(target, QAbstractScrollArea):
            target = target.viewport()
        at = at or target.rect().center()
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDragMoveEvent):
            QApplication.sendEvent(target, kind(QPointF(at), actions, data, LEFT, PLAIN))
        event = QDropEvent(QPointF(at), actions, data, LEFT, PLAIN)
        QApplication.sendEvent(target, event)
        self.settle()
        return event.isAccepted()

    def answer_file(self, path):
        """Types a path into the open file dialog."""
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()
