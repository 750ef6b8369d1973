"""The Combat menu. Imported at start-up, so the engine and the windows are imported on use."""

import sys
from functools import partial

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.common.record import find
from fragments_desktop.common.words import listed
from fragments_desktop.ui.combat.desk import ENDING, LOBBY, SCREEN, Desk
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

# Name, text and keys. They act on the open fight while it is on screen.
_WHOLE_FIGHT = (
    ("join", "&Add Creatures…", ("A",)),
    ("refresh", "Refresh from S&heets", ()),
    ("pause", "Pause &Fight", ()),
    ("end", "&End Fight…", ("Ctrl+Shift+Return", "Ctrl+Shift+Enter")),
)
_COMMON = (
    ("next_turn", "&Next Turn", ("Ctrl+Return", "Ctrl+Enter")),
    ("check", "S&kill Check…", ("K",)),
    ("correct", "Change the &Last Result…", ("D",)),
)
_THIS_TURN = (
    ("compose", "&Compose a Spell…", ("Shift+C",)),
    ("focus", "&Focus", ("F",)),
    ("action", "Spend an &Action", ("M",)),
    ("action_back", "Give an Action &Back", ("Shift+M",)),
    ("offer", "&Take the Offered Ability", ("Space",)),
    ("offer_dice", "Take It &with Typed Dice", ("Shift+Space",)),
    ("decline", "&Decline the Offered Ability", ()),
)
# These are the order's context menu too.
CREATURE_COMMANDS = (
    ("enter", "&Damage or Heal", ("/",)),
    ("condition", "&Conditions…", ("C",)),
    ("react", "&Act out of Turn", ("X",)),
    ("reaction", "Spend a &Reaction", ("V",)),
    ("reaction_back", "Give a Reaction &Back", ("Shift+V",)),
    ("give_turn", "&Give It the Turn", ("G",)),
    ("table", "Roll on the &Incapacitation Table…", ("S",)),
    ("hide", "&Hide from Players, or Reveal", ("H",)),
    ("allegiance", "&Side, Enemies and Allies…", ("B",)),
    ("bring_in", "Arrive &Now", ()),
    ("up", "Move &Up the Order", ("Alt+Up",)),
    ("down", "Move Do&wn the Order", ("Alt+Down",)),
    ("reroll", "Roll Initiativ&e Again", ()),
    ("rename", "Rena&me…", ("F2",)),
    ("sheet", "&Open Its Sheet", ()),
    ("leave", "Remove from the &Fight", ("Backspace" if sys.platform == "darwin" else "Del",)),
)
_EXTRAS = (
    ("delay", "&Delay the Turn…", ("Shift+D",)),
    ("ready", "&Ready an Action…", ("Shift+R",)),
    ("marker", "Add a &Marker…", ()),
    ("countdown", "Start a &Countdown…", ()),
    ("hazard", "Add a &Hazard…", ()),
    ("log", "&Go to the Log", ("L",)),
)
FIGHT_COMMANDS = (*_WHOLE_FIGHT, *_COMMON, *_THIS_TURN, *CREATURE_COMMANDS, *_EXTRAS)
MAP_COMMANDS = (
    ("move", "&Move with the Arrow Keys", ("Z",)),
    ("put", "&Put the Selected Creatures Elsewhere", ("Shift+Z",)),
    ("door", "Open or Close the &Door Beside It", ("J",)),
    ("ruler", "&Ruler", ()),
    ("room", "Reveal a R&oom", ()),
    ("brush", "Reveal with a &Brush", ()),
    ("show_map", "&Show the Map to Players, or Take It Away", ()),
    ("hold", "&Hold Changes Back, or Release Them", ()),
    ("screen", "Set Up the Players’ S&creen…", ()),
    ("details", "Show or Fold the &Log and Notes", ("Shift+L",)),
)
_OWN_DICE = "combat/players_roll"
# macOS keeps F11 for showing the desktop.
_PLAYER_KEYS = ("F11", "Ctrl+Shift+Y")


