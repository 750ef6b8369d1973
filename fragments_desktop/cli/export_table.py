"""`fragments export`."""

from argparse import Namespace

from fragments_desktop.cli.maps import export_map
from fragments_desktop.cli.notes import write_notes
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.exchange.maps.reading import is_map_file
from fragments_desktop.exchange.tables.export import export_table, records_of
from fragments_desktop.exchange.tables.kinds import KINDS
from fragments_desktop.storage.campaign_file import load_campaign, refuse_campaign_file


def run(arguments: Namespace) -> int:
    refuse_campaign_file(arguments.output, arguments.file)
    if arguments.map is not None:
        return export_map(arguments)
    if arguments.kind == "notes":
        return write_notes(arguments)
    if is_map_file(arguments.output):
        raise InputError(f"Say which map to write to {arguments.output.name} with --map.")
    campaign, kind = load_campaign(arguments.file), KINDS[arguments.kind]
    records = records_of(campaign, kind)
    export_table(campaign, kind, records, arguments.output)
    print(f"Wrote {counted(len(records), 'row')} of {kind.title} to {arguments.output}.")
    return 0
