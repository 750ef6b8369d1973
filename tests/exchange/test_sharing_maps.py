"""Maps in share files."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.exchange.sharing.differences import Difference, differences
from fragments_desktop.exchange.sharing.parcel import decode_parcel, pack
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.json_records import encode_record
from tests.exchange.files import take
from tests.storage.everything import CAVE, PICTURE, everything, png

SECRET = Picture.of(png(3, 3))
MINE = replace(CAVE, id="mine", backdrop=replace(CAVE.backdrop, picture=SECRET.id), labels=())
THEIRS = put_map(everything(), replace(MINE, name="Not sent"), SECRET)


def sent(**what):
    return decode_parcel(encode_record(pack(THEIRS, **what)))


def test_an_encounter_brings_its_map_and_picture_and_no_other():
    parcel = sent(encounters=["den"])
    assert (parcel.maps, parcel.pictures) == ((CAVE,), (PICTURE,))
    after = take(Campaign(), parcel)
    assert (after.encounters[0].map, after.maps, after.pictures) == ("cave", (CAVE,), (PICTURE,))


def test_a_map_is_shared_alone_and_not_taken_twice():
    once = take(Campaign(), parcel := sent(maps=["cave"]))
    assert once == put_map(Campaign(), CAVE, PICTURE) == take(once, parcel)


@pytest.mark.parametrize(
    ("answer", "names", "used", "pictures"),
    [
        (Answer.MINE, ["The Cave"], "mine", (SECRET,)),
        (None, ["The Cave", "The Cave 2"], "cave", (SECRET, PICTURE)),
        (Answer.THEIRS, ["The Cave"], "mine", (PICTURE,)),
    ],
)
def test_a_clash_of_maps_is_settled_as_any_other(answer, names, used, pictures):
    own, parcel = put_map(Campaign(), MINE, SECRET), sent(encounters=["den"])
    (clash,) = (each for each in arrivals(own, parcel) if each.differences)
    assert [each.title for each in clash.differences] == ["Picture", "Labels"]
    after = take(own, parcel, answer)
    assert [each.name for each in after.maps] == names
    assert (after.encounters[0].map, after.shown_pictures()) == (used, pictures)


@pytest.mark.parametrize(("lacks", "noun"), [("maps", "map"), ("pictures", "picture")])
def test_a_share_file_that_lacks_what_it_needs_is_refused(lacks, noun):
    with pytest.raises(InputError, match=f"no {noun} has the id"):
        decode_parcel(encode_record(replace(sent(encounters=["den"]), **{lacks: ()})))


def test_a_temper_and_a_distance_are_named_among_the_differences():
    wolves = Member(id="row", creature="wolf", side=Side.FOES)
    mine = Encounter(id="den", name="Den", members=(wolves,))
    theirs = replace(mine, members=(replace(wolves, temper=Temper.HURT),), apart=30)
    assert differences(mine, theirs, {"wolf": "Wolf"}, Library()) == [
        Difference("Members", "Wolf ×1 (Foes)", "Wolf ×1 (Foes, flees at half HP)"),
        Difference("Distance", "Everyone in range", "30 ft"),
    ]
