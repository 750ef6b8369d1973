"""Puts Markdown's marks into a document at a cursor. Each change gives the cursor to go on with."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QTextBlock, QTextCursor

from fragments_desktop.markup import typing_aids
from fragments_desktop.markup.hiding import SECRET
from fragments_desktop.ui.widgets.limited_line import qt_length, up_to


def span(near: QTextCursor, start: int, end: int) -> QTextCursor:
    """A selection in the same document, as far as that reaches."""
    cursor, last = QTextCursor(near.document()), near.document().characterCount() - 1
    cursor.setPosition(max(0, min(start, last)))
    cursor.setPosition(max(0, min(end, last)), QTextCursor.MoveMode.KeepAnchor)
    return cursor


def head_of(cursor: QTextCursor) -> str:
    """Its line, up to it."""
    return up_to(cursor.block().text(), cursor.positionInBlock())


def _end_of(block: QTextBlock) -> int:
    return block.position() + block.length() - 1


def _within_box(cursor: QTextCursor) -> QTextCursor:
    """A line broken ahead of its ">" would end the box, and let the rest of a secret out."""
    block = cursor.block()
    quotes = typing_aids.quotes_of(block.text())
    if cursor.hasSelection() or not typing_aids.quotes_of(block.previous().text()):
        return cursor
    at = max(cursor.position(), block.position() + len(quotes))
    return span(cursor, at, at)


def paste(cursor: QTextCursor, lines: Sequence[str]) -> QTextCursor:
    """They stay in the box that the first one is in, which may be a secret."""
    boxed = all(typing_aids.quotes_of(line) for line in lines if line)
    cursor = _within_box(cursor) if lines[1:] and not boxed else cursor
    start = span(cursor, cursor.selectionStart(), cursor.selectionStart())
    cursor.insertText(f"\n{typing_aids.quotes_of(head_of(start))}".join(lines))
    return cursor


def wrap(cursor: QTextCursor, left: str, right: str) -> QTextCursor:
    """Puts marks round the selection or the word, or takes away those that are there."""
    at = cursor.position()
    if not cursor.hasSelection():
        if (
            span(cursor, at, at + len(right)).selectedText() == right
            and head_of(cursor)[-1:] != left[-1]
        ):
            return span(cursor, at + len(right), at + len(right))
        if span(cursor, at, at + 1).selectedText().isalnum() and head_of(cursor)[-1:].isalnum():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
    chosen = cursor.selectedText()
    text = chosen.strip()
    start = cursor.selectionStart() + (len(chosen) - len(chosen.lstrip()))
    end = start + qt_length(text)
    before = span(cursor, start - 3, start).selectedText()
    stars = len(before) - len(before.rstrip("*"))
    marked = before.endswith(left) and not (left == "*" and stars == 2)
    if marked and span(cursor, end, end + len(right)).selectedText() == right:
        span(cursor, start - len(left), end + len(right)).insertText(text)
        shift = -len(left)
    else:
        span(cursor, start, end).insertText(left + text + right)
        shift = len(left)
    return span(cursor, start + shift, end + shift)


def change_lines(cursor: QTextCursor, change: Callable[[str], str]) -> QTextCursor:
    """Each that the selection touches, but for a box's mark, which must start its line."""
    old, document = cursor, cursor.document()
    first, last = (document.findBlock(at) for at in (old.selectionStart(), old.selectionEnd()))
    if last != first and last.position() == old.selectionEnd():
        last = last.previous()
    start, end = first.position(), _end_of(last)
    selected, from_end = old.hasSelection(), end - old.position()
    cursor = span(old, start, end)
    lines = cursor.selectedText().split("\u2029")
    text = "\n".join(line if line.lstrip("> ").startswith("[!") else change(line) for line in lines)
    cursor.insertText(text)
    end = start + qt_length(text)
    at = max(start, end - from_end)
    return span(cursor, start, end) if selected else span(cursor, at, at)


def insert_block(cursor: QTextCursor, make: Callable[[str], str], select: str = "") -> QTextCursor:
    """On lines of its own, and within any box that it is in. `make` is given the selection."""
    if not cursor.hasSelection() and cursor.positionInBlock():
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
    start, end = cursor.selectionStart(), cursor.selectionEnd()
    first, last = cursor.document().findBlock(start), cursor.document().findBlock(end)
    quotes = typing_aids.quotes_of(first.text())
    # Cutting into a box's marks would leave the rest of it, which may be a secret, outside.
    if quotes and start == end:
        start = end = _end_of(first)
    elif quotes and SECRET.search(first.text()) and start == first.position():
        while typing_aids.quotes_of(last.next().text()):
            last = last.next()
        quotes, end = "", _end_of(last)
    elif quotes:
        start = max(start, first.position() + len(quotes))
        end = max(start, end)
    cursor = span(cursor, start, end)
    chosen = cursor.selectedText().replace("\u2029" + quotes, "\n").replace("\u2029", "\n")
    head = up_to(first.text(), start - first.position())
    tail = span(cursor, end, _end_of(last)).selectedText()
    before = 2 if head.strip("> ") else int(bool(first.previous().text().strip("> ")))
    after = 2 if tail else int(bool(last.next().text().strip("> ")))
    ahead = ("\n" * before).replace("\n", "\n" + quotes)
    body = make(chosen).replace("\n", "\n" + quotes)
    cursor.insertText(ahead + body + ("\n" * after).replace("\n", "\n" + quotes))
    lead, found, _ = body.partition(select) if select else (body, "", "")
    at = start + qt_length(ahead + lead)
    return span(cursor, at, at + qt_length(found))


def new_line(cursor: QTextCursor, *, bare: bool) -> QTextCursor:
    cursor = _within_box(cursor)
    line, above = cursor.block().text(), cursor.block().previous().text()
    ending = None if bare or cursor.hasSelection() else typing_aids.ended(line)
    # In the midst of a box, leaving it would cut off the rest.
    inside = typing_aids.quotes_of(line) and typing_aids.quotes_of(cursor.block().next().text())
    # One empty line in a box starts a paragraph, and the second leaves the box.
    first_gap = not typing_aids.is_item(line) and above.strip("> ")
    if ending is None or (ending == "\n" and (inside or first_gap)):
        quotes = typing_aids.quotes_of(head_of(cursor))
        cursor.insertText("\n" + (quotes if bare else typing_aids.continued(head_of(cursor))))
    else:
        gap = ending == "\n" and not typing_aids.is_item(line)
        start = (cursor.block().previous() if gap else cursor.block()).position()
        cursor = span(cursor, start, _end_of(cursor.block()))
        cursor.insertText(ending)
    return cursor
