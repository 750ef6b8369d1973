"""`fragments print FILE -o OUT.pdf`."""

import sys
from argparse import Namespace
from collections import deque

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.encounters import encounter_named
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.nights import next_night, night_named
from fragments_desktop.campaign.notes import note_named
from fragments_desktop.campaign.printed import changed_sheets
from fragments_desktop.campaign.search import one_named
from fragments_desktop.cli.qt_failures import start_without_display
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, search_key
from fragments_desktop.printing.items import FOR_THE_GM, Item, Kind, night_pack, pack
from fragments_desktop.rules.terms import Role
from fragments_desktop.storage.campaign_file import load_campaign, refuse_campaign_file


def run(arguments: Namespace) -> int:
    refuse_campaign_file(arguments.output, arguments.file)
    campaign = load_campaign(arguments.file)
    items = _items(campaign, arguments)
    start_without_display("Qt cannot start, so nothing was printed.")
    # Only now, so that a missing Qt library has been explained.
    from fragments_desktop.printing.output import for_a_file, write_pdf
    from fragments_desktop.printing.page_setup import PageSetup, Paper, local_paper
    from fragments_desktop.printing.printout import Printout

    setup = PageSetup(Paper[arguments.paper.upper()] if arguments.paper else local_paper())
    printout = Printout(campaign, items, setup)
    deque(printout.steps(), maxlen=0)
    pages = for_a_file(printout.pages, setup)
    deque(write_pdf(pages, setup, printout.title, arguments.output), maxlen=0)
    print(f"Wrote {counted(len(pages), f'{setup.paper} page')} to {arguments.output}")
    if printout.warning:
        print(f"fragments: {printout.warning}", file=sys.stderr)
    return 0


def _items(campaign: Campaign, arguments: Namespace) -> list[Item]:
    encounters = [encounter_named(campaign, name).id for name in arguments.encounter]
    sheets = [creature_named(campaign, name) for name in arguments.creature]
    blocks = [creature_named(campaign, name) for name in arguments.stat_block]
    maps = [one_named(campaign.maps, name, "map").id for name in arguments.map]
    notes = [note_named(campaign, name).id for name in arguments.note]
    singles = {
        Kind.OVERVIEW: arguments.overview,
        Kind.RULES_CARD: arguments.rules_card,
        Kind.BLANK: arguments.blank,
    }
    groups = (arguments.changed, arguments.bestiary, arguments.pack, arguments.night, notes)
    if arguments.party or not any((encounters, sheets, blocks, maps, *singles.values(), *groups)):
        sheets += campaign.party
    if arguments.changed:
        sheets += changed_sheets(campaign)
    if arguments.bestiary:
        others = (creature for creature in campaign.creatures if creature.role is not Role.PC)
        blocks += sorted(others, key=lambda creature: search_key(creature.name))
    items = [
        *(Item(Kind.SHEET, creature.id) for creature in sheets),
        *(Item(Kind.ENCOUNTER, each) for each in encounters),
        *(Item(Kind.STAT_BLOCK, creature.id) for creature in blocks),
        *(Item(Kind.HANDOUT if arguments.players else Kind.NOTE, each) for each in notes),
        *(Item(Kind.MAP, each) for each in maps),
        *(Item(kind) for kind, wanted in singles.items() if wanted),
    ]
    if arguments.night:
        items += night_pack(campaign, night_named(campaign, arguments.night))
    elif arguments.pack:
        items += pack(campaign, ()) if encounters else night_pack(campaign, next_night(campaign))
    if arguments.players and (not notes or any(item.kind in FOR_THE_GM for item in items)):
        raise InputError(
            "--players prints the notes named with --note as handouts. It cannot go with "
            "the GM's pages: encounter sheets, stat blocks, the overview or the pack."
        )
    if not items:
        raise InputError(f"There is nothing to print: {_why_nothing(campaign, arguments)}")
    return items


def _why_nothing(campaign: Campaign, arguments: Namespace) -> str:
    if arguments.changed and campaign.party:
        return "no PC's sheet has changed since it was last printed."
    if arguments.bestiary:
        return "the campaign has no NPCs or monsters."
    return "the campaign has no PCs. Name a creature with --creature, or try --blank."
