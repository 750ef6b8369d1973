"""A creature's picture on its sheet, where a click or a drop changes it."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize, QStandardPaths, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu

from fragments_desktop.exchange import pictures
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import colors, icon, scaled
from fragments_desktop.ui.widgets.dialogs import choose_file
from fragments_desktop.ui.widgets.menus import pop_up

PICTURE_SUFFIXES = (*pictures.SUFFIXES, ".gif", ".bmp")


class Portrait(QAbstractButton):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._data = b""
        self._picture = QImage()
        self.setAccessibleName("Portrait")
        self.setToolTip("Click to choose a portrait, or drop a picture on the sheet")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._offer)
        subject.shown.connect(self._refresh)

    def take(self, path: Path) -> None:
        from fragments_desktop.drawing.portraits import portrait_from

        subject = self._subject
        subject.workspace.attempt(lambda: subject.set("portrait", "portrait", portrait_from(path)))

    def sizeHint(self) -> QSize:
        return QSize(scaled(64), scaled(64))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = colors(), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        outline = QPainterPath()
        outline.addRoundedRect(area, 10, 10)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(outline, QColor(theme.card))
            if self._picture.isNull():
                inset = self.width() // 3
                icon("image").paint(painter, self.rect().adjusted(inset, inset, -inset, -inset))
            else:
                side = min(self._picture.width(), self._picture.height())
                painter.setClipPath(outline)
                painter.drawImage(
                    area, self._picture, QRectF((self._picture.width() - side) / 2, 0, side, side)
                )
                painter.setClipping(False)
            painter.strokePath(outline, QColor(theme.accent if self.hasFocus() else theme.border))

    def _refresh(self) -> None:
        if self._subject.creature.portrait != self._data:
            self._data = self._subject.creature.portrait
            self._picture = QImage.fromData(self._data) if self._data else QImage()
            self.update()

    def _offer(self) -> None:
        if self._data:
            pop_up(self, self._fill_menu)
        else:
            self._choose()

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction("&Show to Players", lambda: self._subject.workspace.run("players.show"))
        menu.addAction("&Choose Another…", self._choose)
        menu.addAction("&Remove Portrait", lambda: self._subject.set("portrait", "portrait", b""))

    def _choose(self) -> None:
        kinds = f"Pictures ({' '.join('*' + suffix for suffix in PICTURE_SUFFIXES)})"
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
        start = Path(folder) if Path(folder).is_dir() else Path.home()
        choose_file(self.window(), "Choose a portrait", kinds, self.take, start)
