"""The open campaign, and its undo history."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.relinking import with_links_kept

UNDO_LIMIT = 500
HOUSE_RULES = "house-rules"  # The id of their Place in the Library.
BESIDE = "note:"  # With a note's id, the part of a fight's Place that opens it there.
LINKED = "linked"  # The part of a Place that a link or Back leads to.


class Place(Struct, frozen=True):
    """Somewhere in the app: a screen, a thing on it, and a part of that thing."""

    screen: str
    id: str = ""
    part: str = ""


class _Run(Struct, frozen=True):
    """Steps in one field, with no other edit between them."""

    field: tuple[Place, str]
    before: Campaign
    after: Campaign


class Document(QObject):
    changed = Signal()  # `campaign` is a new value.
    loaded = Signal()  # Another campaign, or none, took its place. Follows `changed`.
    path_changed = Signal()
    revisited = Signal(str, object)  # An undo or redo: what it did, and its Place or None.

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = Campaign()
        self.links = Links(self.campaign)
        self.path: Path | None = None
        self.is_open = False  # False until there is a campaign, while the start page shows.
        self._run: _Run | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_LIMIT)

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    def load(self, campaign: Campaign, path: Path | None = None, *, modified: bool = False) -> None:
        self.is_open = True
        self._start_over(campaign, path, modified)

    def close(self) -> None:
        self.is_open = False
        self._start_over(Campaign(), None, modified=False)

    def _start_over(self, campaign: Campaign, path: Path | None, modified: bool) -> None:
        self._run = None
        self.undo_stack.clear()
        if modified:
            self.undo_stack.resetClean()
        self.path = path
        self._become(campaign)
        self.loaded.emit()
        self.path_changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.undo_stack.setClean()
        self.path_changed.emit()

    def apply(
        self, label: str, campaign: Campaign, place: Place | None = None, merge: str = ""
    ) -> None:
        """One undo step. Edits in a row with the same place and `merge` key share one."""
        if campaign != self.campaign:
            campaign = with_links_kept(self.campaign, campaign, self.links)
            self.undo_stack.push(_Edit(self, label, campaign, place, merge))

    def step(
        self, label: str, change: Callable[[Campaign], Campaign], place: Place, field: str
    ) -> None:
        """A run of these is one change: the last, made to the campaign as it was before the run.

        So what a value on the way would have cost, such as HP to a lower Level, is not lost.
        """
        run, before = self._run, self.campaign
        if run and run.field == (place, field) and run.after is before:
            before = run.before
        after = change(before)
        if before is not self.campaign:  # `apply` keeps the links of the present campaign only.
            after = with_links_kept(before, after, self.links)
        self.apply(label, after, place, field)
        self._run = _Run((place, field), before, self.campaign)
        if before is not self.campaign:
            before.forget_lookups()

    def undo(self) -> None:
        self._revisit(self.undo_stack.index() - 1, "Undid", -1)

    def redo(self) -> None:
        self._revisit(self.undo_stack.index(), "Redid", 1)

    def retract(self) -> None:
        """Takes back the last edit as if it had never been made: there is nothing to redo."""
        edit = self.undo_stack.command(self.undo_stack.index() - 1)
        edit.setObsolete(True)
        edit.undo()  # Qt drops an obsolete command without undoing it.
        self.undo_stack.undo()

    def _revisit(self, position: int, verb: str, step: int) -> None:
        edit = (
            self.undo_stack.command(position) if 0 <= position < self.undo_stack.count() else None
        )
        if isinstance(edit, _Edit):
            message, place = f"{verb}: {edit.text()}", edit.place
            self.undo_stack.setIndex(self.undo_stack.index() + step)
            self.revisited.emit(message, place)

    def _become(self, campaign: Campaign) -> None:
        before, self.campaign = self.campaign, campaign
        self.links = self.links.carried_to(campaign)
        self.changed.emit()
        before.forget_lookups()
        if before.library is not campaign.library:
            before.library.forget_lookups()


class _Edit(QUndoCommand):
    """The only command: campaigns are immutable and share what an edit left alone."""

    def __init__(
        self, document: Document, label: str, after: Campaign, place: Place | None, merge: str
    ) -> None:
        super().__init__(" ".join(label.split()))
        self._document = document
        self._before = document.campaign
        self._after = after
        self._merge = merge
        self.place = place

    def redo(self) -> None:
        self._document._become(self._after)

    def undo(self) -> None:
        self._document._become(self._before)

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or (other._merge, other.place) != (self._merge, self.place):
            return False
        self._after = other._after
        self.setText(other.text())
        self.setObsolete(self._after == self._before)
        return True
