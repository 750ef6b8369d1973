"""What a GM does with a text on screen."""

from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT, PLAIN


def point_of(view, words):
    """Within the first letter of those words, once it is in sight."""
    found = view.document().find(words.replace("\u00a0", " "))
    assert not found.isNull(), f"No “{words}” in {view.toPlainText()!r}"
    cursor = QTextCursor(view.document())
    cursor.setPosition(found.selectionStart())
    view.setTextCursor(cursor)
    view.ensureCursorVisible()
    point = view.cursorRect().center()
    point.setX(point.x() + 4)
    return point


def click_on(gm, words, name="Text"):
    gm.settle()
    view = gm.find(name)
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, point_of(view, words))
    gm.settle()
