"""Lists what each row of an import comes to."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QMenu

from fragments_desktop.common.words import counted, listed
from fragments_desktop.exchange.tables.rows import Outcome, Row
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Feat, SpellEffect
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.prerequisites import prerequisites_text
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    label,
    row,
    rule,
    scrolling,
    styled,
)
from fragments_desktop.ui.widgets.fields import Chips
from fragments_desktop.ui.widgets.menus import on_right_click
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

_FILTERS: dict[str, Callable[[Row], bool]] = {
    "All": lambda _: True,
    "New": lambda each: each.outcome is Outcome.NEW,
    "Updates": lambda each: each.outcome is Outcome.UPDATE,
    "To check": lambda each: bool(each.remarks),
    "Problems": lambda each: each.outcome is Outcome.PROBLEM,
}


def _details(each: Row) -> list[str]:
    if each.problems:
        return list(map(str, each.problems))
    lines = list(map(str, each.remarks))
    if each.changes:
        lines.insert(0, f"Changes {listed([change.column for change in each.changes])}.")
    elif isinstance(each.new, Creature):
        lines.append(f"{each.new.role} · {each.new.summary}")
    elif isinstance(each.new, Feat):
        kind = f"{each.new.feat_list} {each.new.noun}"
        named = replace(each.new, requires=())  # The row has the Feats' names.
        feats = (cell for column, cell in each.cells.items() if column.field == "requires")
        needs = ", ".join(filter(None, (prerequisites_text(named, Library()), *feats)))
        lines.append(" · ".join(filter(None, (kind, needs))))
    elif isinstance(each.new, SpellEffect):
        lines.append(f"A table of {counted(len(each.new.strengths), 'row')}")
    elif each.new:
        lines.append(f"{each.new.category} · {each.new.bulk:g} Bulk · {each.new.price:,} Gold")
    return lines


class _Rows(RowsModel[Row]):
    headers = ("Row", "Name", "Result", "Details")
    with_sheets = False

    def place(self, row: Row) -> str:
        return f"{row.number} ({row.sheet})" if self.with_sheets else str(row.number)

    def text(self, row: Row, column: int) -> str:
        if column == 3:
            return " ".join(_details(row))[:300]
        return (self.place(row), row.name[:200], row.outcome.value)[column]

    def tip(self, row: Row, column: int) -> str:
        return "\n".join(_details(row)) if column == 3 else self.text(row, column)

    def ink(self, row: Row, column: int) -> str | None:
        if column == 1:
            return None
        theme = colors()
        if column and row.problems:
            return theme.danger
        if column == 3 and row.remarks:
            return theme.warning
        marked = {Outcome.NEW: theme.good, Outcome.UPDATE: theme.text} if column == 2 else {}
        return marked.get(row.outcome, theme.muted)


class RowPreview(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._all: list[Row] = []
        self._filter = Chips(_FILTERS, "All")
        self._filter.edited.connect(self._narrow)
        self._model = _Rows()
        self.view = view = RowsView("Rows", self._model, row_height=26)
        view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        view.horizontalHeader().setStretchLastSection(True)
        view.setColumnWidth(1, scaled(170))
        view.setColumnWidth(2, scaled(82))
        view.setMinimumWidth(scaled(380))
        on_right_click(view, self._fill_menu)
        view.picked.connect(self._explain)
        self._explanation = label(wrap=True)
        self._explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._below = scrolling(self._explanation)
        self._below.setFixedHeight(scaled(112))
        self._rule = rule()
        chips = row(self._filter, STRETCH)
        self.setLayout(column(chips, (view, 1), self._rule, self._below, margin=12))
        styled(self, "card")

    def show_rows(self, rows: list[Row], empty: str, *, with_sheets: bool = False) -> None:
        """Problems come first, as they are what the GM has to act on."""
        self._all = sorted(rows, key=lambda each: not each.problems)
        self._model.with_sheets = with_sheets
        self.view.empty_text = empty
        self.view.setColumnWidth(0, scaled(110 if with_sheets else 52))
        counts = {name: sum(map(test, rows)) for name, test in _FILTERS.items()}
        for name, chip in self._filter.buttons.items():
            chip.setText(f"{name} {counts[name]:,}")
            chip.setVisible(counts[name] > 0 or name == "All")
        if not counts[self._filter.value()]:
            self._filter.show_value("All")
        self._narrow(self._filter.value())

    def _narrow(self, name: str) -> None:
        shown = list(filter(_FILTERS[name], self._all))
        self.view.show_rows(shown)
        self.view.select(
            [each.id for each in shown[:1] if each.problems or each.remarks or each.changes]
        )
        self.view.viewport().update()
        self._explain()

    def _explain(self) -> None:
        """In full, as the list cuts long messages short."""
        current = self.view.current()
        lines = [self._report(current), *map(str, current.changes)] if current else []
        text = "\n".join(filter(None, lines))[:10_000]
        self._explanation.setText(text)
        for widget in (self._rule, self._below):
            widget.setVisible(bool(text))

    def _report(self, each: Row) -> str:
        place = self._model.place(each)
        found = each.problems or each.remarks
        return "\n".join(f"Row {place}{',' if said.column else ':'} {said}" for said in found)

    def _fill_menu(self, menu: QMenu) -> None:
        report = "\n".join(filter(None, map(self._report, self._all)))
        copy = menu.addAction(
            "&Copy the Problems", lambda: QApplication.clipboard().setText(report)
        )
        copy.setEnabled(bool(report))
