"""The map on the players' screen. Even what is in view goes only by what they may see."""

from functools import lru_cache
from math import floor

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from fragments_desktop.campaign.player_map import PlayerMap, SeenToken
from fragments_desktop.campaign.player_screen import PlayerScreen
from fragments_desktop.drawing.extent import drawn_area
from fragments_desktop.drawing.pictures import picture_size
from fragments_desktop.drawing.strokes import pen, pixels_per_square
from fragments_desktop.drawing.tokens import Token, paint_token
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.on_map.marks import bounds, edges
from fragments_desktop.ui.widgets.map_view.camera import Camera
from fragments_desktop.ui.widgets.map_view.parts import Overlay
from fragments_desktop.ui.widgets.map_view.view import MapView

_FEWEST_ROWS = 10  # So that one small room does not fill the screen.
_SMEAR = 2  # Pixels, of the picture or of the screen, over which scaling mixes neighbours.


class PlayerMapView(MapView):
    def __init__(self) -> None:
        super().__init__("Players’ map", players=True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._rimmed: object = None
        self._straddling: list[Token] = []

    def show_screen(self, screen: PlayerScreen, shown: PlayerMap) -> None:
        self.show_map(shown.map, screen.picture)
        self.show_fog(shown.revealed)
        self.show_tokens(_token(each, screen.portraits) for each in shown.tokens)
        self._straddling = [t for t in self.tokens if not shown.revealed.issuperset(_space(t))]
        if self._rimmed != (rimmed := (shown.revealed, shown.map.backdrop, screen.picture)):
            self._rimmed = rimmed
            self.show_overlay("rim", _rim(screen, shown))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A creature that is seen at all is seen whole, so the fog does not cut its token."""
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setTransform(self.camera.transform)
            for token in self._straddling:
                paint_token(painter, token, self.inks)

    def fit_what_is_known(self, shown: PlayerMap) -> None:
        area, room = _known(shown), QSizeF(self.size())
        across, down = area.width() + 0.5, max(area.height() + 0.5, _FEWEST_ROWS)
        square = max(floor(min(room.width() / across, room.height() / down)), 1)
        self.look(Camera(square).centred(area.center(), room))

    def first_centre(self, shown: PlayerMap, squares: QSizeF) -> QPointF:
        """The middle of what is known if it fits in `squares`, or else near the party."""
        area, half = _known(shown), squares / 2
        party = frozenset(each.at for each in shown.tokens if each.seen.side is Side.PARTY)
        wanted = bounds(party).center() if party else area.center()

        def within(at: float, low: float, high: float) -> float:
            return min(max(at, low), high) if low < high else (low + high) / 2

        return QPointF(
            within(wanted.x(), area.left() + half.width(), area.right() - half.width()),
            within(wanted.y(), area.top() + half.height(), area.bottom() - half.height()),
        )


def _known(shown: PlayerMap) -> QRectF:
    area = QRectF(_bounds(shown.revealed)) if shown.revealed else QRectF(0, 0, 1, 1)
    area &= QRectF(drawn_area(shown.map))  # Under fog it has no rock, so this tells nothing.
    for token in shown.tokens:
        area |= QRectF(*token.at, token.span, token.span)
    return area


def _space(token: Token) -> list[Square]:
    x, y = token.at
    return [(x + across, y + down) for across in range(token.span) for down in range(token.span)]


@lru_cache(maxsize=2)
def _bounds(squares: frozenset[Square]) -> QRectF:
    return bounds(squares)


def _rim(screen: PlayerScreen, shown: PlayerMap) -> Overlay | None:
    """Blacks out the edge of the fog, where scaling has mixed in what lies beyond it."""
    if not (screen.picture and shown.map.backdrop and shown.revealed):
        return None
    lines: list[QLineF] = edges(shown.revealed)
    own = max(picture_size(screen.picture).width() / shown.map.backdrop.width, 2 * _SMEAR)

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(pen("#000000", 2 * _SMEAR / min(own, pixels_per_square(painter))))
        painter.drawLines(lines)

    return Overlay(_known(shown).adjusted(-1, -1, 1, 1), paint)


def _token(token: SeenToken, portraits: dict[str, bytes]) -> Token:
    seen = token.seen
    return Token(
        id=seen.name,
        name=token.stem,
        at=token.at,
        span=token.span,
        side=seen.side,
        size=token.size,
        number=token.number,
        portrait=portraits.get(seen.sheet, b""),
        health=seen.fraction,
        conditions=seen.conditions[seen.down and seen.fraction is not None :],
        acting=seen.acting,
        fallen=seen.down,
    )
