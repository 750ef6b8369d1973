"""Asks for the campaign's name."""

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.limited_line import LimitedLine
from fragments_desktop.ui.workspace import Workspace


class RenameDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Rename Campaign", "Rename")
        self._workspace = workspace
        self._name = LimitedLine(workspace.campaign.name)
        self._name.setAccessibleName("Campaign name")
        self._name.selectAll()
        advice = label("Its file keeps its name. Save As gives it another.", "muted")
        self.set_body(column(label("Campaign name", "caption"), self._name, advice), width=420)
        self._name.setFocus()

    def confirm(self) -> None:
        name = " ".join(self._name.text().split())
        if not name:
            raise InputError("The campaign needs a name.")
        checked(Campaign(name=name), "The campaign")
        self._workspace.edit("Rename campaign", lambda campaign: replace(campaign, name=name))
