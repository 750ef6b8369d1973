"""Saving the open campaign, and the questions that saving can raise."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.backups import Reason
from fragments_desktop.storage.campaign_file import SUFFIX, named_after
from fragments_desktop.storage.claim import ChangedOnDiskError, Claim, fingerprint
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.ui.files.recent import Recent
from fragments_desktop.ui.files.safety_net import NoBackupError, SafetyNet
from fragments_desktop.ui.files.unfinished import go_to, titles, unfinished
from fragments_desktop.ui.theme import application
from fragments_desktop.ui.widgets.dialogs import ask, choose_target
from fragments_desktop.ui.workspace import Notice, Workspace

Then = Callable[[], object] | None

KINDS = f"Fragments campaigns (*{SUFFIX} *.json);;All files (*)"


class Saver(QObject):
    """Holds the claim on the open file. A method's `then` runs only if the save succeeds."""

    def __init__(self, workspace: Workspace, recent: Recent, reload: Callable[[], object]) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._document = workspace.document
        self._recent = recent
        self._reload = reload
        self.claim: Claim | None = None
        self.net = SafetyNet(workspace, lambda: self.claim.known if self.claim else "")
        self._noticed = ""
        self._document.loaded.connect(self._loaded)
        application().applicationStateChanged.connect(self._look_for_changes)

    def hold(self, claim: Claim | None) -> None:
        if self.claim and self.claim is not claim:
            self.claim.release()
        self.claim = claim

    def claim_on(self, path: Path) -> Claim:
        """This window's own, if it has one. Raises `LockedError`."""
        return self.claim if self.claim and self.claim.covers(path) else Claim(path)

    def let_go(self, claim: Claim) -> None:
        """Of what `claim_on` gave, as it came to nothing."""
        if claim is not self.claim:
            claim.release()

    def save(self, then: Then = None) -> None:
        if self.claim and self.claim.is_gone():
            self._ask_where(self.claim, then)
        elif self._document.path:
            self._save_to(self._document.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        document = self._document
        suggested = document.path or _free_path(self._recent.folder(), document.campaign.name)

        def chosen(path: Path) -> None:
            self._save_to(path, then, overwrite=not (self.claim and self.claim.covers(path)))

        choose_target(self._workspace.window, "Save Campaign As", KINDS, chosen, suggested)

    def _ask_where(self, claim: Claim, then: Then) -> None:
        text = f"“{claim.path.name}” was renamed, moved or deleted. Your work is still here."
        choices: dict[str, Callable[[], object]] = {}
        if renamed := claim.renamed():
            text += f"\n\n“{renamed.name}”, in the same folder, has the same contents."
            choices["Save to that file"] = partial(self._save_to, renamed, then)
        choices["Save as…"] = partial(self.save_as, then)
        ask(self._workspace.window, "Where should the campaign be saved?", text, choices, "Cancel")

    def _save_to(self, path: Path, then: Then, *, overwrite: bool = False) -> None:
        self._workspace.commit_edits()
        window, elsewhere = self._workspace.window, partial(self.save_as, then)
        try:
            self._write(path, overwrite)
        except ChangedOnDiskError as error:
            choices: dict[str, Callable[[], object]] = {
                "Save as…": elsewhere,
                "Overwrite it": partial(self._save_to, path, then, overwrite=True),
                "Load its version": self._reload,
            }
            advice = (
                "Perhaps it was a sync tool. Whichever version you give up is kept as a backup."
            )
            ask(window, "The file has changed", f"{error} {advice}", choices, "Cancel")
        except InputError as error:
            text = f"{error}\n\nYour work is still here."
            again = partial(self._save_to, path, then, overwrite=overwrite)
            if path == self._document.path and not overwrite:
                again = partial(self.save, then)
            choices = {"Save as…": elsewhere, "Try again": again}
            if isinstance(error, NoBackupError) and not overwrite:
                text += " Saving would remove what you deleted from the file for good."
                choices["Save without a backup"] = partial(self._save_anyway, path, then)
            ask(window, "The campaign was not saved", text, choices, "Cancel")
        else:
            self._report(path)
            if then:
                then()

    def _report(self, path: Path) -> None:
        workspace = self._workspace
        if drafts := unfinished(workspace):
            text = f"“{path.name}” was saved without what is unfinished in {titles(drafts)}."
            show = partial(go_to, workspace, drafts[0])
            workspace.noticed.emit(Notice(text, problem=True, offer="Show it", accept=show))
        else:
            workspace.notify(f"Saved “{path.name}”.")

    def _save_anyway(self, path: Path, then: Then) -> None:
        self.net.forget_deleted()
        self._save_to(path, then)

    def _write(self, path: Path, overwrite: bool) -> None:
        document = self._document
        campaign = document.campaign if document.path else named_after(document.campaign, path)
        claim = self.claim_on(path)
        claim.known = self.claim.known if self.claim else ""  # It may be the same file, renamed.
        try:
            if overwrite and (theirs := claim.foreign_contents()) is not None:
                self.net.secure_file(path, theirs)
                claim.known = fingerprint(theirs)
            elif not overwrite:
                self.net.secure_deleted()
            data = claim.save(campaign, self.net.shelf.campaign_id)
        except InputError:
            self.let_go(claim)
            raise
        self.hold(claim)
        document.apply("Name campaign", campaign, self._workspace.place())
        document.mark_saved(claim.path)
        self.net.back_up_file(data, Reason.SAVED)
        if not self.net.has_unsaved:
            self.net.forget_unsaved()
        self._recent.note_visit()

    def _loaded(self) -> None:
        if self.claim and self.claim.path != self._document.path:
            self.hold(None)

    def _look_for_changes(self, state: Qt.ApplicationState) -> None:
        """As the GM comes back from another program, before more work goes into a stale copy."""
        if state != Qt.ApplicationState.ApplicationActive or self.claim is None:
            return
        with suppress(InputError):
            theirs = self.claim.foreign_contents()
            if theirs is not None and fingerprint(theirs) != self._noticed:
                self._noticed = fingerprint(theirs)
                text = str(ChangedOnDiskError(self.claim.path))
                reopen = partial(self._workspace.open_file, self.claim.path)
                self._workspace.notify(text, "Load its version", reopen)


def _free_path(folder: Path, name: str) -> Path:
    """Enter alone must never lead to another campaign's file, as after New."""
    path, number = folder / legal_file_name(name, SUFFIX), 1
    while os.path.lexists(path):
        number += 1
        path = folder / legal_file_name(name, f" {number}{SUFFIX}")
    return path
