"""The pages as they will print."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from fragments_desktop.printing.marks import Page
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.painting import paint_page
from fragments_desktop.ui.theme import colors, font

_GAP = 10
_CAPTION = 24
_LEFT_OUT_OPACITY = 0.3


class Zoom(StrEnum):
    PAGE = "Whole page"
    WIDTH = "Page width"
    CLOSE = "Close up"


class Preview(QAbstractScrollArea):
    """Paints only the pages in sight, side by side where they fit."""

    zoom_wanted = Signal()  # A double click.

    def __init__(self, setup: PageSetup) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        self.empty_text = ""
        self._setup = setup
        self.chosen: Collection[int] = ()
        self._zoom = Zoom.PAGE
        self._pictures: dict[int, QPixmap] = {}
        self._size = QSize(1, 1)
        self._across = 1
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(40)

    def show_pages(self, pages: Sequence[Page], setup: PageSetup, *, stay: bool) -> None:
        """Scrolls to the first page that was not there before, unless it is to `stay`."""
        old = {id(page) for page in self.pages}
        self.pages, self._setup, self.chosen = pages, setup, range(len(pages))
        self._arrange()
        new = [index for index, page in enumerate(pages) if id(page) not in old]
        if new and len(new) < len(pages) and not stay:
            self.verticalScrollBar().setValue(new[0] // self._across * self._row_height)

    def show_chosen(self, indexes: Collection[int]) -> None:
        self.chosen = set(indexes)
        self.viewport().update()

    def set_zoom(self, zoom: Zoom) -> None:
        first = self.verticalScrollBar().value() // self._row_height * self._across
        self._zoom = zoom
        self._arrange()
        self.verticalScrollBar().setValue(first // self._across * self._row_height)

    def page_rect(self, index: int) -> QRect:
        step = self._size.width() + _GAP
        spare = self.viewport().width() - step * self._across + _GAP
        x = max(spare // 2, _GAP) + index % self._across * step - self.horizontalScrollBar().value()
        y = _GAP + index // self._across * self._row_height - self.verticalScrollBar().value()
        return QRect(x, y, self._size.width(), self._size.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        under = [index for index in self._in_sight() if self.page_rect(index).contains(at)]
        self.zoom_wanted.emit()
        for index in under:
            self.verticalScrollBar().setValue(index // self._across * self._row_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self._in_sight()
        self._pictures = {
            index: self._pictures.get(index) or self._picture(index) for index in shown
        }
        with QPainter(self.viewport()) as painter:
            area = self.viewport().rect()
            painter.fillRect(area, QColor(colors().border))
            painter.setPen(QColor(colors().text))
            if not self.pages:
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.empty_text)
            painter.setFont(font("small"))
            for index in shown:
                self._paint_page(painter, index)
            if self.hasFocus():
                painter.setPen(QColor(colors().accent))
                painter.drawRect(area.adjusted(0, 0, -1, -1))

    @property
    def _row_height(self) -> int:
        return self._size.height() + _CAPTION

    def _in_sight(self) -> range:
        top = self.verticalScrollBar().value()
        first = max(top - _GAP, 0) // self._row_height
        last = (top + self.viewport().height()) // self._row_height
        return range(first * self._across, min((last + 1) * self._across, len(self.pages)))

    def _arrange(self) -> None:
        room, setup = self.viewport().size(), self._setup
        wide = (room.width() - 2 * _GAP) / setup.width
        tall = (room.height() - _GAP - _CAPTION) / setup.height
        pair = (room.width() - 3 * _GAP) / 2 / setup.width
        # Two pages a little smaller say more than one with space on both sides.
        whole = pair if len(self.pages) > 1 and 0.75 * tall < pair < tall else min(wide, tall)
        scale = max({Zoom.PAGE: whole, Zoom.WIDTH: wide, Zoom.CLOSE: 1.6 * wide}[self._zoom], 0.1)
        self._size = QSize(int(setup.width * scale), int(setup.height * scale))
        fits = (room.width() - _GAP) // (self._size.width() + _GAP)
        self._across = max(min(fits, len(self.pages)), 1)
        height = ceil(len(self.pages) / self._across) * self._row_height + _GAP
        self.verticalScrollBar().setRange(0, max(height - room.height(), 0))
        self.verticalScrollBar().setPageStep(min(room.height(), self._row_height))
        self.horizontalScrollBar().setRange(0, max(self._size.width() + 2 * _GAP - room.width(), 0))
        self.horizontalScrollBar().setPageStep(room.width())
        self._pictures = {}
        self.viewport().update()

    def _picture(self, index: int) -> QPixmap:
        ratio = self.devicePixelRatioF()
        picture = QPixmap(self._size * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.white)
        with QPainter(picture) as painter:
            paint_page(painter, self.pages[index], self._size.width() / self._setup.width)
        return picture

    def _paint_page(self, painter: QPainter, index: int) -> None:
        rect, chosen = self.page_rect(index), index in self.chosen
        painter.setOpacity(1 if chosen else _LEFT_OUT_OPACITY)
        painter.drawPixmap(rect.topLeft(), self._pictures[index])
        painter.setOpacity(1)
        caption = f"{index + 1} · {self.pages[index].title if chosen else 'left out'}"
        painter.drawText(
            QRect(rect.left(), rect.bottom(), rect.width(), _CAPTION - 4),
            Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine,
            painter.fontMetrics().elidedText(caption, Qt.TextElideMode.ElideRight, rect.width()),
        )