def install(workspace: Workspace) -> None:
    desk, command = Desk(workspace), workspace.command
    start = partial(_start_selected, workspace)
    command(
        "combat.start", "&Start Fight", start, menu="Combat/fight", shortcut="F5", icon="swords"
    )

    def add(name: str, text: str, keys: tuple[str, ...], menu: str = "") -> None:
        run = partial(_handle, desk, name)
        if keys and not keys[0].startswith("Ctrl"):
            # Plain keys work only in the fight's lists, so that they never get in typing's way.
            text, keys = f"{text}\t{keys[0]}", ()
        action = command(
            f"combat.{name}", text, run, menu=menu, shortcut=keys, needs_campaign=False
        )
        action.setEnabled(False)

    for section, common in (("fight", _WHOLE_FIGHT), ("turn", _COMMON)):
        for name, text, keys in common:
            add(name, text, keys, f"Combat/{section}")
    # One more line in the menu itself would not fit a small laptop with the largest text.
    for section, title, listed_commands in (
        ("turn", "This &Turn", _THIS_TURN),
        ("turn", "Selected C&reatures", CREATURE_COMMANDS),
        ("turn", "E&xtras", _EXTRAS),
        ("table", "&Map", MAP_COMMANDS),
    ):
        submenu = workspace.submenu(f"Combat/{section}", title)
        for name, text, keys in listed_commands:
            add(name, text, keys)
            submenu.addAction(workspace.actions[f"combat.{name}"])

    workspace.screen_keys["In a fight"] = [
        ("Choose the target, or several", "Up, Down, with Shift"),
        ("Use an ability, or tick a circumstance", "Q, W, E, R…"),
        ("Damage the selected creatures", "A digit"),
        ("Heal them", "+"),
        ("Set their HP", "="),
        ("Type a condition or an effect", "Enter, or just type"),
        ("Next Turn", "N"),
        ("Leave a form, go back to the order, or decline an offer", "Esc"),
    ]
    show = partial(_toggle_player_view, desk)
    command(
        "combat.player_view",
        "Player &View",
        show,
        menu="Combat/table",
        shortcut=_PLAYER_KEYS[::-1] if sys.platform == "darwin" else _PLAYER_KEYS,
        icon="monitor",
    ).setCheckable(True)
    own = command(
        "combat.players_roll", "&Players Roll Their Own Dice", lambda: None, menu="Combat/table"
    )
    own.setCheckable(True)
    own.setChecked(workspace.settings.value(_OWN_DICE, False, bool) is True)
    own.toggled.connect(partial(workspace.settings.setValue, _OWN_DICE))
    rest = partial(_rest, workspace)
    command("party.rest", "&Rest the Party", rest, menu="Campaign/party", icon="tent")
    workspace.drafts.openers[ENDING] = partial(_go_on_ending, desk)


def start_encounter(workspace: Workspace, encounter: Encounter) -> None:
    from fragments_desktop.campaign.fights import (
        fogged_if_unseen,
        put_fight,
        start_fight,
        with_party,
    )
    from fragments_desktop.campaign.muster import dead_pcs, left_out_text

    campaign = workspace.campaign
    encounter = with_party(campaign, encounter)
    fight = fogged_if_unseen(start_fight(campaign, encounter, workspace.roller))
    place = Place(SCREEN, fight.id)
    if not workspace.edit(f"Start {fight.name}", lambda before: put_fight(before, fight), place):
        return
    workspace.go(place)
    left_out = left_out_text(dead_pcs(campaign, encounter))
    if first := next((f for f in campaign.fights if f.name == encounter.name), None):
        resume = partial(workspace.go, Place(SCREEN, first.id))
        text = f"{left_out} “{first.name}” is in progress too."
        workspace.notify(text.strip(), "Resume that one", resume)
    elif left_out:
        workspace.notify(left_out)


def _handle(desk: Desk, name: str) -> None:
    desk.handlers[name]()


def _start_selected(workspace: Workspace) -> None:
    chosen = workspace.selection().encounters
    if encounter := find(workspace.campaign.encounters, chosen[0] if chosen else ""):
        start_encounter(workspace, encounter)
    else:
        workspace.go(Place(SCREEN, part=LOBBY))


def _toggle_player_view(desk: Desk) -> None:
    from fragments_desktop.ui.combat.players.window import toggle_player_window

    toggle_player_window(desk)


def _go_on_ending(desk: Desk, draft: str) -> None:
    from fragments_desktop.ui.combat.dialogs.end import reopen_end_dialog

    reopen_end_dialog(desk, draft)


def _rest(workspace: Workspace) -> None:
    from fragments_desktop.campaign.aftermath import rest, resting

    tired = resting(workspace.campaign)
    if not tired:
        workspace.notify("Nobody in the party has HP or Energy to regain.")
    elif workspace.edit("Rest the party", rest):
        text = f"Full HP and Energy for {listed([creature.name for creature in tired], most=6)}."
        workspace.offer_undo(text)
