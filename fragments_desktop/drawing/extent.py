"""Where a map has something to see. A dungeon is often dug in one corner of its rock."""

from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, QRect, QRectF

from fragments_desktop.campaign.map import Map
from fragments_desktop.drawing.maps import label_box, map_rect
from fragments_desktop.rules.layout import Ground

_HATCHING = 0.5  # How far it reaches into the rock, in squares.


def drawn_parts(shown: Map, *, players: bool = False) -> list[QRectF]:
    """Outside these there is only bare rock. A map that is all rock is one part."""
    layout, parts = shown.layout, []
    if not any(Ground.ROCK in line for line in layout.ground):
        return [map_rect(shown)]
    for y, line in enumerate(layout.ground):
        x = 0
        for run in line.split(Ground.ROCK):
            parts += [QRectF(x, y, len(run), 1)] * bool(run)
            x += len(run) + 1
    if not parts:
        return [map_rect(shown)]
    parts += [QRectF(QPointF(*w.start), QPointF(*w.end)).normalized() for w in layout.walls]
    parts += [label_box(label) for label in shown.labels if label.public or not players]
    return [part.adjusted(-_HATCHING, -_HATCHING, _HATCHING, _HATCHING) for part in parts]


def drawn_area(shown: Map, *, players: bool = False) -> QRect:
    """The whole squares around all that is drawn."""
    return QRect(_drawn_area(shown, players))


@lru_cache(maxsize=4)  # A view asks at every step of a resize.
def _drawn_area(shown: Map, players: bool) -> QRect:
    around = reduce(QRectF.united, drawn_parts(shown, players=players))
    return (around & map_rect(shown)).toAlignedRect()
