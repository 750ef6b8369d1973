import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter

from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.fog import paint_fog
from fragments_desktop.drawing.inks import DAY, INK_SAVING, NIGHT, PAPER
from fragments_desktop.drawing.maps import map_image
from fragments_desktop.drawing.pictures import picture_image, picture_size
from fragments_desktop.drawing.tokens import Token, initials, paint_token
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Side, Size
from tests.images import file_of

pytestmark = pytest.mark.usefixtures("qapp")
GROUND = ("######", "#..:~#", "#..:~#", "#....#", "######")


def drawn(*walls, **changes):
    layout = Layout(columns=6, rows=5, ground=GROUND, walls=walls)
    return Map(id="m", name="Cellar", layout=layout, **changes)


def saved(image, kind, **options):
    return Picture.of(file_of(image, kind, **options))


@pytest.mark.parametrize("inks", [DAY, NIGHT, PAPER, INK_SAVING])
@pytest.mark.parametrize(
    "points", [((2, 1), (2, 2), (2, 3), (2, 4)), ((4, 1), (3, 2), (2, 3), (1, 4))]
)
def test_scenario_44_players_see_a_secret_door_as_a_wall_and_no_gm_label(inks, points):
    a, b, c, d = points
    plain = drawn(Wall(a, d))
    door = Wall(b, c, Barrier.SECRET_DOOR, locked=True)
    secret = drawn(Wall(a, b), door, Wall(d, c), labels=(MapLabel("Trap", (3, 3)),))
    seen = map_image(plain, None, inks, 37, players=True)
    assert map_image(secret, None, inks, 37, players=True) == seen
    assert map_image(secret, None, inks, 37) != seen


def test_every_kind_of_wall_looks_different():
    walls = [Wall((2, 1), (2, 2), kind) for kind in Barrier]
    walls += [replace(walls[2], open=True), replace(walls[2], locked=True)]
    images = [map_image(drawn(wall), None, INK_SAVING, 40) for wall in walls]
    assert len({bytes(image.constBits()) for image in images}) == len(walls)


def test_each_ground_has_its_colour():
    image = map_image(drawn(), None, DAY, 40)
    spots = {(2, 2): DAY.floor, (3.1, 2.1): DAY.rough, (4.5, 2.1): DAY.water, (0.1, 0.1): DAY.rock}
    for (x, y), ink in spots.items():
        assert image.pixelColor(int(x * 40) + 1, int(y * 40) + 1).name() == ink


def test_scenario_40_a_picture_lies_where_its_backdrop_says():
    halves = Image.new("RGB", (400, 200), "red")
    halves.paste("blue", (200, 0, 400, 200))
    picture = saved(halves, "PNG")
    back = Backdrop(picture.id, 4, 2, left=0.25)
    shown = Map(id="m", name="M", layout=Layout(columns=4, rows=2), backdrop=back)
    image = map_image(shown, picture, DAY, 40, grid=False)
    assert [image.pixelColor(x, 20).name() for x in (88, 92)] == ["#ff0000", "#0000ff"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_turned_picture_is_upright_at_every_scale(kind):
    exif = Image.Exif()
    exif[0x112] = 6
    picture = saved(Image.new("RGB", (400, 200)), kind, exif=exif)
    assert picture_size(picture).toTuple() == (200, 400)
    sizes = [picture_image(picture, width).size().toTuple() for width in (90, 500, 40)]
    assert sizes == [(100, 200), (200, 400), (50, 100)]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_scenario_39_a_huge_picture_is_drawn(kind):
    picture = saved(Image.new("L", (9046, 12050), 128), kind)
    image = picture_image(picture, 1000)
    assert (image.width(), image.pixelColor(9, 9).name()) == (1130, "#808080")


def test_a_damaged_picture_leaves_the_floor():
    shown = drawn(backdrop=Backdrop("p", 6, 5))
    image = map_image(shown, Picture.of(b"not a picture"), DAY, 40)
    assert image.pixelColor(100, 100).name() == DAY.floor


def test_fog_has_a_hard_edge():
    image = QImage(60, 50, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(10, 10)
        paint_fog(painter, drawn().layout, frozenset({(2, 1)}), QColor("black"))
    lit = {(x, y) for x in range(60) for y in range(50) if image.pixelColor(x, y).value()}
    assert lit == {(x, y) for x in range(20, 30) for y in range(10, 20)}


def painted(token):
    image = QImage(240, 240, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.scale(60, 60)
        paint_token(painter, token, DAY)
    return image


def test_a_token_shows_all_that_it_is_told():
    wolf = Token(id="w", name="Wolf", at=(1, 1), span=1, side=Side.FOES)
    changes = {
        "name": "Bear",
        "size": Size.TINY,
        "span": 2,
        "number": 2,
        "portrait": saved(Image.new("RGB", (30, 40), "green"), "JPEG").data,
        "health": 0.5,
        "conditions": ("Prone",),
    } | dict.fromkeys(("acting", "selected", "hidden", "fallen"), True)
    images = [painted(wolf), *(painted(replace(wolf, **{k: v})) for k, v in changes.items())]
    assert len({bytes(image.constBits()) for image in images}) == len(images)


def test_sides_differ_in_shape():
    masks = [
        painted(Token(id="w", name="Wolf", at=(1, 1), span=1, side=side)).createAlphaMask()
        for side in Side
    ]
    assert masks[0] != masks[1] != masks[2] != masks[0]


def test_initials():
    names = ("Wolf", "Dire Wolf", "Ash of the Fen")
    assert [initials(name) for name in names] == ["Wo", "DW", "AF"]
    assert [initials(name) for name in ("The Brine Mother", "The")] == ["BM", "Th"]
