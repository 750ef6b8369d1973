"""A portrait stands as a picture viewer shows it. Pillow says how that is."""

import io

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from fragments_desktop.drawing.portraits import portrait_from


@pytest.fixture
def picture(qapp):
    made = Image.new("RGB", (96, 64), "blue")
    made.paste("red", (0, 0, 48, 32))
    return made


def kept(path):
    return Image.open(io.BytesIO(portrait_from(path)))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(("suffix", "order"), [("png", ">"), ("webp", "<"), ("jpg", ">")])
def test_a_turned_picture_is_set_upright(picture, tmp_path, suffix, order, orientation):
    exif = Image.Exif()
    exif.endian = order
    exif.update({0x10F: "Camera", 0x112: orientation})
    picture.save(path := tmp_path / f"turned.{suffix}", exif=exif)
    with Image.open(path) as saved:
        expected = ImageOps.exif_transpose(saved).convert("RGB")
    assert kept(path).size == expected.size
    assert max(ImageStat.Stat(ImageChops.difference(kept(path), expected)).mean) < 8


def test_damaged_exif_data_does_not_cost_the_picture(picture, tmp_path):
    picture.save(path := tmp_path / "a.webp", exif=b"MM\0*\xff\xff\xff\xff")
    assert kept(path).size == picture.size
