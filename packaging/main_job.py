"""What an installed copy must be able to do."""

import ast
import json
from importlib.util import find_spec
from time import perf_counter
from typing import Any

import openpyxl
import pdfplumber

import real_window
from fragments_desktop import __version__, compiled
from installed import Installed, require
from project import ROOT, SYSTEM, own_modules

CAMPAIGN = "Kampagne ö.fragments"


def run(app: Installed) -> None:
    steps = [has_everything, creates_the_sample, imports_tables, exports, prints, forecasts]
    steps += [hands_out_a_note, exports_and_imports_a_map]
    if SYSTEM == "linux":
        steps += [explains_a_missing_display, saves_from_its_window]
    for step in steps:
        step(app)
        print(f"ok: {step.__name__.replace('_', ' ')}", flush=True)


def has_everything(app: Installed) -> None:
    require(app.run("--version").strip().endswith(__version__), "--version is wrong.")
    read = app.run(*own_modules(), *imported_libraries(), command=app.self_check).splitlines()
    resources = ROOT / "resources"
    files = (file for file in resources.rglob("[!.]*") if file.is_file())
    missing = {file.relative_to(resources).as_posix() for file in files} - set(read)
    require(not missing, f"These resources are missing: {sorted(missing)}")
    require("compiled" in read or not compiled.in_use(), "It lacks the compiled engine.")


def imported_libraries() -> list[str]:
    """Every module that the source imports, even inside a function, and that this system has."""
    names: set[str] = set()
    for file in (ROOT / "fragments_desktop").rglob("*.py"):
        tree = ast.parse(file.read_bytes())
        for node in tree.body:
            if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
                node.body.clear()  # It never runs.
        for found in ast.walk(tree):
            if isinstance(found, ast.Import):
                names.update(alias.name for alias in found.names)
            elif isinstance(found, ast.ImportFrom) and found.module:
                names.add(found.module)
    return sorted(name for name in names.difference(own_modules()) if find_spec(name))


def creatures(app: Installed, *names: str) -> list[dict[str, Any]]:
    shown: list[dict[str, Any]] = json.loads(app.run("show", CAMPAIGN, *names, "--json"))
    return shown


def creates_the_sample(app: Installed) -> None:
    app.run("new", CAMPAIGN, "--sample")
    require(len(creatures(app)) >= 4, "The sample has no party.")
    require(CAMPAIGN in app.run("new", CAMPAIGN, exit_code=2), "A refusal does not name the file.")


def imports_tables(app: Installed) -> None:
    headers = ["Name", "Role", "Level", "STR", "DEX", "ESS", "MND", "Attacks"]
    hero = ["Jörg Ölmüller", "PC", 7, 9, 6, 3, 5, "Halberd: melee 1d10"]
    beast = ["山の狼", "Monster", 2, 5, 6, 1, 1, "Bite: melee 1d6"]
    guest = ["Старый лесник из северной деревни", "NPC", 1, 3, 3, 3, 3, "Axe: melee 1d6"]
    # As Excel writes CSV in those languages, so that the encodings have to be guessed.
    for table, row, encoding in (("Helden.csv", hero, "cp1252"), ("Гости.csv", guest, "cp1251")):
        lines = (";".join(map(str, cells)) for cells in (headers, row))
        (app.documents / table).write_bytes("\r\n".join(lines).encode(encoding))
    book = openpyxl.Workbook()
    for cells in (headers, beast):
        book.worksheets[0].append(cells)
    book.save(app.documents / "獣.xlsx")
    for table, row in (("Helden.csv", hero), ("Гости.csv", guest), ("獣.xlsx", beast)):
        app.run("import", CAMPAIGN, table)
        require(creatures(app, str(row[0]))[0]["level"] == row[2], f"{table} was misread.")


def exports(app: Installed) -> None:
    app.run("export", CAMPAIGN, "-o", "Alle.csv")
    table = (app.documents / "Alle.csv").read_text(encoding="utf-8-sig")
    require("山の狼" in table, "The exported table lacks a creature.")


def prints(app: Installed) -> None:
    hero = creatures(app, "Jörg Ölmüller")[0]
    app.run("print", CAMPAIGN, "-o", "Bögen.pdf", "--creature", hero["name"])
    with pdfplumber.open(app.documents / "Bögen.pdf") as pdf:
        words = {word["text"] for page in pdf.pages for word in page.extract_words()}
    numbers = (str(hero[key]) for key in ("max_hp", "physical_defense", "mental_defense"))
    missing = {*hero["name"].split(), "Halberd", *numbers} - words
    require(not missing, f"The PDF lacks {missing}.")


def hands_out_a_note(app: Installed) -> None:
    text = "Meet me at **dusk**, by [[The toll bridge]].\n\n> [!secret]\n> Forged.\n"
    (app.documents / "Brief.md").write_text(text, encoding="utf-8")
    app.run("import", CAMPAIGN, "Brief.md", "--as", "notes")
    app.run("print", CAMPAIGN, "-o", "Brief.pdf", "--note", "Brief", "--players")
    with pdfplumber.open(app.documents / "Brief.pdf") as pdf:
        printed = pdf.pages[0].extract_text()
    require("at dusk" in printed and "Forged" not in printed, f"The handout reads: {printed}")


def exports_and_imports_a_map(app: Installed) -> None:
    app.run("export", CAMPAIGN, "-o", "Kapelle.dd2vtt", "--map", "The sunken chapel")
    app.run("import", CAMPAIGN, "Kapelle.dd2vtt")
    shown = json.loads(app.run("show", CAMPAIGN, "--as", "maps", "--json"))
    maps = {each.pop("name"): each for each in shown}
    require(maps["Kapelle"] == maps["The sunken chapel"], f"The map came back changed: {maps}")


def forecasts(app: Installed) -> None:
    sides = ("--party", "Jörg Ölmüller", "--foes", "山の狼")
    odds = json.loads(app.run("forecast", CAMPAIGN, *sides, "--fights", "200", "--json"))
    require(odds["fights"] == 200 and odds["win"] > 0.5, f"The forecast is wrong: {odds}")
    # For comparison with the benchmark. A run of one fight gives the time that starting takes.
    for ground, more in (("with no map", ("--apart", "0")), ("on its map", ())):
        marks = [perf_counter()]
        for fights in ("1", "10001"):
            app.run(
                "forecast", CAMPAIGN, "--encounter", "The toll bridge", "--fights", fights, *more
            )
            marks.append(perf_counter())
        print(f"10,000 fights {ground} took {marks[2] - 2 * marks[1] + marks[0]:.1f} s")


def explains_a_missing_display(app: Installed) -> None:
    require("no display" in app.run(exit_code=2), "A missing display is not explained.")


def saves_from_its_window(app: Installed) -> None:
    before = len(creatures(app))
    real_window.add_a_monster_and_save(app, CAMPAIGN)
    require(len(creatures(app)) == before + 1, "The saved campaign lacks the new monster.")
