"""Notes in and out, in the window."""

import pytest

from tests.exchange.vaults import VAULT, contents, written


def test_a_vault_comes_in_as_one_step_and_goes_out(gm, tmp_path):
    gm.run("exchange.import_notes")
    gm.answer_file(written(tmp_path / "vault", VAULT))
    assert (gm.notice, gm.screen.key) == ("5 notes added.", "notes")
    (tmp_path / "out").mkdir()
    gm.run("exchange.export_notes")
    gm.answer_file(tmp_path / "out")
    assert contents(tmp_path / "out") == VAULT
    gm.run("edit.undo")
    assert (gm.campaign.notes, gm.campaign.pictures) == ((), ())


def test_the_gm_is_asked_before_writing_is_replaced(sample, tmp_path):
    written(tmp_path, {"Start here.md": b"Theirs"})
    mine = sample.campaign.notes[0].text
    for answer, text in (("Keep mine", mine), ("Use the files", "Theirs")):
        sample.workspace.open_file(tmp_path / "Start here.md")
        sample.click(answer)
        assert sample.campaign.notes[0].text == text


def test_both_texts_can_be_kept(sample, tmp_path):
    mine = sample.campaign.notes[0].text
    sample.workspace.open_file(written(tmp_path, {"Start here.md": b"Theirs"}) / "Start here.md")
    sample.click("Keep both")
    texts = {note.title: note.text for note in sample.campaign.notes}
    assert (texts["Start here"], texts["Start here (mine)"]) == ("Theirs", mine)


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        ("Another adventure", {"Recap": "Mill", "Notes/Recap": "Tower"}),
        ("The same one", {"Recap": "Tower"}),
    ],
)
def test_the_gm_says_whether_alike_files_from_elsewhere_are_the_same(gm, tmp_path, answer, wanted):
    for place in ("Mill", "Tower"):
        text = f"# What happened last time\nThe party reached the {place}".encode()
        gm.workspace.open_file(written(tmp_path / place / "Notes", {"Recap.md": text}))
    gm.click(answer)
    assert {note.path: note.text.split()[-1] for note in gm.campaign.notes} == wanted


def test_a_file_with_creatures_may_be_either(gm, tmp_path):
    table = b"| Name | Level | STR | DEX | ESS | MND |\n|-|-|-|-|-|-|\n| Eel | 1 | 2 | 9 | 1 | 1 |"
    file = written(tmp_path, {"Eels.md": table}) / "Eels.md"
    gm.workspace.open_file(file)
    gm.click("As a note")
    assert [note.title for note in gm.campaign.notes] == ["Eels"]
    assert "Eel" not in [creature.name for creature in gm.campaign.creatures]
    gm.workspace.open_file(file)
    gm.click("Its tables")
    gm.dialog.accept()
    assert gm.creature("Eel").scores.DEX == 9
