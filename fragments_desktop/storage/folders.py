"""Where the program keeps its own files."""

import os
import sys
from pathlib import Path

from fragments_desktop.common.errors import InputError


def data_folder() -> Path:
    """Of the backups, the recovery files and the error log."""
    from platformdirs import user_data_path

    if sys.platform == "darwin":  # There platformdirs would follow XDG_DATA_HOME.
        return Path.home() / "Library" / "Application Support" / "fragments-desktop"
    return user_data_path("fragments-desktop", appauthor=False)


def settings_file() -> Path:
    """Where Qt would put it. Qt's own choice cannot be moved on Windows, even for a test."""
    from platformdirs import user_config_path

    if sys.platform == "win32":
        return user_config_path("fragments-desktop", appauthor=False, roaming=True) / "settings.ini"
    chosen = Path.home() / (os.environ.get("XDG_CONFIG_HOME") or ".config")
    return chosen / "fragments-desktop" / "settings.ini"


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
