"""What `import`, `show` and `export` do for maps."""

import json
from argparse import Namespace
from collections import Counter
from typing import Any

from msgspec.structs import replace

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.search import one_named
from fragments_desktop.cli.qt_failures import start_without_display
from fragments_desktop.common.words import counted, unused_name
from fragments_desktop.exchange.maps.reading import read_map
from fragments_desktop.rules.layout import Barrier
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.editing import edit_file


def import_map(arguments: Namespace) -> int:
    new, picture, guessed = read_map(arguments.source)

    def change(campaign: Campaign) -> Campaign:
        nonlocal new
        new = replace(new, name=unused_name(new.name, (each.name for each in campaign.maps)))
        return put_map(campaign, new, picture)

    edit_file(arguments.file, change)
    print(f"Added the map {_text(_facts(new))}.")
    if guessed:
        print(
            "The grid is a guess. Fit it in the window, or put 30x20 for the squares, or 140ppi "
            "for the pixels of one, in the file's name."
        )
    return 0


def show_maps(arguments: Namespace) -> int:
    maps = load_campaign(arguments.file).maps
    facts = [_facts(each) for each in [one_named(maps, n, "map") for n in arguments.names] or maps]
    if arguments.json:
        print(json.dumps(facts, indent=2, ensure_ascii=False))
    else:
        print("\n".join(map(_text, facts)) or "This campaign has no maps yet.")
    return 0


def export_map(arguments: Namespace) -> int:
    campaign = load_campaign(arguments.file)
    shown = one_named(campaign.maps, arguments.map, "map")
    start_without_display("Qt cannot start, so nothing was exported.")
    # Only now, so that a missing Qt library has been explained.
    from fragments_desktop.printing import map_export

    map_export.export_map(campaign, shown, arguments.output)
    print(f"Wrote the map to {arguments.output}.")
    return 0


def _facts(shown: Map) -> dict[str, Any]:
    """These keys are public: add to them, but never rename or remove one."""
    kinds = Counter(wall.kind for wall in shown.layout.walls)
    return {
        "name": shown.name,
        "columns": shown.layout.columns,
        "rows": shown.layout.rows,
        "doors": kinds[Barrier.DOOR] + kinds[Barrier.SECRET_DOOR],
        "windows": kinds[Barrier.WINDOW],
    }


def _text(facts: dict[str, Any]) -> str:
    # Control characters in a name would otherwise drive the terminal.
    name = "".join(c if c.isprintable() else " " for c in facts["name"])
    openings = f"{counted(facts['doors'], 'door')}, {counted(facts['windows'], 'window')}"
    return f"{name}: {facts['columns']} × {facts['rows']} squares, {openings}"
