"""Files as people really save them give the same result as clean ones."""

import csv
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.tables.cells import number
from fragments_desktop.exchange.tables.reading import read_file, read_paste
from fragments_desktop.exchange.tables.worksheet import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from fragments_desktop.rules.entries import Feat, Gear
from tests.cases import DATA, cases_campaign, required_names
from tests.exchange.files import (
    BASICS,
    exported,
    imported,
    planned,
    problems,
    remarks,
    rows_of,
    save_ods,
    save_xlsx,
    separated,
)

ROWS = rows_of("creatures.csv")
TEXT = separated(ROWS)
HEADER, BODY = ROWS[0], ROWS[1:]
WOLF = ["Wolf", "2", "5", "7", "1", "3"]


def each_cell(change):
    return separated([[change(cell) for cell in row] for row in ROWS])


FORMS = {
    "semicolons": separated(ROWS, ";"),
    "tabs": separated(ROWS, "\t"),
    "all quoted": separated(ROWS, quoting=csv.QUOTE_ALL),
    "old Mac line ends": TEXT.replace("\r\n", "\r"),
    "sep line": "sep=;\r\n" + separated(ROWS, ";"),
    "title rows": "My bestiary, second draft\n\n# Exported today\n" + TEXT,
    "reversed columns": separated([row[::-1] for row in ROWS]),
    "empty rows": separated([HEADER, [], *BODY[:3], [""] * 14, [" "], *BODY[3:], [""] * 14]),
    "header again": separated([*ROWS[:5], HEADER, *ROWS[5:]]),
    "totals": separated([*ROWS, ["Total", "", "", "", "29", "57", "65", "38", "48"]]),
    "synonyms": TEXT.replace("Level,STR,DEX", "LVL ,strength,Dex.").replace("Gold", "Gold (gp)"),
    "unused column": separated([[*row, "x"] for row in [*ROWS, [""] * 14]]),
    "stray spaces": each_cell(lambda cell: f" {cell}\xa0".replace(" ", "\xa0")),
    "decimal commas": each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell),
    "exponents": each_cell(lambda cell: f"{int(cell):E}" if cell.isdigit() else cell),
    "typographic minus": TEXT.replace("Attack -1", "Attack −1"),
    "dashes for nothing": TEXT.replace(",,0,", ",–,0,"),
    "decomposed accents": unicodedata.normalize("NFD", TEXT),
    "code fence": f"```csv\n{TEXT}```\n",
    "Markdown": "\n".join(f"| {' | '.join(row)} |" for row in [HEADER, ["---"] * 14, *BODY]),
    "web page": "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in ROWS),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8", name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="module")
def clean():
    return exported(cases_campaign())


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_as_the_clean_table(form, saved, clean):
    assert exported(imported(saved(FORMS[form]))) == clean


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_an_encoding_reads_as_the_clean_table(encoding, saved, clean):
    assert exported(imported(saved(TEXT, encoding))) == clean


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Größe Bär", "D’Arcy “the Fox”", "Søren Éloïse"]),
        ("cp1252", ["Þóra", "Niño"]),
        ("cp1252", ["McÉwan"]),
        ("cp1252", ["MacÍomhair", "deÁvila", "McÉWAN"]),
        ("cp1252", ["¿Qué?", "¡Olé!"]),
        ("cp1252", ["Troll™", "Guard Nº1", "Gal·la"]),
        ("cp1252", ["“É”", "Øø"]),
        ("cp1251", ["Болотный волк", "Жар-птица", "Старый паромщик"]),
        ("cp1251", ["Волк"]),
        ("utf_8", ["Волк"]),
        ("utf_8", ["Troll™", "Guard Nº1", "Gal·la"]),
        ("utf_8", ["★☆ ♥♦ ░▒▓", "山田 🐺"]),
        ("utf_16_le", ["Болотный волк"]),
    ],
)
def test_an_undeclared_encoding_is_worked_out_and_named(encoding, names, saved):
    path = saved(BASICS + "".join(f"\n{name},1,5,5,5,5" for name in names), encoding)
    assert [creature.name for creature in imported(path).creatures] == names
    assert read_file(path).encoding == encoding


def test_a_declared_encoding_and_plain_ascii_need_no_naming(saved):
    assert read_file(saved(TEXT, "utf-8-sig")).encoding == read_file(saved(BASICS)).encoding == ""


