"""The whole day: the GM puts encounters and rests in order, and sees how far the party gets."""

from collections.abc import Iterator, Sequence
from functools import partial
from time import perf_counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QHeaderView

from fragments_desktop.campaign.day import REST, Day
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import with_day
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, listed
from fragments_desktop.forecast.assumptions import not_simulated, not_simulated_text
from fragments_desktop.forecast.day import DayForecast, DaySummary, Leg, LegSummary, legs_of
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.charts import verdict_color
from fragments_desktop.ui.encounters.commands import DAY, SCREEN
from fragments_desktop.ui.encounters.dragging import add_action
from fragments_desktop.ui.encounters.slices import Slices
from fragments_desktop.ui.forecast_settings import saved_current_hp, saved_targets
from fragments_desktop.ui.theme import colors, icon, keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.workspace import Workspace

_FIRST_SECONDS, _LATER_SECONDS = 0.1, 0.15
_FIGURES = ("Gets through", "Whole party falls", "A PC dies")
_TARGETS = {Targets.RANDOM: "random targets", Targets.WEAKEST: "weakest first"}
_REACHED, _FALLS, _VERDICT, _HP_LEFT = range(1, 5)


class _Part(Struct, frozen=True):
    id: str  # Its place in the day.
    title: str
    is_rest: bool
    leg: LegSummary | None = None


class _Encounters(RowsModel[Encounter]):
    def text(self, row: Encounter, column: int) -> str:
        return row.name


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
        if row.is_rest:
            return "The living regain their HP, Energy and uses a day."
        if row.leg and row.leg.played:
            return f"{row.title}, on the days that it is reached.\n{row.leg.played}."
        return row.title

    def other_data(self, row: _Part, column: int, role: int) -> Any:
        if role == Qt.ItemDataRole.DecorationRole and not column:
            return icon("tent" if row.is_rest else "swords")
        if role == Qt.ItemDataRole.ForegroundRole and row.leg and row.leg.played:
            if column == _VERDICT:
                return QColor(verdict_color(row.leg.played.verdict))
            if column == _FALLS and row.leg.defeat.value >= 0.05:
                return QColor(colors().danger)
        return None


