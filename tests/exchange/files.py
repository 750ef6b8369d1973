"""Makes tables as people save them, and imports them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.exchange.sharing.receiving import arrivals, received
from fragments_desktop.exchange.tables.export import records_of, table_text
from fragments_desktop.exchange.tables.kinds import CREATURES, GEAR
from fragments_desktop.exchange.tables.layout import tables_of
from fragments_desktop.exchange.tables.planning import Plan
from fragments_desktop.exchange.tables.reading import read_file, read_paste
from tests.cases import DATA

BASICS = "Name,Level,STR,DEX,ESS,MND"
FEAT_HEADER = "Name,Type,Short Description,Feat Reqs,Level Req,Ability,Ability req"


# Each file in `data/tables`, and what an export of its import has in these columns.
AWKWARD = {
    "merged.xlsx": {"Name": ["Grey Heron", "Otter"], "Type": ["Beast", "Beast"]},
    "merged.ods": {"Name": ["Grey Heron", "Otter"], "Type": ["Beast", "Beast"]},
    "comment.html": {"Name": ["Masked Rider"]},
    "second-table.csv": {"Name": ["Ferryman", "Eel"], "STR": ["5", "2"], "DEX": ["6", "9"]},
    "markdown-marks.md": {"Name": ["Ash Moth", "Kiln Rat"]},
    "table-after-prose.md": {"Name": ["Miller"]},
    "html-table-in.md": {"Name": ["Cask Spider"]},
    "fractions.csv": {"Bulk": ["1.5", "1.5", "0.25"]},
    "dice-spellings.csv": {"Attacks": ["Nip: melee 1d6-1", "Cane: melee 4d6kh3"]},
}


def has_awkward_result(campaign, name):
    wanted = AWKWARD[name]
    rows = list(
        csv.DictReader(io.StringIO(exported(campaign, GEAR if "Bulk" in wanted else CREATURES)))
    )
    return all([row[key] for row in rows[-len(cells) :]] == cells for key, cells in wanted.items())


def rows_of(name):
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t" if name.endswith(".tsv") else ","))


def separated(rows, separator=",", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **options).writerows(rows)
    return output.getvalue()


def save_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(path)
    return path


def ods_cell(cell):
    if cell.startswith("<table:"):
        return cell
    if cell.isdigit():
        return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
    text = f'office:value-type="string"><text:p>{escape(cell)}</text:p></table:table-cell>'
    return f"<table:table-cell {text}" if cell else "<table:table-cell/>"


def save_ods(path, rows, repeat=1, hidden=0):
    """With the million empty rows that a spreadsheet writes after a formatted table."""
    empty = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}" '
        f'table:visibility="{"filter" if number == hidden else "visible"}">'
        f"{''.join(map(ods_cell, row))}{empty}</table:table-row>"
        for number, row in enumerate(rows, 1)
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext", "manifest")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def planned(table, campaign=None, kind=None, **options):
    """`table` is a path, or text as if pasted."""
    campaign = campaign or new_campaign()
    source = read_paste(table, table) if isinstance(table, str) else read_file(table)
    return Plan(campaign, tables_of(source, campaign.library, kind), **options).finish()


def problems(plan):
    return [(row.number, said.column, said.text) for row in plan.all_rows for said in row.problems]


def remarks(plan):
    return [(row.number, said.column, said.text) for row in plan.all_rows for said in row.remarks]


def imported(table, campaign=None, kind=None, **options):
    plan = planned(table, campaign, kind, **options)
    assert plan.faults == []
    assert problems(plan) == []
    assert plan.all_rows
    return plan.campaign


def exported(campaign, kind=CREATURES, separator=","):
    return table_text(campaign, kind, records_of(campaign, kind), separator)


def take(campaign, parcel, answer=None):
    found = arrivals(campaign, parcel)
    answers = {each.id: answer for each in found if each.differences and answer}
    return received(campaign, parcel, found, answers)
