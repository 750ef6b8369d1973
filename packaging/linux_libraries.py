"""Which libraries the Linux bundle brings, and which it takes from the desktop."""

import os
import re
import subprocess
from pathlib import Path

from project import Entry

# Every desktop has these, and they must match its own fonts, settings, printers and drivers.
FROM_THE_DESKTOP = re.compile(
    r"lib(stdc\+\+|gcc_s|z|zstd|expat|glib-2\.0|gthread-2\.0|dbus-1|fontconfig|freetype"
    r"|X11|X11-xcb|cups)\.so"
)


def slimmed(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Drops the desktop's libraries, and those that only they needed."""
    by_name = {Path(entry[0]).name: entry for entry in binaries if entry[2] != "SYMLINK"}
    waiting = [
        name
        for name, (target, _, kind) in by_name.items()
        if kind == "EXTENSION" or "/plugins/" in target or name.startswith("libpython")
    ]
    kept: set[str] = set()
    while waiting:
        name = waiting.pop()
        if name in by_name and name not in kept and not FROM_THE_DESKTOP.match(name):
            kept.add(name)
            waiting += re.findall(r"\(NEEDED\).*\[(.+)\]", _readelf("-d", by_name[name][1]))
    dropped = by_name.keys() - kept
    # PyInstaller lists its links to libraries among the data.
    return (
        [entry for entry in binaries if Path(entry[0]).name not in dropped],
        [entry for entry in datas if Path(entry[0]).name not in dropped],
    )


def strip_python(bundle: Path) -> None:
    """Python built from source carries its debugging symbols. Wheels are best left as they are."""
    files = [*bundle.rglob("libpython*.so*"), *bundle.rglob("lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def oldest(bundle: Path, library: str) -> str:
    """The oldest version of GLIBC or GLIBCXX that has every symbol the bundle asks for."""
    files = [bundle / "fragments", *bundle.rglob("*.so*")]
    asked = re.findall(rf"Name: {library}_([\d.]+)", _readelf("-V", *files))
    return str(max(asked, key=lambda version: [int(part) for part in version.split(".")]))


def _readelf(option: str, *files: str | Path) -> str:
    return subprocess.check_output(
        ["readelf", "-W", option, *files], env={**os.environ, "LC_ALL": "C"}, encoding="utf-8"
    )
