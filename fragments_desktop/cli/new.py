"""`fragments new FILE [--sample]`."""

from argparse import Namespace

from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.storage.campaign_file import named_after
from fragments_desktop.storage.editing import create_file


def run(arguments: Namespace) -> int:
    campaign = sample_campaign() if arguments.sample else new_campaign()
    create_file(arguments.file, named_after(campaign, arguments.file))
    print(f"Created {arguments.file}")
    return 0
