"""The reading view by itself, as the players' window uses it."""

from PySide6.QtGui import QColor

from fragments_desktop.campaign.links import Links, Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.notes import attached
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.ui.widgets.prose.view import ProseView
from tests.images import filled


def showing(qtbot, text, campaign=None):
    view, campaign = ProseView("Text"), campaign or Campaign()
    qtbot.addWidget(view)
    view.resize(300, 300)
    view.show_blocks(Prose(text).blocks(campaign), Links(campaign))
    view.show()
    return view


def test_html_stays_text_and_no_file_is_shown(qtbot, tmp_path):
    (path := tmp_path / "red.png").write_bytes(filled())
    view = showing(qtbot, f"<img src='{path}'> <b>bold</b>\n\n![]({path.as_posix()})")
    assert view.toPlainText().endswith("> <b>bold</b>\nMissing picture")
    assert not view.typeset.plates


def test_a_picture_on_a_windows_drive_is_missing_and_no_web_address(qtbot):
    assert showing(qtbot, "![](C:/Pictures/red.png)").toPlainText() == "Missing picture"


def test_a_picture_fits_the_width(qtbot):
    campaign, _ = attached(Campaign(), "red.png", Picture.of(filled()))
    view = showing(qtbot, "![[red.png]]", campaign)
    assert view.grab().toImage().pixelColor(150, 70) == QColor("red")
    assert 145 < view.full_height() < 160


def test_it_takes_any_text_size(qtbot):
    view = showing(qtbot, "One line")
    view.set_look(15)
    small = view.full_height()
    view.set_look(45)
    assert view.full_height() > 2.5 * small
