import sys

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.printed import mark_printed
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.cli import main
from tests.cases import changed
from tests.pdf import pdf_pages, pdf_size, pdf_text, pdf_title
from tests.printing.pages import NO_GLYPH, with_horde
from tests.programs import python
from tests.saving import save_campaign

pytestmark = pytest.mark.usefixtures("few_printed_fights")


@pytest.fixture
def file(tmp_path):
    save_campaign(sample_campaign(), tmp_path / "bell.fragments")
    return tmp_path / "bell.fragments"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


@pytest.fixture
def run(qapp, file, out):
    return lambda *flags: main(["print", str(file), "-o", str(out), *flags])


def start(file, out, prelude="", **environment):
    program = f"{prelude}\nimport sys, fragments_desktop.cli as cli; sys.exit(cli.main())"
    return python("-c", program, "print", file, "-o", out, **environment)


def test_it_prints_the_party_with_no_display_and_no_remarks(file, out, tmp_path):
    before = file.read_bytes()
    done = start(file, out, DISPLAY=str(tmp_path / "none:0"), QT_QPA_PLATFORM="xcb")
    assert (done.returncode, done.stderr) == (0, "")
    fronts = [page for page in pdf_pages(out) if "Composing a Spell" not in page]
    for page, pc in zip(fronts, sample_campaign().party, strict=True):
        assert pc.name in page
    assert file.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="Hides the system's fonts through fontconfig")
def test_its_own_fonts_are_enough_and_with_none_it_says_so(file, out, tmp_path):
    (config := tmp_path / "fonts.conf").write_text("<fontconfig/>")
    assert start(file, out, FONTCONFIG_FILE=str(config)).returncode == 0
    assert "Brannoch" in pdf_text(out)

    before = out.read_bytes()
    lost = "import fragments_desktop.assets as assets; assets.RESOURCES /= 'lost'"
    done = start(file, out, lost, FONTCONFIG_FILE=str(config))
    assert done.returncode == 2
    assert "no font" in done.stderr
    assert out.read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "title", "phrase"),
    [
        (["--creature", "pip"], "Pip", "Max HP 45"),
        (["--creature", "Marsh Wolf"], "Marsh Wolf", "CHARACTER SHEET"),
        (["--stat-block", "Bog Troll"], "Bog Troll", "HP 95"),
        (["--encounter", "The toll bridge"], "The toll bridge", "Toll Bandit 3"),
        (["--party"], "The Drowned Bell – Character sheets", "Zoë Kárpáti"),
        (["--bestiary"], "The Drowned Bell – Stat blocks", "Maud Tolliver"),
        (["--overview"], "The Drowned Bell – Party overview", "PARTY OVERVIEW"),
        (["--rules-card"], "The Drowned Bell – Rules card", "Critical Success"),
        (["--blank"], "The Drowned Bell – Blank character sheet", "Level × (10 + STR)"),
        (["--night", "the first night"], "The Drowned Bell – Game-night pack", "Around the lip"),
        (["--pack"], "The Drowned Bell – Game-night pack", "The sunken chapel"),
    ],
)
def test_it_reaches_every_kind(run, out, flags, title, phrase):
    assert run(*flags) == 0
    assert pdf_title(out) == title
    assert phrase in pdf_text(out)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_paper(run, out, paper, size):
    assert run("--blank", "--paper", paper) == 0
    assert pdf_size(out) == size


def test_only_changed_sheets(run, file, out, capsys):
    printed = mark_printed(sample_campaign(), sample_campaign().creature_by_id)
    save_campaign(printed, file)
    assert run("--changed") == 2
    assert "no PC's sheet has changed" in capsys.readouterr().err

    save_campaign(changed(printed, "Pip", level=4), file)
    assert run("--pack", "--encounter", "Wolves on the causeway") == 0
    assert pdf_text(out).count("CHARACTER SHEET") == pdf_text(out).count("ENCOUNTER") == 1
    assert run("--changed") == 0
    assert pdf_title(out) == "Pip"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--creature", "Pipp"], "Did you mean “Pip”"), (["--encounter", "Tea"], "No encounter")],
)
def test_an_unknown_name_leaves_the_old_pdf(run, out, capsys, flags, cause):
    out.write_bytes(b"old")
    assert run(*flags) == 2
    assert cause in capsys.readouterr().err
    assert out.read_bytes() == b"old"


@pytest.mark.parametrize("flags", [["--encounter", "Horde"], ["--pack", "--encounter", "Horde"]])
def test_an_encounter_too_large_to_fight_is_refused(run, file, out, capsys, flags):
    save_campaign(with_horde(sample_campaign(), 180_000), file)
    assert run(*flags) == 2
    assert "“Horde” is too large to print: it has 180,000 creatures" in capsys.readouterr().err
    assert not out.exists()


def test_characters_that_no_font_has_are_named(run, file, out, capsys):
    save_campaign(changed(sample_campaign(), "Pip", name=f"Pip {NO_GLYPH}"), file)
    assert run() == 0
    assert f"No font on this computer has {NO_GLYPH} (U+3FFF0)" in capsys.readouterr().err
    assert len(pdf_pages(out)) == 5


def test_a_campaign_with_no_pcs_says_what_to_do(run, file, out, capsys):
    save_campaign(new_campaign(), file)
    assert run() == 2
    assert "--blank" in capsys.readouterr().err
    assert not out.exists()


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("folder/../bell.fragments", "campaign file itself"),
        ("gone/a.pdf", "folder is not there"),
        ("folder", "is a folder"),
    ],
)
def test_an_unusable_output_is_refused(run, file, tmp_path, capsys, target, cause):
    (tmp_path / "folder").mkdir()
    before = file.read_bytes(), sorted(tmp_path.rglob("*"))
    assert run("-o", str(tmp_path / target)) == 2
    assert cause in capsys.readouterr().err
    assert (file.read_bytes(), sorted(tmp_path.rglob("*"))) == before


def test_a_note_is_named_by_its_title_or_its_path(run, file, out, capsys):
    notes = [
        Note(id=act, title="Clue", folder=act, text=f"Found in {act}. %%A lie.%%")
        for act in ("Act 1", "Act 2")
    ]
    save_campaign(replace(sample_campaign(), notes=tuple(notes), nights=()), file)
    assert run("--note", "clue") == 2
    assert "“Act 1/Clue” or “Act 2/Clue”" in capsys.readouterr().err
    assert run("--note", "Act 2/Clue", "--players", "--overview") == 2
    assert not out.exists()
    assert run("--note", "act 2/clue") == 0
    assert "Found in Act 2. [GM: A lie.]" in pdf_text(out)
    assert run("--note", "Act 2/Clue", "--players") == 0
    assert pdf_text(out) == "Clue Found in Act 2. The Drowned Bell Page 1 of 1"
