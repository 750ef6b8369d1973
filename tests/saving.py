from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.campaign_file import encode_campaign


def save_campaign(campaign, path):
    """As the app does, but with no lock, no backup and no look at what was there."""
    write_atomically(path, encode_campaign(campaign))
