import shutil
import subprocess

import pdfplumber
import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.text import HEADING
from fragments_desktop.rules.creature import Override, Suffered
from fragments_desktop.rules.entries import Condition, Scar, Skill
from fragments_desktop.rules.terms import Attribute
from tests.cases import cases_campaign, changed, creature
from tests.images import filled
from tests.pdf import pdf_pages, pdf_picture, pdf_size, pdf_text, pdf_title
from tests.printing.pages import (
    A4,
    LETTER,
    item,
    numbered,
    pdf_of,
    printout,
    text_on,
    with_long_sheet,
    words_on,
)

papers = pytest.mark.parametrize("setup", [A4, LETTER], ids=["A4", "Letter"])


def sheet(campaign, name, setup=A4):
    return printout(campaign, [item(campaign, Kind.SHEET, name)], setup)


def test_each_label_is_followed_by_its_number(tmp_path):
    hero = creature("Hero", level=3, scores=(8, 6, 3, 5), has="Max DEX 5", fights="Axe: melee 1d8")
    pdf = pdf_of(sheet(put_creature(cases_campaign(), hero), "Hero"), tmp_path / "a.pdf")
    with pdfplumber.open(pdf) as document:
        by_position = document.pages[0].extract_text()
    for phrase in (
        "STR 8", "DEX 5", "ESS 3", "MND 5", "Max HP 54", "Max Energy 6", "Physical Defense 18",
        "Mental Defense 18", "Initiative +8", "Speed 25 ft", "Incapacitated at 0 · Dead at -54",
        "Axe +11 1d8+11 melee 5 ft", "Climb +11", "Bulk 0 of 8",
    ):  # fmt: skip
        assert phrase in pdf_text(pdf)
        assert phrase in by_position


def test_every_page_has_the_main_numbers_on_one_line(campaign):
    for page in sheet(with_long_sheet(campaign, "Pip"), "Pip").pages:
        assert "STR 5 · DEX 8 · ESS 3 · MND 6 · Max HP 45 · Max Energy 6" in text_on(page)


def test_attributes_are_at_the_top_left(campaign):
    strength = next(w for w in words_on(sheet(campaign, "Pip").pages[0]) if w.text == "STR")
    assert strength.x < A4.width / 10
    assert strength.y < A4.height / 6


@papers
def test_every_sample_pc_and_the_blank_sheet_fit_one_page_with_spell_tables_behind(campaign, setup):
    items = [*(Item(Kind.SHEET, pc.id) for pc in campaign.party), Item(Kind.BLANK)]
    pages = printout(campaign, items, setup).pages
    (back,) = (page for page in pages if "CHARACTER SHEET" not in text_on(page))
    assert len(pages) == len(items) + 1
    assert "Ysolde Marr continued Composing a Spell" in text_on(back)
    for phrase in ("2 +12 vs Physical: 3d6+11 Fire; Burning 2", "2 3 Rounds 60 ft 15 ft blast"):
        assert phrase in text_on(back)


def test_it_has_all_that_the_character_holds(campaign):
    scar, prone = campaign.library.all(Scar)[0], campaign.library.named(Condition, "Prone")
    campaign = changed(
        campaign, "Ysolde Marr", scars=(scar.id,), conditions=(Suffered(prone.id),), player="Asha"
    )
    ysolde, text = (
        creature_named(campaign, "Ysolde Marr"),
        text_on(*sheet(campaign, "Ysolde Marr").pages),
    )
    for entry in map(campaign.library.by_id.get, ysolde.entry_ids()):
        assert entry.name in text
        assert entry.text in text
    for phrase in (ysolde.personality, ysolde.backstory, "Played by Asha", f"Gold {ysolde.gold}"):
        assert phrase in text


@papers
def test_scenario_06_every_word_of_a_long_sheet_prints(campaign, setup, tmp_path):
    pdf = pdf_of(sheet(with_long_sheet(campaign, "Pip"), "Pip", setup), tmp_path / "a.pdf")
    pages = pdf_pages(pdf)
    given = [
        numbered("note", 900),
        numbered("Knack", 25),
        *(numbered(f"f{n}w", 40) for n in range(25)),
    ]
    assert set(" ".join(given).split()) <= set(" ".join(pages).split())
    assert pdf_size(pdf) == (setup.width, setup.height)
    assert len(pages) > 2
    for number, page in enumerate(pages[1:], start=2):
        assert page.startswith("Pip continued")
        assert page.endswith(f"Page {number} of {len(pages)}")


@pytest.mark.parametrize("feats", range(1, 26, 2))
def test_no_heading_is_stranded(campaign, feats):
    for page in sheet(with_long_sheet(campaign, "Pip", feats, notes=200), "Pip").pages:
        words = words_on(page)
        for heading in (w for w in words if w.style == HEADING and w.text != "At the table"):
            assert any(0 <= w.x - heading.x < 9 and 5 < w.y - heading.y < 22 for w in words), (
                heading
            )


def test_scenario_08_text_comes_out_as_typed(campaign, tmp_path):
    name = "Łucja / Жар <b>"
    notes = "<img src='x.png'> &amp; office fluff 3×4 a->b 1d8+11 “it’s” Αχιλλέας light-fingered"
    campaign = changed(campaign, "Pip", name=name, notes=notes, backstory="", personality="")
    pdf = pdf_of(sheet(campaign, name), tmp_path / "a.pdf")
    assert pdf_title(pdf) == name
    with pdfplumber.open(pdf) as document:
        assert "\t" not in {character["text"] for character in document.chars}
        texts = [pdf_text(pdf), document.pages[0].extract_text(use_text_flow=True)]
    if shutil.which("pdftotext"):
        command = ["pdftotext", "-enc", "UTF-8", pdf, "-"]
        texts.append(subprocess.check_output(command, encoding="utf-8"))
    for text in texts:
        assert name in text
        assert notes in " ".join(text.split())


def test_overrides_and_starter_content_are_marked(campaign):
    campaign = changed(campaign, "Pip", overrides=(Override("Speed", 55, "winged boots"),))
    text = text_on(*sheet(campaign, "Pip").pages)
    for phrase in (
        "Speed 55 ft*",
        "* GM override",
        "Dagger †",
        "† Starter",
    ):
        assert phrase in text
    assert "Pilot You" in text_on(*sheet(campaign, "Brannoch").pages)  # Published, so no dagger.


def test_a_portrait_is_drawn_and_a_broken_one_is_not(campaign, tmp_path):
    with_portrait = changed(campaign, "Pip", portrait=filled("red", (300, 200)))
    pdf = pdf_of(sheet(with_portrait, "Pip"), tmp_path / "a.pdf")
    red, green, _ = pdf_picture(pdf).getpixel((500, 100))
    assert red > 240 > 20 > green
    broken = changed(campaign, "Pip", portrait=b"not a picture")
    assert sheet(broken, "Pip").pages == sheet(campaign, "Pip").pages


def test_the_blank_sheet_follows_the_campaign(campaign):
    campaign = replace(campaign, rules=replace(campaign.rules, energy_attribute=Attribute.MND))
    text = text_on(*printout(campaign, [Item(Kind.BLANK)]).pages)
    assert "Max Energy Level + MND" in text
    assert all(f"{skill.name} {skill.attribute}" in text for skill in campaign.library.all(Skill))
