"""The Combat screen: the open fight, or else the list of fights to start and resume."""

from PySide6.QtGui import QHideEvent, QShowEvent

from fragments_desktop.common.record import find
from fragments_desktop.ui.combat.desk import LOBBY, SCREEN, Desk
from fragments_desktop.ui.combat.handlers import Handlers
from fragments_desktop.ui.combat.keys import FightKeys
from fragments_desktop.ui.combat.lobby import Lobby
from fragments_desktop.ui.combat.tracker import Tracker
from fragments_desktop.ui.document import BESIDE, Place
from fragments_desktop.ui.drafts import Drafts
from fragments_desktop.ui.widgets.basics import column
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.workspace import Selection, Workspace


class CombatScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._desk = Desk.of(workspace)
        self._lobby, self.tracker = Lobby(workspace), Tracker(self._desk)
        Handlers(self.tracker)
        FightKeys(self.tracker)
        # Not stacked, or the list of fights would need all of the tracker's room.
        self.setLayout(column(self._lobby, self.tracker))
        self.tracker.hide()

    def make_room(self, cramped: bool) -> None:
        self.tracker.make_room(cramped)

    def refresh(self) -> None:
        fight, before = self._desk.open_fight, self.tracker.fight
        page = self.tracker if fight else self._lobby
        arriving = page.isHidden() or (fight and fight.id != before.id)
        if fight is None:
            self.tracker.entry.field.clear()
            self._lobby.refresh()
        else:
            self.tracker.show_fight(fight)
        if arriving:
            (self._lobby if fight else self.tracker).hide()
            page.show()
            self._enable_commands()
            if self.isVisible():
                page.take_focus()

    def reveal(self, place: Place) -> None:
        wanted = "" if place.part == LOBBY else place.id or self._desk.fight_id
        if wanted != self._desk.fight_id:
            self._desk.switch_to(wanted)
            self.refresh()
        if self._desk.open_fight and place.part.startswith(BESIDE):
            if note := find(self.campaign.notes, place.part.removeprefix(BESIDE)):
                self.tracker.open_beside(note, "")
        elif self._desk.open_fight and place.part:
            self.tracker.select(place.part.split(","))

    def place(self) -> Place:
        """Its `part` is the selection, which an undo then brings back."""
        if self._desk.open_fight is None:
            return Place(SCREEN, part=LOBBY)
        return Place(SCREEN, self._desk.fight_id, ",".join(self.tracker.order.selected_ids()))

    def bookmark(self) -> Place:
        """Without the selection, as the Turn may have passed by then."""
        return Place(SCREEN, self._desk.fight_id) if self._desk.open_fight else self.place()

    def draft_place(self) -> tuple[Drafts, Place]:
        return self.workspace.drafts, self.bookmark()

    def selection(self) -> Selection:
        if self._desk.open_fight is None:
            return Selection(encounters=tuple(self._lobby.encounters.selected_ids()))
        sheets = dict.fromkeys(each.sheet.id for each in self.tracker.order.selected())
        return Selection(tuple(each for each in sheets if each in self.campaign.creature_by_id))

    def take_focus(self) -> None:
        (self.tracker if self._desk.open_fight else self._lobby).take_focus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._enable_commands()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._enable_commands()

    def _enable_commands(self) -> None:
        fight = self._desk.open_fight if self.isVisible() else None
        for action in self.tracker.commands:
            action.setEnabled(fight is not None)
        for action in self.tracker.map_commands:
            action.setEnabled(fight is not None and fight.scene is not None)
