"""One game night at a time: its running order on the left, and the selected part beside it."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QStackedWidget

from fragments_desktop.campaign import nights
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.common.record import find, put
from fragments_desktop.common.words import listed
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.editors.night_editor import NightEditor
from fragments_desktop.ui.nights.commands import NAME, SCREEN
from fragments_desktop.ui.nights.date_field import DateField
from fragments_desktop.ui.nights.order import RunningOrder, choose_parts, rows_of
from fragments_desktop.ui.nights.page import PartPage
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    empty_state,
    frame,
    icon_button,
    label,
    row,
    rule,
)
from fragments_desktop.ui.widgets.fields import Choice, LineField
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.workspace import Selection, Workspace


class NightsScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._id = ""
        self._none = empty_state(
            "No game night is planned",
            "Put a night’s notes, handouts and encounters in order, then print them together and "
            "run them from here.",
            button("Plan a game night", partial(workspace.run, "night.new"), look="primary"),
        )
        self._panel = self._build_panel()
        self._page = PartPage(workspace)
        self._page.handout_wanted.connect(self._hand_out)
        self._order.chosen.connect(self._page.open_subject)
        self._bring = button("Bring them along", self._bring_along, look="primary")
        add = button("Add notes and encounters…", self._choose, icon="plus")
        self._left_over = label(look="muted", wrap=True)
        self._blank = empty_state("Nothing is planned yet", self._left_over, self._bring, add)
        self._pages = QStackedWidget()
        for page in (self._none, self._blank, self._page):
            self._pages.addWidget(page)
        self.setLayout(row(self._panel, (self._pages, 1), gap=0))
        workspace.document.loaded.connect(partial(self._turn_to, ""))

    def _build_panel(self) -> QFrame:
        run = self.workspace.run
        self._nights = Choice[str]("Game night", width=Choice.ELASTIC)
        self._nights.edited.connect(self._turn_to)
        plan = icon_button("plus", "Plan another night", partial(run, "night.new"))
        delete = icon_button("trash-2", "Delete this night", self._delete)
        self._name, self._date = LineField("Name", "Name, if any"), DateField()
        self._name.edited.connect(self._rename)
        self._date.edited.connect(self._set_date)
        self._order = RunningOrder()
        self._order.picked.connect(self._show_part)
        add_action(self._order, "Add", self._choose, "Ins", "+")
        add = button("Add…", self._choose, icon="plus")
        self._tools = NightEditor(self.workspace, self._order, lambda: self._night)
        pack = button("Print the pack…", partial(run, "paper.pack"), icon="printer")
        day = button("Forecast…", partial(run, "encounter.day"), icon="chart-column")
        day.setToolTip("The chance of getting through this night’s fights, one after another.")
        layout = column(
            row((self._nights, 1), plan, delete, gap=4),
            row((self._name, 1), self._date),
            6,
            label("RUNNING ORDER", "caption"),
            (self._order, 1),
            row(add, STRETCH, self._tools, gap=4),
            rule(),
            row((pack, 1), (day, 1)),
            margin=12,
        )
        panel = frame(layout, "panel")
        keep_width(panel, 340, least=262)
        return panel

    @property
    def _night(self) -> Night | None:
        return find(self.campaign.nights, self._id)

    @property
    def _part(self) -> Part | None:
        return self._tools.selected

    def refresh(self) -> None:
        campaign, now = self.campaign, nights.today()
        night = self._night or nights.next_night(campaign) or next(reversed(campaign.nights), None)
        self._id = night.id if night else ""
        self._panel.setVisible(night is not None)
        self._order.show_rows(rows_of(campaign, night.parts) if night else ())
        if night is None:
            self._pages.setCurrentWidget(self._none)
            return
        titles = {
            each.id: f"{each.name or 'Game night'} (tonight)" if each.date == now else each.title
            for each in reversed(campaign.nights)
        }
        self._nights.set_values(titles)
        self._nights.show_value(night.id)
        self._name.show_value(night.name)
        self._date.show_value(night.date)
        if self._part is None:
            self._order.select([part.id for part in nights.remaining(campaign, night)[:1]])
        if self._part is None:
            self._order.select([part.id for part in night.parts[-1:]])
        self._show_part()

    def reveal(self, place: Place) -> None:
        if place.id and place.id != self._id:
            self._turn_to(place.id)
        if place.part == NAME:
            self._name.setFocus()
        elif place.part and self._order.source.position(place.part) is not None:
            self._select(place.part)

    def place(self) -> Place:
        return Place(SCREEN, self._id)

    def selection(self) -> Selection:
        part, night = self._part, (self._id,) * bool(self._id)
        if part and part.purpose is Purpose.ENCOUNTER:
            return Selection(encounters=(part.subject,), nights=night)
        return Selection(notes=(part.subject,) if part and part.is_note else (), nights=night)

    def take_focus(self) -> None:
        (self._order if self._night else self).setFocus()

    def _turn_to(self, night_id: str) -> None:
        self._id = night_id
        self.refresh()

    def _select(self, part_id: str) -> None:
        self._order.select([part_id])
        self._show_part()

    def _show_part(self) -> None:
        if (night := self._night) is None:
            return
        if (part := self._part) is None and night.parts:  # A Ctrl+click cleared the selection.
            self._select(night.parts[0].id)
            return
        self._tools.allow()
        if part:
            self._page.show_part(part)
        else:
            self._offer_left_overs(night)
        self._pages.setCurrentWidget(self._page if part else self._blank)

    def _offer_left_overs(self, night: Night) -> None:
        before = nights.night_before(self.campaign, night)
        parts = nights.not_reached(self.campaign, before) if before else []
        names = [each.name for each in rows_of(self.campaign, parts) if each.part.subject]
        self._bring.setVisible(bool(parts))
        self._left_over.setText(
            f"These were not reached in “{before.title}”: {listed(names, most=12)}."
            if before and parts
            else "Add notes and encounters in the order that you expect to need them."
        )

    def _rename(self, name: str) -> None:
        if night := self._night:
            self._tools.edit("Rename the game night", replace(night, name=name))

    def _set_date(self, day: date | None) -> None:
        if night := self._night:
            self._tools.edit("Change the game night’s date", replace(night, date=day))

    def _delete(self) -> None:
        if night := self._night:
            change = partial(nights.remove_night, night_id=night.id)
            if self.workspace.edit(f"Delete {night.title}", change):
                text = f"Deleted “{night.title}”. Its notes and encounters are kept."
                self.workspace.offer_undo(text)

    def _choose(self) -> None:
        if night := self._night:
            choose_parts(self.window(), self.campaign, night, self._add)

    def _add(self, parts: Sequence[Part]) -> None:
        self._tools.add(parts)
        self._order.setFocus()

    def _bring_along(self) -> None:
        if (night := self._night) and (before := nights.night_before(self.campaign, night)):
            parts = nights.not_reached(self.campaign, before)
            self._tools.edit("Bring along what was not reached", nights.with_parts(night, parts))
            self._order.setFocus()

    def _hand_out(self, wanted: bool) -> None:
        if (night := self._night) and (part := self._part):
            parts = put(
                night.parts, replace(part, purpose=Purpose.HANDOUT if wanted else Purpose.NOTE)
            )
            self._tools.edit("Change what is handed out", replace(night, parts=parts), part)
