"""Tiles, tokens and the GM's map, measured in the PDF."""

import re
from itertools import groupby, pairwise

import pytest
from msgspec.structs import replace
from PIL import Image, ImageOps, ImageStat

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.map_tiles import tiling
from fragments_desktop.printing.marks import MapPart, Piece, Placed
from fragments_desktop.printing.output import for_both_sides, write_pdf
from fragments_desktop.rules.layout import Layout, Wall
from tests.images import file_of
from tests.pdf import pdf_pages, pdf_picture, pdf_text
from tests.printing.map_pages import CRYPT, SECRET, with_raid
from tests.printing.pages import A4, LETTER, pdf_of, printout, text_on

TILES, TOKENS, SHEET = (
    Item(Kind.MAP, "crypt"),
    Item(Kind.TOKENS, "raid"),
    Item(Kind.ENCOUNTER, "raid"),
)
SCALE = 4


def tiles_of(shown, picture=None, setup=LETTER, **options):
    return printout(put_map(Campaign(), shown, picture), [TILES], setup, **options)


def blank(columns, rows):
    return Map(id="crypt", name="Crypt", layout=Layout(columns=columns, rows=rows))


def pictured(image, columns, rows, left=0.0):
    picture = Picture.of(file_of(image))
    return replace(
        blank(columns, rows), backdrop=Backdrop(picture.id, columns, rows, left)
    ), picture


def marks_in(marks, kind):
    for mark in marks:
        if isinstance(mark, Placed):
            yield from marks_in(mark.marks, kind)
        elif isinstance(mark, kind):
            yield mark


def lines_crossed(page, *, x=None, y=None, darker_than=225):
    """The middle of each dark line on the way across or down a page, in points."""
    grey = page.convert("L")
    way = [(x * SCALE, at) if x else (at, y * SCALE) for at in range(grey.size[bool(x)])]
    runs = groupby(range(len(way)), lambda at: grey.getpixel(way[at]) < darker_than)
    return [(run[0] + run[-1] + 1) / 2 / SCALE for run in (list(r) for dark, r in runs if dark)]


@pytest.mark.parametrize("setup", [LETTER, A4])
@pytest.mark.parametrize("size", [(22, 20), (10, 12)], ids=["upright", "turned"])
def test_scenario_46_a_square_measures_72_points(tmp_path, setup, size):
    page = pdf_picture(pdf_of(tiles_of(blank(*size), setup=setup), tmp_path / "a.pdf"), 0, SCALE)
    across, down = (
        [line for line in lines if 60 < line < 530]
        for lines in (lines_crossed(page, y=200), lines_crossed(page, x=200))
    )
    for lines in (across, down):
        assert len(lines) >= 6
        assert [b - a for a, b in pairwise(lines)] == pytest.approx([72] * len(lines[1:]), abs=0.3)
        assert lines[-1] - lines[0] == pytest.approx(72 * len(lines[1:]), abs=0.3)


def test_scenario_46_a_22_by_20_map_is_six_tiles_and_a_key(tmp_path):
    *tiles, key = pdf_pages(pdf_of(tiles_of(CRYPT), tmp_path / "a.pdf"))
    names = ["A1", "B1", "C1", "A2", "B2", "C2"]
    assert [re.search(r"(\w+) · Crypt", tile)[1] for tile in tiles] == names
    assert "Joins B1 above, A2 left, C2 right" in tiles[4]
    assert all(word in key for word in ("Assembly key", *names))


@pytest.mark.parametrize(
    ("size", "pages", "turned", "step"),
    [
        ((7, 10), 1, False, 7),
        ((10, 7), 1, True, 10),
        ((10, 12), 2, True, 10),
        ((48, 27), 20, True, 10),
    ],
)
def test_the_paper_is_turned_where_that_saves_pages(size, pages, turned, step):
    cut = tiling(blank(*size), LETTER)
    assert (len(tiles_of(blank(*size)).pages), cut.turned, cut.across[1]) == (pages, turned, step)
    assert sum(cut.area(*at)[2] * cut.area(*at)[3] for at in cut.places) == size[0] * size[1]


