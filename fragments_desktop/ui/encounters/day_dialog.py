"""The whole day: how far the party gets through a game night's encounters and rests."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView

from fragments_desktop.campaign import nights
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted, listed
from fragments_desktop.forecast.assumptions import idle_text, not_simulated, not_simulated_text
from fragments_desktop.forecast.day import DayForecast, DaySummary, Leg, LegSummary, legs_of
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.ui.editors.night_editor import NightEditor
from fragments_desktop.ui.forecast_settings import saved_current_hp, saved_targets
from fragments_desktop.ui.theme import colors, icon, keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import CheckField
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import Names, SideList
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.widgets.verdict_color import verdict_color
from fragments_desktop.ui.workspace import Workspace

_FIRST_SECONDS, _LATER_SECONDS = 0.1, 0.15
_FIGURES = ("Gets through", "Whole party falls", "A PC dies")
_TARGETS = {Targets.RANDOM: "random targets", Targets.WEAKEST: "weakest first"}
_REACHED, _FALLS, _VERDICT, _HP_LEFT = range(1, 5)


class _Part(Struct, frozen=True):
    id: str
    part: Part
    title: str
    leg: LegSummary | None = None


class _Parts(RowsModel[_Part]):
    headers = ("In this order", "Reached", "Whole party falls", "Verdict", "HP left")
    self_contained = True

    def text(self, row: _Part, column: int) -> str:
        if not column or row.leg is None:
            return "" if column else row.title
        played = row.leg.played
        met = (played.verdict.value, f"{played.hp_left:.0%}") if played else ("", "")
        return (str(row.leg.reached), str(row.leg.defeat), *met)[column - 1]

    def tip(self, row: _Part, column: int) -> str:
        if row.part.purpose is Purpose.REST:
            return "The living regain their HP, Energy and uses a day."
        if row.leg and row.leg.played:
            return f"{row.title}, on the days that it is reached.\n{row.leg.played}."
        return row.title

    def other_data(self, row: _Part, column: int, role: int) -> Any:
        if role == Qt.ItemDataRole.DecorationRole and not column:
            return icon("tent" if row.part.purpose is Purpose.REST else "swords")
        return None

    def ink(self, row: _Part, column: int) -> str | None:
        if row.leg and row.leg.played:
            if column == _VERDICT:
                return verdict_color(row.leg.played.verdict)
            if column == _FALLS and row.leg.defeat.value >= 0.05:
                return colors().danger
        return None


class DayDialog(Dialog):
    """The day is a game night's, so each change is an edit that can be undone."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "The Whole Day", dismiss="Close")
        self.summary: DaySummary | None = None
        self.slices = Slices(self)
        self._workspace = workspace
        campaign = workspace.campaign
        # With no night to come, the first change plans one.
        self._first = nights.chosen_night(campaign, workspace.selection().nights)
        self._unplanned = nights.new_night(campaign)
        self.addActions([workspace.actions["edit.undo"], workspace.actions["edit.redo"]])

        self._encounters = SideList("Encounters to add", Names[Encounter](), empty="None to fight.")
        self._encounters.chosen.connect(self._add_chosen)
        self._parts = RowsView(
            "The day", _Parts(), empty="Add encounters in the order that the party will meet them."
        )
        header = self._parts.horizontalHeader()
        for section in (_REACHED, _FALLS, _VERDICT, _HP_LEFT):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(section, max(header.sectionSizeHint(section), scaled(84)))
        self._tools = NightEditor(workspace, self._parts, lambda: self._night)
        self._pause = CheckField("There is time to Focus and heal between fights")
        self._pause.edited.connect(self._set_pause)
        self._lay_out()

        workspace.document.changed.connect(self._refresh)
        self._refresh()
        self._encounters.select([each.id for each in self._unfought()[:1]])
        self._encounters.setFocus()

    def _lay_out(self) -> None:
        self._progress, self._whose = label(look="small"), label(look="caption")
        self._whose.setMinimumWidth(1)
        self._figures = [(label(look="figure", name=n), label(look="small")) for n in _FIGURES]
        figures = []
        for caption, (value, margin) in zip(_FIGURES, self._figures, strict=True):
            figures.append((column(label(caption, "small"), value, margin, gap=0), 1))
        self._trouble = label(look="strong", wrap=True)
        self._notes = label(look="small", wrap=True)
        add = button("Add", self._add_chosen, icon="plus")
        add.setEnabled(bool(self._unfought()))
        rest = button("Add a rest", partial(self._add, Purpose.REST), icon="tent")
        left = frame(
            column(
                label("ENCOUNTERS", "caption"),
                (on_card(self._encounters), 1),
                row((add, 1), (rest, 1)),
            )
        )
        keep_width(left, 240)
        right = column(
            row((self._whose, 1), self._progress),
            row(*figures),
            self._trouble,
            (on_card(self._parts), 1),
            row(self._pause, STRETCH, self._tools, gap=4),
            self._notes,
        )
        self.set_body(row(left, (right, 1), gap=MARGIN), scaled(940), scaled(540))

    # Changing the day

    @property
    def _night(self) -> Night:
        key = (self._first or self._unplanned).id
        return find(self._workspace.campaign.nights, key) or replace(self._unplanned, id=key)

    @property
    def _day(self) -> list[Part]:
        """The night's fights to come, and its rests."""
        parts = (part for part in self._night.parts if not part.is_note)
        return nights.still_to_play(self._workspace.campaign, parts)

    def _add_chosen(self) -> None:
        if chosen := self._encounters.item():
            self._add(Purpose.ENCOUNTER, chosen.id)

    def _add(self, purpose: Purpose, subject: str = "") -> None:
        self._tools.add([nights.new_part(purpose, subject)])

    def _set_pause(self, pause: bool) -> None:
        self._tools.edit("Change the time between fights", replace(self._night, pause=pause))

    # Playing it

    def _unfought(self) -> list[Encounter]:
        return [each for each in self._workspace.campaign.encounters if not each.fought]

    def _refresh(self) -> None:
        self._encounters.show_rows(self._unfought())
        self._whose.setText(f"THE FIGHTS TO COME IN “{self._night.title.upper()}”")
        self._pause.setChecked(self._night.pause)
        self._show(None)
        self._tools.allow()
        fights = any(part.purpose is Purpose.ENCOUNTER for part in self._day)
        self._progress.setText("Playing…" * fights)
        self._notes.clear()
        if fights:
            self.slices.run(self._play())
        else:
            self.slices.stop()

    def _play(self) -> Iterator[None]:
        due, settings = perf_counter() + _FIRST_SECONDS, self._workspace.settings
        targets, current_hp = saved_targets(settings), saved_current_hp(settings)
        legs: list[Leg] = []
        unplayed: dict[str, list[str]] = {}
        for leg in legs_of(self._workspace.campaign, self._night, current_hp=current_hp):
            legs.append(leg)
            yield
            unplayed |= not_simulated(leg.lineup)
            yield
        try:
            forecast = DayForecast(legs, targets, pause=self._night.pause)
        except InputError as error:
            self._trouble.setText(str(error))
            self._progress.clear()
            return
        notes = (
            f"Starts on {'current' if current_hp else 'full'} HP, with {_TARGETS[targets]}.",
            "Verdict and HP left are of the days on which a fight is reached.",
            *dict.fromkeys(idle_text(leg.lineup) for leg in legs),
            not_simulated_text(unplayed, most=4),
        )
        self._notes.setText(" ".join(filter(None, notes)))
        for ended in forecast.between_days():
            last = forecast.played == forecast.days
            if ended and (last or perf_counter() >= due):
                self._show(forecast.summary())
                so_far = "" if last else f"{forecast.played:,} of "
                self._progress.setText(so_far + counted(forecast.days, "day"))
                due = perf_counter() + _LATER_SECONDS
            yield

    def _show(self, summary: DaySummary | None) -> None:
        self.summary = summary
        chances = (summary.win, summary.defeat, summary.any_dead) if summary else (None,) * 3
        for (value, margin), chance in zip(self._figures, chances, strict=True):
            value.setText(str(chance or "–"))
            margin.setText(chance.margin_text if chance else "")
        self._trouble.setText(_trouble(summary) if summary else "")
        names = {each.id: each.name for each in self._workspace.campaign.encounters}
        legs, rows, fights = iter(summary.legs if summary else ()), [], 0
        for part in self._day:
            if part.purpose is Purpose.REST:
                rows.append(_Part(part.id, part, "Rest"))
            else:
                fights += 1
                rows.append(
                    _Part(part.id, part, f"{fights}. {names[part.subject]}", next(legs, None))
                )
        self._parts.show_rows(rows)


def _trouble(summary: DaySummary) -> str:
    used = [f"{name} ×{times:.1f}" for name, times in summary.items_used if times >= 0.05]
    return summary.trouble + f" Used between fights: {listed(used, most=3)}." * bool(used)
