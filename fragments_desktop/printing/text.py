"""Measures and wraps text. It is always plain: nothing that a user types is read as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from string import punctuation
from unicodedata import bidirectional

from msgspec.structs import replace
from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from fragments_desktop.drawing.fonts import DISPLAY_FAMILY, FAMILY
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
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")
_UNITS = "utf-16-le"  # What Qt counts in.
_WRAPPING = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
# Qt would also break at signs, but "1d6+STR" and "half-elf" must be read and found whole.
_JOINER = "\N{WORD JOINER}"
_SIGN = f"[{re.escape(punctuation)}]"
_BESIDE_A_SIGN = re.compile(rf"(?<={_SIGN})(?=\S)|(?<=\S)(?={_SIGN})")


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


def wrap(
    spans: Sequence[Span], width: float, hang: float = 0, *, verbatim: bool = False
) -> list[list[Words]]:
    """Lines on the baseline 0. Text in a right-to-left script starts from the right.

    Each run keeps the space after it, so that a PDF reader does not join it to the next.
    If `verbatim`, the spans have their own spaces, and indents and blank lines are kept.
    """
    lines: list[list[Words]] = []
    typed = _split_verbatim(spans) if verbatim else _split(spans)
    for paragraph in typed:
        leftward = _reads_leftward("".join(text for text, _ in paragraph))
        broken = _broken(paragraph, width, hang, hang if lines else 0)
        for runs in broken:
            indent = hang if lines else 0
            if leftward or all(run.leftward for run in runs):
                # A lone line, such as a name, stays at the left with the lines around it.
                lone = len(typed) == len(broken) == 1
                lines.append(_from_right(runs, None if lone else width - indent))
            else:
                lines.append(_from_left(runs, indent))
    return lines if any(lines) else []


def lacks_glyph(character: str) -> bool:
    """Whether no font has it, the system's included, so that it comes out as an empty box."""
    layout = QTextLayout(character, font_of(BODY))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return any(0 in run.glyphIndexes() for run in layout.glyphRuns())


def lines_of(
    spans: Sequence[Span], width: float, *, hang: float = 0, size: float = 0
) -> list[Block]:
    """A block for each line, spaced for text of `size`: by default, the largest in it."""
    size = size or max((style.size for _, style in spans), default=0)
    return [
        Block(size * LEADING, tuple([replace(words, y=size) for words in line]))
        for line in wrap(spans, width, hang)
    ]


def paragraphs(
    texts: Iterable[Sequence[Span]], width: float, *, gap: float = 3, hang: float = 0
) -> list[Block]:
    return [line for spans in texts for line in unbroken(lines_of(spans, width, hang=hang), gap)]


def unbroken(lines: Sequence[Block], gap: float) -> list[Block]:
    """As a paragraph: it never leaves one line behind in a column, or takes one over."""
    ends = (0, len(lines) - 2) if len(lines) > 1 else ()
    return [replace(line, gap=0 if i else gap, keep=i in ends) for i, line in enumerate(lines)]


def _split(spans: Sequence[Span]) -> list[list[Span]]:
    """Into paragraphs, at the line breaks that were typed."""
    found: list[list[Span]] = [[]]
    for text, style in spans:
        for number, part in enumerate(text.rstrip().splitlines()):
            if number:
                found.append([])
            if words := one_line(part):
                found[-1].append((words + " ", style))
    return found


def _split_verbatim(spans: Sequence[Span]) -> list[list[Span]]:
    found: list[list[Span]] = [[]]
    for text, style in spans:
        for number, typed in enumerate(_LINE_BREAK.split(text)):
            if number:
                found.append([])
            part, line = _CONTROL.sub(" ", typed.expandtabs(4)), found[-1]
            if line:  # A space goes with the run before it.
                spaces, part = part[: len(part) - len(part.lstrip(" "))], part.lstrip(" ")
                line[-1] = (line[-1][0] + spaces, line[-1][1])
            if part:
                line.append((part, style))
    while found and not found[-1]:
        found.pop()
    return found


def _reads_leftward(text: str) -> bool:
    """The first letter decides, as in Unicode's own rule."""
    kinds = (kind for kind in map(bidirectional, text) if kind in ("L", "R", "AL"))
    return next(kinds, "L") != "L"


@cache
def _format(style: Style) -> QTextCharFormat:
    result = QTextCharFormat()
    result.setFont(font_of(style))
    return result


def _broken(spans: Sequence[Span], width: float, hang: float, first: float) -> list[list[Words]]:
    """One paragraph's spans, cut where Qt ends each line. `first` indents the first line."""
    if sum(width_of(*span) for span in spans) <= width - first:  # As most do, and it is far faster.
        return [[Words(0, 0, text, style, _reads_leftward(text)) for text, style in spans]]
    texts = [_BESIDE_A_SIGN.sub(_JOINER, text).encode(_UNITS) for text, _ in spans]
    ends = list(accumulate(len(text) // 2 for text in texts))
    formats = []
    for start, end, (_, style) in zip([0, *ends], ends, spans, strict=False):
        formats.append(each := QTextLayout.FormatRange())
        each.start, each.length, each.format = start, end - start, _format(style)
    whole = b"".join(texts)
    layout = QTextLayout(whole.decode(_UNITS), font_of(BODY))
    layout.setTextOption(_WRAPPING)
    layout.setFormats(formats)
    layout.beginLayout()
    lines: list[list[Words]] = []
    while (line := layout.createLine()).isValid():
        line.setLineWidth((width - (hang if lines else first)) * FONT_SCALE)
        left, right = line.textStart(), line.textStart() + line.textLength()
        lines.append([])
        for start, end, (text, style) in zip([0, *ends], ends, spans, strict=False):
            if piece := whole[2 * max(start, left) : 2 * min(end, right)]:
                run = piece.decode(_UNITS).replace(_JOINER, "")
                lines[-1].append(Words(0, 0, run, style, _reads_leftward(text)))
    layout.endLayout()
    return lines


def _from_left(runs: Sequence[Words], x: float) -> list[Words]:
    placed = []
    for run in runs:
        # A leftward run has its space on its left.
        placed.append(replace(run, x=x - _space_after(run) if run.leftward else x))
        x += width_of(run.text, run.style)
    return placed


def _from_right(runs: Sequence[Words], x: float | None) -> list[Words]:
    """With no `x` to start from, the line ends at 0."""
    if x is None:
        x = sum(width_of(run.text, run.style) for run in runs) - sum(map(_space_after, runs[-1:]))
    placed = []
    for run in runs:
        x -= width_of(run.text, run.style)
        placed.append(replace(run, x=x if run.leftward else x + _space_after(run)))
    return placed


def _space_after(run: Words) -> float:
    return width_of(" ", run.style) * run.text.endswith(" ")
