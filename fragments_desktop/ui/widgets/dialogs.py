"""Dialogs that open without a nested event loop, and delete themselves when they close."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6 import QtWidgets  # Naming a class loads it, and a start needs no stock dialog.
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QDialogButtonBox,
    QLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from fragments_desktop.common.errors import InputError
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.drafts import DIALOG, Drafts
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import MARGIN, button, column, frame, styled
from fragments_desktop.ui.widgets.drafting import Drafting
from fragments_desktop.ui.widgets.fields import LineField, SpinField
from fragments_desktop.ui.widgets.forms import FormLine, form
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.tab_order import first_stop


class Dialog(QDialog):
    """Call `set_body`, then `open()`. Override `confirm`: an `InputError` keeps the dialog open."""

    def __init__(
        self, parent: QWidget, title: str, action: str = "", dismiss: str = "Cancel"
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = Message("error")
        self.buttons = QDialogButtonBox()
        self.action_button = button(action, look="primary")
        if action:
            self.buttons.addButton(self.action_button, QDialogButtonBox.ButtonRole.AcceptRole)
            self.action_button.setDefault(True)
        else:
            # With no parent, the collector could delete it while Qt is listing its windows.
            self.action_button.setParent(self)
            self.action_button.hide()
        self.buttons.addButton(button(dismiss), QDialogButtonBox.ButtonRole.RejectRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def add_button(self, text: str, run: Callable[[], object]) -> QPushButton:
        """Another thing that the dialog can do. An `InputError` from it is shown."""
        made = button(text, partial(self.attempt, run))
        self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ActionRole)
        return made

    def set_body(
        self, body: QLayout, width: int = 0, height: int = 0, *, focus: QWidget | None = None
    ) -> None:
        """The size is a wish, which the screen limits. Typing replaces what `focus` holds."""
        self.setLayout(column((body, 1), self.problem, self.buttons, gap=12, margin=MARGIN))
        # The buttons were made first, but the body comes first for the Tab key.
        last = self.previousInFocusChain()
        for each in self.buttons.buttons():
            if last and last is not each:
                QWidget.setTabOrder(last, each)
            last = each
        room, hint = self.screen().availableGeometry(), self.sizeHint()
        width = min(max(width, hint.width()), room.width() - 24)
        if not height:
            height = self.heightForWidth(width) if self.hasHeightForWidth() else hint.height()
        self.resize(width, min(height, room.height() - 56))
        if focus:
            focus.setFocus()
        if isinstance(focus, QLineEdit | QAbstractSpinBox):
            focus.selectAll()

    def open(self) -> None:
        if sys.platform == "darwin":
            # There it would open as a sheet, which has no title.
            self.setModal(True)
            self.show()
        else:
            super().open()

    def confirm(self) -> None:
        """Does what the dialog is for."""

    def attempt(self, run: Callable[[], object]) -> bool:
        """Whether it went through. If not, the dialog says why."""
        try:
            run()
        except InputError as error:
            self.problem.say(str(error))
            return False
        return True

    def accept(self) -> None:
        # A click or a shortcut need not move the focus, which is what takes a number in.
        if isinstance(typing := self.focusWidget(), SpinField):
            typing.commit()
        if self.attempt(self.confirm):
            super().accept()


class FormDialog(Dialog):
    """One that needs no class of its own: the `lines` of a form, and what to do `then`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        action: str,
        *lines: FormLine,
        then: Callable[[], object],
        width: int = 420,
    ) -> None:
        super().__init__(parent, title, action)
        self._then = then
        body = frame(form(*lines))
        self.set_body(column(body), scaled(width), focus=first_stop(body))

    def confirm(self) -> None:
        self._then()


def ask_text(
    parent: QWidget,
    title: str,
    action: str,
    field: LineField,
    *under: FormLine,
    text: str = "",
    then: Callable[[str], object],
) -> None:
    """Asks for one line, which starts as `text`."""
    field.show_value(text)
    FormDialog(parent, title, action, field, *under, then=lambda: then(field.value())).open()


class DraftingDialog(Drafting, Dialog):
    """One whose work reaches recovery. `key` is that of its opener in `Drafts.openers`."""

    def __init__(self, drafts: Drafts, key: str, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent, title, action)
        self._keep = partial(drafts.keep, Place(DIALOG), key)
        self.finished.connect(lambda: self._keep(None))

    def note_draft(self) -> None:
        if self.isVisible():
            self._keep(self.draft())


def ask(
    parent: QWidget,
    heading: str,
    text: str,
    choices: Mapping[str, Callable[[], object]] | None = None,
    dismiss: str = "Close",
) -> QtWidgets.QMessageBox:
    """A plain-text message. Each choice is a button, the first of them the default."""
    box = QtWidgets.QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(heading)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(heading)
    box.setInformativeText(text)
    actions = {
        box.addButton(name, QtWidgets.QMessageBox.ButtonRole.AcceptRole): action
        for name, action in (choices or {}).items()
    }
    box.setEscapeButton(box.addButton(dismiss, QtWidgets.QMessageBox.ButtonRole.RejectRole))
    if actions:
        box.setDefaultButton(styled(next(iter(actions)), "primary"))

    def finished() -> None:
        for choice, action in actions.items():
            if choice is box.clickedButton():
                action()

    box.finished.connect(finished)
    box.open()
    return box


def choose_file(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    start: Path | None = None,
) -> QtWidgets.QFileDialog:
    """Asks for a file to read. `kinds` is like "Tables (*.csv *.tsv)"; `start` is a folder."""
    dialog = QtWidgets.QFileDialog(parent, title, str(start or ""), kinds)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    return _opened(dialog, then)


def choose_folder(
    parent: QWidget, title: str, then: Callable[[Path], object], start: Path
) -> QtWidgets.QFileDialog:
    dialog = QtWidgets.QFileDialog(parent, title, str(start))
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.Directory)
    return _opened(dialog, then)


def choose_target(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], object], suggested: Path
) -> QtWidgets.QFileDialog:
    """Asks for a file to write. A name with none of the suffixes in `kinds` gets the first."""
    suffixes = tuple(re.findall(r"\*(\.[\w.]+)", kinds))

    def chosen(path: Path) -> None:
        if path.name.lower().endswith(suffixes):
            then(path)
            return
        # Qt adds nothing to a name with a dot in it, such as "Vol. 2".
        whole = path.with_name(path.name.rstrip(".") + suffixes[0])
        if os.path.lexists(whole):
            again = partial(choose_target, parent, title, kinds, then, whole)
            choices: dict[str, Callable[[], object]] = {
                "Choose another name…": again,
                "Replace it": partial(then, whole),
            }
            text = f"“{whole.name}” is already in that folder."
            ask(parent, "Replace the file?", text, choices, "Cancel")
        else:
            then(whole)

    dialog = QtWidgets.QFileDialog(parent, title, str(suggested.parent), kinds)
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffixes[0].lstrip("."))
    dialog.selectFile(suggested.name)
    return _opened(dialog, chosen)


def _opened(dialog: QtWidgets.QFileDialog, then: Callable[[Path], object]) -> QtWidgets.QFileDialog:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()
    return dialog
