"""The campaign file's JSON Schema. To rewrite it after a change to the types:

python -m fragments_desktop.storage.schema docs/campaign.schema.json
"""

import sys
from pathlib import Path

import msgspec

from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.campaign_file import VERSION, CampaignFile


def schema_json() -> bytes:
    schema = msgspec.json.schema(CampaignFile)
    for definition in schema["$defs"].values():
        definition.pop("description", None)  # Docstrings speak of the code, not of the file.
    schema["$defs"]["CampaignFile"]["properties"]["version"] = {"const": VERSION}
    heading = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Fragments Desktop campaign, format version {VERSION}",
    }
    return msgspec.json.format(msgspec.json.encode(heading | schema)) + b"\n"


if __name__ == "__main__":
    write_atomically(Path(sys.argv[1]), schema_json())
