"""A row that takes two lines where one is too narrow for it."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from fragments_desktop.ui.widgets.basics import GAP, row


class FoldingRow(QWidget):
    def __init__(
        self, first: QLayout, second: QLayout, *, shares: tuple[int, int] = (0, 1), gap: int = GAP
    ) -> None:
        super().__init__()
        self._halves = (first, second)
        self._row = row(*zip(self._halves, shares, strict=True), gap=gap)
        self.setLayout(self._row)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._widths()), self._row.minimumSize().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and self.layout():
            ways = QBoxLayout.Direction
            fits = sum(self._widths()) + self._row.spacing() <= self.width()
            self._row.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
        return super().event(event)

    def _widths(self) -> list[int]:
        return [half.minimumSize().width() for half in self._halves]
