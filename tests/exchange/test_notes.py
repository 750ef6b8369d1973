import os
from contextlib import suppress

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.handouts import players_blocks
from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import attached, put_note
from fragments_desktop.campaign.relinking import with_links_kept
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.cli import main
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.notes.merging import merged
from fragments_desktop.exchange.notes.reading import read_vault
from fragments_desktop.exchange.notes.writing import export_notes
from fragments_desktop.exchange.pictures import sound_picture
from fragments_desktop.markup.blocks import Image, Link, words
from fragments_desktop.storage.campaign_file import load_campaign
from tests.exchange.vaults import VAULT, contents, written
from tests.saving import save_campaign
from tests.storage.everything import png


@pytest.fixture
def vault(tmp_path):
    return written(tmp_path / "vault", VAULT)


def imported(source, campaign=None, **how):
    return merged(campaign or new_campaign(), read_vault(source), **how)


def test_a_vault_goes_out_as_it_came(vault, tmp_path, capsys):
    written(vault, {".obsidian/a.md": b"{}", "Act 1/._Mill.md": b"\0\5", "art/unused.png": b"x"})
    file, out = str(tmp_path / "game.fragments"), tmp_path / "new" / "out"
    assert main(["new", file]) == 0
    for summary in ("5 notes added.", "5 notes unchanged."):
        assert main(["import", file, str(vault), "--as", "notes"]) == 0
        assert f"{summary}\nOther files that were left out: 1." in capsys.readouterr().out
    campaign = load_campaign(tmp_path / "game.fragments")
    assert [n.title for n in campaign.notes] == ["Mill", "Room 2", "Room 10", "Mill", "Index"]
    assert campaign.notes[0].text == "# Zoë\n![](../art/old%20well.png) %% x %%\n"
    assert Links(campaign).picture(Image("mill.png")).data == png()
    assert main(["export", file, "-o", str(out), "--as", "notes"]) == 0
    assert contents(out) == VAULT


def test_importing_again_updates_and_keeps_what_was_written_here(vault):
    campaign = imported(vault).campaign
    mill, room, _, _, index = campaign.notes
    campaign = put_note(campaign, replace(room, text="Mine"))
    campaign = put_note(campaign, replace(index, text="Mine"))
    campaign = put_note(campaign, replace(mill, title="Barn", folder=""))
    written(vault, {"Act 1/Mill.md": b"Theirs", "Index.md": b"Theirs"})
    result = imported(vault, campaign)
    assert [n.text for n in result.campaign.notes] == ["Theirs", "Mine", "", "Burnt.", "Theirs"]
    assert [n.id for n in result.overwritten] == [index.id]
    assert result.summary == (
        "Updated “Barn” and “Index”. Kept your changes to “Room 2”. 2 notes unchanged."
    )
    assert imported(vault, campaign, keep_mine=True).campaign.notes[-1].text == "Mine"


def test_a_file_that_moved_or_comes_alone_is_the_same_note(vault):
    campaign = imported(vault).campaign
    (vault / "Index.md").rename(vault / "Act 2/Index.md")
    written(vault, {"Act 1/Room 2.md": "Мельница burns".encode()})
    for source in (vault, vault / "Act 1", vault / "Act 1/Room 2.md"):
        notes = imported(source, campaign).campaign.notes
        assert (len(notes), notes[1].text) == (5, "Мельница burns")


@pytest.mark.parametrize("name", ["Index.md", "Other.md"])
def test_another_adventure_with_the_same_file_names_replaces_nothing(vault, tmp_path, name):
    first = imported(vault).campaign
    files = {name: b"The tower.", "Rooms/Top.md": b"![[mill.png]]", "art/mill.png": png(5, 5)}
    tower = written(tmp_path / "Tower", files)
    both = imported(tower, first).campaign
    assert both.notes[:5] == first.notes
    assert {n.path for n in both.notes[5:]} == {f"Tower/{name[:-3]}", "Tower/Rooms/Top"}
    assert Links(both).picture(Image("mill.png")).data == png()
    assert Links(both).picture(Image("mill.png"), "Tower/Rooms").data == png(5, 5)
    assert Links(both).target(Link(name), "Tower/Rooms").text == "The tower."
    assert imported(tower, both).campaign == imported(vault, both).campaign == both


