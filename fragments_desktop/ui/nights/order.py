"""A night's running order, and the dialog that adds to it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.nights import is_fought, new_part, subject_of
from fragments_desktop.ui.theme import colors, font, icon
from fragments_desktop.ui.widgets.options_dialog import OptionsDialog
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import Option

_Role = Qt.ItemDataRole
_ICONS = {
    Purpose.NOTE: "notebook-pen",
    Purpose.HANDOUT: "image",
    Purpose.ENCOUNTER: "swords",
    Purpose.REST: "tent",
}


class Row(Struct, frozen=True):
    id: str
    part: Part
    name: str
    remark: str = ""
    fought: bool = False


def rows_of(campaign: Campaign, parts: Sequence[Part]) -> list[Row]:
    rows, playing = [], {fight.encounter for fight in campaign.fights}
    for part in parts:
        subject, fought = subject_of(campaign, part), is_fought(campaign, part)
        remark = "fought" if fought else "handout" * (part.purpose is Purpose.HANDOUT)
        if part.purpose is Purpose.ENCOUNTER and part.subject in playing:
            remark = "under way"
        rows.append(Row(part.id, part, subject.name if subject else "Rest", remark, fought))
    return rows


class _Rows(RowsModel[Row]):
    headers = ("Name", "Remark")
    self_contained = True

    def text(self, row: Row, column: int) -> str:
        return row.remark if column else row.name

    def tip(self, row: Row, column: int) -> str:
        return self.text(row, column)

    def ink(self, row: Row, column: int) -> str | None:
        return colors().muted if column or row.fought else None

    def other_data(self, row: Row, column: int, role: int) -> Any:
        if role == _Role.DecorationRole and not column:
            return icon("check" if row.fought else _ICONS[row.part.purpose])
        if role == _Role.TextAlignmentRole and column:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return font("small") if role == _Role.FontRole and column else None


class RunningOrder(RowsView[Row]):
    def __init__(self) -> None:
        advice = "Add this night’s notes and encounters, in order."
        super().__init__("Running order", _Rows(), empty=advice, row_height=28)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)


def choose_parts(
    parent: QWidget, campaign: Campaign, night: Night, then: Callable[[Sequence[Part]], object]
) -> None:
    planned = {part.subject for part in night.parts}
    offers = [(Purpose.NOTE, n.id, n.title, n.folder or "note") for n in campaign.notes]
    offers += [
        (Purpose.ENCOUNTER, each.id, each.name, "fought" if each.fought else "encounter")
        for each in campaign.encounters
    ]
    offers.append((Purpose.REST, "", "Rest", "for the day’s forecast"))
    parts = {
        Option(f"{purpose}/{key}", name, "in this night" if key in planned else remark): (
            purpose,
            key,
        )
        for purpose, key, name, remark in offers
    }

    def add(chosen: list[Option]) -> None:
        then([new_part(*parts[each]) for each in chosen])

    OptionsDialog(parent, "Add to the Night", "Add", parts, add).open()
