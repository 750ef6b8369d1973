import sys
from itertools import repeat
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter, ImageStat
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QLineEdit

from fragments_desktop.campaign.starter import new_campaign, sample_campaign, unused_bestiary
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.ui.theme import Theme, apply_theme
from fragments_desktop.ui.workspace import Selection
from tests.benchmarks.measure import large_campaign
from tests.cases import changed
from tests.pdf import pdf_pages, pdf_picture, pdf_size, pdf_text, pdf_title
from tests.printing.map_pages import with_raid
from tests.printing.pages import NO_GLYPH, with_horde
from tests.saving import save_campaign
from tests.ui.paper_steps import LIST, ask_for_file, export, ready, ticked


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def select(gm, **ids):
    gm.workspace.selection = lambda: Selection(**ids)


def test_the_selected_character_is_exported(sample, out):
    sample.go("creatures", sample.creature("Pip").id)
    sample.run("paper.export_pdf")
    (page,) = pdf_pages(export(sample, out))
    assert "Max HP 45" in page
    assert pdf_title(out) == "Pip"
    assert sample.notice == "Wrote 1 page to out.pdf."


def test_the_sheets_show_while_the_forecasts_are_played(sample, monkeypatch):
    monkeypatch.setattr(Forecast, "until_sure", lambda _: repeat(None))
    sample.run("paper.pack")
    preview = sample.find("Preview")
    sample.qtbot.waitUntil(lambda: bool(preview.pages))
    assert "and their forecasts" in sample.texts()
    assert (preview.pages[0].title, preview.verticalScrollBar().value()) == ("Brannoch", 0)
    sample.click("Export PDF…")
    sample.qtbot.waitUntil(lambda: "and then going ahead" in sample.texts())
    sample.dialog.reject()


def test_what_starts_out_ticked_follows_the_selection(sample, launch):
    starter = unused_bestiary(sample.campaign)[0]
    for ids, titles in (
        ({}, ["Brannoch", "Ysolde Marr", "Ysolde Marr", "Pip", "Zoë Kárpáti"]),
        ({"creatures": (sample.creature("Wick").id, starter.id)}, ["Wick", "Stat blocks"]),
        ({"encounters": (sample.campaign.encounters[0].id,)}, ["Wolves on the causeway"] * 2),
    ):
        select(sample, **ids)
        sample.press("Ctrl+P")
        assert ready(sample) == titles
        sample.press("Escape")
    assert not sample.workspace.document.modified

    empty = launch(new_campaign())
    select(empty)
    empty.run("paper.preview")
    assert ticked(empty) == ["Blank character sheet"]
    empty.press("Escape")


def test_ticking_reaches_every_kind(sample, qtmodeltester):
    sample.go("creatures", sample.creature("Pip").id)
    sample.run("paper.preview")
    qtmodeltester.check(sample.find(LIST).model())
    sample.pick(LIST, "Pip")
    assert ready(sample) == []
    assert not sample.find("Print…").isEnabled()

    sample.pick(LIST, "For the table")
    sample.pick(LIST, "Wolves on the causeway")
    sample.fill("Search what to print", "bog troll", then="Return")
    assert ticked(sample) == ["Stat blocks", "Bog Troll"]
    sample.find(LIST).setFocus()
    sample.press("Down", "Down", "Space")
    assert ready(sample) == [
        "Bog Troll", "Character sheet", "Rules card", "The party", "Wolves on the causeway",
        "Wolves on the causeway", "Stat blocks",
    ]  # fmt: skip
    sample.click("Cancel")


def test_the_pack_offers_only_the_sheets_that_changed(sample, out):
    select(sample, encounters=(sample.campaign.encounters[0].id,))
    sample.press("Ctrl+Shift+P")
    export(sample, out)
    assert pdf_text(out).count("CHARACTER SHEET") == 4
    assert "Marsh Wolf 4" in pdf_text(out)

    sample.workspace.edit("Level up", lambda campaign: changed(campaign, "Pip", level=4))
    sample.run("paper.pack")
    every = [encounter.name for encounter in sample.campaign.encounters]
    assert ticked(sample)[:7] == ["Pip", "Rules card", "Party overview", "Encounter sheets", *every]
    heading = sample.find(LIST).model().index(0, 0)
    assert heading.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.PartiallyChecked
    assert sample.rows(LIST, 1)[:4] == ["1 of 4", "up to date", "up to date", "changed"]
    sample.press("Escape", "Ctrl+Z", "Ctrl+Z")
    assert sample.campaign == sample_campaign()


