"""The Companion Of column. It is read last, as an owner may come in a later row."""

from collections.abc import Iterable

from msgspec.structs import replace

from fragments_desktop.campaign.companions import bonded
from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import name_key
from fragments_desktop.exchange.tables.cells import says_nothing
from fragments_desktop.exchange.tables.creature_columns import OWNER
from fragments_desktop.exchange.tables.rows import Change, Outcome, Row
from fragments_desktop.rules.creature import Creature


def with_owners(campaign: Campaign, rows: Iterable[Row]) -> Campaign:
    """`campaign` has the rows' creatures already. Each row is told what became of its owner."""
    for row in rows:
        if OWNER not in row.cells or not isinstance(creature := row.new, Creature):
            continue
        cell = row.cells[OWNER]
        was = campaign.creature_by_id[creature.owner].name if creature.owner else ""
        if name_key(cell) == name_key(was) or (says_nothing(cell) and not was):
            continue
        try:
            if says_nothing(cell):
                cell, creature = "", replace(creature, owner="")
            else:
                made = bonded(campaign, creature, creature_named(campaign, cell))
                creature = replace(made, attitude=creature.attitude or made.attitude)
        except InputError as error:
            row.remark(OWNER.title, f"{error} So this cell is not used.")
            continue
        campaign, row.new = put_creature(campaign, creature), creature
        if row.old:
            row.outcome = Outcome.UPDATE
            row.changes += (Change(OWNER.title, was, cell),)
    return campaign
