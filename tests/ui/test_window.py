from msgspec.structs import replace

from fragments_desktop.ui.document import Place


def rename(gm, name, merge=""):
    gm.workspace.edit("Rename campaign", lambda c: replace(c, name=name), Place("notes"), merge)


def test_an_edit_marks_the_window_and_undo_leads_back_to_it(gm):
    rename(gm, "Fen")
    assert gm.window.isWindowModified()
    assert gm.window.windowTitle().startswith("Fen")
    gm.press("Ctrl+Z")
    assert (gm.campaign.name, gm.screen.key) == ("Cases", "notes")
    assert gm.notice == "Undid: Rename campaign"
    assert not gm.window.isWindowModified()
    gm.press("Ctrl+Shift+Z")
    assert gm.campaign.name == "Fen"


def test_edits_with_one_merge_key_are_one_undo_step(gm):
    for name in ("F", "Fe", "Fen"):
        rename(gm, name, merge="name")
    gm.press("Ctrl+Z")
    assert gm.campaign.name == "Cases"


def test_the_rail_and_its_shortcuts_reach_every_screen(gm):
    keys = ("creatures", "encounters", "combat", "library", "notes", "maps", "nights")
    for number, key in enumerate(keys, 1):
        gm.press(f"Ctrl+{number}")
        assert gm.screen.key == key
    gm.click("Encounters")
    assert gm.screen.key == "encounters"
