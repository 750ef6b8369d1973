"""A drawn dungeon, and an encounter on it."""

from itertools import pairwise

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Side, Size
from tests.cases import creature

SECRET = Wall((11, 14), (11, 15), Barrier.SECRET_DOOR)
_ROOM = [(11, 15), (11, 19), (1, 19), (1, 1), (21, 1), (21, 19), (11, 19)]
CRYPT = Map(
    id="crypt",
    name="Crypt",
    layout=Layout(
        columns=22,
        rows=20,
        ground=("#" * 22, *["#...::......~~~......#"] * 4, *["#" + "." * 20 + "#"] * 14, "#" * 22),
        walls=(
            *(Wall(*ends) for ends in pairwise(_ROOM)),
            Wall((11, 1), (11, 6)),
            Wall((11, 6), (11, 7), Barrier.DOOR, locked=True),
            Wall((11, 7), (11, 14)),
            SECRET,
        ),
    ),
    labels=(MapLabel("Nave", (5, 8), public=True), MapLabel("Pit trap", (16, 12))),
)


def with_raid(campaign, shown=CRYPT):
    """With the encounter "raid": the party, nine ghouls and a hidden, Huge ogre."""
    campaign = put_map(campaign, shown)
    campaign = put_creature(campaign, creature("Ghoul", id="ghoul"))
    campaign = put_creature(campaign, replace(creature("Ogre", id="ogre"), size=Size.HUGE))
    members = (
        *(Member(id=pc.id, creature=pc.id, side=Side.PARTY) for pc in campaign.party),
        Member(id="g", creature="ghoul", side=Side.FOES, count=9),
        Member(id="o", creature="ogre", side=Side.FOES, hidden=True, places=((15, 15),)),
    )
    return put_encounter(campaign, Encounter(id="raid", name="Raid", members=members, map=shown.id))
