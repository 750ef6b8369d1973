"""Light colouring of Markdown as it is typed."""

from collections.abc import Iterable

from PySide6.QtGui import (
    QColor,
    QFont,
    QSyntaxHighlighter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from fragments_desktop.markup.blocks import Kind
from fragments_desktop.markup.shading import Shade, Shading, Veil, Within, shaded
from fragments_desktop.ui.widgets.limited_line import qt_length
from fragments_desktop.ui.widgets.prose.inks import inks, wash


def text_of(document: QTextDocument) -> str:
    """Unlike `toPlainText`, with its no-break spaces."""
    return document.toRawText().replace("\u2029", "\n")


class Highlighter(QSyntaxHighlighter):
    """One key can hide or bare any other line. Those wait for `catch_up`, as there may be many."""

    def __init__(self, document: QTextDocument) -> None:
        # Connected first, as the text must be read before Qt asks for the colours of a change.
        document.contentsChange.connect(lambda position, *_: self._reread(position))
        super().__init__(document)
        self._document = document  # After a call of `document()`, PySide has each own the other.
        self.plain = False
        self._looks = _looks()
        self._read, self._veil = "", Veil("")
        self._veiled: list[list[Shading] | None] = [None]  # What each line was last shaded with.

    def box_of(self, block: QTextBlock) -> Kind | None:
        veil = self._veil.over(block.blockNumber())
        if any(shade is Shade.SECRET and not start for start, _, shade in veil):
            return Kind.SECRET
        return Kind.READ_ALOUD if max(0, block.userState()) & Within.QUOTE else None

    def catch_up(self, blocks: Iterable[QTextBlock]) -> None:
        stale = [b for b in blocks if self._veiled[n := b.blockNumber()] != self._veil.over(n)]
        if stale:
            # An edit that changes nothing. `rehighlightBlock` would lay the text out for each.
            cursor = QTextCursor(stale[0])
            cursor.setPosition(stale[-1].position(), QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeBlockFormat(QTextBlockFormat())

    def recolor(self) -> None:
        if (looks := _looks()) != self._looks:
            self._looks = looks
            self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        number = self.currentBlock().blockNumber()
        spans = self._veiled[number] = self._veil.over(number)
        within = Within.NOTHING
        if not self.plain:
            spans, within = shaded(text, Within(max(0, self.previousBlockState())), spans)
        self.setCurrentBlockState(within)
        wide = qt_length(text) != len(text)
        for start, end, shade in spans:
            if wide:
                start, end = qt_length(text[:start]), qt_length(text[:end])
            if start < end:
                look = self._looks[shade]
                if shade in (Shade.BOLD, Shade.ITALIC, Shade.LINK, Shade.CODE):
                    look = self.format(start)
                    look.merge(self._looks[shade])
                self.setFormat(start, end - start, look)

    def _reread(self, position: int) -> None:
        document = self._document
        if (read := text_of(document)) != self._read:
            self._read, self._veil = read, Veil(read)
            first = max(0, document.findBlock(position).blockNumber())
            grown = document.blockCount() - len(self._veiled)
            self._veiled[first : first + max(0, -grown)] = [None] * grown


def _looks() -> dict[Shade, QTextCharFormat]:
    page = inks()
    looks = {shade: QTextCharFormat() for shade in Shade}
    for shade, color in {
        Shade.MARK: page.theme.muted,
        Shade.HEADING: page.heading,
        Shade.LINK: page.theme.accent,
        Shade.SECRET: page.secret,
        Shade.REMARK: page.secret,
    }.items():
        looks[shade].setForeground(QColor(color))
    looks[Shade.HEADING].setFontWeight(QFont.Weight.Bold)
    looks[Shade.BOLD].setFontWeight(QFont.Weight.DemiBold)
    looks[Shade.ITALIC].setFontItalic(True)
    looks[Shade.REMARK].setFontItalic(True)
    looks[Shade.REMARK].setBackground(wash(page.secret, 32))
    looks[Shade.CODE].setBackground(wash(page.theme.muted, 28))
    return looks
