"""A grid of text, whatever it was read from, and how large one may be."""

from msgspec import Struct

from fragments_desktop.common.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 50_000
MAX_COLUMNS = 100
MAX_SHEETS = 50
MAX_CELLS = 5_000_000  # In all of a file's sheets, with the empty ones between.
# The header is looked for this far down, and rows above it do not count towards the limit.
TOP_ROWS = 50


class Worksheet(Struct, frozen=True):
    rows: list[list[str]]  # Empty rows are kept, so that each has its number.
    name: str = ""
    separator: str = ""  # If it was read from separated text.
    hidden: bool = False
    top: int = 0  # How many of the spreadsheet's rows are above these.
    part: int = 0  # From 1, if the spreadsheet holds several tables, one below another.
    hidden_rows: frozenset[int] = frozenset()  # By the numbers that the spreadsheet shows.

    @property
    def title(self) -> str:
        if not self.name:
            return f"Table {self.part or 1}"
        return self.name[:30] + f", table {self.part}" * bool(self.part)

    @property
    def thousands_mark(self) -> str:
        """Spreadsheets separate with semicolons where the comma is the decimal mark."""
        return "." if self.separator == ";" else ","


def check_size(
    rows: int = 0, columns: int = 0, above: int = TOP_ROWS, *, sheets: int = 0, cells: int = 0
) -> None:
    """`above` is how many of the rows are titles and header, or may yet turn out to be."""
    if rows - above > MAX_ROWS:
        raise InputError(f"It has more than {MAX_ROWS:,} rows. Import it in parts.")
    if columns > MAX_COLUMNS:
        raise InputError(f"It has more than {MAX_COLUMNS} columns. Delete those you do not need.")
    if sheets > MAX_SHEETS:
        raise InputError(f"It has more than {MAX_SHEETS} sheets or tables. Import it in parts.")
    if cells > MAX_CELLS:
        raise InputError(f"Its sheets span more than {MAX_CELLS:,} cells. Import it in parts.")


def column_letters(index: int) -> str:
    """As a spreadsheet heads its columns: 0 is A and 26 is AA."""
    more, last = divmod(index, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)
