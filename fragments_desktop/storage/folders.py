"""Where the program keeps its own files."""

import os
import sys
from pathlib import Path

from fragments_desktop.common.errors import InputError


def data_folder() -> Path:
    """The window's own, for the command line, which cannot ask Qt."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises if there is none)
    if sys.platform == "win32":
        root = Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local")
    elif sys.platform == "darwin":
        root = home / "Library" / "Application Support"
    else:
        root = Path(os.environ.get("XDG_DATA_HOME", ""))
        root = root if root.is_absolute() else home / ".local" / "share"
    return root / "fragments-desktop"


def make_private_folder(folder: Path) -> None:
    """It will hold the GM's secrets, whatever the permissions of the campaign's own file."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot create “{folder}”: {error.strerror}.") from error


def contents(folder: Path) -> list[Path]:
    """Nothing, if it cannot be read."""
    try:
        return list(folder.iterdir())
    except OSError:
        return []
