"""Notes on paper, for the GM and as handouts."""

import pdfplumber
import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import attached, put_note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.marks import Face
from fragments_desktop.printing.output import for_a_file, for_both_sides
from fragments_desktop.printing.text import width_of
from tests.cases import changed
from tests.images import filled
from tests.pdf import pdf_text, pdf_title
from tests.printing.pages import A4, item, numbered, pdf_of, printout, text_on, words_on

GM, HANDOUT = Item(Kind.NOTE, "n"), Item(Kind.HANDOUT, "n")
LETTER = """---
author: HUSH1
---
# A letter

Come to [[HUSH2|the mill]] at **dusk**, alone. %%HUSH3%% <!-- HUSH4 -->

![[seal.png]]
![[HUSH5.png]]

> [!secret] HUSH6
> HUSH7
> ![[traitor.png]]
"""


def noted(campaign, text, **fields):
    return put_note(campaign, Note(**{"id": "n", "title": "Mill", "text": text} | fields))


def with_picture(campaign, name, size):
    return attached(campaign, name, Picture.of(filled("teal", size)))[0]


def picture_sizes(path):
    with pdfplumber.open(path) as pdf:
        return [image["srcsize"] for page in pdf.pages for image in page.images]


def test_a_handout_holds_nothing_secret_and_the_gms_copy_marks_it(campaign, tmp_path):
    campaign = with_picture(with_picture(campaign, "seal.png", (40, 30)), "traitor.png", (50, 70))
    campaign = noted(campaign, LETTER, title="HUSH8", folder="HUSH9")
    handout = pdf_of(printout(campaign, [HANDOUT]), tmp_path / "players.pdf")
    assert "Come to the mill at dusk, alone." in pdf_text(handout)
    assert "HUSH" not in pdf_text(handout)
    assert not any("HUSH".encode(code) in handout.read_bytes() for code in ("ascii", "utf-16-be"))
    assert (pdf_title(handout), picture_sizes(handout)) == ("A letter", [(40, 30)])

    own = pdf_of(printout(campaign, [GM]), tmp_path / "gm.pdf")
    for phrase in ("[GM: HUSH3]", "SECRET · FOR THE GM ONLY HUSH6 HUSH7", "“HUSH5.png” is missing"):
        assert phrase in pdf_text(own)
    assert picture_sizes(own) == [(40, 30), (50, 70)]


def test_a_plain_text_prints_as_it_was_typed(campaign):
    typed = "# one *star*  ==two==\n\n    - [x] in"
    (page,) = printout(noted(campaign, typed, plain=True), [HANDOUT]).pages
    first, second = (w for w in words_on(page) if w.text in map(str.strip, typed.split("\n")))
    assert second.y - first.y == pytest.approx(2 * 1.32 * first.style.size)


def test_a_long_table_repeats_its_head_and_a_long_secret_its_warning(campaign):
    rows = "\n".join(f"| {n} | find{n}x |" for n in range(150))
    text = f"| d100 | Flotsam |\n|-|-|\n{rows}\n\n> [!secret]\n> {numbered('plot', 1500)}"
    pages = printout(noted(campaign, text), [GM]).pages
    for shown in map(text_on, pages):
        assert ("find" in shown) == ("d100 Flotsam" in shown)
        assert ("plot" in shown) == ("SECRET" in shown)
    assert len(pages) > 3


@pytest.mark.parametrize("kind", [GM, HANDOUT])
def test_a_heading_stays_with_what_follows_it(campaign, kind):
    text = "\n\n".join(f"## Head{n}x\n\nBody{n}x {numbered('w', n % 23)}" for n in range(90))
    for page in printout(noted(campaign, text), [kind]).pages:
        places = {words.text.split()[0]: words for words in words_on(page)}
        for name in (name for name in places if name.startswith("Head")):
            assert places[name.replace("Head", "Body")].x == places[name].x


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{'  ' * n}- deep{n}x\n" for n in range(18)),
        "> " * 30 + numbered("q", 40),
        "|".join(f"h{n}x" for n in range(40)) + "\n" + "-|" * 40 + "\n" + "c0x|" * 40,
        f"a|{numbered('h', 900)}\n-|-\nb|{numbered('c', 900)}",
        "# " + numbered("big", 400),
        "999999. one0x\n1. [ ] two0x\n1.\n\n```\n" + numbered("code", 90) + "\n```\n>\n\n#",
    ],
    ids=["list", "quotes", "columns", "cells", "heading", "odd"],
)
@pytest.mark.parametrize("kind", [GM, HANDOUT])
def test_every_word_of_an_awkward_note_is_on_the_paper(campaign, text, kind):
    pages = printout(noted(campaign, f"Start\n\n{text}"), [kind]).pages
    assert {w for w in text.replace("|", " ").split() if w[-1] == "x"} <= {*text_on(*pages).split()}
    for words in (each for page in pages for each in words_on(page)):
        assert (
            A4.margin - 1 <= words.x <= A4.width - A4.margin + 1 - width_of(words.text, words.style)
        )
        assert words.y <= A4.height - A4.margin


def test_an_encounters_notes_and_gm_notes_are_markdown_too(campaign):
    campaign = changed(campaign, "Marsh Wolf", gm_notes="They **circle** first.")
    campaign = put_encounter(campaign, replace(campaign.encounters[0], notes="- *Mist* rises"))
    pages = printout(campaign, [Item(Kind.ENCOUNTER, campaign.encounters[0].id)]).pages
    faces = {words.text: words.style.face for page in pages for words in words_on(page)}
    assert (faces["circle"], faces["Mist"]) == (Face.STRONG, Face.ITALIC)


def test_in_a_file_no_paper_is_shared_between_readers(campaign):
    campaign = noted(noted(campaign, "One"), "Two", id="m", title="Weir")
    sheets = [item(campaign, Kind.SHEET, name) for name in ("Pip", "Brannoch")]
    others = [Item(Kind.RULES_CARD), HANDOUT, Item(Kind.HANDOUT, "m"), Item(Kind.OVERVIEW), GM]
    pages = printout(campaign, sheets + others).pages
    assert [page.title for page in for_a_file(pages, A4)] == [
        "Pip", "Brannoch", "Rules card", "", "Mill", "", "Weir", "", "The party", "Mill",
    ]  # fmt: skip


def test_a_range_never_backs_a_handout_with_the_gms_copy_of_it(campaign):
    pages = printout(noted(campaign, numbered("word", 1500)), [HANDOUT, GM]).pages
    chosen = [pages[0], next(p for p in pages if p.reader == "GM" and p.number == 2)]
    assert [page.title for page in for_both_sides(chosen)] == ["Mill", "", "Mill", ""]
