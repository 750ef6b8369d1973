"""Pan, zoom and drag, each up to the repaint, on a picture with 500 walls and on a drawn map."""

from io import BytesIO
from itertools import cycle
from random import Random

from PIL import Image
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.map import Backdrop, Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.widgets.map_view.token_tool import TokenTool
from fragments_desktop.ui.widgets.map_view.view import MapView
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms
from tests.ui.driver import LEFT
from tests.ui.map_steps import pixel, wheel

COLUMNS, ROWS, FRAMES = 48, 27, 41


def picture_map():
    """48×27 squares of 128 pixels, with 500 walls at all angles."""
    luck, file = Random(1), BytesIO()
    noise = Image.frombytes("RGB", (384, 216), luck.randbytes(384 * 216 * 3))
    noise.resize((COLUMNS * 128, ROWS * 128)).save(file, "JPEG")
    picture = Picture.of(file.getvalue())
    walls = tuple(
        Wall((x, y), (x + luck.uniform(-2, 2), y + luck.uniform(-2, 2)), kind)
        for kind in [Barrier.WALL] * 480 + [Barrier.DOOR] * 20
        for x, y in [(luck.uniform(2, COLUMNS - 2), luck.uniform(2, ROWS - 2))]
    )
    layout = Layout(columns=COLUMNS, rows=ROWS, walls=walls)
    backdrop = Backdrop(picture.id, COLUMNS, ROWS)
    return Map(id="picture", name="Picture", layout=layout, backdrop=backdrop), picture


def drawn_map():
    """Twenty-four walled rooms in rock, each with a pool and rubble."""
    room = ["#" * 8, *["#..:.~~#"] * 3, *["#......#"] * 2]
    ground = (*(line * 6 for line in room * 4), *["#" * COLUMNS] * 3)
    walls = tuple(
        Wall(corners[index - 1], corners[index])
        for x in range(1, COLUMNS, 8)
        for y in range(1, 24, 6)
        for corners in [((x, y), (x + 6, y), (x + 6, y + 5), (x, y + 5))]
        for index in range(4)
    )
    layout = Layout(columns=COLUMNS, rows=ROWS, ground=ground, walls=walls)
    return Map(id="drawn", name="Drawn", layout=layout), None


def tokens():
    return [
        Token(id=str(n), name="Wolf", number=n + 1, at=at, span=1, side=side, health=n / 30)
        for n, side in zip(range(30), cycle(Side))
        for at in [(14 + n % 6 * 4, 8 + n // 6 * 3)]
    ]


def figures():
    app = QApplication.instance() or QApplication([])
    for name, (shown, picture) in (("picture", picture_map()), ("drawn", drawn_map())):
        view = MapView()
        view.resize(1280, 720)
        view.show_map(shown, picture)
        view.show_tokens(tokens())
        view.use(TokenTool(view, lambda ids: None, lambda moves: None))
        view.show()
        app.processEvents()
        baseline = f"painting it all anew: {anew_ms(view):.0f} ms"
        for what, value in measures(view):
            yield Figure(f"Map, 48×27 {name}, 30 tokens: {what}", value, "ms", 16, baseline)
        view.close()


def anew_ms(view):
    sizes = cycle((1279, 1280))
    return painted_ms(lambda: view.resize(next(sizes), 720), 10)


def measures(view):
    notches = cycle([0.5] * 8 + [-0.5] * 8)
    yield "zoom", painted_ms(lambda: wheel(view, QPointF(600, 300), next(notches)), FRAMES)
    view.fit()
    view.zoom(2)
    QTest.qWait(300)
    yield "pan", dragged_ms(view, QPoint(400, 20), QPoint(9, 7))
    yield "drag a token", dragged_ms(view, pixel(view, (22.5, 11.5)), QPoint(53, 0))


def dragged_ms(view, start, step):
    steps = cycle([*range(1, 11), *range(9, -1, -1)])
    QTest.mousePress(view, LEFT, pos=start)
    taken = painted_ms(lambda: QTest.mouseMove(view, start + step * next(steps)), FRAMES)
    QTest.mouseRelease(view, LEFT, pos=start)
    return taken
