import pytest
from PIL import ImageStat
from PySide6.QtCore import QLocale, QMarginsF
from PySide6.QtGui import QPageSize, QPdfWriter

from fragments_desktop.common.errors import InputError
from fragments_desktop.printing.items import Item, Kind, pack
from fragments_desktop.printing.output import for_a_file, for_both_sides, paint_pages, write_pdf
from fragments_desktop.printing.page_ranges import pages_in
from fragments_desktop.printing.page_setup import Paper, local_paper
from tests.cases import changed
from tests.pdf import pdf_picture, pdf_words
from tests.printing.pages import A4, NO_GLYPH, item, pdf_of, printout, with_long_sheet


@pytest.mark.parametrize(
    ("locale", "paper"),
    [
        ("en_US", Paper.LETTER),
        ("fr_CA", Paper.LETTER),
        ("es_MX", Paper.LETTER),
        ("en_GB", Paper.A4),
        ("C", Paper.A4),
    ],
)
def test_the_default_paper_follows_the_locale(locale, paper):
    assert local_paper(QLocale(locale)) is paper


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("", [1, 2, 3, 4, 5]), ("2", [2]), ("1-2, 4", [1, 2, 4]), ("4- ; 1", [1, 4, 5]),
     ("4-", [4, 5]), ("-2", [1, 2]), ("3 – 2 3", [2, 3])],
)  # fmt: skip
def test_page_ranges(text, numbers):
    assert [index + 1 for index in pages_in(text, 5)] == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [("6", "no page 6"), ("0-2", "no page 0"), ("two", "“two”"), ("1-2-3", "“1-2-3”")],
)
def test_a_bad_page_range_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        pages_in(text, 5)


def test_a_dropped_job_leaves_the_old_file(campaign, tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(b"old")
    steps = write_pdf(printout(campaign, pack(campaign, [])).pages, A4, "Title", path)
    next(steps)
    steps.close()
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, b"old")]


def test_only_characters_that_no_font_has_are_named(campaign):
    items = pack(campaign, [])
    campaign = changed(campaign, "Pip", notes="Жар, λόγος, e\u0301, soft\xadly\u200d\u200f\ufe0f")
    assert printout(campaign, items).warning == ""
    warning = printout(changed(campaign, "Pip", name=f"Pip {NO_GLYPH * 2}"), items).warning
    assert f"has {NO_GLYPH} (U+3FFF0), so empty boxes print on pages 4 and 7." in warning


def test_pages_take_little_ink(campaign, tmp_path):
    made = printout(campaign, [*pack(campaign, [campaign.encounters[0].id]), Item(Kind.BLANK)])
    pdf = pdf_of(made, tmp_path / "a.pdf")
    for index in range(len(made.pages)):
        assert 0.93 < ImageStat.Stat(pdf_picture(pdf, index).convert("L")).mean[0] / 255 < 0.995


def test_pages_shrink_to_fit_smaller_paper(campaign, tmp_path):
    device = QPdfWriter(str(tmp_path / "a.pdf"))
    device.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    device.setPageMargins(QMarginsF())
    list(paint_pages(device, printout(campaign, [Item(Kind.RULES_CARD)]).pages, A4))
    (words,) = pdf_words(tmp_path / "a.pdf")
    assert 380 < max(word["x1"] for word in words) < 400
    assert 550 < max(word["bottom"] for word in words) < 580


def test_on_both_sides_no_sheet_shares_its_paper(campaign):
    campaign = with_long_sheet(campaign, "Pip", feats=14, notes=0)
    items = [item(campaign, Kind.SHEET, name) for name in ("Pip", "Brannoch")]
    sides = for_both_sides(printout(campaign, [*items, Item(Kind.OVERVIEW)]).pages)
    assert [side.title for side in sides] == ["Pip", "Pip", "Brannoch", "", "The party", ""]


def test_in_a_file_a_villains_sheet_is_on_the_back_of_no_players(campaign):
    names = ("Pip", "Captain Ilka Rook", "Brannoch")
    pages = printout(campaign, [item(campaign, Kind.SHEET, name) for name in names]).pages
    assert [side.title for side in for_a_file(pages, A4)] == ["Pip", "", names[1], "", "Brannoch"]