def test_a_renamed_vault_is_the_same_vault(vault, tmp_path):
    campaign = imported(vault).campaign
    written(vault, {"Act 2/Mill.md": b"Rebuilt."})
    result = imported(vault.rename(tmp_path / "copy"), campaign)
    assert (result.added, [n.path for n in result.doubtful]) == ([], ["Act 2/Mill"])
    written(tmp_path / "copy", {"Act 2/Mill.md": b"Burnt again."})
    again = imported(tmp_path / "copy", result.campaign)
    assert (again.summary, again.doubtful) == ("Updated “Mill”. 4 notes unchanged.", [])


def adventure(folder, place, colour):
    files = {
        "Intro.md": f"{place} awaits. ![[map.png]]".encode(),
        "Rooms/End.md": f"{place} falls.".encode(),
        "Rooms/Loot.md": f"{place} pays.".encode(),
        "Welcome.md": b"Every new vault has this.",
        "map.png": png(colour, colour),
    }
    return written(folder, files)


@pytest.fixture
def three(tmp_path):
    """A campaign of three adventures, whose folders and files all have the same names."""
    places, campaign = ("Mill", "Tower", "Crypt"), new_campaign()
    folders = [adventure(tmp_path / p / "Notes", p, n) for n, p in enumerate(places, start=2)]
    for folder in folders:
        campaign = imported(folder, campaign).campaign
    return campaign, folders


def texts(campaign, title):
    return {n.folder: n.text.split()[0] for n in campaign.notes if n.title == title}


def test_folders_of_one_name_stay_apart(three):
    campaign, folders = three
    assert texts(campaign, "Intro") == {"": "Mill", "Notes": "Tower", "Notes 2": "Crypt"}
    for size, (folder, top) in enumerate(zip(folders, ("", "Notes", "Notes 2"), strict=True), 2):
        assert Links(campaign).picture(Image("map.png"), top).data == png(size, size)
        assert imported(folder, campaign).campaign == campaign


@pytest.mark.parametrize("first", ["Intro.md", "Act 1/Scenes/Intro.md"])
@pytest.mark.parametrize("second", ["Intro.md", "Act 1/Scenes/Intro.md"])
def test_a_link_leads_to_the_note_of_its_own_vault(tmp_path, first, second):
    campaign = new_campaign()
    for place, intro in (("Mill", first), ("Tower", second)):
        files = {intro: f"{place} awaits.".encode(), "Rooms/End.md": f"{place} falls.".encode()}
        campaign = imported(
            written(tmp_path / place, files), campaign, apart=place == "Tower"
        ).campaign
    links = Links(campaign)
    found = {folder: links.target(Link("Intro"), folder) for folder in ("Rooms", "Tower/Rooms")}
    assert [note.text for note in found.values()] == ["Mill awaits.", "Tower awaits."]
    for folder in found:
        for note in found.values():
            assert links.target(Link(links.name_for(note, folder)), folder) == note


def test_a_note_that_is_moved_into_another_adventure_keeps_its_picture(three):
    campaign, _ = three
    intro = next(note for note in campaign.notes if note.path == "Intro")
    after = with_links_kept(campaign, put_note(campaign, replace(intro, title="M", folder="Notes")))
    assert seen(after)["M"] == png(2, 2)


def test_an_adventure_that_came_in_apart_is_known_after_a_move(three, tmp_path):
    campaign, (_, tower, _) = three
    moved = written(tower.rename(tmp_path / "Spire"), {"Rooms/New.md": b"Stairs"})
    result = imported(moved, campaign)
    assert result.summary == "1 note added. 4 notes unchanged."
    assert texts(result.campaign, "New") == {"Notes/Rooms": "Stairs"}


