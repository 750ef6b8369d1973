"""Tells the GM of the drafts that a file will not hold."""

from msgspec import Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.words import listed
from fragments_desktop.ui.document import HOUSE_RULES, Place
from fragments_desktop.ui.widgets.drafting import fields_of
from fragments_desktop.ui.workspace import Workspace


class Unfinished(Struct, frozen=True):
    place: Place
    field: str
    title: str


def unfinished(workspace: Workspace) -> list[Unfinished]:
    """Without those of what has been deleted, which are kept only for the sake of an undo."""
    found = []
    for draft in workspace.drafts.all():
        place = Place(*draft.place)
        if (owner := _owner(workspace.campaign, place)) is not None:
            title = f"{draft.field} of {owner}" if owner else draft.field
            found.append(Unfinished(place, draft.field, title))
    return found


def titles(drafts: list[Unfinished]) -> str:
    return listed([each.title for each in drafts], most=3)


def go_to(workspace: Workspace, draft: Unfinished) -> None:
    workspace.go(draft.place)
    for widget, field in fields_of(workspace.window):
        if widget.isVisible() and widget.accessibleName() == draft.field:
            field.go_to_draft()


def _owner(campaign: Campaign, place: Place) -> str | None:
    if place.screen == "creatures":
        return stats.creature.name if (stats := lookup(campaign, place.id)) else None
    if place.screen == "library":
        entry = campaign.library.by_id.get(place.id)
        return entry.name if entry else "House Rules" if place.id == HOUSE_RULES else None
    return ""
