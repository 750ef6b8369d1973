"""A battle map: a layout, with what only the eye needs."""

from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.limits import FEW, Id, Name
from fragments_desktop.common.record import Record
from fragments_desktop.rules.layout import Layout, Point

_Length = Annotated[float, Meta(gt=0, le=10_000)]
_Offset = Annotated[float, Meta(ge=-10_000, le=10_000)]


class Backdrop(Record, frozen=True):
    """A picture under the grid. It is placed in squares, so its count of pixels never matters."""

    picture: Id
    width: _Length
    height: _Length
    left: _Offset = 0.0
    top: _Offset = 0.0


class MapLabel(Record, frozen=True):
    text: Name
    at: Point
    public: bool = False  # Otherwise it is the GM's alone.


class Map(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    layout: Layout
    backdrop: Backdrop | None = None
    labels: Annotated[tuple[MapLabel, ...], FEW] = ()
