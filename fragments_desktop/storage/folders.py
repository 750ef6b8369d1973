"""Where the program keeps its own files."""

import sys
from pathlib import Path

from fragments_desktop.common.errors import InputError


def data_folder() -> Path:
    """The window's own, for the command line, which cannot ask Qt."""
    from platformdirs import user_data_path

    if sys.platform == "darwin":  # There platformdirs follows XDG_DATA_HOME, and Qt does not.
        return Path.home() / "Library" / "Application Support" / "fragments-desktop"
    return user_data_path("fragments-desktop", appauthor=False)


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
