"""Reads one cell as people type it, and keeps a written one from being a formula."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed, name_key

T = TypeVar("T")

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]"
)
_SPACES = re.compile("[\xa0\u2007\u2009\u202f]")
_BREAKS = re.compile("\r\n?|[\x0b\u2028\u2029]")
_PLAIN = str.maketrans("\u2212\u2013\u2014\u2010\u2011\u2018\u2019\u02bc\u2044", "-----'''/")

# A spreadsheet that expects another separator starts a cell in the middle of ours. It would also
# make a date of the name 1-2, and 7 of 007.
_FORMULA = (
    "(^ *|[,;\t\r\n]){0}(?=['\"]*[-=+@\uff0d\uff1d\uff0b\uff20])"
    r"|^{0}(?='*(?:\d+(?:[-/:]\d+)+|0\d+)\Z)"
)
_TO_GUARD, _GUARDED = re.compile(_FORMULA.format("")), re.compile(_FORMULA.format("'"))

_NOTHING = re.compile(r"[-\u2013\u2014\u2212]*|none|n/a", re.IGNORECASE)
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|FORMULA!)|Err:\d{3}")


def cleaned(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = _SPACES.sub(" ", _INVISIBLE.sub("", _BREAKS.sub("\n", cell)))
        cell = unicodedata.normalize("NFC", cell)
    return cell.strip()


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet would not take what follows for text."""
    return _TO_GUARD.sub(r"\1'", text)


def unguarded(cell: str) -> str:
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def says_nothing(cell: str) -> bool:
    """Empty, or one of the ways in which tables write "none"."""
    return _NOTHING.fullmatch(cell) is not None


def refuse_error(cell: str) -> None:
    if cell == "#FORMULA!":
        raise InputError("Its formula has no saved result. Open the workbook and save it again.")
    if _ERROR.fullmatch(cell):
        raise InputError(f"The spreadsheet shows the error {cell} here.")


def match_key(name: str) -> str:
    """Equal for the same name from a web page, with its curly apostrophes, and as typed."""
    return name_key(name if name.isascii() else name.translate(_PLAIN))


def word_key(word: str) -> str:
    """A header or keyword without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", word).casefold())


def quoted(cell: str, most: int = 40) -> str:
    line = " ".join(cell[: 2 * most].split())
    return f"“{line[:most]}{'…' * (len(line) > most)}”"


def keyword(cell: str, meanings: Mapping[str, T]) -> T:
    """`meanings` is by `word_key`."""
    if (key := word_key(cell)) in meanings:
        return meanings[key]
    options = listed([str(value) for value in dict.fromkeys(meanings.values())], "or")
    raise InputError(f"{quoted(cell)} is not {options}.")


def number(
    cell: str, least: int, most: int, *, thousands: str = ",", whole: bool = True
) -> tuple[Decimal, str]:
    """The value, and a remark if that took a judgement. `thousands` is the file's likely mark."""
    # Made plain, 1½ would be 11/2, and a 5 with the footnote mark ¹ would be 51.
    text = re.sub("[²³¹⁰-⁹]", "^", re.sub(" ?([¼-¾⅐-⅞])", r" \1", cell))
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN).lstrip("' ")
    text = re.sub(r"^([-+]) +", r"\1", text)
    remark = ""
    if split := re.fullmatch(r"([-+]?[1-9]\d{0,2})([.,])(\d{3})", text):
        large, small = Decimal(split[1] + split[3]), Decimal(f"{split[1]}.{split[3]}")
        if abs(large) > most or (not whole and split[2] != thousands):
            value = small
        elif whole and split[2] == thousands:
            value, remark = large, f"{quoted(cell)} is read as {large}."
        else:
            raise InputError(
                f"{quoted(cell)} could be {large} or {float(small):g}. Write the one you mean."
            )
    elif grouped := re.fullmatch(
        r"([-+]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", text
    ):
        value = Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    elif re.fullmatch(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,3})?", text[:41]):
        value = Decimal(text.replace(",", ".")) if len(text) <= 40 else Decimal(most + 1)
    elif not whole and (part := re.fullmatch(r"(?:(\d{1,9})[ -]+)?(\d\d?)/([1-9]\d{0,2})", text)):
        value = Decimal(part[1] or 0) + Decimal(part[2]) / Decimal(part[3])
    else:
        raise InputError(f"{quoted(cell)} is not a number.")
    if whole and value != value.to_integral_value():
        raise InputError(f"{quoted(cell)} is not a whole number.")
    if not least <= value <= most:
        raise InputError(f"{quoted(cell)} is not from {least:,} to {most:,}.")
    return value, remark
