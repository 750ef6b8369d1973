"""What `import` and `export` do for notes."""

from argparse import Namespace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.relinking import with_links_kept
from fragments_desktop.exchange.notes.merging import merged, titles
from fragments_desktop.exchange.notes.reading import read_vault
from fragments_desktop.exchange.notes.writing import export_notes
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.editing import edit_file


def import_notes(arguments: Namespace) -> int:
    vault = read_vault(arguments.source, arguments.encoding)
    report: list[str] = []

    def change(campaign: Campaign) -> Campaign:
        result = merged(campaign, vault)
        report.append(result.summary)
        if replaced := [*{note.id: note for note in result.overwritten + result.doubtful}.values()]:
            report.append(f"What you had written in {titles(replaced)} is in a backup.")
        return with_links_kept(campaign, result.campaign)

    edit_file(arguments.file, change)
    print("\n".join((*report, *vault.remarks)))
    return 0


def write_notes(arguments: Namespace) -> int:
    print(export_notes(load_campaign(arguments.file), arguments.output))
    return 0
