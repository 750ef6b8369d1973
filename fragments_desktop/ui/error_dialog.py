"""What the GM sees of an unexpected error."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, button, column, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.workspace import Workspace


class ErrorDialog(Dialog):
    def __init__(self, workspace: Workspace, details: str, log: Path | None) -> None:
        super().__init__(workspace.window, "Something Went Wrong", action="Carry on")
        self.buttons.removeButton(self.buttons.buttons()[-1])  # There is nothing to cancel.
        # Over any dialog that the error came from.
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        advice = "The last thing you did may not have finished. You can carry on."
        if workspace.document.is_open:
            advice += " Your campaign is still open, and Undo takes back anything that looks wrong."
        where = f"The details are in {log}" if log else "The log file could not be written."
        self._details = QPlainTextEdit(details, self)
        self._details.setAccessibleName("Details")
        self._details.setReadOnly(True)
        self._details.setMinimumHeight(scaled(200))
        self._details.hide()
        self._toggle = button("Show details", self._toggle_details, look="link")
        self._copy = button("Copy details", self._copy_details, look="link")
        links = [self._toggle, self._copy]
        if log:
            folder = QUrl.fromLocalFile(log.parent)
            links.append(
                button("Open log folder", lambda: QDesktopServices.openUrl(folder), look="link")
            )
        body = column(
            label("Something went wrong in Fragments Desktop", "heading"),
            label(advice, wrap=True),
            label(where, "small", wrap=True),
            row(*links, STRETCH, gap=0),
            (self._details, 1),
        )
        self.set_body(body, width=scaled(520))
        self.action_button.setFocus()

    def _toggle_details(self) -> None:
        show = self._details.isHidden()
        self._details.setVisible(show)
        self._toggle.setText("Hide details" if show else "Show details")
        if layout := self.layout():
            layout.activate()
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self._details.toPlainText())
        self._copy.setText("Copied")
