"""Notes on paper: the GM's run on in two columns, and each handout has pages of its own."""

from collections.abc import Generator, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign.handouts import note_handout
from fragments_desktop.campaign.links import Holder, Links, Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.markup import blocks as text
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import (
    ACCENT,
    Block,
    Face,
    Page,
    Style,
    diamond,
    height_of,
    rule,
    stacked,
)
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import masthead
from fragments_desktop.printing.phrases import GM_ONLY, dotted
from fragments_desktop.printing.prose import Typesetter
from fragments_desktop.printing.text import fitted, lines_of, one_line

_SIZE, _HANDOUT_SIZE = 9, 12
_HANDOUT_INSET = 36  # On each side, for a line that is easy to read.
_LEAST_ROOM = 190  # In which a note starts under the one before it.
_SHORT = 110  # Less than this of one column looks lost when it is cut in two.


def typesetter(campaign: Campaign, holder: Holder, size: float, tallest: float) -> Typesetter:
    """For the GM's own reading of that text."""
    picture = partial(Links(campaign).picture, folder=Prose.of(holder).folder)
    return Typesetter(picture, size, tallest)


def add_prose(campaign: Campaign, holder: Holder, flow: Flow, title: str = "") -> Iterator[None]:
    """In two columns, but for wide tables. An opening heading that repeats `title` is left out."""
    prose = Prose.of(holder)
    blocks = prose.blocks(campaign)
    match blocks:
        case (text.Heading(runs=runs), *rest) if text.words(runs).strip() == title:
            blocks = tuple(rest)
    setter = typesetter(campaign, holder, _SIZE, flow.column_height * 0.6)
    narrow = flow.column_width()
    stretch: list[text.Block] = []

    def pour(columns: int) -> Iterator[None]:
        strips = []
        for block in stretch:
            strips += setter.set((block,), flow.column_width(columns))
            yield
        if columns > 1 and height_of(strips) < _SHORT:
            strips, columns = setter.set(tuple(stretch), flow.width), 1
        flow.add([replace(each, gap=max(each.gap, 8)) for each in strips[:1]] + strips[1:], columns)

    for block in blocks:
        if isinstance(block, text.Table) and setter.needs(block) > narrow:
            wide: list[text.Block] = [block]
            while stretch and isinstance(stretch[-1], text.Heading):
                wide.insert(0, stretch.pop())
            yield from pour(2)
            stretch[:] = wide
            yield from pour(1)
            stretch.clear()
        else:
            stretch.append(block)
    yield from pour(1 if prose.plain else 2)


def note_pages(
    campaign: Campaign, notes: Sequence[Note], setup: PageSetup
) -> Generator[None, None, list[Page]]:
    flow = Flow(setup, notes[0].title if len(notes) == 1 else "Notes")
    for note in notes:
        flow.running_title = note.title
        if note is notes[0]:
            flow.add([masthead("Notes", note.title, note.folder.replace("/", " › "), flow.width)])
        else:
            if flow.room < _LEAST_ROOM:
                flow.new_page(headed=False)
            flow.add([_title(note.title, 22, flow.width)])
        yield from add_prose(campaign, note, flow, note.title)
    flow.add_pencil_lines()
    return flow.pages(dotted(GM_ONLY, campaign.name), "")


def handout_pages(
    campaign: Campaign, note: Note, setup: PageSetup
) -> Generator[None, None, list[Page]]:
    handout = note_handout(campaign, note)
    flow = Flow(setup, handout.title, inset=_HANDOUT_INSET)
    flow.add([_title(handout.title, 28, flow.width), Block(8)])
    setter = Typesetter(handout.picture, _HANDOUT_SIZE, flow.room - 70, for_gm=False)
    strips = []
    for block in handout.blocks:
        strips += setter.set((block,), flow.width)
        yield
    flow.add(strips)
    return flow.pages(campaign.name, "")


def _title(title: str, size: float, width: float) -> Block:
    style = fitted(one_line(title), Style(size, Face.DISPLAY), width, least=15)
    name = stacked(lines_of([(one_line(title), style)], width))
    y = name.height + 2
    marks = (*name.marks, rule(0, width - 3, y, ACCENT, 1.2), diamond(width - 3, y, 2.6))
    return Block(y + 2, marks, gap=22)