def test_workbooks_read_as_the_clean_table(tmp_path, clean):
    shifted = [[], ["", "Bestiary"], *(["", *row] for row in ROWS)]
    xlsx = save_xlsx(tmp_path / "a.xlsx", Notes=[["Buy snacks"]], Monsters=shifted, Empty=[])
    assert exported(imported(xlsx)) == clean
    assert exported(imported(save_ods(tmp_path / "a.ods", shifted))) == clean
    assert exported(imported(xlsx.rename(tmp_path / "misnamed.csv"))) == clean


def test_rows_are_numbered_as_the_spreadsheet_shows_them(tmp_path, saved):
    rows = [[], ["Title"], [*BASICS.split(","), "Notes"], [*WOLF, "two\nlines"], [], ["Bad", "x"]]
    for path in (
        saved("sep=,\n" + separated(rows)),
        save_xlsx(tmp_path / "a.xlsx", Sheet=rows),
        save_ods(tmp_path / "a.ods", rows),
    ):
        assert problems(planned(path))[0] == (6, "Level", "“x” is not a number.")


def test_a_spreadsheet_error_is_never_taken_for_an_empty_cell(tmp_path):
    header = [*BASICS.split(","), "Gold", "Notes"]
    rows = [header, [*WOLF, "#REF!", "a"], ["Fox", *WOLF[1:], "=1+2", "b"]]
    assert problems(planned(save_xlsx(tmp_path / "a.xlsx", Sheet=rows))) == [
        (2, "Gold", "The spreadsheet shows the error #REF! here."),
        (3, "Gold", "Its formula has no saved result. Open the workbook and save it again."),
    ]
    error = (
        '<table:table-cell office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
    )
    assert problems(planned(save_ods(tmp_path / "a.ods", [header, [*WOLF, error, "a"]]))) == [
        (2, "Gold", "The spreadsheet shows the error #DIV/0! here.")
    ]


def test_a_merged_cell_speaks_for_its_rows_and_a_hidden_sheet_is_left_out(tmp_path):
    rows = [["Name", "Category", "Bulk"], ["Pike", "Weapon", 0.1 + 0.2], ["Flail", "", 1]]
    path = save_xlsx(tmp_path / "a.xlsx", Gear=rows, Old=[rows[0], ["Hidden", "", 1]])
    book = openpyxl.load_workbook(path)
    book["Gear"].merge_cells("B2:B3")
    book["Old"].sheet_state = "hidden"
    book.save(path)
    gear = imported(path).library.all(Gear)[-2:]
    assert [(g.name, g.category, g.bulk) for g in gear] == [
        ("Pike", "Weapon", 0.3),
        ("Flail", "Weapon", 1),
    ]


def test_a_page_with_menus_headings_and_markup_gives_its_two_tables():
    plan = planned(DATA / "tables" / "feat-page.html")
    assert plan.summary() == "Feats: 2 new; Skill Feats: 1 new, 1 updated"
    assert remarks(plan) == []
    spit = plan.campaign.library.named(Feat, "Venom & Spit")
    assert (spit.feat_list, spit.text) == ("Beast", "Range < 30 ft.\n\nOnce a Round.")
    cloud = plan.campaign.library.named(Feat, "Venom Cloud")
    assert required_names(cloud, plan.campaign.library) == (("Venom & Spit",),)
    assert plan.campaign.library.named(Feat, "Venom Cloud").feat_list == "Beast"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>One.</p>Two.", "One.\n\nTwo."),
        ("One.<br><br>Two.<br>Three.", "One.\n\nTwo.\nThree."),
        ("<h4>One</h4>Two<blockquote>Three</blockquote>", "One\n\nTwo\n\nThree"),
        ("<div>One</div><div>Two</div>Three", "One\nTwo\nThree"),
        ("<ul><li>One<li>Two</ul>Three", "One\nTwo\nThree"),
        ('<span style="white-space: pre-wrap">One\nTwo</span> and\nthree', "One\nTwo and three"),
        ("<table><tr><th>One<th>Two<tr><td>Three</table>", "One Two\nThree"),
        ('<span style="display:none"><span>0</span>1</span>Shown<i hidden>x</i>', "Shown"),
        ('Shown<a class="msocomanchor">[1]</a><sup class="reference">[2]</sup>', "Shown"),
        ("Shown<span hidden>never closed", "Shown"),
    ],
)
def test_a_web_cell_reads_as_it_shows(cell, text):
    html = f"<table><tr><td>Name<td>Notes<td>Bulk<tr><td>Pike<td>{cell}<td>2</table>"
    pike = imported(html).library.named(Gear, "Pike")
    assert (pike.text, pike.bulk) == (text, 2)


