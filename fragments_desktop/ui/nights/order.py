"""A night's running order, and the dialog that adds to it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.nights import is_fought, new_part, subject_of
from fragments_desktop.campaign.search import matches
from fragments_desktop.common.errors import InputError
from fragments_desktop.ui.theme import colors, font, icon, scaled
from fragments_desktop.ui.widgets.basics import column, frame, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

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

    def other_data(self, row: Row, column: int, role: int) -> Any:
        if role == _Role.DecorationRole and not column:
            return icon("check" if row.fought else _ICONS[row.part.purpose])
        if role == _Role.ForegroundRole and (column or row.fought):
            return QColor(colors().muted)
        if role == _Role.TextAlignmentRole and column:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return font("small") if role == _Role.FontRole and column else None


class PartList(RowsView[Row]):
    def __init__(self, name: str, empty: str, *, many: bool = False) -> None:
        super().__init__(name, _Rows(), empty=empty, many=many, row_height=28)
        self.horizontalHeader().hide()


class RunningOrder(PartList):
    def __init__(self) -> None:
        super().__init__("Running order", "Add this night’s notes and encounters, in order.")
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)


class AddDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        night: Night,
        then: Callable[[Sequence[Part]], object],
    ) -> None:
        super().__init__(parent, "Add to the Night", "Add")
        self._then = then
        planned = {part.subject for part in night.parts}

        def offer(purpose: Purpose, key: str, name: str, remark: str, fought: bool = False) -> Row:
            remark = "in this night" if key in planned else remark
            return Row(f"{purpose}/{key}", Part("new", purpose, key), name, remark, fought)

        self._rows = [
            *(offer(Purpose.NOTE, note.id, note.title, note.folder) for note in campaign.notes),
            *(
                offer(
                    Purpose.ENCOUNTER, e.id, e.name, "fought" if e.fought else "encounter", e.fought
                )
                for e in campaign.encounters
            ),
            offer(Purpose.REST, "", "Rest", "for the day’s forecast"),
        ]
        self._list = PartList("Notes and encounters", "Nothing matches.", many=True)
        self._list.setColumnWidth(1, scaled(150))
        self._list.chosen.connect(self.accept)
        search = SearchField("Search notes and encounters", self._list)
        search.textChanged.connect(self._search)
        advice = label("Hold Ctrl or Shift to choose several.", "small")
        listing = frame(column(self._list, margin=4), "card")
        self.set_body(column(search, (listing, 1), advice), scaled(480), scaled(520))
        self._search("")

    def confirm(self) -> None:
        if not (rows := self._list.selected()):
            raise InputError("Choose a note or an encounter.")
        self._then([new_part(row.part.purpose, row.part.subject) for row in rows])

    def _search(self, text: str) -> None:
        rows = self._rows
        if text.strip():
            rows = [row for row in rows if matches(text, f"{row.name} {row.remark}")]
        self._list.show_rows(rows)
        self._list.select([row.id for row in rows[:1]])
