"""The Encounters screen: the bestiary, the encounter in front, and its forecast."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton

from fragments_desktop.campaign.encounter import MAX_APART
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import left_out_text
from fragments_desktop.common.record import find
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.weight import rough_weight
from fragments_desktop.ui.document import LINKED, Place
from fragments_desktop.ui.encounters.bestiary import Bestiary
from fragments_desktop.ui.encounters.board import Board
from fragments_desktop.ui.encounters.commands import NAME, SCREEN, TUNE
from fragments_desktop.ui.encounters.details import EncounterForm, MemberForm
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.encounters.forecast_panel import ForecastPanel
from fragments_desktop.ui.encounters.member_rows import MemberRow
from fragments_desktop.ui.encounters.sides import SideCard, SideView
from fragments_desktop.ui.encounters.tabs import EncounterTabs
from fragments_desktop.ui.forecast_settings import START_SETTING, saved_current_hp
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
    rule,
    show_words,
    styled,
)
from fragments_desktop.ui.widgets.fields import Choice, LineField
from fragments_desktop.ui.widgets.menus import with_menu
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import Selection, Workspace

_STARTS = {False: "Full HP", True: "Current HP"}
_DISTANCES = (0, 5, 10, 15, 20, 30, 40, 60, 90, 120, 200, 300, MAX_APART)
# From that much room: the widths of the bestiary and the forecast.
_WIDTHS = ((1_200, 264, 324), (900, 230, 290), (0, 212, 250))
_BESTIARY = 212  # What the rest gain while it is put away.
_FOR_BOTH = 850  # With less room, the bestiary and the forecast take turns.
_EDGE = 12


def _distance_text(feet: int) -> str:
    return f"The sides start {feet} ft apart" if feet else "Everyone in range"


class EncountersScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.editor = editor = Editor(workspace, self)
        self._rows: dict[str, MemberRow] = {}
        self._rows_from: Campaign | None = None
        editor.rows_wanted.connect(self._select)
        workspace.document.loaded.connect(self._loaded)

        self.bestiary = Bestiary(workspace)
        self.bestiary.add_wanted.connect(editor.add)
        self._to_bestiary = icon_button("users", "Show the bestiary in place of the forecast")
        self._to_bestiary.setCheckable(True)
        self._to_bestiary.toggled.connect(self._fit)
        self._tabs = EncounterTabs(editor, self)
        self._none_yet = label(look="muted", wrap=True)
        new = icon_button("plus", "New encounter", partial(workspace.run, "encounter.new"))
        self._name = styled(LineField("Encounter name", required=True), "title")
        self._name.edited.connect(partial(editor.set, "name"))
        self._name.returnPressed.connect(self.take_focus)
        self._commands = self._command_buttons()
        self._sides = {side: SideCard(side, editor) for side in (Side.PARTY, Side.FOES)}
        self._sides[Side.FOES].remark.setToolTip(
            "Rough weight: the foes' Levels against the party's, by a starter rule of thumb. "
            "1 is an even match. The forecast is the better guide."
        )
        self._member = MemberForm(editor)
        self._details = EncounterForm(editor)
        self._board = Board(editor)
        self._board.hide()
        self._board.view.token_chosen.connect(self._adjust_row)
        self._on_map = button(
            "Map", icon="map", tip="Show the map, and where everyone starts", checked=False
        )
        self._on_map.toggled.connect(self._show_board)
        for card in self._sides.values():
            card.view.picked.connect(partial(self._picked, card.view))
            card.view.chosen.connect(self._adjust_row)

        self._start = Choice(
            "Starting HP", _STARTS, tip="The HP and Energy that everyone starts the fight on."
        )
        self._start.show_value(saved_current_hp(workspace.settings))
        self._start.edited.connect(self._start_chosen)
        self._apart = Choice("Distance", _DISTANCES, _distance_text)
        self._apart.setToolTip("How far apart the two sides start, with no map.")
        self._apart.edited.connect(self._distance_chosen)
        tune = button("Tune for me…", partial(workspace.run, "encounter.tune"))
        self.forecast = ForecastPanel(workspace, self._start, distance=self._apart, action=tune)
        self.forecast.shown.connect(self._show_falls)
        self._right = frame(column(self.forecast, margin=(14, _EDGE, 6, _EDGE)), "card")

        day = button("The whole day…", partial(workspace.run, "encounter.day"), look="link")
        tabs = row(
            self._to_bestiary,
            (self._none_yet, 100),
            self._tabs,
            self._tabs.list_button,
            new,
            STRETCH,
            day,
            gap=4,
        )
        middle = column(
            column(tabs, rule(), gap=0),
            row((self._name, 1), self._on_map, *self._commands, gap=4),
            (self._board, 11),
            (row(*((card, 1) for card in self._sides.values())), 4),
            self._member,
            (self._details, 2),
        )
        body = row((middle, 1), self._right, gap=_EDGE, margin=(_EDGE, GAP, _EDGE, _EDGE))
        self.setLayout(row(self.bestiary, (body, 1), gap=0))
        self.setAcceptDrops(True)
        follow_layout(self, self.bestiary.stops)
        self._fit()

    def make_room(self, cramped: bool) -> None:
        self._fit()

    def refresh(self) -> None:
        self.bestiary.refresh()
        self._show_encounter()

    def bookmark(self) -> Place:
        return Place(SCREEN, self.place().id, LINKED)

    def reveal(self, place: Place) -> None:
        if place.id:
            self._show_encounter(place.id)
        if place.part == NAME:
            self._to_bestiary.setChecked(True)  # A new encounter needs foes.
            self._name.setFocus()
            self._name.selectAll()
        elif place.part == LINKED:
            self.setFocus()  # In the bestiary, Alt+Left would add to the party and not go back.
        elif place.part == TUNE:
            self._tune()
        elif place.part:
            self._select([place.part])

    def take_focus(self) -> None:
        first = self._tabs if self.bestiary.isHidden() else self.bestiary.stops[0]
        first.setFocus(Qt.FocusReason.ShortcutFocusReason)  # Which selects an earlier search.

    def place(self) -> Place:
        shown = "" if self.editor.is_draft else self.editor.encounter.id
        return Place(self.key, shown, self._member.row_id)

    def selection(self) -> Selection:
        return Selection(encounters=() if self.editor.is_draft else (self.editor.encounter.id,))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasFormat(drags.CREATURES):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """A creature that misses both sides joins its natural one. Back in the list, it stays."""
        ids = drags.unpack(drags.CREATURES, event.mimeData())
        if ids and not self.bestiary.geometry().contains(event.position().toPoint()):
            self.editor.add(ids, None)
            event.acceptProposedAction()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        # The room that it is given: its own width never falls below what it asks for.
        room = (self.parentWidget() or self).width()
        narrow = self.workspace.cramped or room < scaled(_FOR_BOTH)
        swapped = narrow and self._to_bestiary.isChecked()
        self._to_bestiary.setVisible(narrow)
        self.bestiary.setHidden(narrow and not swapped)
        self._right.setHidden(swapped)
        show_words(self._on_map, not narrow)
        room += scaled(_BESTIARY) * narrow
        _, left, right = next(each for each in _WIDTHS if room >= scaled(each[0]))
        keep_width(self.bestiary, left)
        keep_width(self._right, right)

    def _command_buttons(self) -> list[QAbstractButton]:
        run = self.workspace.run
        more = with_menu(icon_button("ellipsis", "More for this encounter"), self._tabs.menu)
        return [
            icon_button("printer", "Print the encounter sheet", partial(run, "paper.preview")),
            more,
            button("Start fight", partial(run, "combat.start"), look="primary"),
        ]

    def _loaded(self) -> None:
        self.editor.start_over()
        self._to_bestiary.setChecked(False)
        self._show_encounter()

    def _show_encounter(self, wanted: str = "") -> None:
        editor = self.editor
        editor.follow(wanted)
        self._tabs.refresh()
        if editor.is_draft:
            self._to_bestiary.setChecked(True)
            dead = left_out_text([pc for pc in self.campaign.party if pc.dead])
            self._none_yet.setText(
                f"No encounters yet. Add a foe to start this one. {dead}".strip()
            )
        self._none_yet.setVisible(editor.is_draft)
        self._tabs.setHidden(editor.is_draft)
        for each in self._commands:
            each.setEnabled(not editor.is_draft)
        self._name.show_value(editor.encounter.name)
        self._details.show_encounter(editor.encounter)
        self._show_sides()
        if self._on_map.isChecked():
            self._board.refresh()
        self._watch()

    def _show_board(self, shown: bool) -> None:
        """The map takes the room of the forms, and the rows close up under it."""
        self.workspace.commit_edits()
        for form in (self._member, self._details):
            form.setHidden(shown)
        for card in self._sides.values():
            card.view.close_up(shown)
        if shown:
            self._board.refresh()
        self._board.setVisible(shown)

    def _adjust_row(self) -> None:
        self._on_map.setChecked(False)
        self._member.name.setFocus()

    def _show_sides(self) -> None:
        campaign, seen = self.campaign, self._rows_from
        same_rules = seen and seen.library is campaign.library and seen.rules is campaign.rules
        known, self._rows, self._rows_from = self._rows if same_rules else {}, {}, campaign
        for member in self.editor.encounter.members:
            old, sheet = known.get(member.id), campaign.creature_by_id[member.creature]
            current = old and old.member is member and old.sheet is sheet
            self._rows[member.id] = old if old and current else MemberRow.of(campaign, member)
        rows = self._rows.values()
        party, foes = (
            [
                r.level
                for r in rows
                if r.member.side is side and r.fights
                for _ in range(r.member.count)
            ]
            for side in self._sides
        )
        weight = rough_weight(party, foes, campaign.rules) if foes else None
        remarks = (
            f"{len(party)}",
            f"{len(foes)}" + (f" · rough weight {weight:.2f}" if weight else ""),
        )
        for (side, card), remark in zip(self._sides.items(), remarks, strict=True):
            ours = side is Side.PARTY
            card.show_rows([r for r in rows if (r.member.side is Side.PARTY) == ours], remark)
        self._show_member()

    def _show_member(self) -> None:
        chosen = (card.view.current() for card in self._sides.values())
        self._member.show_row(next(filter(None, chosen), None))
        views = (card.view for card in self._sides.values())
        self._board.show_selection([key for view in views for key in view.selected_ids()])

    def _picked(self, view: SideView) -> None:
        if picked := view.current():
            self.bestiary.show_creature(picked.sheet.id)
            for card in self._sides.values():
                if card.view is not view:
                    card.view.select([])
        self._show_member()

    def _select(self, ids: list[str]) -> None:
        views = [card.view for card in self._sides.values()]
        had_focus = any(view.hasFocus() for view in views)
        for view in views:
            view.select(ids)
            if had_focus and view.current():
                view.setFocus()
        self._show_member()

    def _start_chosen(self, current_hp: bool) -> None:
        self.workspace.settings.setValue(START_SETTING, current_hp)
        self._watch()

    def _watch(self) -> None:
        encounter, current_hp = self.editor.encounter, self._start.value()
        on = find(self.campaign.maps, encounter.map)
        self._apart.set_values(sorted({*_DISTANCES, encounter.apart}))
        self._apart.show_value(encounter.apart)
        self._apart.setVisible(on is None)
        self.forecast.watch(
            partial(encounter_lineup, self.campaign, encounter, current_hp=current_hp), on
        )

    def _distance_chosen(self, feet: int) -> None:
        label = f"Change the distance in {self.editor.encounter.name}"
        self.editor.edit(label, lambda encounter: replace(encounter, apart=feet))

    def _show_falls(self) -> None:
        played, summary = self.forecast.played, self.forecast.summary
        layout = played[0].layout if played else None
        self._board.show_falls(layout, summary.drops if summary else ())

    def _tune(self) -> None:
        if not any(r.member.side is Side.PARTY and r.fights for r in self._rows.values()):
            self.workspace.refuse("Add the party first: tuning fits the foes to it.")
            return
        from fragments_desktop.ui.encounters.tune_dialog import TuneDialog

        summary, targets = self.forecast.summary, self.forecast.targets.value()
        now = summary.verdict if summary and (summary.sure or not self.forecast.busy) else None
        TuneDialog(self.editor, self.bestiary.creatures(), now, targets, self._start.value()).open()
