import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.map import Map
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.rules.layout import Layout, Wall
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.widgets.map_view.parts import Overlay
from fragments_desktop.ui.widgets.map_view.token_tool import TokenTool
from fragments_desktop.ui.widgets.map_view.view import MapView
from tests.ui.driver import LEFT
from tests.ui.map_steps import drag, pixel, wheel

FIELD = Map(id="m", name="M", layout=Layout(columns=20, rows=12, walls=(Wall((3, 3), (9, 3)),)))
TOKENS = (
    Token(id="ash", name="Ash", at=(1, 1), span=1, side=Side.PARTY),
    Token(id="ogre", name="Ogre", at=(5, 5), span=2, side=Side.FOES),
)


class Watched(MapView):
    painted = QRegion()

    def paintEvent(self, event):
        self.painted = self.painted.united(event.region())
        super().paintEvent(event)


def shown(qtbot, **options):
    view = Watched(**options)
    qtbot.addWidget(view)
    view.resize(820, 500)
    view.show_map(FIELD)
    view.show_tokens(TOKENS)
    view.show()
    qtbot.waitUntil(view.isActiveWindow)
    return view


@pytest.fixture
def view(qtbot):
    view = shown(qtbot)

    def select(ids):
        view.show_tokens(replace(t, selected=t.id in ids) for t in view.tokens)

    def move(moves):
        view.show_tokens(replace(t, at=moves.get(t.id, t.at)) for t in view.tokens)

    view.use(TokenTool(view, select, move))
    return view


def places(view):
    return [token.at for token in view.tokens]


def test_the_wheel_zooms_at_the_pointer_and_home_fits(view):
    fitted, at = view.camera, pixel(view, (15, 4))
    assert fitted.square == 40
    wheel(view, at, 3)
    assert view.camera.square == pytest.approx(40 * 1.25**3)
    assert (pixel(view, (15, 4)) - at).manhattanLength() <= 1
    QTest.keyClick(view, Qt.Key.Key_Home)
    assert view.camera == fitted


@pytest.mark.parametrize(("digging", "square"), [(False, 80), (True, 40)])
def test_a_dungeon_fills_the_view_except_where_it_is_dug(qtbot, digging, square):
    ground = ("#" * 20, *["#....." + "#" * 14] * 4, *["#" * 20] * 7)
    view = shown(qtbot, digging=digging)
    view.show_map(replace(FIELD, layout=Layout(columns=20, rows=12, ground=ground)))
    assert view.camera.square == square
    assert view.camera.seen(QRectF(view.rect())).contains(QRectF(1, 1, 5, 4))


def test_a_pan_shows_what_a_fresh_view_would(view, qtbot):
    drag(view, (10, 10), (11, 9.5), (12, 9))
    QTest.keyClick(view, Qt.Key.Key_Right)
    assert (view.camera.x, view.camera.y) == (10 + 80 - 64, 10 - 40)
    view.clearFocus()
    panned, fresh = view.grab().toImage(), shown(qtbot)
    fresh.look(view.camera)
    fresh.clearFocus()
    assert fresh.grab().toImage() == panned


def test_the_map_cannot_be_lost_off_the_edge(view):
    view.pan(QPointF(-9000, 9000))
    assert view.camera.seen(QRectF(view.rect())).intersects(view.map_area)


def test_selected_tokens_move_together_and_stay_on_the_map(view):
    drag(view, (6.5, 6.5), (8.4, 6.6))
    assert places(view) == [(1, 1), (7, 5)]
    drag(view, (1.5, 1.5), keys=Qt.KeyboardModifier.ControlModifier)
    drag(view, (7.5, 5.5), (2.5, 6.5))
    QTest.keyClick(view, Qt.Key.Key_Down)
    assert places(view) == [(0, 3), (6, 7)]
    drag(view, (15, 1))
    assert not any(token.selected for token in view.tokens)


def test_escape_puts_a_carried_token_back(view):
    drag(view, (1.5, 1.5), (4.5, 1.5), release=False)
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view, LEFT, pos=pixel(view, (4.5, 1.5)))
    assert places(view) == [(1, 1), (5, 5)]


def test_only_what_changed_is_repainted(view):
    QApplication.processEvents()
    view.painted = QRegion()
    view.show_map(replace(FIELD))
    view.show_tokens((replace(TOKENS[0], at=(2, 1)), TOKENS[1]))
    QApplication.processEvents()
    assert 80 <= view.painted.boundingRect().width() < 100
    assert view.painted.boundingRect().height() < 60


def test_scenario_44_players_see_nothing_but_what_is_revealed(qtbot):
    view, everywhere = shown(qtbot, players=True), QRectF(-9, -9, 40, 40)
    view.show_overlay("area", Overlay(everywhere, lambda p: p.fillRect(everywhere, "red"), True))
    view.show_fog(frozenset({(10, 8)}))
    view.zoom(0.5)
    image, corner = view.grab().toImage(), pixel(view, (10, 8))
    black = QColor("black").rgb()
    lit = {(x, y) for x in range(820) for y in range(500) if image.pixel(x, y) != black}
    assert lit == {(corner.x() + x, corner.y() + y) for x in range(20) for y in range(20)}
