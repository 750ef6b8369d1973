"""One side of an encounter: a card that takes drops, with its list of rows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QMimeData, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QFrame

from fragments_desktop.rules.allegiance import opposing
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.dragging import KEY_TO, MEMBERS, start_drag
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.encounters.member_rows import (
    MemberDelegate,
    MemberModel,
    MemberRow,
    steppers,
)
from fragments_desktop.ui.encounters.temper_menu import TemperMenu
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    column,
    label,
    row,
    set_state,
    styled,
)
from fragments_desktop.ui.widgets.file_drops import accept_copy
from fragments_desktop.ui.widgets.menus import offer_actions
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS

_TALL, _SHORT = 48, 28
_TITLES = {Side.PARTY: "Party and allies", Side.FOES: "Foes"}
_ADVICE = {Side.PARTY: "Drag PCs or allies here", Side.FOES: "Drag foes here"}


class SideView(RowsView[MemberRow]):
    """Leaves drops to its card, so that the heading and the margins take them too."""

    def __init__(self, side: Side, editor: Editor) -> None:
        model = MemberModel()
        super().__init__(_TITLES[side], model, many=True, row_height=_TALL)
        self.side = side
        self.insertion: int | None = None  # The row that a drop would go ahead of.
        self._editor = editor
        self.setItemDelegate(MemberDelegate(self, model))
        # The delegate draws the selection, with round corners.
        self.setStyleSheet("QTableView { selection-background-color: transparent; }")
        self.setMouseTracking(True)
        self.setDragEnabled(True)
        self.setMinimumSize(scaled(150), scaled(84))

        other = opposing(side)
        add_action(self, "One More", partial(self._recount, 1), "+", "=")
        add_action(self, "One Fewer", partial(self._recount, -1), "-")
        self._split = add_action(self, "Split One Off", self._split_one)
        self._absent = add_action(self, "Absent", self._toggle_absent, "Space")
        self._absent.setCheckable(True)
        self._hidden = add_action(self, "Hidden from the Players", self._toggle_hidden, "H")
        self._hidden.setCheckable(True)
        if side is Side.FOES:
            self.addAction(TemperMenu(self, editor, self.selected).menuAction())
        add_action(
            self,
            f"Move to the {other}",
            lambda: editor.move(self.selected_ids(), other),
            KEY_TO[other],
        )
        add_action(self, "Move Up", partial(self._shift, -1), "Alt+Up")
        add_action(self, "Move Down", partial(self._shift, 1), "Alt+Down")
        add_action(self, "Open Sheet", self._open_sheet)
        add_action(self, "Remove", self._remove, *DELETE_KEYS, "Backspace")
        self.customContextMenuRequested.connect(self._prepare_menu)
        offer_actions(self)

    def close_up(self, close: bool) -> None:
        self.set_row_height(_SHORT if close else _TALL)

    def drag_data(self) -> QMimeData:
        return drags.pack(MEMBERS, self.selected_ids())

    def startDrag(self, supported: Qt.DropAction) -> None:
        start_drag(self, self.drag_data(), [each.name for each in self.selected()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._step(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._step(event):
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme, area, height = colors(), self.viewport().rect(), self.verticalHeader().length()
        with QPainter(self.viewport()) as painter:
            spare = area.adjusted(1, height - self.verticalOffset() + 3, -1, -1)
            if spare.height() >= scaled(40):
                self._draw_drop_zone(painter, spare)
            if self.insertion is not None and height:
                y = self.insertion * self.rowHeight(0) - self.verticalOffset()
                p.fill(painter, QRect(0, max(y - 2, 0), area.width(), 3), theme.accent, 1.5)

    def _draw_drop_zone(self, painter: QPainter, area: QRect) -> None:
        theme, dropping = colors(), self.insertion is not None
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(QColor(theme.accent if dropping else theme.outline), 1, Qt.PenStyle.DashLine)
        )
        painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        advice = _ADVICE[self.side]
        if not self.source.rows:
            advice += ", or select one in the bestiary and press Enter"
        painter.setFont(font())
        painter.setPen(QColor(theme.muted))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        painter.drawText(area.adjusted(16, 0, -16, 0), flags, advice)

    def _step(self, event: QMouseEvent) -> bool:
        """Takes a click on a row's minus or plus."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return False
        clicked = self.source.rows[index.row()]
        for step, cell in steppers(self.visualRect(index)).items():
            if step and clicked.countable and cell.adjusted(0, -8, 0, 8).contains(point):
                self._editor.rows_wanted.emit([clicked.id])
                self._editor.recount([clicked.id], step)
                return True
        return False

    def _prepare_menu(self) -> None:
        current = self.current()
        self._split.setEnabled(current is not None and current.member.count > 1)
        self._absent.setChecked(current is not None and current.member.absent)
        self._hidden.setChecked(current is not None and current.member.hidden)

    def _recount(self, step: int) -> None:
        self._editor.recount([r.id for r in self.selected() if r.countable or step < 0], step)

    def _split_one(self) -> None:
        if (current := self.current()) and current.member.count > 1:
            self._editor.split(current.member)

    def _toggle_absent(self) -> None:
        if current := self.current():
            absent = not current.member.absent
            verb = "Leave out" if absent else "Bring back"
            self._editor.adjust(self.selected_ids(), verb, absent=absent)

    def _toggle_hidden(self) -> None:
        if current := self.current():
            hidden = not current.member.hidden
            self._editor.adjust(self.selected_ids(), "Hide" if hidden else "Reveal", hidden=hidden)

    def _shift(self, step: int) -> None:
        ids, order = self.selected_ids(), [each.id for each in self.source.rows]
        if ids:
            to = max(order.index(ids[0]) - 1, 0) if step < 0 else order.index(ids[-1]) + 2
            self._editor.move(ids, self.side, order[to] if to < len(order) else "")

    def _remove(self) -> None:
        position = self.currentIndex().row()
        self._editor.remove(self.selected_ids())
        if rows := self.source.rows:
            self._editor.rows_wanted.emit([rows[min(max(position, 0), len(rows) - 1)].id])

    def _open_sheet(self) -> None:
        if current := self.current():
            self._editor.workspace.go(Place("creatures", current.sheet.id))


