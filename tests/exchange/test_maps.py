"""Maps from Universal VTT files and plain pictures, and back."""

import base64
import json
import struct
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageReader

from fragments_desktop.campaign.map import Backdrop
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.maps.grid import grid_of
from fragments_desktop.exchange.maps.reading import decode_map, read_map
from fragments_desktop.exchange.maps.universal_vtt import encode_vtt
from fragments_desktop.rules.layout import Barrier, Wall
from fragments_desktop.storage.picture_headers import header
from tests.exchange.map_files import spots, vtt
from tests.storage.everything import CAVE, PICTURE, png

WALLS = (
    Wall((1, 1), (5, 1)),
    Wall((5, 1), (5, 6)),
    Wall((5, 6), (10, 6)),
    Wall((2, 8), (3, 9)),
    Wall((1, 1), (1, 2), Barrier.DOOR),
    Wall((1, 3), (1, 4), Barrier.WINDOW),
)
WRAPPED = base64.encodebytes(png()).decode()


def read(data, name="tower.dd2vtt"):
    return decode_map(data, Path(name))


def encoded(kind, width=60, height=40, quality=80, alpha=False):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0x80336699 if alpha else 0xFF336699)
    buffer = QBuffer()
    assert image.save(buffer, kind, quality)
    return buffer.data().data()


def test_scenario_36_a_cropped_export_has_only_its_own_walls_and_doors():
    tower, picture, guessed = read(vtt())
    assert (tower.name, tower.layout.columns, tower.layout.rows) == ("tower", 10, 12)
    assert tower.layout.walls == WALLS
    assert (picture, guessed) == (PICTURE, False)


@pytest.mark.parametrize(
    "data",
    [
        *(vtt(format=version) for version in (0.2, 1, "1.0", ...)),
        vtt(image=WRAPPED),
        vtt(image=WRAPPED).replace(b"\\n", b"\r\n"),
        vtt(image="data:image/png;base64," + WRAPPED.rstrip("=\n")),
        vtt().decode().encode("utf-16"),
        vtt().decode().encode("utf-8-sig"),
        vtt().replace(b'"x": 10', b'"x": "10"'),
    ],
    ids=range(10),
)
def test_scenario_37_other_exporters_files_read_the_same(data):
    tower, picture, _ = read(data)
    assert (tower.layout, picture) == (read(vtt()).map.layout, PICTURE)


@pytest.mark.parametrize("nothing", ["", None, ...])
def test_scenario_37_a_file_with_no_picture_or_objects_opens(nothing):
    tower, picture, _ = read(vtt(image=nothing, objects_line_of_sight=nothing or None))
    assert (picture, tower.backdrop, len(tower.layout.walls)) == (None, None, 5)


def test_scenario_38_the_count_of_squares_wins_over_the_stated_pixels():
    tower, picture, _ = read(vtt(image=base64.b64encode(png(700, 840)).decode()))
    assert (tower.backdrop, tower.layout.walls) == (Backdrop(picture.id, 10, 12), WALLS)


def test_scenario_39_a_huge_picture_is_taken_on_its_header():
    assert read(png(9046, 12050), "keep.png").map.layout.rows == 30


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.png", png(20_001, 9), "20,001 × 9 pixels, and the limit is 20,000 a side"),
        ("a.png", png(13_000, 13_000), "150 million in all"),
        ("a.png", png()[:-20], "It is damaged or cut short"),
        ("a.png", png().replace(b"\x40", b"\x41"), "It is damaged or cut short"),
        ("a.jpg", b"<html>", "It is not a PNG, JPEG or WebP picture"),
        ("a.gif", b"GIF89a", "not a Universal VTT file, or a PNG"),
        ("a.uvtt", b"", "It is empty"),
        ("a.uvtt", vtt()[:-30], "cut short"),
        ("a.uvtt", b'{"walls": []}', "no “resolution”"),
        ("a.uvtt", vtt(resolution={"map_size": spots((300, 0))[0]}), "300 × 0 squares"),
        ("a.uvtt", vtt(portals=[{}]), "portals\\[0\\]: “bounds” is missing"),
        ("a.uvtt", vtt(image="QUJD"), "Its picture is not a PNG"),
        ("a.uvtt", vtt(image=base64.b64encode(png(30_000, 2)).decode()), "Its picture is 30,000"),
        ("a.uvtt", vtt(fragments={"feet": 0}), "must be at least 1"),
    ],
    ids=range(14),
)
def test_a_broken_or_oversized_file_is_refused_by_name(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"Cannot read “{name}” as a map.*{cause}"):
        read_map(tmp_path / name)


@pytest.mark.parametrize(
    "how", [("PNG",), ("JPEG",), ("WEBP",), ("WEBP", 60, 40, 100), ("WEBP", 60, 40, 80, True)]
)
def test_each_kind_of_picture_is_measured_and_refused_when_cut_short(qapp, how):
    data = encoded(*how)
    assert header(data)[1:3] == (60, 40)
    assert read(data, "wrong suffix.png").picture.data == data
    with pytest.raises(InputError, match="cut short"):
        read(data[:-5], "a.png")


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_measured_the_way_up_that_it_is_drawn(qapp, orientation):
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, orientation, 0)
    data = b"\xff\xd8\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + encoded("JPEG")[2:]
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    assert header(data) == ("JPEG", *reader.read().size().toTuple(), orientation > 1)


@pytest.mark.parametrize(
    ("name", "pixels", "grid"),
    [
        ("Crypt 30x20", (3000, 2000), (30, 20, False)),
        ("crypt [20 × 30]", (3000, 2000), (30, 20, False)),
        ("crypt_4200x2800_15X10", (4200, 2800), (15, 10, False)),
        ("crypt_140ppi", (4200, 2870), (30, 20.5, False)),
        ("crypt 5x5 ft, 70 DPI", (1400, 700), (20, 10, False)),
        ("crypt", (3080, 2240), (22, 16, True)),
        ("crypt", (1280, 1536), (10, 12, True)),
        ("crypt 1920x1080px", (1920, 1080), (30, 16.875, True)),
        ("crypt 0x0 00ppi", (1, 20_000), (0.0015, 30, True)),
    ],
)
def test_the_grid_comes_from_the_name_or_is_guessed(name, pixels, grid):
    assert grid_of(name, *pixels) == pytest.approx(grid)


def test_an_export_starts_at_the_origin_and_comes_back_whole():
    secret = Wall((0, 2), (1, 2), Barrier.SECRET_DOOR)
    walls = (*CAVE.layout.walls, secret, Wall((1, 0), (2, 0.5), Barrier.DOOR, open=True), WALLS[4])
    cave = replace(CAVE, layout=replace(CAVE.layout, feet=10, walls=walls))
    data = encode_vtt(cave, png(), 70)
    file = json.loads(data)
    assert file["resolution"]["map_origin"] == {"x": 0, "y": 0}
    assert [each["closed"] for each in file["portals"]] == [True] * 3
    assert spots(secret.start, secret.end) in file["line_of_sight"]
    back, picture, _ = read(data)
    assert set(back.layout.walls) == set(walls)
    assert replace(back.layout, walls=walls) == cave.layout
    assert (back.labels, picture) == (cave.labels, PICTURE)


def test_a_secret_door_that_was_drawn_freehand_stays_one():
    door = Wall((1 / 3, 1), (2, 5 / 7), Barrier.SECRET_DOOR)
    data = encode_vtt(replace(CAVE, layout=replace(CAVE.layout, walls=(door,))), b"", 70)
    assert read(data).map.layout.walls == (Wall((0.333333, 1), (2, 0.714286), door.kind),)
