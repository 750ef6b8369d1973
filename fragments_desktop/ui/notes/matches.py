"""Marks a search's words in the open note, whether it is being read or written."""

from itertools import islice

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from fragments_desktop.campaign.highlights import folded, spans
from fragments_desktop.ui.widgets.limited_line import qt_length
from fragments_desktop.ui.widgets.prose.inks import highlight_color

MOST_MARKS = 500


def mark_matches(view: QTextEdit, words: list[str]) -> list[QTextCursor]:
    text = view.document().toPlainText() if words else ""
    matches, marks = [], []
    done = position = 0
    for span in islice(spans(folded(text), words), MOST_MARKS):
        cursor = QTextCursor(view.document())
        modes = (QTextCursor.MoveMode.MoveAnchor, QTextCursor.MoveMode.KeepAnchor)
        for edge, mode in zip(span, modes, strict=True):
            position += qt_length(text[done:edge])
            done = edge
            cursor.setPosition(position, mode)
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(highlight_color())
        matches.append(cursor)
        marks.append(mark)
    view.setExtraSelections(marks)
    return matches
