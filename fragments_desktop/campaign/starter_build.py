"""Writes built.json anew: `python -m fragments_desktop.campaign.starter_build`."""

import re

import msgspec

from fragments_desktop.campaign.starter import BUILT, Starter
from fragments_desktop.campaign.starter_files import read_creatures, read_library, read_table


def built() -> bytes:
    """The Library and the bestiary, as the app loads them."""
    library = read_library()
    parts = (f"bestiary/{path.stem}" for path in BUILT.parent.glob("bestiary/*.toml"))
    creatures = [each for part in parts for each in read_creatures(read_table(part), library)]
    creatures.sort(key=lambda creature: (creature.level, creature.name))
    # A line for each record, so that a change reads well in a diff.
    data = msgspec.json.encode(Starter(library, tuple(creatures)))
    return re.sub(rb'(?<=},)(?={"kind":"[^"]*","id"|{"id":"creature-)', b"\n", data) + b"\n"


if __name__ == "__main__":
    BUILT.write_bytes(built())
