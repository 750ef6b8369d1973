"""Paints pages on a PDF file or a printer, a page at a time."""

import re
from collections.abc import Generator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from fragments_desktop import __version__
from fragments_desktop.common.errors import InputError
from fragments_desktop.printing.marks import Page
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.painting import paint_page
from fragments_desktop.printing.text import FINE, FONT_SCALE, centered, one_line
from fragments_desktop.storage.atomic import write_atomically

Steps = Generator[None, None, None]

_BLANK = Page((), "", 0)
_WHY_BLANK = "This side is left blank for two-sided printing."

# Where characters share a glyph, Qt says that it stands for the lowest: a tab for a space, and
# phonetic letters for closing quotes and iota. Equal lengths keep the file's offsets right.
_MEANT = {b"0009": b"0020", b"02BC": b"2019", b"02EE": b"201D", b"0269": b"03B9"}
_CHARACTER_MAP = re.compile(rb"beginbfrange\n.*?endbfrange", re.DOTALL)
_ONE_TARGET = re.compile(rb"\[[^]]*\]|^(<\w{4}>) \1 <\w{4}>", re.MULTILINE)


def write_pdf(pages: Sequence[Page], setup: PageSetup, title: str, path: Path) -> Steps:
    """A step for each page. The file is not touched until the last is done."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(one_line(title))
    writer.setCreator(f"Fragments Desktop {__version__}")
    writer.setResolution(72 * FONT_SCALE)
    writer.setPageSize(setup.page_size)
    writer.setPageMargins(QMarginsF())
    yield from paint_pages(writer, pages, setup)
    write_atomically(path, _CHARACTER_MAP.sub(_mended, bytes(buffer.data().data())))


def paint_pages(device: QPagedPaintDevice, pages: Sequence[Page], setup: PageSetup) -> Steps:
    """A step for each page. On smaller paper than they were made for, they shrink to fit."""
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer did not take the job. Check it, or export a PDF.")
    try:
        sheet = QRectF(device.pageLayout().fullRectPixels(device.logicalDpiX()))
        natural = device.logicalDpiX() / 72
        scale = min(natural, sheet.width() / setup.width, sheet.height() / setup.height)
        for index, page in enumerate(pages):
            if index and not device.newPage():
                raise InputError(f"The printer stopped after {index} of {len(pages)} pages.")
            painter.resetTransform()
            painter.translate((sheet.width() - setup.width * scale) / 2, 0)
            paint_page(painter, page, scale)
            yield
    finally:
        painter.end()


def for_both_sides(pages: Sequence[Page]) -> list[Page]:
    """With blanks, so that nothing of the GM's is on the back of a player's sheet."""
    padded: list[Page] = []
    for page in pages:
        if len(padded) % 2 and not _follows(page, padded[-1]):
            padded.append(_BLANK)
        padded.append(page)
    return padded + [_BLANK] * (len(padded) % 2)


def for_a_file(pages: Sequence[Page], setup: PageSetup) -> list[Page]:
    """With as few blanks as keep readers apart, since a PDF may be printed on both sides."""
    why = centered(setup.width / 2, setup.height - setup.margin, _WHY_BLANK, FINE)
    padded: list[Page] = []
    for page in pages:
        if len(padded) % 2 and page.reader != padded[-1].reader:
            padded.append(Page((why,), "", 0))
        padded.append(page)
    return padded


def _follows(page: Page, last: Page) -> bool:
    same = (page.title, page.creature, page.reader) == (last.title, last.creature, last.reader)
    return same and page.number == last.number + 1


def _mended(ranges: re.Match[bytes]) -> bytes:
    def targets(found: re.Match[bytes]) -> bytes:
        start = 0 if found[1] is None else len(found[0]) - 6
        meant = re.sub(rb"\w{4}", lambda code: _MEANT.get(code[0], code[0]), found[0][start:])
        return found[0][:start] + meant

    return _ONE_TARGET.sub(targets, ranges[0])
