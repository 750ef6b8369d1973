"""Gold and items that are on no sheet: the party's stash, and the spoils of fights."""

from typing import Annotated

from fragments_desktop.common.limits import FEW, Id, Label, Name, Price
from fragments_desktop.common.record import Record
from fragments_desktop.rules.creature import Carried, Ids
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.library import Library

Items = Annotated[tuple[Carried, ...], FEW]


class Stash(Record, frozen=True, kw_only=True):
    gold: Price = 0
    gear: Items = ()


class Pile(Record, frozen=True, kw_only=True):
    """A reward, or what the fallen copies of one sheet carried."""

    id: Id
    name: Name
    source: Label = ""  # The name of the fight or the encounter.
    gold: Price = 0
    gear: Items = ()


class Spoils(Record, frozen=True, kw_only=True):
    """What is still there to be taken, newest first."""

    piles: Annotated[tuple[Pile, ...], FEW] = ()
    # Fallen individuals, whose things stay on their sheets. One may have been deleted since.
    fallen: Ids = ()
    recap: Label = ""  # The id of the latest fight's recap, which may have been deleted since.
    recapped: Ids = ()  # The piles and the fallen of that fight.


def goods(gold: int, gear: Items, library: Library) -> list[str]:
    """In words: "20 Gold", "Rope", "Antidote ×2"."""
    return [f"{gold:,} Gold"] * bool(gold) + [
        entry.name + f" ×{each.quantity:,}" * (each.quantity > 1)
        for each in gear
        if each.quantity and (entry := library.get(Gear, each.id))
    ]
