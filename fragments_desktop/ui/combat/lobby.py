"""The Combat screen with no fight open: fights to resume, encounters to start, and the party."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.campaign.aftermath import resting
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import discard_fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import foes_text
from fragments_desktop.common.words import counted
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.commands import start_encounter
from fragments_desktop.ui.combat.desk import SCREEN
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    add_action,
    button,
    column,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.menus import offer_actions
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS
from fragments_desktop.ui.workspace import Workspace

_ROW = 54


class _Item(Struct, frozen=True):
    id: str
    name: str
    detail: str
    health: float | None = None


class _ItemsModel(RowsModel[_Item]):
    def text(self, row: _Item, column: int) -> str:
        return row.name

    def tip(self, row: _Item, column: int) -> str:
        return row.detail


class _ItemPainter(p.RowPainter[_Item]):
    def paint_row(self, painter: QPainter, box: QRect, row: _Item) -> None:
        line = scaled(20)
        top = QRect(box.x() + 10, box.center().y() - line + 1, box.width() - 20, line)
        below = top.translated(0, line)
        if row.health is not None:
            bar = QRect(top.right() - scaled(80), top.center().y() - 2, scaled(80), scaled(6))
            p.hp_bar(painter, bar, row.health)
            top.setRight(bar.x() - 8)
        p.write(painter, top, row.name, p.face("heading", True), colors().text)
        p.write(painter, below, row.detail, p.face(), colors().muted)


def _items(name: str, empty: str = "") -> RowsView[_Item]:
    view = RowsView(name, _ItemsModel(), empty=empty, row_height=_ROW)
    _ItemPainter(view)
    return view


def _card(view: RowsView[_Item], *buttons: QWidget) -> QFrame:
    top = row(10, label(view.accessibleName(), "heading"), STRETCH, *buttons)
    return on_card(top, (view, 1), margin=10)


class Lobby(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._fights = _items("Fights in progress")
        advice = (
            "No encounter is prepared. Build one under Encounters, or start an unplanned fight."
        )
        self.encounters = _items("Prepared encounters", advice)
        self._party = _items("The party", "There are no PCs yet. Make them under Creatures.")
        self._start = button("Start fight", self._start_chosen, look="primary", tip="F5")
        self._rest = button(
            "Rest", partial(workspace.run, "party.rest"), icon="tent", tip="Restores HP and Energy"
        )
        unplanned = button(
            "Unplanned fight", self._start_unplanned, tip="Starts with the party alone"
        )
        discard = button("Discard", self._discard, look="link", tip="Nothing reaches the sheets")
        self._paused = _card(self._fights, discard, button("Resume", self._resume))
        lists = column((self._paused, 2), (_card(self.encounters, unplanned, self._start), 3))
        body = row((lists, 3), (_card(self._party, self._rest), 2))
        hints = p.KeyHints((("↑↓", "Choose"), ("Enter", "Start or resume"), ("Tab", "Next list")))
        self.setLayout(column(label("Combat", "title"), (body, 1), hints, margin=MARGIN))

        self._fights.chosen.connect(self._resume)
        self.encounters.chosen.connect(self._start_chosen)
        open_sheet = partial(self._open, self._party, "creatures")
        self._party.chosen.connect(open_sheet)
        add_action(self._party, "Open Sheet", open_sheet)
        add_action(self._fights, "Resume", self._resume)
        add_action(self._fights, "Discard", self._discard, *DELETE_KEYS)
        add_action(self.encounters, "Start Fight", self._start_chosen)
        add_action(self.encounters, "Edit", partial(self._open, self.encounters, "encounters"))
        for view in (self._fights, self.encounters, self._party):
            offer_actions(view)

    def refresh(self) -> None:
        campaign = self._workspace.campaign
        self._fights.show_rows(map(_fight_item, reversed(campaign.fights)))
        self.encounters.show_rows(_encounter_item(campaign, each) for each in campaign.encounters)
        self._party.show_rows(_pc_item(campaign, pc) for pc in campaign.party)
        if not self._fights.selected():
            self._fights.select([item.id for item in self._fights.source.rows[:1]])
        # After a fight, Enter should start the next one and not the same again.
        to_come = [each.id for each in campaign.encounters if not each.fought]
        if not set(to_come) & set(self.encounters.selected_ids()):
            self.encounters.select((to_come or [each.id for each in campaign.encounters])[:1])
        self._paused.setVisible(bool(campaign.fights))
        self._start.setEnabled(bool(campaign.encounters))
        self._rest.setEnabled(bool(resting(campaign)))

    def take_focus(self) -> None:
        (self._fights if self._fights.source.rows else self.encounters).setFocus()

    def _open(self, view: RowsView[_Item], screen: str) -> None:
        if item := view.current():
            self._workspace.go(Place(screen, item.id))

    def _resume(self) -> None:
        self._open(self._fights, SCREEN)

    def _discard(self) -> None:
        workspace = self._workspace
        if item := self._fights.current():
            workspace.edit(f"Discard {item.name}", lambda c: discard_fight(c, item.id))
            workspace.offer_undo(f"Discarded {item.name}.")
            self.take_focus()

    def _start_chosen(self) -> None:
        if self.encounters.selected():
            self._workspace.run("combat.start")

    def _start_unplanned(self) -> None:
        unplanned = Encounter(id="unplanned", name="Unplanned fight")
        if self._workspace.attempt(partial(start_encounter, self._workspace, unplanned)):
            self._workspace.run("combat.join")


def _fight_item(fight: Fight) -> _Item:
    acting = fight.acting
    when = f"Round {fight.round}, {acting.name}’s Turn" if acting else "Not begun"
    foes = counted(len(fight.battle.standing[Side.FOES]), "foe")
    return _Item(fight.id, fight.name, f"{when} · {foes} standing")


def _encounter_item(campaign: Campaign, encounter: Encounter) -> _Item:
    detail = "Fought · " * encounter.fought + (foes_text(campaign, encounter) or "No foes yet")
    return _Item(encounter.id, encounter.name, detail)


def _pc_item(campaign: Campaign, pc: Creature) -> _Item:
    stats = campaign.statistics(pc)
    detail = f"HP {pc.hp}/{stats.max_hp.total} · Energy {pc.energy}/{stats.max_energy.total}"
    detail = "Dead, and left out of fights" if pc.dead else detail
    return _Item(pc.id, pc.name, f"{detail} · {pc.gold:,} Gold", pc.hp / stats.max_hp.total)
