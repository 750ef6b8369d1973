"""The log: every result with its receipt, the newest last."""

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from fragments_desktop.combat.fight import Event, Fight, Happening
from fragments_desktop.combat.health import correction_text, joined
from fragments_desktop.ui.combat import painting as p
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

_WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop) | int(
    Qt.TextFlag.TextWordWrap
)
_PAD = 6
_SCROLL_BAR = 11
_LATEST = 50  # More than fit on any screen.
_TALLEST = 220


class _LogModel(RowsModel[Event]):
    def text(self, row: Event, column: int) -> str:
        return joined(row.text, row.working, correction_text(row))

    def tip(self, row: Event, column: int) -> str:
        return joined(self.text(row, column), "Double-click to change it." if row.target else "")


def _paragraphs(event: Event) -> list[tuple[str, p.Face, str]]:
    theme = colors()
    ink = {
        Happening.DROP: theme.danger,
        Happening.HEALING: theme.good,
        Happening.MISS: theme.muted,
    }.get(event.kind, theme.text)
    parts = (
        (event.text, p.face("body", event.kind in (Happening.HARM, Happening.DROP)), ink),
        (event.working, p.face("small"), theme.muted),
        (correction_text(event), p.face("small", True), theme.warning),
    )
    return [part for part in parts if part[0]]


def _text_width(view: RowsView[Event]) -> int:
    """Always leaves room for the scroll bar, so that its coming changes no row's height."""
    return view.width() - _SCROLL_BAR - 2 * _PAD


class _EventPainter(p.RowPainter[Event]):
    def context(self, row: Event) -> object:
        return _text_width(self.view)

    def paint_row(self, painter: QPainter, box: QRect, row: Event) -> None:
        theme, inner = colors(), box.adjusted(_PAD, 3, -_PAD, 0)
        if row.kind is Happening.ROUND:
            p.write(painter, inner, row.text, p.face("heading", True), theme.text)
        elif row.kind is Happening.TURN:
            width = p.write(painter, inner, row.text, p.face("small", True), theme.accent)
            rest = QRect(
                inner.x() + width + 8, inner.center().y() + 1, inner.width() - width - 8, 1
            )
            if rest.width() > 0:
                painter.fillRect(rest, p.color(theme.border))
        else:
            inner.setWidth(_text_width(self.view))
            for text, (font, _), ink in _paragraphs(row):
                painter.setFont(font)
                painter.setPen(p.color(ink))
                inner.setTop(painter.drawText(inner, _WRAPPED, text).bottom() + 1)


class LogView(RowsView[Event]):
    """Rows are measured only as they come into sight, so a long log costs no more than a short."""

    def __init__(self) -> None:
        self._measured: dict[str, Event] = {}
        super().__init__("Log", _LogModel(), empty="Every roll and result will be listed here.")
        self._fight_id = ""
        self._log: tuple[Event, ...] = ()
        _EventPainter(self)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalScrollBar().valueChanged.connect(self._measure_visible)

    def show_fight(self, fight: Fight) -> None:
        if fight.log is self._log:
            return
        if fight.id != self._fight_id:
            self._measured.clear()
            self.show_rows(())
        grew = fight.log[-1:] != self._log[-1:]
        self._fight_id, self._log = fight.id, fight.log
        kept = {event.id for event in fight.log[-_LATEST:]}
        self._measured = {key: event for key, event in self._measured.items() if key in kept}
        self.show_rows(fight.log)
        self._measure_visible()
        if grew:
            self.select([])
            self._show_latest()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._measured.clear()
        self._show_latest()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self._measured:
            self._measured.clear()
            self._show_latest()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def _show_latest(self) -> None:
        count = len(self.source.rows)
        self._measure(max(count - _LATEST, 0), count)
        self.updateGeometries()
        self.scrollToBottom()

    def _measure_visible(self) -> None:
        first = max(self.rowAt(0), 0)
        self._measure(first, min(first + _LATEST, len(self.source.rows)))

    def _measure(self, start: int, end: int) -> None:
        room = QRect(0, 0, _text_width(self), 9_999)
        changed = False
        for index in range(start, end):
            event = self.source.rows[index]
            if self._measured.get(event.id) is event:
                continue
            self._measured[event.id] = event
            if event.kind in (Happening.ROUND, Happening.TURN):
                height = scaled(32 if event.kind is Happening.ROUND else 22)
            else:
                height = 7 + sum(
                    metrics.boundingRect(room, _WRAPPED, text).height()
                    for text, (_, metrics), _ in _paragraphs(event)
                )
            # The header's signal would have the view paint again a moment later.
            with QSignalBlocker(self.verticalHeader()):
                self.setRowHeight(index, min(height, scaled(_TALLEST)))
            changed = True
        if changed:
            self.updateGeometries()
            self.viewport().update()
