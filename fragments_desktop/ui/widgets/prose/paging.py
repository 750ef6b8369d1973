"""How a long text sits in its widget, for the reading view and the editor alike."""

from math import ceil

from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextEdit

MEASURE = 46  # The longest line that reads well, in ems.


def set_margins(document: QTextDocument, side: float, top: float, bottom: float) -> None:
    root = document.rootFrame()
    shape = root.frameFormat()
    shape.setMargin(side)
    shape.setTopMargin(top)
    shape.setBottomMargin(bottom)
    root.setFrameFormat(shape)


def scroll_to(view: QTextEdit, y: float) -> None:
    # Qt lays a long text out bit by bit, and would not scroll past what it has done.
    bar = view.verticalScrollBar()
    if y > bar.maximum():
        bar.setMaximum(max(0, ceil(view.document().size().height()) - view.viewport().height()))
    bar.setValue(round(y))
