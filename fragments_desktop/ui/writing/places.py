"""Where on screen the things are that links lead to."""

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Holder, Prose, Target, kind_of
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.ui.document import LINKED, Place

_SCREENS = {
    "note": "notes",
    "creature": "creatures",
    "encounter": "encounters",
    "map": "maps",
    "entry": "library",
}


def place_of(thing: Target | Holder, heading: str = "") -> Place:
    if isinstance(thing, Fight):
        return Place("combat", thing.id)
    kind = kind_of(thing)
    parts = {"note": f"#{heading}" * bool(heading), "encounter": LINKED}
    return Place(_SCREENS[kind], thing.id, parts.get(kind, ""))


def folder_of(holder: Holder | None) -> str:
    """Where its links are looked for first."""
    return Prose.of(holder).folder if holder else ""


def noun_of(target: Target) -> str:
    if isinstance(target, Creature):
        return target.role
    return target.noun if isinstance(target, Entry) else kind_of(target).capitalize()
