"""The paper and its margins. Lengths in this package are in points, 72 to the inch."""

from enum import StrEnum

from msgspec import Struct
from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

INCH = 72

# Where CLDR gives US Letter as the paper size.
_LETTER_TERRITORIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"


class Margins(StrEnum):
    NARROW = "Narrow"
    NORMAL = "Normal"
    WIDE = "Wide"

    @property
    def millimetres(self) -> int:
        return round(_MARGINS[self] / 72 * 25.4)


_MARGINS = {Margins.NARROW: 27, Margins.NORMAL: 36, Margins.WIDE: 50}
_SIZES = {Paper.A4: (595, 842), Paper.LETTER: (612, 792)}


class PageSetup(Struct, frozen=True):
    paper: Paper
    margins: Margins = Margins.NORMAL

    @property
    def width(self) -> int:
        return _SIZES[self.paper][0]

    @property
    def height(self) -> int:
        return _SIZES[self.paper][1]

    @property
    def margin(self) -> int:
        return _MARGINS[self.margins]

    @property
    def page_size(self) -> QPageSize:
        sizes = QPageSize.PageSizeId
        return QPageSize(sizes.A4 if self.paper is Paper.A4 else sizes.Letter)


def local_paper(locale: QLocale | None = None) -> Paper:
    code = QLocale.territoryToCode((locale or QLocale()).territory())
    return Paper.LETTER if code in _LETTER_TERRITORIES.split() else Paper.A4
