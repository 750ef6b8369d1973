"""Where in the app something that came in is to be seen."""

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.ui.document import Place


def place_of(record: Creature | Encounter | Map | Entry) -> Place:
    screens: dict[type, str] = {Creature: "creatures", Encounter: "encounters", Map: "maps"}
    return Place(screens.get(type(record), "library"), record.id)
