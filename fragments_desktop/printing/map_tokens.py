"""An encounter's tokens: to cut out at true size, and where they start on the GM's map."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRect

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starts import Start, starts
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted
from fragments_desktop.drawing.cast import Cast, casts_of
from fragments_desktop.drawing.extent import drawn_area
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import Block, MapPart, Mark, Page, Piece, Placed, Words, box
from fragments_desktop.printing.page_setup import INCH, PageSetup
from fragments_desktop.printing.parts import heading
from fragments_desktop.printing.phrases import dotted
from fragments_desktop.printing.text import ASIDE, BODY, FINE, centered, fitted, shortened

_LEGEND_COLUMNS, _LEGEND_ROWS, _LEGEND_LINE = 3, 7, 22
_LEGIBLE_SQUARE, _LARGEST_SQUARE = 20, 44


def cut_out_tokens(
    campaign: Campaign, encounter: Encounter, inks: Inks, setup: PageSetup
) -> list[Page]:
    """Each fills its space on the encounter's map. Rows touch, so one cut serves two."""
    flow = Flow(setup, encounter.name)
    flow.add_running_head("tokens to cut out")
    sized = [
        (min(token.span, flow.width // INCH) * INCH, token)
        for cast in casts_of(campaign, encounter)
        for token in cast.tokens
    ]
    rows: list[Block] = []
    x = flow.width
    for side, token in sorted(sized, key=lambda each: -each[0]):
        if x + side > flow.width:
            rows.append(Block(side + 11, gap=5))
            x = 0
        name = token.full_name
        style = fitted(name, FINE, side - 4, least=5)
        marks = (
            Piece(replace(token, cut_out=True), inks, x, 0, side),
            box(x, 0, side, side),
            centered(x + side / 2, side + 8, shortened(name, style, side + 4), style),
        )
        rows[-1] = replace(rows[-1], marks=rows[-1].marks + marks)
        x += side
    flow.add(rows or [Block(14, (Words(0, 10, "Nobody is in this encounter.", ASIDE),))])
    key = "Print at 100%, or Actual size, and cut along the lines: a square is one inch."
    # Each is a first page, so that a two-sided printer leaves its back blank.
    return [replace(page, number=1) for page in flow.pages(campaign.name, key)]


def add_gm_map(
    campaign: Campaign, encounter: Encounter, shown: Map, inks: Inks, flow: Flow
) -> None:
    """With the GM's marks and everyone where they start. It shares a page that is mostly empty."""
    if flow.page_count == 1 or flow.room < flow.column_height * 0.7:
        flow.add_pencil_lines()
        flow.new_page()
    layout, casts = shown.layout, {cast.member.id: cast for cast in casts_of(campaign, encounter)}
    note = dotted(shortened(shown.name, ASIDE, flow.width / 2), f"a square is {layout.feet} ft")
    flow.add([replace(heading("Starting positions", flow.width, note), keep=False)])
    legend = _legend(list(casts.values()), inks, flow.width)
    picture = find(campaign.pictures, shown.backdrop.picture) if shown.backdrop else None
    standing = starts(campaign, encounter)
    room = flow.room - legend.height - legend.gap - 20
    for area, square in _views(shown, standing, flow.width, room):
        left, top, across, down = area
        marks: list[Mark] = [
            MapPart(shown, picture, inks, area, square, players=False),
            box(0, 0, across * square, down * square),
        ]
        for start in standing:
            token = replace(casts[start.member.id].tokens[start.number], hidden=start.member.hidden)
            x, y = (start.square[0] - left) * square, (start.square[1] - top) * square
            marks.append(Piece(token, inks, x, y, start.span * square))
        placed = Placed((flow.width - across * square) / 2, 0, tuple(marks))
        flow.add([Block(down * square, (placed,), gap=8)])
    flow.add([legend])


def _views(
    shown: Map, standing: Sequence[Start], width: float, height: float
) -> list[tuple[tuple[int, int, int, int], float]]:
    """Areas, each with the side of its square. Tokens too small to read get a closer look."""
    drawn = drawn_area(shown)
    for each in standing:
        drawn |= QRect(*each.square, each.span, each.span)
    whole = x, y, columns, rows = drawn.x(), drawn.y(), drawn.width(), drawn.height()

    def square(across: int, down: int, share: float) -> float:
        return min(width / across, height * share / down, _LARGEST_SQUARE)

    alone = square(*whole[2:], 1)
    if standing and alone < _LEGIBLE_SQUARE:
        left, top = (min(each.square[axis] for each in standing) for axis in (0, 1))
        right, foot = (max(each.square[axis] + each.span for each in standing) for axis in (0, 1))
        top, foot = max(top - 1, y), min(foot + 1, y + rows)
        close = square(right - left + 2, foot - top, 0.55)
        across = min(int(width / close + 0.001), columns)
        left = min(max((left + right - across) // 2, x), x + columns - across)
        if close > alone * 1.3:
            return [(whole, square(*whole[2:], 0.45)), ((left, top, across, foot - top), close)]
    return [(whole, alone)]


def _legend(casts: Sequence[Cast], inks: Inks, width: float) -> Block:
    most, each = _LEGEND_COLUMNS * _LEGEND_ROWS, width / _LEGEND_COLUMNS
    lines: list[tuple[Mark, ...]] = []
    for cast in casts if len(casts) <= most else casts[: most - 1]:
        member, first, last = cast.member, cast.tokens[0], cast.tokens[-1]
        numbers = f" {first.number}" * bool(first.number) + f"–{last.number}" * (member.count > 1)
        name = shortened(first.name, BODY, each - 60) + numbers
        late = f"arrives in Round {member.arrives}" * (member.arrives > 1)
        note = dotted(member.side.value, "hidden" * member.hidden, late)
        piece = Piece(replace(first, number=0, span=1, hidden=member.hidden), inks, 0, 0, 19)
        lines.append((piece, Words(23, 8.5, name, BODY), Words(23, 17, note, FINE)))
    if more := len(casts) - len(lines):
        lines.append((Words(0, 12, f"The tracker has {counted(more, 'more kind')}.", ASIDE),))
    marks = tuple(
        Placed(index % _LEGEND_COLUMNS * each, index // _LEGEND_COLUMNS * _LEGEND_LINE, line)
        for index, line in enumerate(lines)
    )
    return Block(marks[-1].y + _LEGEND_LINE if marks else 0, marks, gap=8)
