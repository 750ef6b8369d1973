from msgspec.structs import replace

from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.notes import attached
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.exchange.sharing.parcel import decode_parcel, pack
from fragments_desktop.exchange.sharing.receiving import arrivals, received
from fragments_desktop.markup.blocks import Image
from fragments_desktop.storage.json_records import encode_record
from tests.storage.everything import PICTURE


def test_a_picture_in_an_encounters_notes_goes_along_and_replaces_none():
    sample = sample_campaign()
    encounter = replace(sample.encounters[0], notes="![[chart.png|200]]")
    packed = pack(replace(sample, encounters=(encounter,)), (), [encounter.id])
    parcel = decode_parcel(encode_record(packed))
    theirs, _ = attached(new_campaign(), "chart.png", PICTURE)
    after = received(theirs, parcel, arrivals(theirs, parcel), {})
    assert after.encounters[0].notes == "![[chart 2.png|200]]"
    assert Links(after).picture(Image("chart 2.png")) == sample.pictures[0]
    assert Links(after).picture(Image("chart.png")) == PICTURE
