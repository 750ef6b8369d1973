"""Writes a campaign's creatures or entries as a table that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.tables.cells import guarded, match_key, says_nothing
from fragments_desktop.exchange.tables.creature_columns import NAMESAKE, OWNER
from fragments_desktop.exchange.tables.kinds import Kind
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.vitals import dead_at
from fragments_desktop.storage.atomic import write_atomically

Cell = str | int | float


def records_of(campaign: Campaign, kind: Kind) -> Sequence[Creature | Entry]:
    return campaign.library.all(kind.entry) if kind.entry else campaign.creatures


def table_text(
    campaign: Campaign, kind: Kind, records: Sequence[Creature | Entry], separator: str = ","
) -> str:
    """Semicolons go with decimal commas, as in the spreadsheets that expect them."""

    def text(cell: Cell) -> str:
        if isinstance(cell, float):
            # Never three decimals, which could be read as thousands.
            figures = f"{cell:.15g}"
            figures += "0" * (len(figures.partition(".")[2]) == 3)
            return figures.replace(".", ",") if separator == ";" else figures
        return guarded(cell) if isinstance(cell, str) else str(cell)

    output = io.StringIO()
    rows = _rows(campaign, kind, records)
    csv.writer(output, delimiter=separator).writerows(map(text, row) for row in rows)
    return output.getvalue()


def export_table(
    campaign: Campaign,
    kind: Kind,
    records: Sequence[Creature | Entry],
    path: Path,
    separator: str = ",",
) -> None:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError(f"Tables are exported as CSV. Name the file {path.stem}.csv.")
    text = table_text(campaign, kind, records, "\t" if suffix == ".tsv" else separator)
    # Without the byte-order mark Excel reads UTF-8 as the local code page.
    write_atomically(path, text.encode("utf-8-sig"))


def _rows(
    campaign: Campaign, kind: Kind, records: Sequence[Creature | Entry]
) -> Iterator[list[Cell]]:
    namesakes = _namesakes(campaign)
    shared = any(record.id in namesakes for record in records)
    owned = any(isinstance(record, Creature) and record.owner for record in records)
    needed = {NAMESAKE: shared, OWNER: owned}
    columns = [column for column in kind.columns if needed.get(column, True)]
    yield [column.title for column in columns]
    for record in records:
        cells = {column.field: column.write(record, campaign.library) for column in columns}
        if isinstance(record, Creature):
            # Empty when full, so that raising a Level in the spreadsheet hurts nobody.
            stats = campaign.statistics(record)
            for field, most in (("hp", stats.max_hp), ("energy", stats.max_energy)):
                if cells[field] == most.total:
                    cells[field] = ""
            if record.dead:  # So that it is dead in whichever campaign reads this.
                cells["hp"] = min(record.hp, dead_at(stats.max_hp.total))
            if record.owner:
                cells[OWNER.field] = campaign.creature_by_id[record.owner].name
            if record.id in namesakes:
                cells[NAMESAKE.field] = namesakes[record.id]
        for column in columns:
            # The semicolon says that this is a list, whose only name is "None".
            if column.blank == () and (text := str(cells[column.field])) and says_nothing(text):
                cells[column.field] = f"{text};"
        yield list(cells.values())


def _namesakes(campaign: Campaign) -> dict[str, int]:
    """By id, for each creature that shares its name: which of them it is."""
    by_name: dict[str, list[str]] = {}
    for creature in campaign.creatures:
        by_name.setdefault(match_key(creature.name), []).append(creature.id)
    return {key: place for ids in by_name.values() if ids[1:] for place, key in enumerate(ids, 1)}
