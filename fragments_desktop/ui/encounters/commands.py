"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

SCREEN = "encounters"
# Parts of a Place on that screen. Any other part is the id of a row.
NAME, TUNE = "name", "tune"


def install(workspace: Workspace) -> None:
    """Adds this part's commands to the window."""
    menu = "Campaign/encounters"
    new, tune = partial(_new, workspace), partial(workspace.go, Place(SCREEN, part=TUNE))
    workspace.command("encounter.new", "New &Encounter", new, menu=menu, shortcut="Ctrl+E")
    # On Linux a text field takes Ctrl+E for the end of the line.
    workspace.field_keys.claim(workspace.actions["encounter.new"])
    workspace.command(
        "encounter.tune",
        "T&une Encounter…",
        tune,
        menu=menu,
        shortcut="Ctrl+T",
        icon="wand-sparkles",
    )
    day = partial(_forecast_day, workspace)
    workspace.command("encounter.day", "The &Whole Day…", day, menu=menu, icon="chart-column")
    forecast = partial(_forecast_fight, workspace)
    workspace.command(
        "combat.forecast", "F&orecast", forecast, menu="Combat/table", icon="chart-column"
    )
    workspace.screen_keys["In an encounter"] = [
        ("Add from the bestiary, to its usual side", "Enter"),
        ("Add from the bestiary, to the party or the foes", "Alt+Left, Alt+Right"),
        ("Move a row to the party or the foes", "Alt+Left, Alt+Right"),
        ("Move a row up or down", "Alt+Up, Alt+Down"),
        ("One more, one fewer", "+, -"),
        ("Mark a row absent", "Space"),
        ("Hide a row from the players", "H"),
        ("Remove a row, or the selected tokens", "Del"),
        ("Move the selected tokens", "Arrow keys"),
        ("Next or previous encounter", "Ctrl+PgDown, Ctrl+PgUp"),
        ("Move the encounter later or earlier", "Ctrl+Shift+PgDown, PgUp"),
        ("Duplicate the encounter", "Ctrl+D"),
    ]


def _new(workspace: Workspace) -> None:
    from fragments_desktop.campaign.encounters import new_encounter, put_encounter
    from fragments_desktop.campaign.muster import left_out_text

    encounter = new_encounter(workspace.campaign)
    place = Place(SCREEN, encounter.id)
    if workspace.edit("New encounter", partial(put_encounter, encounter=encounter), place):
        workspace.go(Place(SCREEN, encounter.id, NAME))
        if dead := [pc for pc in workspace.campaign.party if pc.dead]:
            workspace.notify(left_out_text(dead))


def _forecast_day(workspace: Workspace) -> None:
    from fragments_desktop.ui.encounters.day_dialog import DayDialog

    DayDialog(workspace).open()


def _forecast_fight(workspace: Workspace) -> None:
    place = workspace.place()
    if not (place and place.screen == "combat" and find(workspace.campaign.fights, place.id)):
        raise InputError(
            "Open a fight on the Combat screen to forecast the rest of it. "
            "A prepared encounter has its forecast on the Encounters screen."
        )
    from fragments_desktop.ui.encounters.fight_dialog import show_fight_forecast

    show_fight_forecast(workspace, place.id)
