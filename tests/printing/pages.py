"""Makes pages and PDFs, and a character too long for one page."""

from collections import deque

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.encounter import MAX_COUNT, Encounter, Member
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.printing.items import Item
from fragments_desktop.printing.marks import Placed, Words
from fragments_desktop.printing.output import write_pdf
from fragments_desktop.printing.page_setup import PageSetup, Paper
from fragments_desktop.printing.printout import Printout
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.terms import Side
from tests.cases import changed

A4, LETTER = PageSetup(Paper.A4), PageSetup(Paper.LETTER)
NO_GLYPH = "\U0003fff0"  # Unicode has not given it out, so no computer has a font for it.


def printout(campaign, items, setup=A4, **options):
    made = Printout(campaign, items, setup, **options)
    deque(made.steps(), maxlen=0)
    return made


def pdf_of(made, path):
    deque(write_pdf(made.pages, made.setup, made.title, path), maxlen=0)
    return path


def item(campaign, kind, name):
    return Item(kind, creature_named(campaign, name).id)


def with_horde(campaign, count):
    """With an encounter of that many wolves, named and known as "Horde"."""
    wolf = creature_named(campaign, "Marsh Wolf").id
    members = tuple(
        Member(id=f"m{start}", creature=wolf, side=Side.FOES, count=min(MAX_COUNT, count - start))
        for start in range(0, count, MAX_COUNT)
    )
    return put_encounter(campaign, Encounter(id="Horde", name="Horde", members=members))


def words_on(page):
    """Each run of text, where it is on the paper."""

    def walk(marks, x, y):
        for mark in marks:
            if isinstance(mark, Placed):
                yield from walk(mark.marks, x + mark.x, y + mark.y)
            elif isinstance(mark, Words) and mark.text.strip():
                yield Words(x + mark.x, y + mark.y, mark.text.strip(), mark.style)

    return list(walk(page.marks, 0, 0))


def text_on(*pages):
    return " ".join(words.text for page in pages for words in words_on(page))


def numbered(stem, count):
    return " ".join(f"{stem}{number}x" for number in range(count))


def with_long_sheet(campaign, who, feats=25, notes=900):
    entries = [
        Feat(id=f"long-{n}", name=f"Knack{n}x", text=numbered(f"f{n}w", 40)) for n in range(feats)
    ]
    ids = tuple(entry.id for entry in entries)
    return changed(put_entries(campaign, entries), who, feats=ids, notes=numbered("note", notes))
