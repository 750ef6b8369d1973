"""Shows which of our columns each of a table's is taken for, and lets the GM change it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from fragments_desktop.common.words import listed
from fragments_desktop.exchange.tables.columns import Column
from fragments_desktop.exchange.tables.creature_columns import HP, MAX_HP
from fragments_desktop.exchange.tables.layout import Table
from fragments_desktop.exchange.tables.worksheet import column_letters
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    column,
    label,
    plain_tip,
    scrolling,
    styled,
)
from fragments_desktop.ui.widgets.fields import Choice

_NAME_WIDTH = 118


class ColumnMatches(QFrame):
    edited = Signal(Table)

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._choices: dict[int, Choice[Column | None]] = {}
        self._area = scrolling(QWidget())
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._unused = label(look="small", wrap=True)
        self.setLayout(
            column(label("COLUMNS", "caption"), (self._area, 1), self._unused, margin=12)
        )
        keep_width(self, 320, least=250)
        styled(self, "card")

    def show_table(self, table: Table) -> None:
        old, self._table = self._table, table
        if old is None or old.sheet is not table.sheet or old.kind is not table.kind:
            self._rebuild(table)
        for index, choice in self._choices.items():
            choice.show_value(table.columns[index] if table.kind else None)
        unused = listed(table.unused(), most=4)
        self._unused.setText(f"Not used: {unused}." if unused else "Every column is used.")
        self._unused.setVisible(table.kind is not None)

    def _rebuild(self, table: Table) -> None:
        content = QWidget()
        grid = QGridLayout(content)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(4)
        options: list[Column | None] = [None, *(table.kind.columns if table.kind else ())]
        options += [MAX_HP] * (HP in options)
        self._choices = {}
        for index, header in enumerate(table.headers):
            cells = table.cells(index)
            if not (header or cells):
                continue
            title = " ".join(header[:80].split()) or f"Column {column_letters(index)}"
            name = label()
            name.setFixedWidth(scaled(_NAME_WIDTH))
            name.setText(
                name.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, name.width())
            )
            choice = self._choices[index] = Choice(f"Column {title}", options, _title)
            choice.setEnabled(table.kind is not None)
            choice.edited.connect(partial(self._rematch, index))
            tip = plain_tip("\n".join([f"{title}:", *(cell[:80] for cell in cells[:3])]))
            for place, widget in enumerate((name, choice)):
                widget.setToolTip(tip)
                grid.addWidget(widget, index, place)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        content.show()

    def _rematch(self, index: int, chosen: Column | None) -> None:
        if self._table:
            self.edited.emit(self._table.matched(index, chosen))


def _title(match: Column | None) -> str:
    return match.title if match else "(not used)"
