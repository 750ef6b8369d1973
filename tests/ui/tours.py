"""Walks through the sample campaign. Each tour yields a name at every screen or dialog on show."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QImage

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.entries import ENTRY_KINDS, Gear
from fragments_desktop.ui import about
from fragments_desktop.ui.error_dialog import ErrorDialog
from tests.ui.dice_steps import turn_to
from tests.ui.fight_steps import attack, enter

DATA = Path(__file__).parents[1] / "data"


def opened(gm, *ways):
    """Each way is a command, or the name of a button."""
    for way in ways:
        (gm.run if way in gm.workspace.actions else gm.click)(way)
        yield from closed(gm, way)


def closed(gm, name):
    dialog = gm.dialog
    assert dialog, f"{name} opened nothing. {gm.notice}"
    yield name
    dialog.done(0)
    gm.settle()


def with_the_dice_tray(gm, name):
    yield name
    gm.run("view.dice")
    yield f"{name}, with the dice tray"
    gm.run("view.dice")


def creatures(gm):
    gm.go("creatures", gm.creature("Ysolde Marr").id)
    yield from with_the_dice_tray(gm, "a sheet")
    gm.run("view.dice")
    for page in ("Check", "Opposed", "Party"):
        turn_to(gm, page)
        yield f"the dice tray’s {page}"
    gm.run("view.dice")
    yield from opened(gm, "creature.level_up", "creature.relevel", "party.level_up")
    yield from opened(gm, "creature.companion", "creature.random_npc", "Add Feat", "Add Gear")
    yield from opened(gm, "Compose a Spell", "Speed", "Edit effects in a form")
    yield from opened(gm, "Build a new attack in a form", "Build a new ability in a form")
    gm.run("creature.guided")
    yield "the guide"
    gm.click("Next")
    yield from closed(gm, "the guide’s Feats")
    words, pip = gm.campaign.library.vocabulary, gm.creature("Pip")
    leaper = replace(
        pip, abilities=parse_abilities("Leap: while over a drop, Advantage Jump", words)
    )
    gm.workspace.edit("Leap", lambda campaign: put_creature(campaign, leaper))
    gm.go("creatures", pip.id)
    yield from opened(gm, "Jump")


def library(gm):
    for kind in ENTRY_KINDS:
        gm.go("library", gm.campaign.library.all(kind)[0].id)
        yield from with_the_dice_tray(gm, kind.plural)
        yield from opened(gm, f"library.new_{kind.noun.lower().replace(' ', '_')}")
    gm.go("library", gm.campaign.library.all(Gear)[0].id)
    yield from opened(gm, "Give to…")
    for page in ("house-rules", "rules"):
        gm.go("library", page)
        yield from with_the_dice_tray(gm, page)


def preparing(gm):
    encounter = gm.campaign.encounters[1]
    gm.go("encounters", encounter.id, encounter.members[-1].id)
    yield from with_the_dice_tray(gm, "an encounter")
    gm.qtbot.waitUntil(gm.find("Watch one…").isEnabled)
    yield from opened(gm, "Watch one…", "Reward items", "encounter.tune", "encounter.day")
    gm.click("Map")
    yield from with_the_dice_tray(gm, "starting places")
    for screen in ("notes", "maps", "nights"):
        gm.go(screen)
        yield from with_the_dice_tray(gm, screen)
    yield from opened(gm, "Add…")
    gm.run("party.loot")
    yield "loot"
    yield from opened(gm, "Add…")
    gm.pick("Brannoch", gm.rows("Brannoch")[0])
    yield from opened(gm, "Split Gold…")
    gm.click("Done")


def writing(gm):
    gm.go("notes", gm.campaign.notes[1].id)
    gm.click("Edit")
    yield from with_the_dice_tray(gm, "a note being written")
    yield from opened(gm, "New folder")
    gm.run("players.show")
    gm.go("encounters")
    yield from with_the_dice_tray(gm, "an encounter, with a handout up")
    gm.run("combat.start")
    gm.run("combat.next_turn")
    gm.run("combat.show_map")
    yield "the question before showing a map"
    gm.click("What I reveal")
    gm.run("combat.details")
    yield from with_the_dice_tray(gm, "a map that the players see")
    gm.run("combat.player_view")

    picture = QImage(600, 400, QImage.Format.Format_RGB32)
    picture.fill(0xC0B090)
    gm.workspace.data_folder.mkdir(parents=True, exist_ok=True)
    picture.save(str(path := gm.workspace.data_folder / "Crypt.png"))
    gm.workspace.open_file(path)
    yield from with_the_dice_tray(gm, "fitting a grid")


def fighting(gm):
    gm.go("combat")
    yield from with_the_dice_tray(gm, "the list of fights")
    gm.go("encounters", gm.campaign.encounters[0].id)
    gm.run("combat.start")
    gm.run("combat.next_turn")
    yield from with_the_dice_tray(gm, "a fight on a map")
    gm.choose("Fog", "Fog: PCs’ sight")
    gm.run("combat.details")
    yield from with_the_dice_tray(gm, "a fight on a map, with fog and its log")
    yield from opened(gm, "combat.screen")

    gm.go("encounters", gm.campaign.encounters[1].id)
    gm.click("Map")
    gm.choose("Map of the encounter", "No map")
    gm.run("combat.start")
    yield "Initiative"
    gm.run("combat.next_turn")
    for line in ("mark has the key", "roof falls in 3 Rounds", "poisoned 2 for 2 rounds"):
        enter(gm, line)
    enter(gm, "hazard 15 Rockfall: 2d6 damage to all within 15 ft")
    yield from with_the_dice_tray(gm, "a fight with no map")
    gm.find("Order").setFocus()
    gm.press("Q")
    yield "an attack"
    gm.press("Esc")
    yield from opened(gm, "combat.delay", "combat.ready", "combat.marker", "combat.countdown")
    gm.find("Order").setFocus()
    attack(gm, 19, 2)
    names = ("join", "condition", "check", "correct", "hazard", "table", "allegiance", "rename")
    yield from opened(gm, *(f"combat.{name}" for name in (*names, "forecast", "end")))
    gm.pick("Order", "Rockfall")
    changed = replace(gm.creature("Pip"), level=4)
    gm.workspace.edit("Level", lambda campaign: put_creature(campaign, changed))
    yield from with_the_dice_tray(gm, "a hazard, and a sheet that has changed")


def files(gm):
    yield from opened(gm, "paper.preview", "paper.page_setup", "exchange.export", "file.rename")
    about.install(gm.workspace)
    yield from opened(gm, "edit.find_anything", "help.shortcuts", "help.about")
    gm.workspace.open_file(DATA / "two-bad-rows.csv")
    gm.settle()
    yield from closed(gm, "an import")
    pip = gm.creature("Pip")
    gm.go("creatures", pip.id).take_focus()
    gm.run("exchange.copy")
    gm.workspace.edit("Rob", lambda campaign: put_creature(campaign, replace(pip, gold=1)))
    yield from opened(gm, "exchange.paste")
    gm.run("creature.delete")
    yield from opened(gm, "file.backups")
    ErrorDialog(gm.workspace, "The details", gm.workspace.data_folder / "errors.log").open()
    gm.settle()
    yield from closed(gm, "an error")
    gm.run("file.close")
    yield "the question before closing"
    gm.click("Don't save")
    yield "the start page"


TOURS = (creatures, library, preparing, writing, fighting, files)
