"""The exact odds of a roll, as bars."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.ui.theme import colors, font, scaled


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._odds: Distribution | None = None
        self._target: int | None = None
        self.setAccessibleName("Odds of each total")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_odds(self, odds: Distribution | None, target: int | None) -> None:
        """Totals below `target` are greyed."""
        self._odds, self._target = odds, target
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, scaled(58))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (odds := self._odds) is None:
            return
        theme, align = colors(), Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setFont(font("small"))
            floor = self.height() - painter.fontMetrics().height() - 2
            step = self.width() / (odds.highest - odds.lowest + 1)
            most = max(odds.ways.values())
            for total, ways in odds.ways.items():
                height = max(floor * (ways / most), 1)
                bar = QRectF(
                    (total - odds.lowest) * step, floor - height, max(step - (step > 3), 1), height
                )
                short = self._target is not None and total < self._target
                painter.fillRect(bar, QColor(theme.outline if short else theme.accent))
            painter.setPen(QColor(theme.muted))
            for side, text in (
                (align.AlignLeft, str(odds.lowest)),
                (align.AlignHCenter, f"average {round(float(odds.mean), 1):g}"),
                (align.AlignRight, str(odds.highest)),
            ):
                painter.drawText(self.rect(), side | align.AlignBottom, text)