class DayDialog(Dialog):
    """The day is the campaign's, so each change is an edit that can be undone."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "The Whole Day", dismiss="Close")
        self.summary: DaySummary | None = None
        self.slices = Slices(self)
        self._workspace = workspace
        self.addActions([workspace.actions["edit.undo"], workspace.actions["edit.redo"]])

        self._encounters = RowsView("Encounters to add", _Encounters(), empty="No encounters yet.")
        self._encounters.chosen.connect(self._add_chosen)
        self._parts = RowsView(
            "The day", _Parts(), empty="Add encounters in the order that the party will meet them."
        )
        self._parts.picked.connect(self._allow)
        header = self._parts.horizontalHeader()
        for section in (_REACHED, _FALLS, _VERDICT, _HP_LEFT):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(section, max(header.sectionSizeHint(section), scaled(84)))
        self._tools = []
        for name, picture, run, key in (
            ("Earlier", "arrow-up", partial(self._shift, -1), "Alt+Up"),
            ("Later", "arrow-down", partial(self._shift, 1), "Alt+Down"),
            ("Remove from the day", "trash-2", self._remove, "Del"),
        ):
            add_action(self._parts, name, run, key)
            self._tools.append(icon_button(picture, name, run))
        self._pause = QCheckBox("There is time to Focus and heal between fights")
        self._pause.clicked.connect(self._set_pause)
        self._lay_out()

        workspace.document.changed.connect(self._refresh)
        self._refresh()
        self._encounters.select([each.id for each in workspace.campaign.encounters[:1]])
        self._encounters.setFocus()

    def _lay_out(self) -> None:
        self._progress = label(look="small")
        self._figures = [(label(look="figure"), label(look="small")) for _ in _FIGURES]
        figures = []
        for caption, (value, margin) in zip(_FIGURES, self._figures, strict=True):
            value.setAccessibleName(caption)
            figures.append((column(label(caption, "small"), value, margin, gap=0), 1))
        self._trouble = label(look="strong", wrap=True)
        self._notes = label(look="small", wrap=True)
        add = button("Add", self._add_chosen, icon="plus")
        add.setEnabled(bool(self._workspace.campaign.encounters))
        rest = button("Add a rest", partial(self._add, REST, "a rest"), icon="tent")
        left = frame(
            column(
                label("ENCOUNTERS", "caption"),
                (frame(column(self._encounters, margin=4), "card"), 1),
                row((add, 1), (rest, 1)),
            )
        )
        keep_width(left, 240)
        right = column(
            row(label("THE DAY", "caption"), STRETCH, self._progress),
            row(*figures),
            self._trouble,
            (frame(column(self._parts, margin=4), "card"), 1),
            row(self._pause, STRETCH, *self._tools, gap=4),
            self._notes,
        )
        self.set_body(row(left, (right, 1), gap=MARGIN), scaled(940), scaled(540))

    # Changing the day

    @property
    def _day(self) -> Day:
        return self._workspace.campaign.day

    @property
    def _selected(self) -> int | None:
        current = self._parts.current()
        return int(current.id) if current else None

    def _edit(self, what: str, day: Day) -> bool:
        return self._workspace.edit(what, partial(with_day, day=day), Place(SCREEN, part=DAY))

    def _arrange(self, what: str, parts: Sequence[str], select: int) -> None:
        if self._edit(what, replace(self._day, parts=tuple(parts))):
            self._parts.select([str(min(select, len(parts) - 1))])
            self._allow()

    def _add_chosen(self) -> None:
        if chosen := self._encounters.current():
            self._add(chosen.id, chosen.name)

    def _add(self, part: str, name: str) -> None:
        parts = self._day.parts
        at = len(parts) if self._selected is None else self._selected + 1
        self._arrange(f"Add {name} to the day", (*parts[:at], part, *parts[at:]), at)

    def _shift(self, step: int) -> None:
        parts, at = list(self._day.parts), self._selected
        if at is not None and 0 <= at + step < len(parts):
            parts.insert(at + step, parts.pop(at))
            self._arrange("Reorder the day", parts, at + step)

    def _remove(self) -> None:
        parts, at = self._day.parts, self._selected
        if at is not None:
            self._arrange("Remove from the day", parts[:at] + parts[at + 1 :], at)

    def _set_pause(self, pause: bool) -> None:
        self._edit("Change the time between fights", replace(self._day, pause=pause))

    def _allow(self) -> None:
        at, last = self._selected, len(self._day.parts) - 1
        for tool, edge in zip(self._tools, (0, last, None), strict=True):
            tool.setEnabled(at is not None and at != edge)

    # Playing it

    def _refresh(self) -> None:
        self._encounters.show_rows(self._workspace.campaign.encounters)
        self._pause.setChecked(self._day.pause)
        self._show(None)
        self._allow()
        fights = any(part != REST for part in self._day.parts)
        self._progress.setText("Playing…" * fights)
        self._notes.clear()
        self.slices.run(self._play() if fights else None)

    def _play(self) -> Iterator[None]:
        due, settings = perf_counter() + _FIRST_SECONDS, self._workspace.settings
        targets, current_hp = saved_targets(settings), saved_current_hp(settings)
        legs: list[Leg] = []
        unplayed: dict[str, list[str]] = {}
        for leg in legs_of(self._workspace.campaign, self._day, current_hp=current_hp):
            legs.append(leg)
            yield
            unplayed |= not_simulated(leg.lineup)
            yield
        try:
            forecast = DayForecast(legs, targets, pause=self._day.pause)
        except InputError as error:
            self._trouble.setText(str(error))
            self._progress.clear()
            return
        notes = (
            f"Starts on {'current' if current_hp else 'full'} HP, with {_TARGETS[targets]}.",
            "Verdict and HP left are of the days on which a fight is reached.",
            *dict.fromkeys(leg.lineup.left_out for leg in legs),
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
        for at, part in enumerate(self._day.parts):
            if part == REST:
                rows.append(_Part(str(at), "Rest", True))
            else:
                fights += 1
                rows.append(_Part(str(at), f"{fights}. {names[part]}", False, next(legs, None)))
        self._parts.show_rows(rows)


def show_day(workspace: Workspace) -> None:
    """Undo leads here too, even while it is open."""
    if not any(each.isVisible() for each in workspace.window.findChildren(DayDialog)):
        DayDialog(workspace).open()


def _trouble(summary: DaySummary) -> str:
    used = [f"{name} ×{times:.1f}" for name, times in summary.items_used if times >= 0.05]
    return summary.trouble + f" Used between fights: {listed(used, most=3)}." * bool(used)
