"""The log: every result with its receipt, the newest last."""

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from fragments_desktop.campaign.corrections import changeable
from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.log_text import LogLine, line_of
from fragments_desktop.engine.events import Event, Tone
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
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
    fight = NO_FIGHT
    correctable = True

    def text(self, row: Event, column: int) -> str:
        return str(line_of(self.fight, row))

    def tip(self, row: Event, column: int) -> str:
        advised = self.correctable and changeable(self.fight, row) is not None
        return self.text(row, column) + "\nDouble-click to change it." * advised


def ink_of(line: LogLine) -> str:
    theme = colors()
    return {
        Tone.DROP: theme.danger,
        Tone.HEALING: theme.good,
        Tone.MISS: theme.muted,
        Tone.REMINDER: theme.warning,
    }.get(line.tone, theme.text)


def _paragraphs(line: LogLine) -> list[tuple[str, p.Face, str]]:
    theme, ink = colors(), ink_of(line)
    parts = (
        (line.text, p.face("body", line.tone in (Tone.HARM, Tone.DROP)), ink),
        (line.working, p.face("small"), theme.muted),
        (line.correction, p.face("small", True), theme.warning),
    )
    return [part for part in parts if part[0]]


def _text_width(view: RowsView[Event]) -> int:
    """Always leaves room for the scroll bar, so that its coming changes no row's height."""
    return view.width() - _SCROLL_BAR - 2 * _PAD


class _EventPainter(p.RowPainter[Event]):
    view: "LogView"

    def context(self, row: Event) -> object:
        return _text_width(self.view), self.view.wording

    def paint_row(self, painter: QPainter, box: QRect, row: Event) -> None:
        theme, inner = colors(), box.adjusted(_PAD, 3, -_PAD, 0)
        line = self.view.line(row)
        if line.tone is Tone.ROUND:
            p.write(painter, inner, line.text, p.face("heading", True), theme.text)
        elif line.tone is Tone.TURN:
            width = p.write(painter, inner, line.text, p.face("small", True), theme.accent)
            rest = QRect(
                inner.x() + width + 8, inner.center().y() + 1, inner.width() - width - 8, 1
            )
            if rest.width() > 0:
                painter.fillRect(rest, p.color(theme.border))
        else:
            inner.setWidth(_text_width(self.view))
            for text, (font, _), ink in _paragraphs(line):
                painter.setFont(font)
                painter.setPen(p.color(ink))
                inner.setTop(painter.drawText(inner, _WRAPPED, text).bottom() + 1)


class LogView(RowsView[Event]):
    """Rows are measured only as they come into sight, so a long log costs no more than a short."""

    def __init__(self, *, correctable: bool = True) -> None:
        self._measured: dict[str, Event] = {}
        self._model, self._width = _LogModel(), 0
        self._model.correctable = correctable
        super().__init__("Log", self._model, empty="Every roll and result will be listed here.")
        self.wording = 0  # Goes up whenever the same events may read otherwise.
        _EventPainter(self)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalScrollBar().valueChanged.connect(self._measure_visible)

    def line(self, event: Event) -> LogLine:
        return line_of(self._model.fight, event)

    def show_fight(self, fight: Fight) -> None:
        before = self._model.fight
        if fight.id != before.id:
            self.show_rows(())
        self._model.fight = fight
        if (fight.id, fight.names, fight.library) != (before.id, before.names, before.library):
            self.wording += 1
            self._measured.clear()
        elif fight.log is before.log:
            return
        grew = fight.id != before.id or fight.log[-1:] != before.log[-1:]
        kept = {event.id for event in fight.log[-_LATEST:]}
        self._measured = {key: event for key, event in self._measured.items() if key in kept}
        self.show_rows(fight.log)
        self._measure_visible()
        if grew:
            self.select([])
            self._show_latest()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._width != self.width():  # Not the viewport's, which the scroll bar changes.
            self._width = self.width()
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
            line = self.line(event)
            if line.tone in (Tone.ROUND, Tone.TURN):
                height = scaled(32 if line.tone is Tone.ROUND else 22)
            else:
                height = 7 + sum(
                    metrics.boundingRect(room, _WRAPPED, text).height()
                    for text, (_, metrics), _ in _paragraphs(line)
                )
            # The header's signal would have the view paint again a moment later.
            with QSignalBlocker(self.verticalHeader()):
                self.setRowHeight(index, min(height, scaled(_TALLEST)))
            changed = True
        if changed:
            self.updateGeometries()
            self.viewport().update()
