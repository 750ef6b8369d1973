"""`fragments import`: every row goes in, or none does."""

import os
from argparse import Namespace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.cli.maps import import_map
from fragments_desktop.cli.notes import import_notes
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, listed
from fragments_desktop.exchange.decoding import ENCODINGS
from fragments_desktop.exchange.maps.reading import is_map_file
from fragments_desktop.exchange.tables.kinds import KINDS
from fragments_desktop.exchange.tables.layout import Table, tables_of
from fragments_desktop.exchange.tables.planning import Plan
from fragments_desktop.exchange.tables.reading import read_file
from fragments_desktop.exchange.tables.rows import Finding, Outcome, Row
from fragments_desktop.rules.creature import Creature
from fragments_desktop.storage.editing import edit_file

_SAY_WHICH = "Say which kind it is with --as."


def run(arguments: Namespace) -> int:
    if arguments.kind == "notes" or (not arguments.kind and os.path.isdir(arguments.source)):  # noqa: PTH112
        return import_notes(arguments)
    if arguments.kind == "map" or (not arguments.kind and is_map_file(arguments.source)):
        return import_map(arguments)
    source = read_file(arguments.source, arguments.encoding)
    report: list[str] = []
    guessed = []
    if source.encoding and not arguments.encoding:
        guessed.append(
            f"The file's text was read as {ENCODINGS[source.encoding]}."
            " If names look wrong, choose another with --encoding."
        )

    def change(campaign: Campaign) -> Campaign:
        tables = tables_of(source, campaign.library, KINDS.get(arguments.kind))
        several = len(tables) > 1
        plan = Plan(campaign, tables).finish()
        if refusals := _refusals(plan, tables):
            bad = plan.count(Outcome.PROBLEM)
            count = f" {counted(bad, 'row has', 'rows have')} problems." * bool(bad)
            heading = f"Nothing was imported from {arguments.source.name}.{count}"
            raise InputError("\n  ".join((heading, *refusals, *guessed)))
        report.append(f"{plan.summary() or 'Nothing to import'}.")
        report.extend(line for table in tables for line in _about(table, several))
        for row in plan.all_rows:
            report.extend(_line(row, said, several) for said in row.remarks)
            if row.changes and isinstance(row.old, Creature):
                report.append(f"Updated {row.old.name} ({row.old.role}):")
                report.extend(f"  {change}" for change in row.changes)
        return plan.campaign

    edit_file(arguments.file, change)
    print("\n".join(report + guessed))
    return 0


def _refusals(plan: Plan, tables: list[Table]) -> list[str]:
    several = len(tables) > 1
    lines = plan.faults + [_SAY_WHICH] * any(table.undecided for table in tables)
    if not lines and not any(table.kind for table in tables):
        return [_sheet(table, several) + table.remark for table in tables]
    return lines + [_line(row, said, several) for row in plan.all_rows for said in row.problems]


def _about(table: Table, several: bool) -> list[str]:
    sheet = _sheet(table, several)
    if table.kind is None:
        return [f"{sheet}left out. {table.remark}"]
    lines = []
    if table.remark:
        lines.append(f"{sheet}{table.remark} They were read as {table.kind.title}; see --as.")
    if above := table.passed_over():
        lines.append(sheet + above)
    if unused := table.unused():
        lines.append(f"{sheet}Columns not used: {listed(unused, most=100)}.")
    if (index := table.hit_points()) is not None:
        lines.append(
            f"{sheet}“{table.headers[index]}” could be current or max HP. Head the column HP for "
            "current HP, or write Max HP = 40 under Overrides."
        )
    return lines


def _sheet(table: Table, several: bool) -> str:
    return f"Sheet “{table.sheet.title}”: " * several


def _line(row: Row, finding: Finding, several: bool) -> str:
    place = f"Sheet “{row.sheet}”, row" if several else "Row"
    name = f" ({row.name[:60]})" * bool(row.name)
    column = f", column {finding.column}" * bool(finding.column)
    return f"{place} {row.number}{name}{column}: {finding.text}"
