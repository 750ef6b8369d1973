"""Light colouring of Markdown as it is typed."""

from PySide6.QtGui import (
    QColor,
    QFont,
    QSyntaxHighlighter,
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
)

from fragments_desktop.markup.blocks import Kind
from fragments_desktop.markup.shading import Shade, Within, shaded
from fragments_desktop.ui.widgets.limited_line import qt_length
from fragments_desktop.ui.widgets.prose.inks import inks, wash

_DEPTH = 256  # A block's state is its secret's depth times this, plus its `Within`.


def box_of(block: QTextBlock) -> Kind | None:
    depth, within = divmod(max(0, block.userState()), _DEPTH)
    return Kind.SECRET if depth else Kind.READ_ALOUD if within & Within.QUOTE else None


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.plain = False
        self._looks = _looks()

    def recolor(self) -> None:
        if (looks := _looks()) != self._looks:
            self._looks = looks
            self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        if self.plain:
            self.setCurrentBlockState(0)
            return
        depth, within = divmod(max(0, self.previousBlockState()), _DEPTH)
        line = shaded(text, Within(within), depth)
        self.setCurrentBlockState(line.secret_depth * _DEPTH + line.within)
        wide = qt_length(text) != len(text)
        for start, end, shade in line.spans:
            if wide:
                start, end = qt_length(text[:start]), qt_length(text[:end])
            if start < end:
                look = self._looks[shade]
                if shade in (Shade.BOLD, Shade.ITALIC, Shade.LINK):
                    look = self.format(start)
                    look.merge(self._looks[shade])
                self.setFormat(start, end - start, look)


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
