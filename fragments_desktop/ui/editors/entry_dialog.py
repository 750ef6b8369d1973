"""Makes or changes a Library entry without leaving the screen in front."""

from collections.abc import Callable

from msgspec import Struct, json
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.authoring import as_revised, new_entry
from fragments_desktop.campaign.library_edits import put_entry, users_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.words import listed
from fragments_desktop.rules.entries import Entry
from fragments_desktop.ui.drafts import ENTRY_DIALOG
from fragments_desktop.ui.editors.kind_forms import FORMS
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import GAP, STRETCH, column, frame, label, scrolling
from fragments_desktop.ui.widgets.dialogs import Dialog, DraftingDialog
from fragments_desktop.ui.widgets.drafting import drafts_in, put_back
from fragments_desktop.ui.workspace import Workspace

Then = Callable[[Campaign, Entry], Campaign]


def open_entry_dialog(
    workspace: Workspace,
    kind_or_entry: type[Entry] | Entry,
    then: Then | None = None,
    name: str = "",
) -> Dialog:
    """Given a kind, makes an entry with that `name`. `then` is part of the same undo step."""
    if isinstance(kind_or_entry, type):
        entry = new_entry(workspace.campaign.library, kind_or_entry, name)
    else:
        entry = kind_or_entry
    dialog = _EntryDialog(workspace, entry, then)
    dialog.open()
    return dialog


class _Progress(Struct, frozen=True):
    entry: Entry
    typing: dict[str, str]


def reopen_entry_dialog(workspace: Workspace, draft: str) -> None:
    progress = json.decode(draft, type=_Progress)
    dialog = _EntryDialog(workspace, progress.entry, None)
    dialog.open()
    put_back(dialog, progress.typing)
    dialog.note_draft()


class _EntryDialog(DraftingDialog):
    def __init__(self, workspace: Workspace, entry: Entry, then: Then | None) -> None:
        campaign = workspace.campaign
        self._new = entry.id not in campaign.library.by_id
        super().__init__(
            workspace.drafts,
            ENTRY_DIALOG,
            QApplication.activeModalWidget() or workspace.window,
            f"{'New' if self._new else 'Edit'} {entry.noun}",
            "Create" if self._new else "Apply",
        )
        self._workspace, self._then = workspace, then
        self._draft = entry
        self._form = FORMS[type(entry)](lambda: workspace.campaign.library, self._revise)
        self._form.show_value(entry)
        reach = "It goes into the Library, for any creature to have."
        if not self._new:
            names = [creature.name for creature in users_of(campaign, entry).creatures]
            reach = f"A change reaches all who have it: {listed(names, most=5) or 'nobody yet'}."
        page = frame(column(self._form, STRETCH, margin=(0, 0, GAP, 0)))
        body = column((scrolling(page), 1), label(reach, "small", wrap=True))
        self.set_body(body, scaled(620), page.sizeHint().height() + scaled(130))
        self._form.name.setFocus(Qt.FocusReason.TabFocusReason)
        self._form.name.selectAll()

    def draft(self) -> str | None:
        return json.encode(_Progress(self._draft, drafts_in(self))).decode()

    def _revise(self, entry: Entry, field: str, stepwise: bool) -> None:
        if entry != self._draft:
            revised = as_revised(entry)
            # The other fields cannot clash with the Library, and a taken name must not block them.
            if field in ("Name", "Required Feats"):
                put_entry(self._workspace.campaign, revised)
            self._draft = revised
        self._form.show_value(self._draft)
        self.problem.hide()
        self.note_draft()

    def confirm(self) -> None:
        self._form.commit_all()
        entry = self._draft
        campaign = put_entry(self._workspace.campaign, entry)
        if self._then:
            campaign = self._then(campaign, entry)
        verb = f"New {entry.noun}" if self._new else "Edit"
        self._workspace.edit(f"{verb} {entry.name}", lambda _: campaign)
