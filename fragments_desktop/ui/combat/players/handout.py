"""A handout on the players' screen. It is drawn from a `Handout` and nothing else."""

from PySide6.QtCore import QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.handouts import Handout
from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.pictures import picture_image, picture_size
from fragments_desktop.markup.blocks import Heading, Image, Run
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.widgets.showing import Showing, Sight

_LINES, _EMS = 30, 40  # The text is as large as leaves this many ems down and across.
_SCREENFUL = 0.75  # A few lines stay in sight, for a reader to keep their place.


class _OwnPictures(Links):
    def __init__(self, handout: Handout) -> None:
        super().__init__(Campaign())
        self._handout = handout

    def picture(self, image: Image, folder: str = "") -> Picture | None:
        return self._handout.picture(image)


class PlayerHandout(QWidget):
    """Covers its parent while a handout is up. A picture alone fills it."""

    def __init__(self, showing: Showing, parent: QWidget) -> None:
        super().__init__(parent)
        self._showing = showing
        self._note_id = ""
        self.picture: Picture | None = None
        self.text = ProseView("Handout", margin=2, measure=_EMS)
        self.text.setParent(self)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._reporting = QTimer(self, singleShot=True, interval=0)
        self._reporting.timeout.connect(self._report)
        self.text.verticalScrollBar().rangeChanged.connect(lambda: self._reporting.start())
        showing.changed.connect(self._refresh)
        showing.scroll_wanted.connect(self._scroll)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        place = self.text.reached()
        self.text.setGeometry(self.rect())
        self.text.set_look(max(10, min(self.height() // _LINES, self.width() // _EMS)))
        self.text.reach(place)
        self._reporting.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ground = QColor("black") if self.picture else self.palette().base().color()
            painter.fillRect(self.rect(), ground)
            if self.picture:
                fitted = Qt.AspectRatioMode.KeepAspectRatio
                area = QRectF()
                area.setSize(picture_size(self.picture).scaled(self.size(), fitted).toSizeF())
                area.moveCenter(QRectF(self.rect()).center())
                image = picture_image(self.picture, area.width() * self.devicePixelRatioF())
                if image.hasAlphaChannel():  # Black ink on a clear ground is common.
                    painter.fillRect(area, QColor("white"))
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(area, image)

    def _refresh(self) -> None:
        showing = self._showing
        handout = showing.handout or Handout()
        self.picture = handout.lone_picture
        title = (Heading(1, (Run(handout.title),)),) * bool(handout.title)
        blocks = () if self.picture else (*title, *handout.blocks)
        self.text.show_blocks(blocks, _OwnPictures(handout))
        self.text.setVisible(not self.picture)
        if showing.note_id != self._note_id:
            self._note_id = showing.note_id
            self.text.scroll_to(0)
        self.setVisible(showing.handout is not None)
        self.update()
        self._reporting.start()

    def _scroll(self, screenfuls: int) -> None:
        now = self.text.verticalScrollBar().value()
        self.text.scroll_to(now + screenfuls * _SCREENFUL * self.height())
        self._report()

    def _report(self) -> None:
        if self.isVisible():
            top, text = self.text.verticalScrollBar().value(), self.text
            cursor = text.cursorForPosition(QPoint(0, text.typeset.page.size))
            cursor.movePosition(QTextCursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor, 80)
            first = " ".join(cursor.selectedText().split()[:8])
            below = top + text.viewport().height() < text.full_height() - 1
            self._showing.seen.emit(Sight(self.grab(), first, top > 0, below))
