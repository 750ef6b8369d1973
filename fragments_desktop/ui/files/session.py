"""Which campaign the window has: opening one, and getting one back after a mishap."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.storage.atomic import real_path, same_file
from fragments_desktop.storage.backups import Reason, Shelf, shelf_for
from fragments_desktop.storage.campaign_file import (
    UnreadableFileError,
    is_campaign_file,
    read_campaign,
)
from fragments_desktop.storage.claim import Claim, fingerprint
from fragments_desktop.storage.json_records import read_limited
from fragments_desktop.storage.locks import LockedError
from fragments_desktop.storage.recovery import Orphan, orphans
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.files.leaving import Action, Leaving, ask_once_shown
from fragments_desktop.ui.files.recent import Recent
from fragments_desktop.ui.files.saver import KINDS, Saver
from fragments_desktop.ui.files.wording import folder_of, summary, when
from fragments_desktop.ui.widgets.dialogs import choose_file
from fragments_desktop.ui.workspace import Workspace


class Session(QObject):
    orphans_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._document = workspace.document
        self.recent = Recent(workspace)
        self.saver = Saver(workspace, self.recent, self._reload)
        self.net = self.saver.net
        self.leaving = Leaving(workspace, self.saver, self.recent)
        self._leave = self.leaving.once_safe
        self._ask = partial(ask_once_shown, workspace)
        workspace.file_handlers.append(self._take_file)
        workspace.closed.connect(self._stop)

    def new(self) -> None:
        from fragments_desktop.campaign.starter import new_campaign

        self._leave(lambda: self._become(new_campaign()))

    def sample(self) -> None:
        from fragments_desktop.campaign.starter import sample_campaign

        sample = sample_campaign()
        self._leave(lambda: self._become(sample, place=Place("notes", sample.notes[0].id)))

    def choose(self) -> None:
        workspace = self._workspace
        choose_file(
            workspace.window, "Open Campaign", KINDS, workspace.open_file, self.recent.folder()
        )

    def open(self, path: Path) -> None:
        path = path.absolute()
        claim = self.saver.claim
        if real_path(path).is_relative_to(real_path(self._workspace.data_folder)):
            # Work that was saved into a backup would be thinned away with it.
            self._leave(partial(self._load_copy, path))
        elif claim and claim.covers(path) and not self._document.modified and claim.is_current():
            self._workspace.notify(f"“{path.name}” is already open.")
        elif orphan := self._orphan_of(path):
            self._offer(orphan, path)
        else:
            self._leave(partial(self._load, path))

    def open_copy(self, campaign: Campaign, shelf: Shelf) -> None:
        """With no file, so that saving asks for a name."""
        self._leave(partial(self._become, campaign, shelf, modified=True))

    def close(self) -> None:
        self._leave(partial(self._become, None))

    def resume(self) -> None:
        """Goes on from where the app last ended."""
        last = self.recent.to_reopen()
        if lost := orphans(self._workspace.data_folder):
            self._offer(lost[0])
        elif last:
            self._load(last, quietly_if_locked=True)

    def recover(self, orphan: Orphan, path: Path | None = None) -> None:
        """`path` is where its file is now, if that is known."""
        self._leave(partial(self._recover, orphan, path or orphan.context.path))

    def discard(self, orphan: Orphan) -> bool:
        """False if it could not become a backup, and so stays."""
        try:
            self.net.discard(orphan)
        except InputError as error:
            self._ask("The unsaved work was left where it is", str(error))
            return False
        self._workspace.notify("Discarded. A copy is kept under File > Restore from a Backup.")
        self.orphans_changed.emit()
        return True

    def browse_backups_of(self, path: Path) -> None:
        self.browse_backups(self._shelf_for(path, _contents(path)))

    def browse_backups(self, shelf: Shelf | None = None) -> None:
        from fragments_desktop.ui.files.backup_browser import BackupBrowser

        self.net.flush()
        BackupBrowser(self._workspace, self.net, self.open_copy, shelf).open()

    def _become(
        self,
        campaign: Campaign | None,
        shelf: Shelf | None = None,
        claim: Claim | None = None,
        place: Place | None = None,
        *,
        modified: bool = False,
    ) -> None:
        self._wind_up()
        self.saver.hold(claim)
        if campaign is None:
            self._document.close()
        else:
            self._document.load(campaign, claim.path if claim else None, modified=modified)
        if shelf and shelf.campaign_id:
            self.net.shelf = shelf
        if place:
            self._workspace.go(place)
        self.recent.note_visit()
        if campaign and (missing := campaign.missing_pictures()):
            self._workspace.refuse(
                f"{counted(missing, 'picture is', 'pictures are')} missing. A backup needs the "
                "folder “pictures” beside it. Importing a picture again also brings it back."
            )

    def _wind_up(self) -> None:
        self.net.forget_unsaved()
        if self._document.path:
            self.recent.note_visit()

    def _load(self, path: Path, *, quietly_if_locked: bool = False) -> None:
        try:
            claim = self.saver.claim_on(path)
        except LockedError as error:
            if not quietly_if_locked:
                text = f"{error} Or open a copy here, to save under another name."
                copy = {"Open a copy": partial(self._load_copy, path)}
                self._ask("The campaign is already open", text, copy, "Cancel")
            return
        try:
            campaign, data = claim.read()
        except UnreadableFileError as error:
            self.saver.let_go(claim)
            self._explain(path, error)
            return
        reloading = claim is self.saver.claim
        place = self._workspace.place() if reloading else self.recent.place_in(path)
        self._become(campaign, self._shelf_for(path, data), claim, place)
        self.net.back_up_file(data, Reason.OPENED)

    def _reload(self) -> None:
        if self._document.path:
            self.leaving.without_saving(partial(self._load, self._document.path))

    def _load_copy(self, path: Path) -> None:
        try:
            campaign, data = read_campaign(path)
        except UnreadableFileError as error:
            self._explain(path, error)
        else:
            self._become(campaign, self._shelf_for(path, data))

    def _shelf_for(self, path: Path, data: bytes) -> Shelf:
        self.net.flush()
        return shelf_for(self._workspace.data_folder, path, data)

    def _explain(self, path: Path, error: UnreadableFileError) -> None:
        if not self._document.is_open:
            self.recent.set_reopening(False)
        text = f"{error.cause}\n\nFolder: {folder_of(path)}"
        choices: dict[str, Action] = {}
        shelf = self._shelf_for(path, _contents(path))
        if error.damaged and (newest := shelf.newest_sound(path)):
            backup, campaign = newest
            text += (
                f"\n\nNewest backup: {when(backup.time)} ({summary(campaign)}). "
                "It opens as a copy, and leaves the file alone."
            )
            choices["Open the backup"] = partial(self._become, campaign, shelf, modified=True)
            choices["All backups…"] = partial(self.browse_backups, shelf)
        self._ask(f"“{path.name}” cannot be opened", text, choices)

    def _orphan_of(self, path: Path) -> Orphan | None:
        return next(
            (each for each in orphans(self._workspace.data_folder) if self._is_file_of(each, path)),
            None,
        )

    def _is_file_of(self, orphan: Orphan, path: Path) -> bool:
        """Under any name. A copy is not, while the file that the work began in is still there."""
        context, shelf = orphan.context, self.net.shelf_of(orphan)

        def holds_it(file: Path) -> bool:
            data = _contents(file)
            same = fingerprint(data) == context.known
            return same or (bool(data) and self._shelf_for(file, data) == shelf)

        if context.path is None:
            return False
        if same_file(context.path, path):
            return not context.campaign_id or not _contents(path) or holds_it(path)
        return holds_it(path) and not holds_it(context.path)

    def _offer(self, orphan: Orphan, opening: Path | None = None) -> None:
        def discard() -> None:
            if not self.discard(orphan):
                return
            if opening:
                self._leave(partial(self._load, opening))
            elif orphan.context.path:
                self._load(orphan.context.path, quietly_if_locked=True)

        self._ask(
            f"Recover “{orphan.name}”?",
            f"Fragments ended before your changes were saved.\nLast change: {when(orphan.time)}",
            {"Recover": partial(self.recover, orphan, opening), "Discard the changes": discard},
            "Cancel" if opening else "Not now",
        )

    def _recover(self, orphan: Orphan, path: Path | None) -> None:
        shelf = self.net.shelf_of(orphan)
        try:
            campaign = orphan.load()
        except InputError as error:
            choices: dict[str, Action] = {
                "Backups…": partial(self.browse_backups, shelf),
                "Delete it": partial(self._delete, orphan),
            }
            self._ask("The unsaved work cannot be recovered", str(error), choices)
            return
        context, claim, message = orphan.context, None, "Recovered. Save to keep it."
        try:
            if path:
                claim = self.saver.claim_on(path)
                claim.known = context.known
        except LockedError:
            message = "Recovered as a copy, because its file is open in another window."
        place = Place(*context.place) if context.place else None
        self._become(campaign, shelf, claim, place, modified=True)
        self._workspace.notify(message)
        self._workspace.drafts.recover(context.drafts)
        self.net.take_over(orphan)
        if place:
            self._workspace.go(place)
        self._workspace.drafts.reopen_dialogs()

    def _delete(self, orphan: Orphan) -> None:
        orphan.remove()
        self.orphans_changed.emit()

    def _take_file(self, path: Path) -> bool:
        # A broken or missing campaign is taken too, so that the GM hears what is wrong with it.
        likely = path.suffix.lower() in ("", ".json") or not os.path.lexists(path)
        taken = likely or is_campaign_file(path)
        if taken:
            self.open(path)
        return taken

    def _stop(self) -> None:
        unasked = self.net.has_unsaved and not self.leaving.is_given_up
        if not unasked:
            self._wind_up()
        self.net.stop(keep_unsaved=unasked)
        self.saver.hold(None)
        self._workspace.settings.sync()


def _contents(path: Path) -> bytes:
    try:
        return read_limited(path)
    except InputError:
        return b""


def session_of(workspace: Workspace) -> Session:
    session = workspace.findChild(Session)
    assert session is not None
    return session
