"""The lower part of a sheet is built when it is first needed, however that comes about."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from fragments_desktop.ui.creatures.gear import GearSection
from fragments_desktop.ui.creatures.story import StorySection
from fragments_desktop.ui.document import Place


@pytest.fixture
def sheet(sample):
    sample.settle()
    assert not sample.screen.sheet.findChild(GearSection)
    return sample.screen.sheet


def in_sight(widget):
    return widget is not None and not widget.visibleRegion().isEmpty()


def test_scrolling_shows_the_creature_that_is_chosen_by_then(sample, sheet, qtbot):
    sample.go("creatures", sample.creature("Ysolde Marr").id)
    bar = sheet.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())
    qtbot.waitUntil(lambda: sheet.findChild(GearSection) is not None)
    assert sample.find("Gold").value() == sample.creature("Ysolde Marr").gold


def test_a_tall_window_fills_itself(sample, sheet, qtbot):
    sample.window.resize(1366, 2400)
    qtbot.waitUntil(lambda: in_sight(sheet.findChild(StorySection)))
    assert in_sight(sheet.findChild(GearSection))


def test_tab_leads_into_it(sample, sheet):
    sheet.header.name.setFocus()
    reached = set()
    for _ in range(120):
        sample.press("Tab")
        reached.add(QApplication.focusWidget().accessibleName())
    assert {"Gold", "Tags", "GM notes"} <= reached


@pytest.mark.parametrize(("part", "field"), [("gold", "Gold"), ("backstory", "Backstory")])
def test_an_undo_points_into_it(sample, sheet, qtbot, part, field):
    sample.go("creatures", sheet.subject.creature.id, part)
    qtbot.waitUntil(lambda: in_sight(sample.find(field)))


def test_a_recovered_draft_finds_its_field(sample, sheet):
    pip = sample.creature("Pip").id
    sample.workspace.drafts.keep(Place("creatures", pip), "Tags", "spy, ")
    sample.go("creatures", pip)
    assert (sample.notice, sample.find("Tags").text()) == ("", "spy, ")
