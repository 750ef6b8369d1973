"""The start page's large buttons."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from fragments_desktop.ui.theme import colors, font, icon, scaled
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.painted_text import RIGHT, paint_text

_PAD = 14


class Tile(QAbstractButton):
    """A title over a line of detail, with an icon before them and a remark after."""

    def __init__(
        self, symbol: str, title: str, detail: str, remark: str, on_click: Callable[[], object]
    ) -> None:
        super().__init__()
        self._symbol, self._title, self._detail, self._remark = symbol, title, detail, remark
        self.setAccessibleName(title)
        self.setAccessibleDescription(f"{detail} {remark}")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return QSize(scaled(380), scaled(58))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, focused = colors(), self.hasFocus()
        fill = (
            theme.selection if self.isDown() else theme.hover if self.underMouse() else theme.card
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.accent if focused else theme.border), 1 + focused / 2))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.75, 0.75, -0.75, -0.75), 8, 8)

            side = scaled(36)
            well = QRect(_PAD - 2, (self.height() - side) // 2, side, side)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.selection))
            painter.drawRoundedRect(well, 8, 8)
            self._paint_symbol(painter, well)

            left, line = well.right() + _PAD, scaled(19)
            upper = QRect(left, self.height() // 2 - line, self.width() - left - _PAD, line)
            lower = upper.translated(0, line)
            taken = paint_text(painter, upper, self._remark, font("small"), theme.muted, RIGHT)
            upper.adjust(0, 0, -taken - _PAD, 0)
            paint_text(painter, upper, self._title, font("heading", strong=True), theme.text)
            paint_text(painter, lower, self._detail, font(), theme.muted)

    def _paint_symbol(self, painter: QPainter, well: QRect) -> None:
        side = scaled(20)
        picture = icon(self._symbol).pixmap(QSize(side, side), self.devicePixelRatio())
        with QPainter(picture) as tint:
            tint.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            tint.fillRect(picture.rect(), QColor(colors().accent))
        inset = (well.width() - side) // 2
        painter.drawPixmap(well.left() + inset, well.top() + inset, picture)
