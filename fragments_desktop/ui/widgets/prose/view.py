"""Shows blocks, read-only. It needs no workspace, so the players' window can use it too."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from math import ceil

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextBrowser

from fragments_desktop.campaign.links import Links, link_key
from fragments_desktop.drawing.fonts import load_print_fonts
from fragments_desktop.drawing.pictures import picture_image
from fragments_desktop.markup.blocks import Blocks, Heading, Image, Item, Kind, Link, Rule, lines_of
from fragments_desktop.ui.theme import font
from fragments_desktop.ui.widgets.prose import paging
from fragments_desktop.ui.widgets.prose.inks import inks
from fragments_desktop.ui.widgets.prose.typesetting import Frame, Page, Plate, Spot, Tag, Typeset


class ProseView(QTextBrowser):
    """Players must be given `for_players(blocks)`: it shows all that it is given."""

    activated = Signal(object)  # A Spot, by a click or by Enter.
    retypeset = Signal()  # It has a new document.

    def __init__(
        self, name: str, *, size: str = "heading", margin: float = 0, measure: int = paging.MEASURE
    ) -> None:
        """`size` is one of the theme's. `margin` and `measure`, the longest line, are in ems."""
        super().__init__()
        load_print_fonts()
        self._size: str | int = size
        self._margin, self._measure = margin, measure
        self._blocks: Blocks = ()
        self._named: set[Link | Image] = set()
        self._links: Links | None = None
        self._folder = ""
        self._side = -1.0
        self.lead = ""  # See `Page`.
        # Set by whoever answers clicks.
        self.tags_for: Callable[[Link], tuple[Tag, ...]] | None = None
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setStyleSheet("ProseView { border: none; }")
        self.typeset = Typeset(self._page(), self.document())
        self.anchorClicked.connect(self._clicked)

    def show_blocks(self, blocks: Blocks, links: Links | None = None, folder: str = "") -> None:
        """`links` finds its pictures, from `folder`. It stays scrolled as it was."""
        if blocks is not self._blocks:
            meant = (run.means for runs in lines_of(blocks) for run in runs)
            self._named = {means for means in meant if isinstance(means, Link | Image)}
        self._blocks, self._links, self._folder = blocks, links, folder
        self.set_again()

    def set_look(self, pixels: int) -> None:
        """A text size that does not follow the app's."""
        self._size = pixels
        self.set_again()

    def set_again(self) -> None:
        """If it would look any different."""
        if (page := self._page()) == self.typeset.page:
            return
        old, scrolled = self.document(), self.verticalScrollBar().value()
        cursor, same_text = self.textCursor(), len(page.blocks) == len(self.typeset.page.blocks)
        chosen = cursor.selectionStart(), cursor.selectionEnd(), cursor.selectedText()
        ours = old.parent() is self
        document = QTextDocument(self)
        self.typeset, self._side = Typeset(page, document), -1
        self.setExtraSelections([])
        self._fit(document)
        self.setDocument(document)
        document.setDefaultFont(self.typeset.font)
        if ours:
            old.deleteLater()
        # A ticked box or a new verdict leaves the keyboard on the link that it was on.
        if same_text and chosen[2] and document.toRawText()[chosen[0] : chosen[1]] == chosen[2]:
            self.select(*chosen[:2])
        if scrolled:
            self.scroll_to(scrolled)
        self.retypeset.emit()

    def show_links(self, links: Links) -> None:
        """Those of a later campaign."""
        self.show_blocks(self._blocks, links, self._folder)

    def full_height(self) -> int:
        """What it needs, at its present width, to show everything."""
        return ceil(self.document().size().height())

    def scroll_to(self, y: float) -> None:
        paging.scroll_to(self, y)

    def select(self, start: int, end: int) -> None:
        """Without scrolling. Tab goes on from there."""
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        last = self.document().characterCount() - 1
        cursor.setPosition(min(start, last))
        cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.scroll_to(scrolled)

    def go_to_position(self, position: int) -> None:
        self.scroll_to(self._top_of(position) - self.typeset.page.size)

    def go_to_heading(self, heading: str) -> bool:
        position = self.heading_position(heading)
        if position is not None:
            self.go_to_position(position)
        return position is not None

    def heading_position(self, heading: str) -> int | None:
        key = heading_key(heading)
        return next((at for text, at in self.typeset.headings if heading_key(text) == key), None)

    def reached(self) -> float:
        """The number of the block at the top of the view, and how much of it is above."""
        starts, y = self.typeset.starts, self.verticalScrollBar().value()
        if not (y and starts):
            return 0
        index = max(0, bisect_right(starts, float(y), key=self._top_of) - 1)
        top, bottom = self._extent(index)
        return index + min(0.999, max(0, y - top) / max(1, bottom - top))

    def reach(self, place: float) -> None:
        """The other way from `reached`."""
        if place and self.typeset.starts:
            top, bottom = self._extent(min(int(place), len(self.typeset.starts) - 1))
            place = top + (bottom - top) * (place % 1)
        self.scroll_to(place)

    def spot_at(self, at: QPoint) -> Spot | None:
        address = self.anchorAt(at)
        return self.typeset.spots[int(address)] if address else None

    def plate_at(self, at: QPoint) -> Plate | None:
        point = QPointF(at) + self._offset()
        return next((p for p in self.typeset.plates if self._plate_area(p).contains(point)), None)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        return None

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.textCursor().selection().toPlainText())
        return data

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "typeset"):
            self.set_again()

    def resizeEvent(self, event: QResizeEvent) -> None:
        place = self.reached() if event.size().width() != event.oldSize().width() else 0
        self._fit(self.document())
        super().resizeEvent(event)
        if place:
            self.reach(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = QRectF(event.rect()).translated(self._offset())
        tick_boxes = []
        with self._painter() as painter:
            for frame, plate in self._in_sight(seen):
                if frame and isinstance(frame.what, Item):
                    tick_boxes.append(frame)
                elif frame:
                    self._paint_frame(painter, frame)
                elif plate and (area := self._plate_area(plate)).intersects(seen):
                    width = area.width() * self.devicePixelRatioF()
                    painter.drawImage(area, picture_image(plate.picture, width))
        super().paintEvent(event)
        with self._painter() as painter:  # Last, or the selection would hide one.
            for frame in tick_boxes:
                self._paint_frame(painter, frame)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = not self.textCursor().hasSelection()
        super().mouseReleaseEvent(event)
        if clicked and self.textCursor().hasSelection():  # Qt selects a link as it follows it.
            self.select(*[self.textCursor().position()] * 2)

    def _painter(self) -> QPainter:
        painter = QPainter(self.viewport())
        painter.translate(-self._offset())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        return painter

    def _in_sight(self, seen: QRectF) -> Iterator[tuple[Frame | None, Plate | None]]:
        """Asking where the rest is would lay all of a long text out."""
        for frame in self.typeset.frames:
            if self._area(frame.first).top() > seen.bottom():
                break
            if self._area(frame.last).bottom() + self.typeset.page.size >= seen.top():
                yield frame, None
        for plate in self.typeset.plates:
            if not plate.in_cell and self._area(plate.block).top() > seen.bottom():
                break
            yield None, plate

    def _page(self) -> Page:
        links, folder = self._links, self._folder
        size = self._size if isinstance(self._size, int) else font(self._size).pixelSize()
        images = [each for each in self._named if isinstance(each, Image)]
        named = [each for each in self._named if isinstance(each, Link) and each.name]
        return Page(
            self._blocks,
            size,
            inks(),
            {image: links.picture(image, folder) if links else None for image in images},
            frozenset(link for link in named if links and not links.target(link, folder)),
            {link: self.tags_for(link) for link in named} if self.tags_for else {},
            self.tags_for is not None,
            self.lead,
        )

    def _fit(self, document: QTextDocument) -> None:
        em, width = self.typeset.page.size, self.viewport().width()
        side = max(self._margin * em, (width - self._measure * em) // 2)
        if side != self._side:
            self._side = side
            paging.set_margins(document, side, self._margin * em / 2, self._margin * em)
        for plate in self.typeset.plates:
            plate.fit(width - 2 * side, 32 * em)

    def _offset(self) -> QPointF:
        return QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _area(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def _top_of(self, position: int) -> float:
        return self._area(self.document().findBlock(position)).top()

    def _extent(self, index: int) -> tuple[float, float]:
        starts = self.typeset.starts
        bottom = self._top_of(starts[index + 1]) if starts[index + 1 :] else self.full_height()
        return self._top_of(starts[index]), bottom

    def _plate_area(self, plate: Plate) -> QRectF:
        line = self._area(plate.block)
        middle = (self.viewport().width() + plate.left - plate.right - plate.width) / 2
        return QRectF(
            line.left() if plate.in_cell else middle, line.top(), plate.width, plate.height
        )

    def _paint_frame(self, painter: QPainter, frame: Frame) -> None:
        page, what = self.typeset.page, frame.what
        em, theme = page.size, page.inks.theme
        left, right = self._side + frame.left, self.viewport().width() - self._side - frame.right
        first, last = self._area(frame.first), self._area(frame.last)
        if isinstance(what, Heading | Rule):
            y = last.bottom() if isinstance(what, Heading) else first.top() + em * 0.5
            painter.fillRect(
                QRectF(left, round(y), right - left, ceil(em / 16)), QColor(page.inks.gilt)
            )
        elif isinstance(what, Item):
            box = QRectF(round(left) + 0.5, round(first.top() + em * 0.15) + 0.5, em - 1, em - 1)
            painter.setPen(QPen(QColor(theme.accent if what.ticked else theme.muted), em / 15))
            painter.setBrush(QColor(theme.accent if what.ticked else theme.field))
            painter.drawRoundedRect(box, em / 4, em / 4)
            if what.ticked:
                painter.setPen(QPen(QColor(theme.on_accent), em / 8, c=Qt.PenCapStyle.RoundCap))
                bends = ((0.22, 0.5), (0.4, 0.68), (0.72, 0.28))
                painter.drawPolyline([box.topLeft() + QPointF(x, y) * em for x, y in bends])
        else:
            edge, ground = page.inks.of_box(what if isinstance(what, Kind) else Kind.ASIDE)
            bottom = last.top() + frame.last.blockFormat().lineHeight()
            area = QRectF(QPointF(left, first.top()), QPointF(right, bottom)).toRect()
            painter.fillRect(area, ground)
            bar = ceil(em / 6)
            if isinstance(what, Kind):
                painter.fillRect(area.adjusted(0, 0, bar - area.width(), 0), edge)
            if what is Kind.READ_ALOUD:
                painter.fillRect(area.adjusted(area.width() - bar, 0, 0, 0), edge)

    def _clicked(self, address: QUrl) -> None:
        self.activated.emit(self.typeset.spots[int(address.toString())])


def heading_key(heading: str) -> str:
    """Obsidian writes "Part#Room" for a heading under another, and the web "the-old-mill"."""
    return link_key(heading.rpartition("#")[2].replace("-", " "))