def dug(*rooms, labels=()):
    """Rock of 30 by 20 squares, with rooms given as left, top, right and bottom."""
    floor = {(x, y) for a, b, c, d in rooms for x in range(a, c) for y in range(b, d)}
    ground = tuple("".join("#."[(x, y) in floor] for x in range(30)) for y in range(20))
    return replace(blank(30, 20), layout=Layout(columns=30, rows=20, ground=ground), labels=labels)


def test_a_room_in_a_corner_of_the_rock_takes_one_tile_whatever_the_gm_has_written(tmp_path):
    shown = dug((21, 9, 26, 17), labels=(MapLabel("Buried here", (3, 3)),))
    cut = tiling(shown, LETTER)
    assert [cut.area(*place) for place in cut.places] == [(20, 8, 7, 10)]
    assert len(pdf_pages(pdf_of(tiles_of(shown), tmp_path / "a.pdf"))) == 1


def test_a_tile_of_bare_rock_is_not_printed(tmp_path):
    shown = dug((1, 1, 13, 3), (1, 1, 3, 19))
    pages = pdf_pages(pdf_of(tiles_of(shown), tmp_path / "a.pdf"))
    assert re.findall(r"(\w+) · Crypt", " ".join(pages)) == ["A1", "B1", "A2"]
    assert "B2" not in "".join(pages)


def test_the_gms_map_is_of_what_is_drawn():
    made = printout(with_raid(Campaign(), dug((10, 8, 22, 19))), [SHEET], LETTER)
    parts = [part for page in made.pages for part in marks_in(page.marks, MapPart)]
    assert [part.area for part in parts] == [(9, 7, 14, 13)]


def test_scenario_44_tiles_have_no_secret_door_lock_or_label_of_the_gms(tmp_path):
    walls = tuple(
        Wall(w.start, w.end) if w == SECRET else replace(w, locked=False)
        for w in CRYPT.layout.walls
    )
    plain = replace(CRYPT, layout=replace(CRYPT.layout, walls=walls), labels=CRYPT.labels[:1])
    one, other = (pdf_of(tiles_of(m), tmp_path / f"{n}.pdf") for n, m in enumerate((CRYPT, plain)))
    assert ("Nave" in pdf_text(one), "Pit" in pdf_text(one)) == (True, False)
    for page in range(7):
        assert pdf_picture(one, page).tobytes() == pdf_picture(other, page).tobytes()


def test_scenario_40_a_nudged_picture_prints_where_it_lies(tmp_path):
    halves = Image.new("RGB", (600, 400), "white")
    halves.paste("black", (250, 0, 260, 400))
    page = pdf_picture(
        pdf_of(tiles_of(*pictured(halves, 6, 4, 0.25)), tmp_path / "a.pdf"), 0, SCALE
    )
    assert lines_crossed(page, y=150, darker_than=60) == pytest.approx([36 + 2.8 * 72], abs=0.5)


def test_a_page_holds_only_its_crop_of_the_picture(tmp_path):
    made = tiles_of(*pictured(Image.new("RGB", (2100, 2000), "green"), 21, 20))
    data = pdf_of(made, tmp_path / "a.pdf").read_bytes()
    *tiles, key = (tuple(map(int, s)) for s in re.findall(rb"/Width (\d+)\s+/Height (\d+)", data))
    assert len(tiles) == 6
    assert all(width < 710 and height < 1010 for width, height in tiles)
    assert key == (1050, 1000)


