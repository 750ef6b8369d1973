from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct
from PySide6.QtTest import QAbstractItemModelTester

from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView


class Row(Struct, frozen=True):
    id: str


class Model(RowsModel):
    headers = ("Name", "Again")

    def text(self, row, column):
        return row.id


ids = st.lists(st.integers(0, 59).map(str), unique=True, max_size=50)


@given(ids, ids, st.data())
def test_any_change_keeps_the_selection_and_the_model_contract(qtbot, before, after, data):
    view = RowsView("Rows", Model(), many=True)
    QAbstractItemModelTester(
        view.source, QAbstractItemModelTester.FailureReportingMode.Warning, view
    )
    view.show_rows(map(Row, before))
    selected = data.draw(st.sets(st.sampled_from(before))) if before else set()
    view.select(selected)
    picks = []
    view.picked.connect(lambda: picks.append(1))

    view.show_rows(map(Row, after))

    assert [view.source.index(row, 0).data() for row in range(view.source.rowCount())] == after
    assert view.selected_ids() == [each for each in after if each in selected]
    assert not picks