def test_a_page_range_prints_and_marks_only_those_pages(sample, out):
    select(sample)
    sample.run("paper.export_pdf")
    ready(sample)
    sample.fill("Pages", "9")
    sample.click("Export PDF…")
    assert "There is no page 9" in sample.texts()
    sample.fill("Pages", "4-5")
    assert "2 of 5 pages" in sample.texts()
    pages = pdf_pages(export(sample, out))
    for page, mark, pc in zip(
        pages, sample.campaign.printed, sample.campaign.party[2:], strict=True
    ):
        assert pc.name in page
        assert mark.id == pc.id


def test_gm_notes_can_be_left_out(sample, out):
    select(sample, creatures=(sample.creature("Marsh Wolf").id,))
    sample.run("paper.export_pdf")
    sample.click("GM notes in stat blocks")
    assert "straggler" in sample.creature("Marsh Wolf").gm_notes
    assert "straggler" not in pdf_text(export(sample, out))


def test_page_setup_is_remembered(sample, launch, out):
    sample.run("paper.page_setup")
    for paper in ("A4", "Letter"):
        sample.choose("Paper", paper)
    sample.choose("Margins", "Wide (18 mm)")
    sample.click("Close")
    sample.workspace.settings.sync()
    later = launch(sample_campaign())
    later.run("paper.export_pdf")
    assert later.find("Margins").currentText() == "Wide (18 mm)"
    assert pdf_size(export(later, out)) == (612, 792)


def test_scenario_07_both_themes_print_the_same_page(sample, tmp_path):
    pictures = []
    for theme in (Theme.DARK, Theme.LIGHT):
        apply_theme(theme)
        sample.run("paper.export_pdf")
        pictures.append(pdf_picture(export(sample, tmp_path / f"{theme}.pdf")))
    assert pictures[0] == pictures[1]
    assert pictures[0].getpixel((5, 5)) == (255, 255, 255)
    assert pictures[0].convert("L").getextrema() == (0, 255)


def test_scenario_08_the_suggested_file_name_is_legal(launch, out):
    gm = launch(changed(sample_campaign(), "Pip", name="Łucja / Жар <b>"))
    select(gm, creatures=(gm.creature("Łucja / Жар <b>").id,))
    gm.run("paper.export_pdf")
    ask_for_file(gm)
    assert Path(gm.dialog.selectedFiles()[0]).name == "Łucja Жар b.pdf"
    gm.dialog.reject()
    assert "Łucja / Жар <b>" in pdf_text(export(gm, out))


def test_the_preview_shows_what_the_pdf_has(sample, tmp_path, out):
    sample.run("paper.preview")
    ready(sample)
    preview = sample.find("Preview")
    small = preview.page_rect(0)
    preview.viewport().grab(small).save(str(tmp_path / "seen.png"))
    sample.choose("Zoom", "Close up")
    assert preview.page_rect(0).width() > 1.5 * small.width()
    with Image.open(tmp_path / "seen.png") as seen:
        pair = [seen.convert("L"), pdf_picture(export(sample, out), scale=2).convert("L")]
    seen, written = (each.resize((200, 280)).filter(ImageFilter.GaussianBlur(2)) for each in pair)
    assert ImageStat.Stat(ImageChops.difference(seen, written)).mean[0] < 4
    assert ImageStat.Stat(seen).mean[0] < 248


def test_a_failed_export_says_why_and_keeps_the_dialog(sample, tmp_path):
    save_campaign(sample.campaign, file := tmp_path / "bell.pdf")
    sample.workspace.document.mark_saved(file)
    before = file.read_bytes()
    sample.run("paper.export_pdf")
    for target, cause in ((file, "campaign file itself"), (tmp_path / "gone" / "a.pdf", "a.pdf")):
        ask_for_file(sample)
        chooser = sample.dialog
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(target))
        QDialog.accept(chooser)  # Past the chooser's own checks, as when a drive is then removed.
        sample.qtbot.waitUntil(lambda cause=cause: cause in sample.texts())
        assert sample.find("Export PDF…").isEnabled()
    sample.click("Cancel")
    assert file.read_bytes() == before
    assert not sample.campaign.printed


