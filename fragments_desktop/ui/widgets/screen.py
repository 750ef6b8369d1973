"""The base of the screens that the rail leads to."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.drafts import Drafts
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.basics import add_action
from fragments_desktop.ui.widgets.drafting import DraftHolder, fields_of, put_back
from fragments_desktop.ui.workspace import Selection, Workspace


class Screen(DraftHolder, QWidget):
    """Built when first visited. Out of sight it ignores edits, and catches up when shown."""

    key: ClassVar[str]  # The `screen` of its Places.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._stale, self._cramped = True, False
        workspace.document.changed.connect(self._campaign_changed)
        workspace.drafts.cleared.connect(self._drop_drafts)
        workspace.room_changed.connect(self._room_changed)

    @property
    def campaign(self) -> Campaign:
        return self.workspace.campaign

    def refresh(self) -> None:
        """Makes every widget show `self.campaign`, whatever changed."""
        raise NotImplementedError

    def reveal(self, place: Place) -> None:
        """Selects what `place` names, if it still exists: after an undo, a search or a link."""

    def place(self) -> Place:
        return Place(self.key)

    def bookmark(self) -> Place:
        """Where Back leads to, once the GM has left."""
        return self.place()

    def selection(self) -> Selection:
        return Selection()

    def take_focus(self) -> None:
        """On arrival. Not a focus proxy: Tab would then skip all that comes before the proxy."""
        self.setFocus()

    def make_room(self, cramped: bool) -> None:
        """While it is `cramped`, it puts away whatever it can best do without."""

    def draft_place(self) -> tuple[Drafts, Place]:
        return self.workspace.drafts, self.place()

    def show_drafts(self) -> None:
        """Call this on coming to show another thing: what was typed for it comes back."""
        drafts, place = self.draft_place()
        for field, text in put_back(self, drafts.at(place)).items():
            drafts.keep(place, field, None)
            self.workspace.refuse(f"“{text}” was being typed under {field}, which is not here now.")

    def catch_up(self) -> None:
        if self._stale:
            self._stale = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._room_changed()
        self.catch_up()
        super().showEvent(event)

    def _room_changed(self) -> None:
        if self._cramped != self.workspace.cramped:
            self._cramped = self.workspace.cramped
            self.make_room(self._cramped)

    def _drop_drafts(self) -> None:
        for _, field in fields_of(self):
            if field.draft() is not None:
                field.show_draft(None)

    def _campaign_changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self.catch_up()


def own_action(
    workspace: Workspace,
    widget: QWidget,
    text: str,
    picture: str,
    run: Callable[[], object],
    *keys: str,
) -> QAction:
    """Like a command, but in no menu, and its keys work only within `widget`."""
    action = add_action(widget, text, partial(workspace.perform, run), *keys)
    action.setIcon(icon(picture))
    return action
