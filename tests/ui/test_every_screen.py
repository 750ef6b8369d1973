"""What holds on every screen: it works by keyboard, can be read, and has all within reach."""

import re

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QMenu,
    QPushButton,
    QScrollArea,
    QWidget,
)

from fragments_desktop.ui.theme import DARK, LIGHT, Theme, apply_theme, font
from fragments_desktop.ui.widgets.prose.view import ProseView
from tests.programs import python
from tests.ui.driver import name_of

PLACES = [
    ("creatures",),
    ("encounters",),
    ("starting places",),
    ("combat",),
    ("fight",),
    ("library",),
    ("library", "house-rules"),
    ("library", "rules"),
    ("notes",),
    ("maps",),
    ("nights",),
]


@pytest.fixture(params=PLACES, ids="/".join)
def gm(sample, request):
    if request.param == ("fight",):
        sample.go("encounters", sample.campaign.encounters[1].id)
        sample.run("combat.start")
    elif request.param == ("starting places",):
        sample.go("encounters")
        sample.click("Map")
    else:
        sample.go(*request.param)
    return sample


def stops(root):
    """Widgets that take the focus by Tab, less those that are a part of another."""
    return [
        widget
        for widget in root.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        and not widget.focusProxy()
    ]


def test_every_control_has_a_name_and_tab_reaches_it(gm):
    gm.texts()  # Builds what is below the fold.
    controls = stops(gm.screen)
    assert [type(widget).__name__ for widget in controls if not name_of(widget)] == []
    reached = set()
    links = sum(len(view.typeset.spots) for view in gm.screen.findChildren(ProseView))
    for _ in range(len(stops(gm.window)) + links + 5):  # Tab stops at each link of a text.
        gm.press("Tab")
        reached.add(QApplication.focusWidget())
    # Of a group of exclusive buttons Tab stops at one, and the arrow keys reach the rest.
    grouped = [
        w for w in controls if isinstance(w, QAbstractButton) and (w.group() or w.autoExclusive())
    ]
    missed = set(controls).intersection(stops(gm.screen)).difference(reached, grouped)
    assert [name_of(widget) for widget in missed] == []


def test_every_model_passes_the_model_tester(gm, qtmodeltester):
    for view in gm.window.findChildren(QAbstractItemView):
        qtmodeltester.check(view.model())
    assert gm.window.findChildren(QAbstractItemView)


def test_scenario_20_at_200_percent_nothing_is_clipped_or_out_of_reach(gm):
    gm.window.resize(683, 384)
    gm.settle()
    assert gm.window.width() == 683
    for control in stops(gm.screen):
        if isinstance(control, QPushButton):
            assert control.width() >= min(control.minimumSizeHint().width(), 60), name_of(control)
        parent = control.parentWidget()
        while parent:
            if isinstance(parent, QScrollArea):
                centre = control.mapTo(parent.widget(), control.rect().center())
                parent.ensureVisible(centre.x(), centre.y(), 1, 1)
            parent = parent.parentWidget()
        middle = control.mapTo(gm.window, control.rect().center())
        assert QRect(QPoint(), gm.window.size()).contains(middle), name_of(control)


def test_no_two_commands_share_a_shortcut(sample):
    keys = [
        key.toString() for action in sample.workspace.actions.values() for key in action.shortcuts()
    ]
    assert sorted(keys) == sorted(set(keys))


def test_no_menu_has_one_letter_twice(sample):
    for menu in sample.window.menuBar().findChildren(QMenu):
        found = (re.search("&([^&])", action.text()) for action in menu.actions())
        letters = [match[1].lower() for match in found if match]
        assert sorted(letters) == sorted(set(letters)), menu.title()


def test_theme_text_size_and_window_size_are_remembered(launch):
    first = launch()
    first.run("view.dark_theme")
    first.run("view.largest_text")
    first.window.close()
    apply_theme(Theme.LIGHT)
    again = launch()
    assert QApplication.palette().window().color().name() == DARK.window
    assert font().pixelSize() == 19
    assert again.workspace.settings.contains("window/geometry")


def luminance(color):
    red, green, blue, _ = QColor(color).getRgbF()
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (red, green, blue)
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_every_ink_meets_wcag_aa_on_every_ground(theme):
    grounds = (
        theme.window,
        theme.rail,
        theme.card,
        theme.field,
        theme.hover,
        theme.selection,
        theme.warning_wash,
    )
    inks = (theme.text, theme.muted, theme.accent, theme.good, theme.warning, theme.danger)
    pairs = [(ink, ground) for ink in inks for ground in grounds] + [
        (theme.on_accent, theme.accent)
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_the_first_window_of_a_process_is_wholly_in_the_apps_typeface():
    code = """
from fragments_desktop.ui import app
application = app.create()
window = app.open_window(application, None)
print({widget.font().family() for widget in application.allWidgets() if widget.isVisible()})
window.close()
"""
    done = python("-c", code)
    assert done.stdout.strip() == "{'Inter'}", done.stderr