class SideCard(QFrame):
    def __init__(self, side: Side, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.view = SideView(side, editor)
        self.remark = label(look="small")
        heading = row(2, label(_TITLES[side], "strong"), STRETCH, self.remark, 2, gap=0)
        self.setLayout(column(heading, self.view, gap=6, margin=10))
        self.setAcceptDrops(True)
        styled(self, "card")

    def show_rows(self, rows: Sequence[MemberRow], remark: str) -> None:
        resized = len(rows) != len(self.view.source.rows)
        self.view.show_rows(rows)
        if resized:  # The drop zone fills whatever the rows leave.
            self.view.viewport().update()
        self.remark.setText(remark)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasFormat(drags.CREATURES) or data.hasFormat(MEMBERS):
            self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._show_insertion(self._insertion(event))
        accept_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._show_insertion(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._show_insertion(None)
        rows, at, side = self.view.source.rows, self._insertion(event), self.view.side
        before = rows[at].id if at < len(rows) else ""
        if members := drags.unpack(MEMBERS, event.mimeData()):
            self._editor.move(members, side, before)
        elif creatures := drags.unpack(drags.CREATURES, event.mimeData()):
            self._editor.add(creatures, side, before)
        accept_copy(event)

    def _insertion(self, event: QDropEvent) -> int:
        view = self.view
        y = view.viewport().mapFrom(self, event.position().toPoint()).y() + view.verticalOffset()
        nearest = round(y / view.verticalHeader().defaultSectionSize())
        return min(max(nearest, 0), len(view.source.rows))

    def _show_insertion(self, insertion: int | None) -> None:
        view = self.view
        if insertion is not None and insertion != view.insertion and view.source.rows:
            # Bringing the rows on both sides of the line into sight scrolls a long list.
            for position in (max(insertion - 1, 0), min(insertion, len(view.source.rows) - 1)):
                view.scrollTo(view.source.index(position, 0))
        view.insertion = insertion
        set_state(self, "dropping", insertion is not None)
        view.viewport().update()