def test_a_folder_that_now_holds_another_adventure_replaces_nothing(tmp_path):
    campaign = new_campaign()
    for place in ("Mill", "Tower"):
        files = {"Intro.md": f"{place} awaits.".encode(), "End.md": f"{place} falls.".encode()}
        campaign = imported(written(tmp_path / "Notes", files), campaign).campaign
    campaign = imported(written(tmp_path / "Notes", {"End.md": b"Spire."}), campaign).campaign
    assert texts(campaign, "End") == {"": "Mill", "Notes": "Spire."}


def test_a_new_file_in_a_part_of_a_vault_comes_into_that_part(vault):
    campaign = imported(vault).campaign
    result = imported(written(vault / "Act 1", {"Loft.md": b"Hay"}), campaign)
    assert [note.path for note in result.added] == ["Act 1/Loft"]
    assert imported(vault, result.campaign).summary == "6 notes unchanged."


def test_a_picture_that_is_replaced_is_named(vault):
    campaign = imported(vault).campaign
    result = imported(written(vault, {"art/mill.png": png(5, 5)}), campaign)
    assert result.summary == "5 notes unchanged. Replaced art/mill.png."


def seen(campaign):
    """By its title, the pictures that each note shows."""
    links = Links(campaign)
    shown = ((n, w.means) for n in campaign.notes for w in n.links if isinstance(w.means, Image))
    return {n.title: (p := links.picture(image, n.folder)) and p.data for n, image in shown}


def as_the_app_does(source, campaign, **how):
    return with_links_kept(campaign, imported(source, campaign, **how).campaign)


@pytest.mark.parametrize("text", [b"The tower.", b"The tower. ![[map.png]]"])
@pytest.mark.parametrize("later", ["map.png", "art/map.png"])
@pytest.mark.parametrize("first", ["map.png", "art/map.png", "art/old/map.png"])
def test_a_picture_added_to_one_of_two_vaults_at_the_top_is_its_alone(tmp_path, first, later, text):
    mill = written(tmp_path / "Mill", {"Mill.md": b"![[map.png]]", first: png(2, 2)})
    files = {"Tower.md": text, "Rooms/Top.md": b"![[bell.png]]", "art/bell.png": png(4, 4)}
    tower = written(tmp_path / "Tower", files)
    before = imported(tower, imported(mill).campaign).campaign
    written(tower, {"Tower.md": b"The tower. ![[map.png]]", later: png(3, 3)})
    after = as_the_app_does(tower, before)
    assert seen(after) == {"Mill": png(2, 2), "Tower": png(3, 3), "Top": png(4, 4)}
    assert [n.id for n in after.notes] == [n.id for n in before.notes]
    assert len(after.attachments) == 3
    assert imported(tower, after).summary == "2 notes unchanged."
    assert as_the_app_does(tower, after) == as_the_app_does(mill, after) == after


def test_a_note_added_to_one_of_two_vaults_at_the_top_replaces_nothing(tmp_path):
    mill = written(tmp_path / "Mill", {"Intro.md": b"Mill awaits."})
    tower = written(tmp_path / "Tower", {"End.md": b"Tower falls."})
    before = imported(tower, imported(mill).campaign).campaign
    after = imported(written(tower, {"Intro.md": b"Stairs go up."}), before).campaign
    assert (texts(after, "Intro"), texts(after, "End")) == (
        {"": "Mill", "Tower": "Stairs"},
        {"Tower": "Tower"},
    )


def test_a_picture_that_the_gm_put_in_a_note_is_not_replaced(tmp_path):
    vault = written(tmp_path / "Tower", {"Tower.md": b"![[map.png]]"})
    campaign, _ = attached(imported(vault).campaign, "map.png", sound_picture(png(2, 2)))
    campaign = put_note(campaign, Note(id="mine", title="Mine", text="![[map.png]]"))
    after = as_the_app_does(written(vault, {"map.png": png(3, 3)}), campaign)
    assert seen(after) == {"Mine": png(2, 2), "Tower": png(3, 3)}