def test_saving_ink_takes_far_less_of_it(tmp_path):
    def ink(**options):
        made = tiles_of(*pictured(Image.new("RGB", (70, 100), "navy"), 7, 10), **options)
        page = pdf_picture(pdf_of(made, tmp_path / "a.pdf")).convert("L")
        return 255 - ImageStat.Stat(page).mean[0]

    assert ink(save_ink=True) < ink() / 2


def test_a_map_whose_picture_is_missing_is_refused_by_name():
    shown, picture = pictured(Image.new("RGB", (2, 2)), 2, 2)
    with pytest.raises(InputError, match="picture of “Crypt” is missing"):
        tiles_of(shown, Picture(picture.id))


def test_tokens_are_cut_out_at_true_size(campaign, tmp_path):
    pdf = pdf_of(printout(with_raid(campaign), [TOKENS], LETTER), tmp_path / "a.pdf")
    cuts = lines_crossed(pdf_picture(pdf, 0, SCALE), y=65)
    assert [b - a for a, b in pairwise(cuts)] == pytest.approx([216, 72, 72, 72, 72], abs=0.3)
    assert all(f"Ghoul {number}" in pdf_text(pdf) for number in range(1, 10))


@pytest.mark.parametrize("span", [1, 3])
@pytest.mark.parametrize("number", [1, 100])
def test_the_scissors_miss_a_tokens_number(campaign, tmp_path, number, span):
    made = printout(with_raid(campaign), [TOKENS], LETTER)
    piece = next(marks_in(made.pages[0].marks, Piece))
    token = replace(piece.token, number=number, span=span)
    page = replace(made.pages[0], marks=(replace(piece, token=token, x=72, y=72, side=72),))
    list(write_pdf([page], LETTER, "Token", tmp_path / "a.pdf"))
    ink = ImageOps.invert(pdf_picture(tmp_path / "a.pdf")).getbbox()
    assert all(72 <= edge <= 144 for edge in ink)


def test_nothing_prints_on_the_back_of_what_is_cut_up(campaign):
    pages = printout(with_raid(campaign), [TILES, TOKENS]).pages
    assert for_both_sides(pages)[::2] == pages


@pytest.mark.parametrize("size", [None, (60, 30), (20, 200)])
def test_the_encounter_sheet_has_one_page_with_the_gms_map(campaign, tmp_path, size):
    shown = replace(CRYPT, layout=blank(*size).layout) if size else CRYPT
    made = printout(with_raid(campaign, shown), [SHEET])
    first, last = pdf_pages(pdf_of(made, tmp_path / "a.pdf"))
    assert "Starting positions" not in first
    assert all(words in last for words in ("Starting positions", "Pit trap", "For the GM"))
    assert "Ghoul 1–9 Foes Ogre Foes · hidden" in text_on(made.pages[1])


def test_the_gms_map_shares_a_page_with_a_stat_block_that_ran_over(campaign):
    wolves = campaign.encounters[0]
    *party, pack = wolves.members
    wolves = replace(wolves, members=(*party, replace(pack, count=12, places=())))
    _, last = printout(
        put_encounter(campaign, wolves), [Item(Kind.ENCOUNTER, wolves.id)], LETTER
    ).pages
    assert "Pack Hunter" in text_on(last)
    assert "Starting positions" in text_on(last)


def test_a_token_starts_on_its_square_of_the_gms_map(campaign, tmp_path):
    campaign = with_raid(campaign, blank(4, 4))
    raid = campaign.encounters[-1]
    alone = replace(raid, members=(replace(raid.members[-2], count=1, places=((3, 1),)),))
    made = printout(replace(campaign, encounters=(alone,)), [SHEET], LETTER)
    page = pdf_picture(pdf_of(made, tmp_path / "a.pdf"), 1).convert("RGB")
    left, top, square = 306 - 88, 87, 44
    middles = {
        (c, r): (left + c * square + 22, top + r * square + 34) for c in range(4) for r in range(4)
    }
    assert [at for at, xy in middles.items() if page.getpixel(xy)[1] < 100] == [(3, 1)]
