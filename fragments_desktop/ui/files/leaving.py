"""What is asked and kept before the window lets go of its campaign."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.storage.backups import Reason
from fragments_desktop.ui.files.recent import Recent
from fragments_desktop.ui.files.safety_net import NoBackupError
from fragments_desktop.ui.files.saver import Saver
from fragments_desktop.ui.files.unfinished import go_to, titles, unfinished
from fragments_desktop.ui.theme import application
from fragments_desktop.ui.widgets.dialogs import ask
from fragments_desktop.ui.workspace import Workspace

Action = Callable[[], object]


def ask_once_shown(
    workspace: Workspace,
    heading: str,
    text: str,
    choices: Mapping[str, Action] | None = None,
    dismiss: str = "Close",
) -> None:
    show = partial(ask, workspace.window, heading, text, choices, dismiss)
    if workspace.window.isVisible():
        show()
    else:  # At start-up.
        QTimer.singleShot(0, workspace, show)


class Leaving(QObject):
    def __init__(self, workspace: Workspace, saver: Saver, recent: Recent) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._saver, self._net, self._recent = saver, saver.net, recent
        self._ask = partial(ask_once_shown, workspace)
        self._given_up: Campaign | None = None  # The GM said not to save this on quitting.
        workspace.close_guards.append(self._may_quit)
        application().commitDataRequest.connect(self.before_logging_out)

    @property
    def is_given_up(self) -> bool:
        return self._given_up is self._document.campaign

    def without_saving(self, then: Action) -> None:
        self._past_drafts(partial(self._give_up, then))

    def before_logging_out(self, manager: QSessionManager) -> None:
        """Windows then ends the process without closing its window."""
        self._workspace.commit_edits()
        self._net.write_now()
        if self._document.path:
            self._recent.note_visit()
        self._workspace.settings.sync()
        if (self._net.has_unsaved or self._only_copy()) and manager.allowsInteraction():
            if QApplication.activeModalWidget() or not self._may_quit():
                manager.cancel()
            else:
                manager.release()

    def once_safe(self, then: Action) -> None:
        """Runs `then` once the open campaign is saved, or the GM has said that it need not be."""
        self._past_drafts(partial(self._past_changes, then))

    def _past_drafts(self, then: Action) -> None:
        self._workspace.commit_edits()
        if drafts := unfinished(self._workspace):
            choices: dict[str, Action] = {
                "Show it": partial(go_to, self._workspace, drafts[0]),
                "Go on without it": then,
            }
            text = f"What you typed in {titles(drafts)} cannot be saved until it is finished."
            self._ask("Some typing is unfinished", text, choices, "Cancel")
        else:
            then()

    def _past_changes(self, then: Action) -> None:
        if self._document.modified:
            choices = {
                "Save": partial(self._saver.save, then),
                "Don't save": partial(self._give_up, then),
            }
            heading = f"Save “{self._document.campaign.name}”?"
            self._ask(heading, "It has changes that are not saved.", choices, "Cancel")
        elif self._only_copy():
            self._give_up(then)
        else:
            then()

    def _only_copy(self) -> bool:
        """Whether the open campaign is not what its file holds, whichever of them changed."""
        claim = self._saver.claim
        return self._document.modified or (claim is not None and not claim.is_current())

    def _give_up(self, then: Action) -> None:
        """Runs `then` once the open campaign is safe in a backup or a file."""
        try:
            self._net.secure_deleted()
            self._net.secure(Reason.DISCARDED if self._document.modified else Reason.OUTDATED)
        except NoBackupError as error:
            choices: dict[str, Action] = {
                "Save as…": partial(self._saver.save_as, then),
                "Try again": partial(self._give_up, then),
                "Lose this version": then,
            }
            text = f"{error}\n\nThis window may hold the only copy, so it is still open."
            self._ask("This version is not safe yet", text, choices, "Cancel")
        else:
            then()

    def _may_quit(self) -> bool:
        unsaved = self._net.has_unsaved
        if self.is_given_up or not (unsaved or self._only_copy()):
            return True
        if not unsaved:
            with suppress(NoBackupError):  # Then the GM is asked.
                self._net.secure(Reason.OUTDATED)
                return True

        def quit_now() -> None:
            self._given_up = self._document.campaign
            if not self._workspace.window.close():
                self._given_up = None

        self.once_safe(quit_now)
        return False
