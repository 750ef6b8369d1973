import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.links import Links, Prose
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.note import Attachment, Note
from fragments_desktop.campaign.notes import (
    add_folder,
    all_folders,
    attached,
    move_folder,
    move_notes,
    put_note,
    remove_folder,
    remove_notes,
)
from fragments_desktop.campaign.relinking import with_links_kept
from fragments_desktop.campaign.starter import (
    adopt,
    new_campaign,
    sample_campaign,
    starter_bestiary,
)
from fragments_desktop.common.errors import InputError
from fragments_desktop.markup.blocks import CheckCall, Image, Link, lines_of
from fragments_desktop.rules.entries import Skill
from fragments_desktop.rules.layout import Layout
from tests.cases import creature
from tests.storage.everything import PICTURE


def note(path, text=""):
    folder, _, title = path.rpartition("/")
    return Note(id=path, title=title, folder=folder, text=text)


def world(*notes):
    return replace(
        new_campaign(),
        notes=notes,
        creatures=(creature(id="maud", name="Maud", gm_notes="Lives at [[Mill]]."),),
        encounters=(Encounter(id="raid", name="The Raid", notes="[[maud|She]] hides."),),
        maps=(Map(id="plan", name="The Raid", layout=Layout(columns=2, rows=2)),),
    )


@pytest.mark.parametrize(
    ("name", "folder", "found"),
    [
        ("mill", "", "Mill"),
        ("Mill", "Act 2", "Act 2/Mill"),
        ("Act 2/Mill.md", "", "Act 2/Mill"),
        ("../Mill.md", "Act 2", "Mill"),
        ("/Mill", "Act 2", "Mill"),
        ("Recap The Raid", "", "Recap: The Raid"),
        ("Maud", "", "maud"),
        ("The Raid", "", "raid"),
        ("map:The Raid", "", "plan"),
        ("Sneak", "", "skill-sneak"),
        ("Act 3/Mill", "", None),
        ("", "", None),
    ],
)
def test_where_a_link_leads(name, folder, found):
    links = Links(world(note("Act 2/Mill"), note("Mill"), note("Recap: The Raid")))
    assert getattr(links.target(Link(name), folder), "id", None) == found


def test_everything_can_be_linked_to():
    odd = [Note(id=title, title=title) for title in ("A [b] #1", "Either/or", "Maud")]
    campaign = world(note("Act 2/Mill"), note("Mill"), *odd)
    links = Links(campaign)
    for target in (*campaign.notes, *campaign.creatures, *campaign.encounters, *campaign.maps):
        (written,) = note("x", links.link_to(target, "Act 2")).links
        assert links.target(written.means, "Act 2") is target


def test_mentions():
    campaign = world(note("Mill", "[[Maud]] [[Mill]]"), note("Other", "`[[Maud]]`"))
    links = Links(campaign)
    assert [each.id for each in links.mentions(campaign.creatures[0])] == ["Mill", "raid"]
    assert [each.id for each in links.mentions(campaign.notes[0])] == ["maud"]


def test_a_rename_keeps_its_links():
    before = world(note("Mill"), note("A", "[[mill#Loft|up]] [go](Mill.md#Loft) `[[Mill]]`"))
    after = with_links_kept(before, put_note(before, replace(before.notes[0], title="Old Mill")))
    assert after.notes[1].text == "[[Old Mill#Loft|up]] [go](Old%20Mill.md#Loft) `[[Mill]]`"
    assert after.creatures[0].gm_notes == "Lives at [[Old Mill]]."
    assert after.encounters is before.encounters


def test_so_does_that_of_a_creature_an_entry_or_a_starter_creature():
    starter = starter_bestiary()[0]
    campaign = world(note("A", f"[[Maud]] [[Sneak]] [[{starter.name}]]"))
    sneak = campaign.library.named(Skill, "Sneak")
    for change in (
        lambda c: put_creature(c, replace(c.creatures[0], name="The Raid")),
        lambda c: put_entry(c, replace(sneak, name="Creep")),
        lambda c: put_creature(d := adopt(c, [starter.id]), replace(d.creatures[-1], name="Rex")),
    ):
        campaign = with_links_kept(campaign, change(campaign))
    assert campaign.notes[0].text == "[[The Raid]] [[Creep]] [[Rex]]"
    assert campaign.encounters[0].notes == "[[The Raid|She]] hides."


def test_a_rename_takes_no_link_from_another():
    before = world(note("A", "[[Maud]]"), note("B"))
    after = with_links_kept(before, put_note(before, replace(before.notes[1], title="Maud")))
    assert after.notes[0].text == "[[creature:Maud]]"


def test_a_move_keeps_links_and_pictures():
    before = world(note("X/A", "[b](B.md) ![](../art/p.png)"), note("X/B", "[[X/A]]"), note("B"))
    before = replace(before, attachments=(Attachment(name="p.png", folder="art", picture="1"),))
    after = with_links_kept(before, move_notes(before, ["X/A"], None, "Y/Z"))
    assert [n.text for n in after.notes] == ["[[A]]", "", "[b](X/B.md) ![](art/p.png)"]


def test_plain_text_has_no_links():
    before = world(note("Mill"), replace(note("A", "[[Mill]]"), plain=True))
    after = with_links_kept(before, put_note(before, replace(before.notes[0], title="Barn")))
    assert after.notes[1].text == "[[Mill]]"


def test_folders():
    campaign = add_folder(world(note("a/b/One"), note("a b/One")), "a/empty")
    assert all_folders(campaign) == ["a", "a/b", "a/empty", "a b"]
    assert all_folders(move_folder(campaign, "a", "z")) == ["a b", "z", "z/b", "z/empty"]
    assert all_folders(move_notes(campaign, ["a b/One"], None, "")) == all_folders(campaign)
    assert [n.id for n in remove_folder(campaign, "a").notes] == ["a b/One"]
    with pytest.raises(InputError, match="inside itself"):
        move_folder(campaign, "a", "a/b/a")
    with pytest.raises(InputError, match="already a folder"):
        add_folder(campaign, "A")
    with pytest.raises(InputError, match="already a note called “One” in “a/b”"):
        move_notes(campaign, ["a b/One"], None, "a/b")


def test_a_picture_stays_while_a_text_shows_it():
    campaign, attachment = attached(world(), "map [1].png", PICTURE)
    assert attached(campaign, "other.png", PICTURE) == (campaign, attachment)
    assert Links(campaign).picture(Image("map 1.png")) == PICTURE
    campaign = replace(campaign, notes=(note("A", "![[map 1.png]]"), note("B", "![[map 1.png]]")))
    assert remove_notes(campaign, ["A"]).shown_pictures() == (PICTURE,)
    assert remove_notes(campaign, ["A", "B"]).shown_pictures() == ()


def test_every_link_picture_and_check_of_the_sample_works():
    campaign = sample_campaign()
    links = Links(campaign)
    for holder in (*campaign.notes, *campaign.encounters, *campaign.creatures):
        prose = Prose.of(holder)
        for run in (run for line in lines_of(prose.blocks(campaign)) for run in line):
            if isinstance(run.means, Link):
                assert links.target(run.means, prose.folder), run
            if isinstance(run.means, Image):
                assert links.picture(run.means, prose.folder), run
            assert "DC " not in run.text or isinstance(run.means, CheckCall), run
