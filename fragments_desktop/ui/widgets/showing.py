"""The handout that is up on the player view. Any screen may put one up, or take it down."""

from __future__ import annotations

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap

from fragments_desktop.campaign.handouts import Handout, note_handout, picture_handout
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.drawing.pictures import picture_size
from fragments_desktop.ui.workspace import Workspace

_PLAYER_VIEW = "combat.player_view"


class Sight(Struct, frozen=True):
    """What the players' screen has of it now."""

    miniature: QPixmap
    first_words: str = ""
    above: bool = False  # Whether there is more.
    below: bool = False


class Showing(QObject):
    """No part of the campaign, so it is neither saved nor undone."""

    changed = Signal()
    scroll_wanted = Signal(int)  # By so many screenfuls.
    seen = Signal(Sight)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.handout: Handout | None = None
        self.name = ""  # For the GM alone.
        self.note_id = ""
        self.behind = False  # Its note has new words, which wait for the GM.
        self._allowed = Handout()
        workspace.document.changed.connect(self._follow)
        workspace.document.loaded.connect(self.take_down)

    @staticmethod
    def of(workspace: Workspace) -> Showing:
        return workspace.findChild(Showing) or Showing(workspace)

    def show_note(self, note: Note) -> None:
        handout = note_handout(self._workspace.campaign, note)
        if not handout.blocks:
            raise InputError(f"“{note.title}” has nothing in it that the players may see.")
        self._put_up(handout, note.title, note.id)

    def show_picture(self, picture: Picture, name: str) -> None:
        """`name` is not shown to the players."""
        if picture_size(picture).isEmpty():
            raise InputError(f"The picture “{name}” is missing or damaged.")
        self._put_up(picture_handout(picture), name)

    def catch_up(self) -> None:
        if note := find(self._workspace.campaign.notes, self.note_id):
            self._put_up(note_handout(self._workspace.campaign, note), note.title, note.id)

    def take_down(self) -> None:
        self.handout, self.name, self.note_id, self.behind = None, "", "", False
        self._allowed = Handout()
        self.changed.emit()

    def _put_up(self, handout: Handout, name: str, note_id: str = "") -> None:
        self.handout = self._allowed = handout
        self.name, self.note_id, self.behind = name, note_id, False
        self.changed.emit()
        if not self._workspace.actions[_PLAYER_VIEW].isChecked():
            self._workspace.run(_PLAYER_VIEW)

    def _follow(self) -> None:
        """What is cut or made secret goes at once. New words may be a secret not yet marked."""
        if not self.note_id:
            return
        campaign, before = self._workspace.campaign, (self.handout, self.behind, self.name)
        if (note := find(campaign.notes, self.note_id)) is None:
            self.take_down()
            return
        now = note_handout(campaign, note)
        self.name, self.behind = note.title, not now.is_part_of(self._allowed)
        if not self.behind:
            self.handout = now
        if (self.handout, self.behind, self.name) != before:
            self.changed.emit()
