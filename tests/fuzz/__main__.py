"""Fuzzes a target with atheris, which is not among the pinned tools: `pip install atheris`.

python -m tests.fuzz campaign|map_file|notation|note|table -max_total_time=600
"""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fragments_desktop", "markdown_it"]):
    import fragments_desktop.exchange.tables.markdown_tables
    import fragments_desktop.storage.json_errors  # noqa: F401 (otherwise imported uninstrumented)
    from tests.cases import DATA
    from tests.exchange.map_files import SEEDS
    from tests.fuzz import targets
    from tests.markup.samples import LINKS, SECRETS

NOTATION = (
    "Max HP +2 per Level; Physical Defense +1 in Armor; Speed -5 (armor); Max DEX 5",
    "Resist All 2; Vuln Fire 1; Immune Poison; Extra Damage 1d4 Fire; Spellcasting",
    "Advantage on Climb; Disadvantage on Initiative; Intimidate uses STR",
    "Bite: melee 10 ft 1d6 + 1d4 Cold, Bleeding 2 for 2 Rounds; Hex: spell 2d6 vs Mental, 2 Energy",
    "2d6 - d4 + Level - STR + 3",
)
ODD_VALUES = (None, True, 0, -1, 1.5, 10**30, "", "x" * 300, "\ud800", "\x1b[2J", [], [[]], {})


def mutate_json(data, most, seed):
    """The reader is mostly C, which gives no coverage, so half the changes keep the JSON sound."""
    chance = random.Random(seed)
    try:
        tree = json.loads(data)
    except (ValueError, RecursionError):
        tree = None
    if not (isinstance(tree, dict) and tree) or chance.random() < 0.5:
        return atheris.Mutate(data, most)
    slots = [(tree, key) for key in tree]
    for parent, key in slots:
        if isinstance(child := parent[key], dict | list):
            slots += [(child, k) for k in (child if isinstance(child, dict) else range(len(child)))]
    (parent, key), (donor, its_key) = chance.choice(slots), chance.choice(slots)
    copy = json.loads(json.dumps(donor[its_key]))
    match chance.randrange(4):
        case 0:
            del parent[key]
        case 1:
            parent[key] = chance.choice(ODD_VALUES)
        case 2 if isinstance(parent, dict):
            parent[str(its_key)] = copy
        case 2:
            parent.append(parent[key])
        case 3:
            parent[key] = copy
    return json.dumps(tree).encode()[:most]


def seeds(name):
    if name == "campaign":
        files = DATA.glob("campaign-v*.json")
        return [json.dumps(json.loads(file.read_bytes())).encode() for file in files]
    if name == "table":
        files = (*DATA.glob("*.?sv"), *(DATA / "tables").iterdir())
        texts = (file.read_bytes() for file in files if file.suffix not in (".ods", ".xlsx"))
        return [b"\n".join(text.split(b"\n")[:6]) for text in texts]
    if name == "note":
        texts = (*SECRETS, *(text for text, _, _ in LINKS), "---\na: b\n---\n- [ ] a\n  1. [x] 2d6")
        return [text.encode() for text in texts]
    with (DATA / "abilities.csv").open(encoding="utf-8") as file:
        abilities = [row["Abilities"] for row in csv.DictReader(file)]
    return SEEDS if name == "map_file" else [text.encode() for text in (*NOTATION, *abilities)]


def main(name, *options):
    with tempfile.TemporaryDirectory(prefix="fuzz-") as corpus:
        for number, seed in enumerate(seeds(name)):
            Path(corpus, str(number)).write_bytes(seed)
        mutator = {"custom_mutator": mutate_json} if name in ("campaign", "map_file") else {}
        atheris.Setup([sys.argv[0], corpus, *options], getattr(targets, name), **mutator)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
