"""Small maps, and fights on them."""

from msgspec.structs import replace

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.engine.commands import Move
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from tests.cases import creature
from tests.engine.table import PRONE, campaign_of, do, id_of, in_order, pc, row, started

OPEN = Layout(columns=20, rows=10)
# Two rooms, with a door in row 2 and a secret one in row 6.
ROOMS = replace(
    OPEN,
    ground=("." * 19 + "~",) * 10,
    walls=(
        Wall((10, 2), (10, 3), Barrier.DOOR, locked=True),
        Wall((10, 6), (10, 7), Barrier.SECRET_DOOR),
        Wall((10, 0), (10, 2)),
        Wall((10, 3), (10, 6)),
        Wall((10, 7), (10, 10)),
        Wall((15, 8), (16, 8), Barrier.DOOR),
    ),
)
LABELS = (
    MapLabel("Hall", (3.5, 3.5), public=True),
    MapLabel("Trap", (4.5, 4.5)),
    MapLabel("Vault", (15.5, 3.5), public=True),
)
HELD = Condition(id="held", name="Held", holds=True)
SWORD = "Sword: melee 1"


def campaign_on(layout, *creatures):
    campaign = put_entries(campaign_of(*creatures), [PRONE, HELD])
    return replace(campaign, maps=(Map(id="map", name="Lair", layout=layout, labels=LABELS),))


def on_map(*placed, layout=OPEN):
    """Of pairs of a creature and its square. It is the first one's Turn, and Speed is 25."""
    campaign = campaign_on(layout, *(made for made, _ in placed))
    fight = started(campaign, *(row(made, places=(at,)) for made, at in placed), map="map")
    return in_order(fight, *(made.name for made, _ in placed))


def duel(a=(0, 0), b=(19, 9), layout=OPEN):
    return on_map((pc("A", fights=SWORD), a), (creature("B"), b), layout=layout)


def move(fight, name, *stops):
    return do(fight, Move(id_of(fight, name), stops))