def test_a_hidden_row_is_remarked_on(tmp_path):
    rows = [BASICS.split(","), WOLF, ["Fox", *WOLF[1:]]]
    book = openpyxl.load_workbook(xlsx := save_xlsx(tmp_path / "a.xlsx", Sheet=rows))
    book.active.row_dimensions[3].hidden = True
    book.save(xlsx)
    html = "<table><tr>{}<tr>{}<tr style='display: none'>{}".format(
        *("<td>" + "<td>".join(row) for row in rows)
    )
    for table in (xlsx, save_ods(tmp_path / "a.ods", rows, hidden=3), html):
        plan = planned(table)
        assert plan.summary() == "Creatures: 2 new"
        assert remarks(plan) == [
            (3, "", "It is hidden in the sheet, and is read like any other row.")
        ]


def test_a_comment_in_a_workbook_is_not_part_of_its_cell(tmp_path):
    cell = (
        '<table:table-cell office:value-type="string"><office:annotation><text:p>the mayor'
        "</text:p></office:annotation><text:p>Rider</text:p></table:table-cell>"
    )
    path = save_ods(tmp_path / "a.ods", [BASICS.split(","), [cell, *WOLF[1:]]])
    assert imported(path).creatures[0].name == "Rider"


def test_each_table_of_a_sheet_is_read_under_its_own_header_and_title(tmp_path, saved):
    feat = ["Name", "Level Req"]
    rows = [BASICS.split(","), WOLF, [], ["Feats"], feat, ["Hardy", "1"], [], ["Skill Feats"], []]
    rows += [
        feat,
        ["Juggler", "1"],
        ["Name", "Category", "Bulk"],
        ["Gold", "Item"],
        ["Pike", "", "x"],
    ]
    for path in (saved(separated(rows)), save_xlsx(tmp_path / "a.xlsx", Feats=rows)):
        plan = planned(path)
        assert plan.summary() == "Feats: 1 new; Skill Feats: 1 new; Gear: 1 new; Creatures: 1 new"
        assert problems(plan) == [(14, "Bulk", "“x” is not a number.")]


MARKED = "Name | Bulk | Notes\n--|--|--\n"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**Bold** and _slanted_ `code`", "Bold and slanted code"),
        ("[a link](a.md), [another][ref] ![picture](a.png)", "a link, another"),
        ("[[Kiln Rat]] and [[rats\\|its kin]]", "Kiln Rat and its kin"),
        ("One<br>Two \\| three &amp; 2 * 3 < 7", "One\nTwo | three & 2 * 3 < 7"),
    ],
)
def test_a_markdown_cell_reads_as_it_shows_in_a_file_or_a_paste(cell, text, saved):
    document = f"Prose, with commas.\n\n{MARKED}Pike | 1 | {cell}\n\n[ref]: b.md\n"
    for table in (saved(document, name="a.md"), saved(document, name="a.txt"), document):
        assert imported(table).library.named(Gear, "Pike").text == text


def test_markdown_loses_no_cell_or_row_and_numbers_rows_by_their_lines(saved):
    plan = planned(saved(f"# Shop\n\n{MARKED}Pike | 1 | a | b\n\n| *Flail* | 2 |\n", name="a.md"))
    assert [(row, text[:14]) for row, _, text in problems(plan)] == [(5, "It has 4 cells")]
    assert plan.campaign.library.named(Gear, "Flail").bulk == 2


def test_a_markdown_table_with_a_faulty_rule_still_loses_its_marks(saved):
    path = saved("| Name | Bulk |\n|---|\n| **Pike** | 2 |", name="a.md")
    assert imported(path).library.named(Gear, "Pike").bulk == 2


def test_an_html_table_in_markdown_may_hold_empty_lines(saved):
    html = "<table>\n<tr><td>Name<td>Bulk\n\n    <tr><td>Pike<td>2\n\n<tr><td>Flail<td>1\n</table>"
    plan = planned(saved(f"Prose.\n\n{html}\n\n{MARKED}Club | 1 | a", name="a.md"))
    assert [row.name for row in plan.all_rows] == ["Pike", "Flail", "Club"]


def test_markdown_within_a_csv_file_stays_as_typed(saved):
    notes = f"See:\n\n{MARKED}Pike | 1 | a"
    path = saved(separated([[*BASICS.split(","), "Notes"], ["**Moth**", *WOLF[1:], notes]]))
    assert [(each.name, each.notes) for each in imported(path).creatures] == [("**Moth**", notes)]


