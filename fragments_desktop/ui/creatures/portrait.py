"""A creature's picture: chosen, scaled down, and kept in the campaign file."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize, QStandardPaths, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageReader,
    QImageWriter,
    QPainter,
    QPainterPath,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu

from fragments_desktop.common.errors import InputError
from fragments_desktop.drawing.orientation import upright
from fragments_desktop.exchange import pictures
from fragments_desktop.storage.picture_headers import format_problem
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import colors, icon, scaled
from fragments_desktop.ui.widgets.dialogs import choose_file

KEPT_SIDE = 384
MOST_PIXELS = 60_000_000
PICTURE_SUFFIXES = (*pictures.SUFFIXES, ".gif", ".bmp")


def portrait_from(path: Path) -> bytes:
    """The picture as a small JPEG."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise InputError(f"“{path.name}” has more than {MOST_PIXELS // 1_000_000} megapixels.")
    picture = reader.read()
    if picture.isNull():
        with suppress(OSError), path.open("rb") as file:
            if problem := format_problem(file.read(64)):
                raise InputError(f"“{path.name}” {problem}.")
        raise InputError(f"“{path.name}” cannot be read as a picture: {reader.errorString()}.")
    if max(picture.width(), picture.height()) > KEPT_SIDE:
        fitted = picture.size().scaled(KEPT_SIDE, KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        picture = picture.scaled(
            fitted.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation
        )
    if not reader.transformation().value:  # Or Qt has turned it already.
        try:
            picture = upright(picture, path.read_bytes())
        except OSError as error:
            raise InputError(f"“{path.name}” cannot be read: {error.strerror}.") from error
    # JPEG has no transparency, and paper is white.
    flat = QImage(picture.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), picture)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(85)
    if not writer.write(flat):
        raise InputError(f"“{path.name}” cannot be kept: {writer.errorString()}.")
    return bytes(buffer.data().data())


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
        try:
            self._subject.set("portrait", "portrait", portrait_from(path))
        except InputError as error:
            self._subject.workspace.refuse(str(error))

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
        if not self._data:
            self._choose()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Show to Players", lambda: self._subject.workspace.run("players.show"))
        menu.addAction("&Choose Another…", self._choose)
        menu.addAction("&Remove Portrait", lambda: self._subject.set("portrait", "portrait", b""))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _choose(self) -> None:
        kinds = f"Pictures ({' '.join('*' + suffix for suffix in PICTURE_SUFFIXES)})"
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
        start = Path(folder) if Path(folder).is_dir() else Path.home()
        choose_file(self.window(), "Choose a portrait", kinds, self.take, start)
