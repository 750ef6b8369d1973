"""How Markdown looks while it is typed: its margins, its colours and the bands of its boxes."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.prose.inks import inks
from fragments_desktop.ui.widgets.prose.paging import MEASURE, scroll_to, set_margins
from fragments_desktop.ui.writing.highlighter import Highlighter


class SourceView(QTextEdit):
    def __init__(self, advice: str, size: str, margin: float) -> None:
        """`advice` shows while it is empty. `size` is one of the theme's, and `margin` in ems."""
        super().__init__()
        self._advice, self._size, self._margin = advice, size, margin
        self._side = -1.0
        self.highlighter = Highlighter(self.document())
        self.setAccessibleDescription(advice)
        self.setStyleSheet("QTextEdit { border: none; padding: 0; background: transparent; }")
        self._set_font()
        self.verticalScrollBar().valueChanged.connect(self._catch_up)

    @property
    def plain(self) -> bool:
        return self.highlighter.plain

    def top_line(self) -> float:
        """The number of the line at the top of the view, and how much of it is above."""
        y = self.verticalScrollBar().value()
        block = self.cursorForPosition(QPoint(self.viewport().width() // 2, 0)).block()
        area = self._area(block)
        return y and block.blockNumber() + min(0.99, max(0, y - area.top()) / max(1, area.height()))

    def go_to_line(self, line: float) -> None:
        """The other way from `top_line`. The cursor comes too, unless it is in sight there."""
        block = self.document().findBlockByNumber(min(int(line), self.document().blockCount() - 1))
        area = self._area(block)
        scroll_to(self, y := line and area.top() + area.height() * (line % 1))
        if not self.viewport().rect().contains(self.cursorRect().center()):
            first = block.next() if line % 1 and block.next().isValid() else block
            self.setTextCursor(QTextCursor(first))
            scroll_to(self, y)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "highlighter"):
            self._set_font()
            self.highlighter.recolor()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
        self._catch_up()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            for block in self._blocks_in(event.rect()):
                if kind := self.highlighter.box_of(block):
                    band, (edge, ground) = self._band(block), inks().of_box(kind)
                    painter.fillRect(band, ground)
                    painter.fillRect(band.adjusted(0, 0, 2 - band.width(), 0), edge)
            if (
                self.document().isEmpty()
                and not self.textCursor().block().layout().preeditAreaText()
            ):
                painter.setPen(QColor(colors().muted))
                area = QRectF(self.viewport().rect()).adjusted(
                    self._side, self.cursorRect().top(), -self._side, 0
                )
                painter.drawText(area, Qt.TextFlag.TextWordWrap, self._advice)
        super().paintEvent(event)

    def _start_with(self, text: str) -> None:
        self.clear()
        cursor, spacing = QTextCursor(self.document()), QTextBlockFormat()
        spacing.setLineHeight(124, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.beginEditBlock()  # Each step would otherwise have every line coloured again.
        cursor.mergeBlockFormat(spacing)
        self._side = -1
        self._fit()
        cursor.insertText(text)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _set_font(self) -> None:
        face = font(self._size)
        face.setFeature(QFont.Tag("calt"), 0)  # Or the "-->" that ends a remark is an arrow.
        self.setFont(face)

    def _fit(self) -> None:
        em = font(self._size).pixelSize()
        side = max(4, self._margin * em, (self.viewport().width() - MEASURE * em) // 2)
        if side != self._side:
            self._side = side
            top, bottom = self._margin * em / 2 + 2, self._margin * em * 3
            with QSignalBlocker(self.document()):  # Or every line would be coloured again.
                set_margins(self.document(), side, top, bottom)

    def _area(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def _blocks_in(self, part: QRect) -> Iterator[QTextBlock]:
        """Of the viewport."""
        block = self.cursorForPosition(QPoint(0, part.top())).block()
        block = block.previous() if block.previous().isValid() else block
        bottom = part.bottom() + self.verticalScrollBar().value()
        while block.isValid() and self._area(block).top() <= bottom:
            yield block
            block = block.next()

    def _band(self, block: QTextBlock) -> QRect:
        area, following = self._area(block), block.next()
        bottom = self._area(following).top() if following.isValid() else area.bottom() + 4
        left, top = int(max(0, self._side - 8)), int(area.top()) - 2
        return QRect(left, top, self.viewport().width() - 2 * left, int(bottom) - 2 - top)

    def _catch_up(self) -> None:
        with QSignalBlocker(self):
            self.highlighter.catch_up(self._blocks_in(self.viewport().rect()))