def test_a_long_job_shows_progress_and_can_be_cancelled(launch, out, one_step_at_a_time):
    gm = launch(large_campaign(100))
    gm.run("paper.export_pdf")
    gm.pick(LIST, "Stat blocks")
    assert gm.find("Progress").maximum() > 90
    ask_for_file(gm)
    gm.answer_file(out)
    assert 0 < gm.find("Progress").value() < gm.find("Progress").maximum()
    with gm.qtbot.waitSignal(gm.dialog.destroyed):  # Its job goes with it.
        gm.click("Cancel")
    assert not out.exists()
    assert not gm.campaign.printed


def test_a_pack_with_an_encounter_too_large_prints_once_that_is_unticked(launch):
    gm = launch(with_horde(replace(sample_campaign(), nights=()), 180_000))
    gm.run("paper.pack")
    gm.pick(LIST, "Horde")
    assert "Rules card" in ready(gm)
    assert gm.find("Print…").isEnabled()

    gm.pick(LIST, "Horde")
    gm.fill("Pages", "1")
    assert ready(gm) == []
    assert "“Horde” is too large to print" in gm.texts()
    assert not gm.find("Print…").isEnabled()
    assert not gm.find("Export PDF…").isEnabled()
    gm.click("Cancel")


def test_characters_that_no_font_has_are_named_before_printing(launch):
    gm = launch(changed(sample_campaign(), "Pip", notes=NO_GLYPH))
    select(gm)
    gm.press("Ctrl+P")
    ready(gm)
    assert "(U+3FFF0), so empty boxes print on page 4." in gm.texts()
    gm.pick(LIST, "Pip")
    ready(gm)
    assert "No font" not in gm.texts()
    gm.click("Cancel")


def test_with_no_printer_it_says_so(sample, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    sample.press("Ctrl+P")
    ready(sample)
    sample.press("Return")
    assert "No printer is set up" in sample.texts()
    sample.click("Cancel")


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the dialog is the system's own")
def test_the_printer_gets_the_pages_in_its_range(sample, monkeypatch, out):
    """The printer is Qt's own, pointed at a file."""
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    select(sample)
    sample.press("Ctrl+P")
    ready(sample)
    sample.click("Print…")
    chooser = sample.dialog
    assert isinstance(chooser, QPrintDialog)
    printer = chooser.printer()
    printer.setOutputFileName(str(out))
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setPageRanges(QPageRanges.fromString("4-5"))
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    chooser.done(QDialog.DialogCode.Accepted)
    sample.qtbot.waitUntil(lambda: sample.dialog is None)
    last, first = pdf_pages(out)
    assert "Zoë Kárpáti" in last
    assert "Max HP 45" in first
    assert sample.notice == "Sent 2 pages to the printer."
    assert len(sample.campaign.printed) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the dialog is the system's own")
def test_cancel_in_mid_print_prints_nothing(launch, monkeypatch, out, one_step_at_a_time):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    gm = launch(large_campaign(100))
    gm.press("Ctrl+P")
    gm.pick(LIST, "Stat blocks")
    ready(gm)
    gm.click("Print…")
    printer = gm.dialog.printer()
    printer.setOutputFileName(str(out))
    gm.dialog.done(QDialog.DialogCode.Accepted)
    assert 0 < gm.find("Progress").value() < gm.find("Progress").maximum()
    gm.click("Cancel")
    gm.qtbot.waitUntil(lambda: gm.dialog is None)
    assert printer.printerState() == QPrinter.PrinterState.Idle
    assert not out.exists()
    assert not gm.campaign.printed


def test_a_map_and_its_tokens_join_the_pack_and_can_save_ink(launch, out):
    gm = launch(with_raid(new_campaign()))
    gm.run("paper.pack")
    assert "Crypt" not in ready(gm)
    for words in ("crypt", "tokens raid"):
        gm.fill("Search what to print", words, then="Return")
    gm.click("Save ink on maps and tokens")
    pages = pdf_pages(export(gm, out))
    assert ("RULES CARD" in pages[0], "left blank" in pages[1]) == (True, True)
    assert ("Starting positions" in pages[3], "tokens to cut out" in pages[-1]) == (True, True)
    assert "A1 · Crypt" in pages[4]
    red, green, blue = pdf_picture(out, 4).convert("RGB").split()
    assert red == green == blue
