"""Uses the engine as packaging/compile_engine.py built it, if that build is of these very sources.

Without one the same sources are interpreted: slower, and with the same answer for a seed.
"""

import sys
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parent
FOLDER = PACKAGE / "_compiled"
STAMP = FOLDER / "stamp"
# All that a simulated fight spends its time in. Records cannot be compiled, and need not be.
MODULES = (
    "rules.ready_ability",
    *(
        f"rules.space.{name}"
        for name in ("areas", "barriers", "deploying", "grid", "heading", "moving", "sight")
    ),
    *(f"engine.{name}" for name in ("board", "movement", "places")),
    *(f"engine.{name}" for name in ("abilities", "allegiance", "battle", "conditions", "forms")),
    *(f"engine.{name}" for name in ("blame", "luck", "reach", "stream", "table_dice")),
    *(f"engine.{name}" for name in ("triggers", "turns", "unit", "vitals")),
    *(f"forecast.{name}" for name in ("aiming", "footwork", "map_tactics")),
    *(f"forecast.{name}" for name in ("repertoire", "simulation", "tactics", "tally", "worth")),
)
_NAMES = {f"{__package__}.{name}": name for name in MODULES}


def stamp() -> str:
    """Of this Python, and of all the sources whose types the compiler relies on."""
    digest = zlib.crc32(repr(MODULES).encode())
    for package in ("common", "rules", "engine", "forecast"):
        for file in sorted((PACKAGE / package).rglob("*.py")):
            digest = zlib.crc32(file.read_bytes(), digest)
    return f"{EXTENSION_SUFFIXES[0]} {digest:08x}"


@cache
def in_use() -> bool:
    # A bundle has no sources, and so none that could have changed.
    return STAMP.exists() and (hasattr(sys, "frozen") or STAMP.read_text("ascii") == stamp())


class Finder:
    @staticmethod
    def find_spec(
        name: str, _path: Sequence[str] | None, _target: object = None
    ) -> ModuleSpec | None:
        if name not in _NAMES or not in_use():
            return None
        file = FOLDER / (_NAMES[name].replace(".", "/") + EXTENSION_SUFFIXES[0])
        return spec_from_file_location(name, file)
