"""How a row of a screen's list shows that it is selected, or under the mouse."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor

from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.side_list import Option, OptionsModel, SideList


def test_the_selected_row_and_the_one_under_the_mouse_have_a_ground(qtbot):
    view = SideList("Rooms", OptionsModel())
    qtbot.addWidget(view)
    view.show_rows(Option(name, name) for name in "abc")
    view.select(["a"])
    view.show()
    qtbot.waitExposed(view)
    spots = [view.visualRect(view.source.index(row, 0)).center() for row in range(3)]

    def grounds():
        picture = view.viewport().grab().toImage()
        names = {colors().selection: "selected", colors().hover: "hovered"}
        return [names.get(picture.pixelColor(spot).name()) for spot in spots]

    QCursor.setPos(view.viewport().mapToGlobal(spots[2]))
    # Whether the offscreen platform sends an Enter event depends on earlier tests' clicks.
    view.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    assert grounds() == ["selected", None, "hovered"]
    QCursor.setPos(view.mapToGlobal(QPoint(-50, -50)))
    assert grounds() == ["selected", None, None]
