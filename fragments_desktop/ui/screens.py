"""The screens and features that make up the window. A screen is imported when first visited."""

from msgspec import Struct

from fragments_desktop.ui.combat import commands as combat
from fragments_desktop.ui.creatures import commands as creatures
from fragments_desktop.ui.dice import commands as dice
from fragments_desktop.ui.encounters import commands as encounters
from fragments_desktop.ui.exchange import commands as exchange
from fragments_desktop.ui.files import commands as files
from fragments_desktop.ui.handouts import commands as handouts
from fragments_desktop.ui.help import commands as help_
from fragments_desktop.ui.library import commands as library
from fragments_desktop.ui.loot import commands as loot
from fragments_desktop.ui.maps import commands as maps
from fragments_desktop.ui.nights import commands as nights
from fragments_desktop.ui.notes import commands as notes
from fragments_desktop.ui.paper import commands as paper
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.workspace import Workspace

START = "start"

# Exchange and maps come before files, so that they are offered a dropped file first.
FEATURES = (
    exchange,
    maps,
    files,
    paper,
    creatures,
    encounters,
    nights,
    combat,
    handouts,
    loot,
    notes,
    library,
    dice,
    help_,
)


class Destination(Struct, frozen=True):
    key: str
    title: str
    icon: str


RAIL = (
    Destination("creatures", "Creatures", "users"),
    Destination("encounters", "Encounters", "skull"),
    Destination("combat", "Combat", "swords"),
    Destination("library", "Library", "book-open"),
    Destination("notes", "Notes", "notebook-pen"),
    Destination("maps", "Maps", "floor-plan"),
    Destination("nights", "Nights", "calendar"),
)


def build_screen(key: str, workspace: Workspace) -> Screen:
    if key == "creatures":
        from fragments_desktop.ui.creatures.screen import CreaturesScreen

        return CreaturesScreen(workspace)
    if key == "encounters":
        from fragments_desktop.ui.encounters.screen import EncountersScreen

        return EncountersScreen(workspace)
    if key == "combat":
        from fragments_desktop.ui.combat.screen import CombatScreen

        return CombatScreen(workspace)
    if key == "library":
        from fragments_desktop.ui.library.screen import LibraryScreen

        return LibraryScreen(workspace)
    if key == "notes":
        from fragments_desktop.ui.notes.screen import NotesScreen

        return NotesScreen(workspace)
    if key == "maps":
        from fragments_desktop.ui.maps.screen import MapsScreen

        return MapsScreen(workspace)
    if key == "nights":
        from fragments_desktop.ui.nights.screen import NightsScreen

        return NightsScreen(workspace)
    from fragments_desktop.ui.files.start_page import StartPage

    return StartPage(workspace)
