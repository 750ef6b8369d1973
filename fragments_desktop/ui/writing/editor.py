"""The plain editor of a Markdown text. It signals at every key, and leaves Undo to the campaign."""

import re
from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
)

from fragments_desktop.markup import typing_aids
from fragments_desktop.markup.blocks import Link
from fragments_desktop.markup.source import WIKI_LINK, wiki_link
from fragments_desktop.ui.widgets.fields import LeavesUndo
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.limited_line import qt_length
from fragments_desktop.ui.writing import marking
from fragments_desktop.ui.writing.completion import Completion, Offer
from fragments_desktop.ui.writing.highlighter import text_of
from fragments_desktop.ui.writing.marking import head_of, span
from fragments_desktop.ui.writing.pictures import has_pictures
from fragments_desktop.ui.writing.source_view import SourceView

_OPEN_LINK = re.compile(r"(!?)\[\[([^][|]{0,200})$")
_LINK_END = re.compile(r"[^][|]*\]\]")


class Editor(LeavesUndo, SourceView):
    edited = Signal(str)
    pictures_given = Signal(QMimeData)
    link_clicked = Signal(Link)  # With Ctrl.
    left = Signal()  # The focus went elsewhere in the window.
    escaped = Signal()

    def __init__(
        self,
        name: str,
        advice: str,
        offers: Callable[[str, bool], list[Offer]],
        size: str,
        margin: float,
    ) -> None:
        """`offers` is given what follows "[[", and whether a picture is wanted."""
        super().__init__(advice, size, margin)
        self._offers = offers
        self._text = ""
        self.stretch = 0  # Counts the runs of keys that one Undo takes back.
        self._last_key = (0, 0, 0)  # Its change in length, and how much lay before and after it.
        self._completion: Completion | None = None
        self.setAccessibleName(name)
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.show_text("", plain=False, another=True)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._moved)
        self.verticalScrollBar().actionTriggered.connect(self._stop_completing)

    def show_text(self, text: str, *, plain: bool, another: bool) -> None:
        """A change to the same text, such as an undo, puts the cursor where it happened."""
        text = re.sub("\r\n|[\r\u2029]", "\n", text) if text != self._text else text
        if not another and (text, plain) == (self._text, self.plain):
            return
        recolor, self.highlighter.plain = plain != self.plain, plain
        with QSignalBlocker(self):
            if another:
                self._start_with(text)
            elif text != self._text:
                same = _alike(self._text, text)
                tail = _alike(self._text[same:][::-1], text[same:][::-1])
                end = qt_length(self._text[: len(self._text) - tail])
                cursor = span(self.textCursor(), qt_length(text[:same]), end)
                cursor.insertText(text[same : len(text) - tail])
                self.setTextCursor(cursor)
            if recolor and not another:
                self.highlighter.rehighlight()
        self._text = text
        self._catch_up()
        self._stop_completing()

    def wrap(self, left: str, right: str) -> None:
        self.setTextCursor(marking.wrap(self.textCursor(), left, right))
        self._complete()

    def change_lines(self, change: Callable[[str], str]) -> None:
        self.setTextCursor(marking.change_lines(self.textCursor(), change))

    def insert_block(self, make: Callable[[str], str], select: str = "") -> None:
        self.setTextCursor(marking.insert_block(self.textCursor(), make, select))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self._completion and self._completion.takes(event):
            return
        if key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif key in ENTER_KEYS and self.plain:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif key in ENTER_KEYS:
            bare = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.setTextCursor(marking.new_line(self.textCursor(), bare=bare))
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            step = 1 if key == Qt.Key.Key_Tab else -1
            if not self.plain and typing_aids.is_item(self.textCursor().block().text()):
                self.change_lines(lambda line: typing_aids.indented(line, step))
            else:
                self.window().focusNextPrevChild(step > 0)
        else:
            super().keyPressEvent(event)
            if event.text():
                self._complete()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and not self.plain:
            at = len(head_of(self.textCursor()))
            for found in WIKI_LINK.finditer(self.textCursor().block().text()):
                link = wiki_link(found[2])[0]
                if found.start() <= at <= found.end() and isinstance(link, Link):
                    self.link_clicked.emit(link)
                    return

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return has_pictures(source) or (source.hasText() and not _has_files(source))

    def insertFromMimeData(self, source: QMimeData) -> None:
        if has_pictures(source):
            self.pictures_given.emit(source)
            return
        lines = re.split("\r\n|[\r\n\u2028\u2029]", source.text())
        if self.plain:
            self.insertPlainText("\n".join(lines))
        else:
            self.setTextCursor(marking.paste(self.textCursor(), lines))
        self.ensureCursorVisible()

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.textCursor().selectedText().replace("\u2029", "\n"))
        return data

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._stop_completing()
        passing = (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
            Qt.FocusReason.MenuBarFocusReason,
        )
        if event.reason() not in passing:
            self.left.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_completing()
        super().hideEvent(event)

    def _changed(self) -> None:
        if (text := text_of(self.document())) != self._text:
            self._count_stretch(text)
            self._text = text
            self._catch_up()
            self.edited.emit(text)

    def _count_stretch(self, text: str) -> None:
        """Typing and erasing are apart, or Undo could not bring back what was just typed."""
        grown, before = len(text) - len(self._text), self.textCursor().position()
        after = self.document().characterCount() - before
        (was, was_before, was_after), self._last_key = self._last_key, (grown, before, after)
        goes_on = grown == was and abs(grown) == 1 and (before == was_before or after == was_after)
        self.stretch += not goes_on or text.count("\n") != self._text.count("\n")

    def _moved(self) -> None:
        if self._completion and self._completion.isVisible():
            self._complete()

    def _complete(self) -> None:
        if self.plain or not (typed := _OPEN_LINK.search(head_of(self.textCursor())[-210:])):
            self._stop_completing()
            return
        if self._completion is None:
            self._completion = Completion(self)
            self._completion.chosen.connect(self._link_to)
        at = self.textCursor().position() - qt_length(typed[0])
        corner = self.cursorRect(span(self.textCursor(), at, at)).left(), self.cursorRect().top()
        under = QRect(
            self.viewport().mapTo(self.window(), QPoint(*corner)), self.cursorRect().size()
        )
        self._completion.offer(self._offers(typed[2], bool(typed[1])), under)

    def _stop_completing(self) -> None:
        if self._completion:
            self._completion.hide()

    def _link_to(self, name: str) -> None:
        head, cursor = head_of(self.textCursor()), self.textCursor()
        if typed := _OPEN_LINK.search(head):
            closing = _LINK_END.match(cursor.block().text(), len(head))
            end = cursor.position() + (qt_length(closing[0]) if closing else 0)
            cursor = span(self.textCursor(), cursor.position() - qt_length(typed[2]), end)
            cursor.insertText(f"{name}]]")
            self.setTextCursor(cursor)


def _alike(one: str, other: str) -> int:
    """How many characters they start with in common."""
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _has_files(source: QMimeData) -> bool:
    """Those that are not pictures are the window's to open."""
    return any(url.isLocalFile() for url in source.urls())
