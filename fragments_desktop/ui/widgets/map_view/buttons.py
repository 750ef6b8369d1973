"""Zoom buttons, for those with no wheel."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout

from fragments_desktop.ui.widgets.basics import icon_button, row
from fragments_desktop.ui.widgets.map_view.view import ZOOM_STEP, MapView


def zoom_buttons(view: MapView) -> QHBoxLayout:
    return row(
        icon_button("minus", "Zoom out", partial(view.zoom, 1 / ZOOM_STEP)),
        icon_button("plus", "Zoom in", partial(view.zoom, ZOOM_STEP)),
        icon_button("fit", "Fit the map to the view", view.fit),
        gap=0,
    )