def test_a_browser_does_not_quote_what_it_copies():
    text = 'Name\tShort Description\nA\t"Boo" is all it says\nB\t"Never closed\nC\tPlain'
    feats = imported(text).library.all(Feat)[-3:]
    assert [feat.text for feat in feats] == ['"Boo" is all it says', '"Never closed', "Plain"]


def test_prose_is_not_a_table():
    assert read_paste("<p>Hello, world</p>", "Hello, world\nand so, on").sheets == []


def test_a_separator_inside_unquoted_text_is_a_problem(saved):
    plan = planned(saved(f"{BASICS},Notes\nWolf,2,5,7,1,3,Grey, and hungry\nFox,1,2,3,4,5,"))
    assert [(row, text[:34]) for row, _, text in problems(plan)] == [
        (2, "It has 8 cells and the header has ")
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (f'{BASICS}\n"Wolf,2,5,7,1,3\nFox,1,2,3,4,5\n'.encode(), "Row 2 opens a quotation mark"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old .xls"),
        (b"%PDF-1.7", "It is a PDF"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        (b'{"format": "fragments-campaign"}', "It is JSON"),
        (b"a,b\n" * 50_100, "more than 50,000 rows"),
        (b"a," * 200, "more than 100 columns"),
        (b"a" * (MAX_FILE_BYTES + 1), "larger than the limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(content, cause, saved):
    with pytest.raises(InputError, match=f"Cannot import table.csv.*{cause}"):
        read_file(saved(content))


def test_a_small_workbook_that_would_be_huge_is_refused_unread(tmp_path):
    path = tmp_path / "a.xlsx"
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "stray"
    book.save(path)
    with pytest.raises(InputError, match="more than 50,000 rows"):
        read_file(path)
    with pytest.raises(InputError, match="more than 50,000 rows"):
        read_file(save_ods(tmp_path / "a.ods", [WOLF], repeat=900_000_000))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to 100 MB"):
        read_file(path)


@pytest.mark.parametrize(
    ("cell", "options", "value"),
    [
        ("−5", {}, -5),
        ("+ 5", {}, 5),
        ("３", {}, 3),
        ("1 250", {}, 1250),
        ("1,250,000", {}, 1_250_000),
        ("1.250,00", {}, 1250),
        ("1,250", {}, 1250),
        ("1.250", {"thousands": "."}, 1250),
        ("0,125", {"whole": False}, 0.125),
        ("1.125", {"whole": False}, 1.125),
        ("1/2", {"whole": False}, 0.5),
        ("½", {"whole": False}, 0.5),
        ("1½", {"whole": False}, 1.5),
        ("2 ¾", {"whole": False}, 2.75),
        ("1-1/2", {"whole": False}, 1.5),
        ("11/2", {"whole": False}, 5.5),
    ],
)
def test_numbers(cell, options, value):
    assert number(cell, -9, 9_999_999, **options)[0] == value


@pytest.mark.parametrize(
    ("cell", "options", "cause"),
    [
        ("1.250", {}, "could be 1250 or 1.25"),
        ("1,250", {"whole": False}, "could be 1250 or 1.25"),
        ("2,5", {}, "not a whole number"),
        ("5¹", {}, "not a number"),
        ("1/0", {"whole": False}, "not a number"),
        ("2024-01-02", {}, "not a number"),
        ("1e999", {}, "not from"),
        ("9" * 5000, {}, "not from"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_plainly_a_number(cell, options, cause):
    with pytest.raises(InputError, match=cause):
        number(cell, 0, 9_999, **options)


def test_reading_thousands_is_said():
    plan = planned(f'{BASICS},Gold\nWolf,"3,000",5,7,1,3,"1,200 gp"')
    assert (plan.campaign.creatures[0].level, plan.campaign.creatures[0].gold) == (3, 1200)
    assert remarks(plan) == [(2, "Gold", "“1,200” is read as 1200.")]


@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(tmp_path, data):
    path = tmp_path / "source"
    if not path.exists():
        save_xlsx(path, Sheet=ROWS)
    content = bytearray(data.draw(st.sampled_from([path.read_bytes(), TEXT.encode()])))
    for _ in range(3):
        at = data.draw(st.integers(0, len(content) - 1))
        content[at : at + 1] = data.draw(st.binary(min_size=1, max_size=2))
    (tmp_path / "table").write_bytes(content)
    try:
        plan = planned(tmp_path / "table")
    except InputError as error:
        assert str(error).startswith("Cannot import table")  # noqa: PT017
    else:
        assert len(plan.campaign.creatures) <= len(ROWS) + 3