@pytest.mark.parametrize("source", ["Tower", "Tower/Top.md", "Moved"])
def test_a_redrawn_picture_reaches_all_who_show_it(tmp_path, source):
    files = {"Top.md": b"Top ![[map.png]]", "Foot.md": b"Foot ![[map.png]]", "map.png": png(2, 2)}
    vault = written(tmp_path / "Tower", files)
    campaign = put_note(imported(vault).campaign, Note(id="m", title="Mine", text="![[map.png]]"))
    written(vault, {"map.png": png(3, 3)}).rename(tmp_path / source.partition("/")[0])
    after = as_the_app_does(tmp_path / source, campaign)
    assert seen(after) == dict.fromkeys(("Top", "Foot", "Mine"), png(3, 3))
    assert {note.folder for note in after.notes} == {""}


@pytest.mark.parametrize("path", ["Act 2/Ruin", "Act 3/Ruin", "Act 3/Mill"])
@pytest.mark.parametrize("mine", ["Burnt.", "Burnt, as I wrote here."])
def test_a_note_follows_its_file_to_a_new_name(vault, tmp_path, path, mine):
    campaign, file = imported(vault).campaign, tmp_path / "game.fragments"
    mill = replace(campaign.notes[3], text=mine)
    campaign = put_note(put_note(campaign, mill), Note(id="m", title="M", text="[[Act 2/Mill]]"))
    save_campaign(campaign, file)
    (vault / "Act 2/Mill.md").unlink()
    assert main(["import", str(file), str(written(vault, {f"{path}.md": b"Burnt."}))]) == 0
    after = load_campaign(file)
    found = Links(after).target(after.notes[-1].links[0].means)
    assert (len(after.notes), found.id, found.path, found.text) == (6, mill.id, path, mine)


def test_a_note_that_was_renamed_here_too_keeps_that_name(vault):
    campaign = imported(vault).campaign
    campaign = put_note(campaign, replace(campaign.notes[3], title="Ashes"))
    (vault / "Act 2/Mill.md").rename(vault / "Act 2/Ruin.md")
    campaign = imported(vault, campaign).campaign
    after = imported(written(vault, {"Act 2/Ruin.md": b"Rebuilt."}), campaign).campaign
    assert (len(after.notes), texts(after, "Ashes")) == (5, {"Act 2": "Rebuilt."})


def test_a_copy_an_empty_file_or_another_vaults_file_is_no_renamed_one(vault, tmp_path):
    campaign = imported(vault).campaign
    (vault / "Act 1/Room 10.markdown").rename(vault / "Act 1/Blank.md")
    for source in (
        written(vault, {"Act 2/Copy.md": b"Burnt."}) / "Act 2/Copy.md",
        vault / "Act 1/Blank.md",
        written(tmp_path / "Tower", {"Ruin.md": b"Burnt."}),
    ):
        assert imported(source, campaign).campaign.notes[:-1] == campaign.notes


@pytest.mark.parametrize("name", ["Notes", "Renamed"])
def test_an_export_into_one_adventure_leaves_the_others_out(three, name):
    campaign, (_, tower, _) = three
    tower = tower.rename(tower.with_name(name))
    before = contents(written(tower, {"Rooms/Loot.md": b"Later writing"}))
    (end,) = (note for note in campaign.notes if note.path == "Notes/Rooms/End")
    said = export_notes(put_note(campaign, replace(end, text="Mine")), tower)
    assert "Only “Notes” came from that folder" in said
    assert contents(tower) == before | {"Rooms/End.md": b"Mine", ".trash/End.md": b"Tower falls."}


def test_an_export_updates_an_earlier_one_of_the_vaults_name(vault, tmp_path):
    campaign, out = imported(vault).campaign, tmp_path / "backup" / "vault"
    export_notes(campaign, out)
    os.utime(out / "Index.md", (1, 1))
    campaign = imported(written(vault, {"Index.md": b"Later writing"}), campaign).campaign
    export_notes(campaign, out)
    assert contents(out)["Index.md"] == b"Later writing"


