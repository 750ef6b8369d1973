"""Takes the manual's pictures from the sample: `python -m tests.pictures [SCENE...]`."""

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.notes import note_named
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.output import write_pdf
from fragments_desktop.printing.page_setup import PageSetup, Paper
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.terms import Role
from tests.benchmarks.window import window_on
from tests.cases import DATA
from tests.pdf import pdf_picture
from tests.printing.pages import printout
from tests.ui.fight_steps import attack, enter, now
from tests.ui.map_steps import drag
from tests.ui.note_steps import click_on

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def until(condition):
    while not condition():
        QTest.qWait(20)


def preparing(gm):
    gm.go("creatures", gm.creature("Ysolde Marr").id)
    gm.run("view.dice")
    gm.click("Frost Lance attack")
    yield "creatures", gm.window
    gm.run("view.dice")
    gm.fill("New ability", "Acid Blood: when hit by melee, 1d6 Acid to the attacker", "Return")
    gm.click("Edit ability 1 in a form")
    yield "ability-form", gm.dialog
    gm.dialog.reject()
    gm.run("edit.undo")
    gm.go("library", gm.campaign.library.named(Gear, "Chain Mail").id)
    yield "library", gm.window
    gm.go("maps", gm.campaign.maps[-1].id)
    yield "maps", gm.window
    gm.go("nights")
    yield "nights", gm.window


def forecasting(gm):
    chapel = gm.campaign.encounters[-1]
    screen = gm.go("encounters", chapel.id, chapel.members[4].id)
    gm.pick("Bestiary", "Bog Troll")
    until(lambda: not screen.forecast.busy)
    yield "encounters", gm.window
    gm.click("Map")
    yield "starting-places", gm.window
    gm.click("Watch one…")
    until(lambda: not gm.dialog.slices.busy)
    gm.press("Home", "PgDown", "PgDown")
    yield "watch-one", gm.dialog
    gm.dialog.reject()


def reading(gm):
    gm.go("notes", note_named(gm.campaign, "Into the fen").id)
    click_on(gm, "Notice")
    gm.choose_from_menu("The whole party")
    click_on(gm, "d4")
    until(lambda: "Easy\u00a0" in gm.find("Text").document().toRawText())
    yield "notes", gm.window


def on_a_map(gm):
    gm.go("encounters", gm.campaign.encounters[-1].id)
    gm.run("combat.start")
    gm.choose("Fog", "No fog")  # It would dim the ranges.
    gm.run("combat.next_turn")
    view, (x, y) = gm.find("Battle map"), now(gm).acting.place
    drag(view, (x + 0.5, y + 0.5), (x + 2.5, y + 0.5), (x + 5.5, y + 0.5), release=False)
    yield "map-fight", gm.window
    drag(view, (x + 5.5, y + 0.5))
    gm.run("combat.player_view")
    players = gm.players
    players.resize(960, 540)
    yield "player-view", players
    gm.click("Show players")
    gm.click("What the PCs see")
    yield "player-map", players


def with_no_map(gm):
    gm.go("encounters", gm.campaign.encounters[1].id)
    gm.click("Map")
    gm.choose("Map of the encounter", "No map")
    gm.run("combat.start")
    for _ in range(len(now(gm).combatants) + 1):
        gm.press("Ctrl+Return", "Q", "Return", "Esc")
    enter(gm, "poisoned 2 for 3 rounds")
    yield "combat", gm.window
    attack(gm, 2)
    gm.press("D")
    gm.click("Hit")
    yield "change-result", gm.dialog
    gm.dialog.reject()
    for foe in (each for each in now(gm).combatants if each.sheet.role is not Role.PC):
        gm.pick("Order", foe.name)
        enter(gm, "=0")
    gm.run("combat.end")
    gm.click("Share the loot…")
    yield "loot", gm.dialog
    while gm.dialog:
        gm.dialog.done(0)


def files(gm):
    gm.go("combat")
    gm.run("paper.pack")
    until(lambda: "Making" not in gm.texts())
    yield "print-dialog", gm.dialog
    gm.dialog.reject()
    gm.workspace.open_file(DATA / "two-bad-rows.csv")
    until(lambda: "Row " in gm.texts())
    yield "import", gm.dialog
    gm.dialog.reject()
    gm.go("encounters", gm.campaign.encounters[1].id)
    gm.find("Foes").setFocus()
    gm.run("exchange.copy")
    bandit = replace(gm.creature("Toll Bandit"), level=3, gold=12)
    gm.workspace.edit("Change", lambda campaign: put_creature(campaign, bandit))
    gm.run("exchange.paste")
    yield "share", gm.dialog
    gm.dialog.reject()
    gm.go("creatures", gm.creature("Bog Troll").id)
    gm.run("creature.delete")
    gm.run("file.backups")
    yield "backups", gm.dialog
    gm.dialog.reject()
    gm.run("file.close")
    gm.click("Don't save")
    yield "start-page", gm.window


def paper(gm):
    campaign, setup = gm.campaign, PageSetup(Paper.A4)
    bridge = campaign.encounters[1]
    monsters = [each.id for each in campaign.creatures if each.role is Role.MONSTER]
    for name, kind, subjects, page in (
        ("sheet", Kind.SHEET, [gm.creature("Ysolde Marr").id], 0),
        ("rules-card", Kind.RULES_CARD, [""], 0),
        ("stat-blocks", Kind.STAT_BLOCK, monsters, 0),
        ("encounter-sheet", Kind.ENCOUNTER, [bridge.id], 0),
        ("gm-map", Kind.ENCOUNTER, [bridge.id], -1),
        ("map-tile", Kind.MAP, [bridge.map], 1),
        ("map-tokens", Kind.TOKENS, [bridge.id], 0),
    ):
        pages = printout(campaign, [Item(kind, each) for each in subjects], setup).pages
        with tempfile.TemporaryDirectory() as folder:
            list(write_pdf([pages[page]], setup, name, pdf := Path(folder, "page.pdf")))
            yield name, pdf_picture(pdf, scale=1.5)


def main(names):
    # Dialogs keep within the screen, and Qt's offscreen one is only 800 pixels wide.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("screen").write_text('{"screens": [{"width": 1366, "height": 820}]}')
        QApplication(["pictures", "-platform", "offscreen:configfile=screen"])
    for scene in (preparing, forecasting, reading, on_a_map, with_no_map, files, paper):
        if names and scene.__name__ not in names:
            continue
        with window_on(sample_campaign()) as gm:
            for name, shown in scene(gm):
                gm.window.toast.hide()
                QTest.qWait(1_700)  # For outlines to fade.
                picture = (
                    shown if isinstance(shown, Image.Image) else Image.fromqpixmap(shown.grab())
                )
                # A palette makes the file a third of the size.
                small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, 1)
                small.save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
