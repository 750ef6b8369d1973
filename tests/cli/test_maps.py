import base64
import json
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.drawing.inks import DAY
from fragments_desktop.storage.campaign_file import load_campaign
from tests.exchange.map_files import vtt
from tests.images import filled
from tests.pdf import pdf_pages, pdf_title
from tests.printing.map_pages import CRYPT
from tests.programs import python
from tests.saving import save_campaign
from tests.storage.everything import png

TOWER = {"name": "tower", "columns": 10, "rows": 12, "doors": 1, "windows": 1}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_campaign(put_map(new_campaign(), CRYPT), tmp_path / "game.fragments")
    return tmp_path / "game.fragments"


@pytest.fixture
def fragments(fragments, qapp, file):
    return lambda command, *arguments: fragments(command, file, *arguments)


@pytest.mark.parametrize(("name", "flags"), [("tower.DD2VTT", ()), ("tower.json", ("--as", "map"))])
def test_an_imported_map_is_named_after_its_file_and_replaces_none(fragments, file, name, flags):
    file.with_name(name).write_bytes(vtt())
    for _ in range(2):
        assert fragments("import", name, *flags)[0] == 0
    crypt, *towers = json.loads(fragments("show", "--as", "maps", "--json")[1])
    assert (crypt["doors"], towers) == (2, [TOWER, TOWER | {"name": "tower 2"}])
    assert fragments("show", "--as", "maps", "TOWER") == (
        0,
        "tower: 10 × 12 squares, 1 door, 1 window\n",
    )
    assert len(load_campaign(file).pictures) == 1


@pytest.mark.parametrize(("name", "guessed"), [("fen 15x10.jpg", False), ("fen.jpg", True)])
def test_it_says_when_the_grid_of_a_picture_is_a_guess(fragments, file, name, guessed):
    file.with_name(name).write_bytes(filled("navy", (300, 200), "JPEG"))
    assert ("The grid is a guess" in fragments("import", name)[1]) == guessed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("import", "huge.png"), "“huge.png” as a map. It is 30,000 × 2 pixels"),
        (("import", "gone.uvtt"), "There is no such file"),
        (("export", "-o", "a.png"), "with --map"),
        (("export", "-o", "a.csv", "--map", "Crypt"), "End its name in .dd2vtt"),
        (("export", "-o", "a.png", "--map", "Cript"), "Did you mean “Crypt”?"),
        (("export", "-o", "game.fragments", "--map", "Crypt"), "the campaign file itself"),
        (("print", "-o", "a.pdf", "--map", "Fen"), "No map is named “Fen”"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(fragments, file, arguments, cause):
    file.with_name("huge.png").write_bytes(png(30_000))
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    code, said = fragments(*arguments)
    assert (code, cause in said) == (2, True)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


def test_a_drawn_map_is_exported_with_its_picture_painted_and_comes_back(fragments, file):
    fragments("export", "-o", "out.dd2vtt", "--map", "crypt")
    exported = json.loads(file.with_name("out.dd2vtt").read_bytes())
    image = Image.open(BytesIO(base64.b64decode(exported["image"])))
    assert (image.size, exported["resolution"]["pixels_per_grid"]) == ((2200, 2000), 100)
    spots = {(550, 1250): DAY.floor, (1100, 1450): DAY.wall, (1600, 1200): DAY.floor}
    assert {at: "#" + bytes(image.getpixel(at)[:3]).hex() for at in spots} == spots
    fragments("import", "out.dd2vtt")
    back = load_campaign(file).maps[1].layout
    assert set(back.walls) == set(CRYPT.layout.walls)
    assert replace(back, walls=CRYPT.layout.walls) == CRYPT.layout


def test_a_picture_that_fits_its_grid_goes_out_as_it_came_in(fragments, file):
    file.with_name("15x10.jpg").write_bytes(picture := filled("navy", (300, 200), "JPEG"))
    fragments("import", "15x10.jpg")
    for name in ("out.uvtt", "out.png"):
        fragments("export", "-o", name, "--map", "15x10")
    assert base64.b64decode(json.loads(file.with_name("out.uvtt").read_bytes())["image"]) == picture
    with Image.open(file.with_name("out.png")) as image:
        assert (image.format, image.size) == ("PNG", (300, 200))


def test_export_and_print_need_no_display(file):
    away = {"DISPLAY": str(file.with_name("none:0")), "QT_QPA_PLATFORM": "xcb"}
    for command, out in (("export", "a.png"), ("print", "a.pdf")):
        done = python("-m", "fragments_desktop", command, file, "-o", out, "--map", "Crypt", **away)
        assert (done.returncode, done.stderr) == (0, "")
    assert file.with_name("a.png").read_bytes().startswith(b"\x89PNG")
    assert pdf_title(file.with_name("a.pdf")) == "Crypt"
    assert "A1 · Crypt" in pdf_pages(file.with_name("a.pdf"))[0]