def test_an_export_into_its_vault_undoes_no_later_writing_and_doubles_no_note(vault):
    campaign = imported(vault).campaign
    campaign = put_note(campaign, replace(campaign.notes[0], title="Barn"))
    written(vault, {"Index.md": b"Later writing"})
    assert "Left 1 file that changed only there" in export_notes(campaign, vault)
    assert contents(vault)["Index.md"] == b"Later writing"
    assert contents(vault)[".trash/Mill.md"] == contents(vault)["Act 1/Barn.md"]
    assert imported(vault, campaign).summary == "Updated “Index”. 4 notes unchanged."


def test_a_single_file_brings_the_pictures_beside_it(vault):
    found = read_vault(vault / "Index.md")
    assert ([n.path for n in found.notes], found.attachments[0].path) == (["Index"], "art/mill.png")


def test_pictures_come_only_from_inside_the_folder(tmp_path):
    secret = written(tmp_path, {"private.png": png()}) / "private.png"
    text = f"![](../private.png) ![]({secret.as_posix()}) ![]({secret.as_uri()}) ![[link.png]]"
    folder = written(tmp_path / "vault", {"A.md": f"{text} ![[a.gif]]".encode(), "a.gif": b"GIF"})
    with suppress(OSError):  # Windows lets few users make one.
        (folder / "link.png").symlink_to(secret)
    for source in (folder, folder / "A.md"):
        found = read_vault(source)
        assert not found.pictures
        assert "A: the picture ../private.png is not in the folder." in found.remarks
        assert "A: a.gif is not a PNG, JPEG or WebP picture." in found.remarks


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        ("Act 1/Bad.md", png(), "It is not text"),
        ("Long.md", b"word " * 50_000, "200,000 characters"),
        ("art/mill.png", png()[:-20], "damaged or cut short"),
    ],
    ids=["binary", "long", "picture"],
)
def test_a_file_that_cannot_be_read_is_named_and_nothing_changes(
    vault, tmp_path, capsys, path, data, cause
):
    file = tmp_path / "game.fragments"
    main(["new", str(file)])
    before = file.read_bytes()
    assert main(["import", str(file), str(written(vault, {path: data}))]) == 2
    said = capsys.readouterr().err
    assert f"{path}: " in said
    assert cause in said
    assert file.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_text_reads_in_the_usual_encodings(tmp_path, encoding):
    text = "Zoë said “café” to the miller’s naïve daughter."
    assert read_vault(written(tmp_path, {"a.md": text.encode(encoding)})).notes[0].text == text


def test_any_title_gets_a_file_inside_the_folder_and_comes_back(tmp_path):
    titles = ["../up", "CON", "Recap: one", "Same", "same", ".hidden", "?"]
    notes = [Note(id=title, title=title, text=title) for title in titles]
    notes.append(Note(id="old", title="Old", folder="../..", text="*a* [[b]]", plain=True))
    campaign = replace(new_campaign(), notes=tuple(notes))
    export_notes(campaign, tmp_path / "out")
    assert len(contents(tmp_path)) == len(contents(tmp_path / "out")) == len(notes)
    assert rb"\*a\* \[\[b\]\]" in contents(tmp_path).values()
    assert imported(tmp_path / "out", campaign).campaign == campaign


def test_what_a_plain_note_hides_is_still_hidden_after_an_export(tmp_path):
    note = Note(id="old", title="Old", text="Come. %%A trap.%% #forgery", plain=True)
    export_notes(replace(new_campaign(), notes=(note,)), tmp_path)
    back = imported(tmp_path).campaign
    (shown,) = players_blocks(back, back.notes[0])
    assert words(shown.runs).strip() == "Come."


def test_an_export_keeps_a_file_that_it_replaces(tmp_path):
    export_notes(sample_campaign(), tmp_path)
    written(tmp_path, {"Start here.md": b"Later writing"})
    assert "1 file that differed went to its .trash" in export_notes(sample_campaign(), tmp_path)
    assert contents(tmp_path)[".trash/Start here.md"] == b"Later writing"
    assert imported(tmp_path, sample_campaign()).campaign == sample_campaign()
    with pytest.raises(InputError, match="notes need a folder"):
        export_notes(sample_campaign(), tmp_path / "Start here.md")
