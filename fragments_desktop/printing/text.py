"""Measures and wraps text. It is always plain: nothing that a user types is read as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from msgspec.structs import replace
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from fragments_desktop.printing.fonts import DISPLAY_FAMILY, FAMILY
from fragments_desktop.printing.marks import ACCENT, MUTED, Block, Face, Style, Words

# Font sizes are whole pixels, so text is measured and drawn this many times larger.
FONT_SCALE = 10
LEADING = 1.32

BODY = Style(8.5)
STRONG = Style(8.5, Face.STRONG)
ASIDE = Style(7.5, color=MUTED)
FINE = Style(6.5, color=MUTED)
CAPTION = Style(7, Face.STRONG, MUTED)
HEADING = Style(12.5, Face.DISPLAY, ACCENT)

# A space is set between one span and the next.
Span = tuple[str, Style]

_WORD = re.compile(r"[^\x00-\x20\x7f-\x9f]+")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")


@cache
def font_of(style: Style) -> QFont:
    font = QFont(DISPLAY_FAMILY if style.face is Face.DISPLAY else FAMILY)
    font.setPixelSize(max(round(style.size * FONT_SCALE), 1))
    font.setItalic(style.face is Face.ITALIC)
    if style.face in (Face.STRONG, Face.DISPLAY):
        # Any heavier, and Qt emboldens a fallback font by writing each character twice.
        font.setWeight(QFont.Weight.DemiBold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A substituted glyph has no character of its own, so it cannot be copied or searched for.
    for feature in ("liga", "clig", "calt", "locl"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


@cache
def _metrics(style: Style) -> QFontMetricsF:
    return QFontMetricsF(font_of(style))


@lru_cache(maxsize=8192)
def width_of(text: str, style: Style) -> float:
    return _metrics(style).horizontalAdvance(text) / FONT_SCALE


def one_line(text: str) -> str:
    return " ".join(_WORD.findall(text))


def fitted(text: str, style: Style, width: float, least: float = 1) -> Style:
    """`style`, made smaller if that is what it takes to fit `text` on one line."""
    needed = width_of(text, style)
    if needed <= width:
        return style
    return replace(style, size=max(int(style.size * width / needed * 2) / 2, least))


def shortened(text: str, style: Style, width: float) -> str:
    """Only for text that is given whole elsewhere on the page or before it."""
    lines = wrap([(one_line(text), style)], width - width_of("…", style))
    first = "".join(words.text for words in lines[0]).rstrip() if lines else ""
    return first + "…" * (len(lines) > 1)


def flush_right(right: float, y: float, text: str, style: Style) -> Words:
    return Words(right - width_of(text, style), y, text, style)


def centered(middle: float, y: float, text: str, style: Style) -> Words:
    return Words(middle - width_of(text, style) / 2, y, text, style)


def wrap(spans: Sequence[Span], width: float, hang: float = 0) -> list[list[Words]]:
    """Lines on the baseline 0. They break at spaces only, unless a word is wider than a line.

    Each run keeps the space after it, so that a PDF reader does not join it to the next.
    """
    lines: list[list[Words]] = [[]]
    x = 0.0
    for text, style in spans:
        space = width_of(" ", style)
        for number, part in enumerate(_LINE_BREAK.split(text.rstrip())):
            if number:
                lines.append([])
                x = hang
            start, run = x, ""
            for word, size, breaks in _pieces(part, style, width - hang):
                if (x + size > width or breaks) and (run or lines[-1]):
                    lines[-1] += [Words(start, 0, run, style)] if run else []
                    lines.append([])
                    start, x, run = hang, hang, ""
                run += word + " "
                x += size + space
            if run:
                lines[-1].append(Words(start, 0, run, style))
    return lines if any(lines) else []


def lines_of(
    spans: Sequence[Span], width: float, *, hang: float = 0, size: float = 0
) -> list[Block]:
    """A block for each line, spaced for text of `size`: by default, the largest in it."""
    size = size or max((style.size for _, style in spans), default=0)
    return [
        Block(size * LEADING, tuple([Words(w.x, size, w.text, w.style) for w in line]))
        for line in wrap(spans, width, hang)
    ]


def paragraphs(
    texts: Iterable[Sequence[Span]], width: float, *, gap: float = 3, hang: float = 0
) -> list[Block]:
    """Each may run on into the next column, but never leaves one line behind or takes one over."""
    blocks = []
    for spans in texts:
        lines = lines_of(spans, width, hang=hang)
        for index, line in enumerate(lines):
            keep = len(lines) > 1 and index in (0, len(lines) - 2)
            blocks.append(replace(line, gap=0 if index else gap, keep=keep))
    return blocks


def _pieces(text: str, style: Style, width: float) -> Iterator[tuple[str, float, bool]]:
    """Each word, its width, and whether it must start a line."""
    for word in _WORD.findall(text):
        size = width_of(word, style)
        if size <= width:
            yield word, size, False
        else:
            for number, piece in enumerate(_broken(word, style, width)):
                yield piece, width_of(piece, style), number > 0


def _broken(word: str, style: Style, width: float) -> Iterator[str]:
    """Qt knows where scripts without spaces may break, and what makes up one character."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(word, font_of(style))
    layout.setTextOption(option)
    units = word.encode("utf-16-le")  # What Qt counts in.
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * FONT_SCALE)
        start = 2 * line.textStart()
        yield units[start : start + 2 * line.textLength()].decode("utf-16-le")
    layout.endLayout()
