"""Paper and margins, remembered from one run to the next."""

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.printing.page_setup import Margins, PageSetup, Paper, local_paper
from fragments_desktop.ui.widgets.basics import column, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.workspace import Workspace


class SetupForm(QWidget):
    changed = Signal()

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self._paper = Choice("Paper", Paper)
        self._margins = Choice("Margins", Margins, lambda each: f"{each} ({each.millimetres} mm)")
        paper, margins = settings.value("paper/size"), settings.value("paper/margins")
        self._paper.show_value(next((each for each in Paper if each == paper), local_paper()))
        self._margins.show_value(next((e for e in Margins if e == margins), Margins.NORMAL))
        self.setLayout(
            row((captioned(self._paper, "P&aper"), 1), (captioned(self._margins, "&Margins"), 1))
        )
        self._paper.edited.connect(self._remember)
        self._margins.edited.connect(self._remember)

    @property
    def value(self) -> PageSetup:
        return PageSetup(self._paper.value(), self._margins.value())

    def _remember(self) -> None:
        self._settings.setValue("paper/size", self._paper.value().value)
        self._settings.setValue("paper/margins", self._margins.value().value)
        self.changed.emit()


class PageSetupDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Page Setup", dismiss="Close")
        self.set_body(column(SetupForm(workspace.settings)), width=320)
