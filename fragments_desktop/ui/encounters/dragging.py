"""Starting a drag, and the keys that do the same."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import QDrag, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.words import listed
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.painted_text import CENTER

MEMBERS = "application/x-fragments-member-ids"
KEY_TO = {Side.PARTY: "Alt+Left", Side.FOES: "Alt+Right"}


def start_drag(source: QWidget, data: QMimeData, names: Sequence[str]) -> None:
    """With the names on a tag under the pointer. The target does the editing."""
    text, ratio = listed(names, most=2), source.devicePixelRatioF()
    width = min(QFontMetrics(font(strong=True)).horizontalAdvance(text) + 24, scaled(320))
    area = QRect(0, 0, width, scaled(28))
    tag = QPixmap(area.size() * ratio)
    tag.setDevicePixelRatio(ratio)
    tag.fill(Qt.GlobalColor.transparent)
    with QPainter(tag) as painter:
        p.fill(painter, area, colors().accent, 6)
        inner = area.adjusted(8, 0, -8, 0)
        p.write(painter, inner, text, p.face(strong=True), colors().on_accent, CENTER)
    drag = QDrag(source)
    drag.setMimeData(data)
    drag.setPixmap(tag)
    drag.setHotSpot(QPoint(-12, -8))
    drag.exec(Qt.DropAction.CopyAction)
