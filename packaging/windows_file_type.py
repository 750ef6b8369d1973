"""Has Windows open this user's campaign files with the bundle, which has no installer."""

import sys
from contextlib import suppress

from fragments_desktop.storage.campaign_file import SUFFIX

assert sys.platform == "win32"

import ctypes  # noqa: E402
import winreg  # noqa: E402

_KIND = "FragmentsDesktop.Campaign"


def register(program: str, classes: str = r"Software\Classes") -> None:
    """Windows keeps the user's own choice of program elsewhere, and that still comes first."""
    changed = False
    for key, value in _entries(program, classes).items():
        with suppress(OSError):  # A managed computer may forbid it.
            if _read(key) != value:
                winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)
                changed = True
    if changed:
        _tell_explorer()


def unregister(classes: str = r"Software\Classes") -> None:
    entries = _entries("", classes)
    for key in reversed(entries):
        if not key.endswith(SUFFIX) or _read(key) == _KIND:
            with suppress(OSError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)
    _tell_explorer()


def _entries(program: str, classes: str) -> dict[str, str]:
    """Each key's default value, parents first."""
    kind = rf"{classes}\{_KIND}"
    return {
        kind: "Fragments campaign",
        rf"{kind}\DefaultIcon": f'"{program}",0',
        rf"{kind}\shell": "open",
        rf"{kind}\shell\open": "",
        rf"{kind}\shell\open\command": f'"{program}" "%1"',
        rf"{classes}\{SUFFIX}": _KIND,
    }


def _read(key: str) -> str | None:
    with suppress(OSError):
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)
    return None


def _tell_explorer() -> None:
    associations_changed = 0x08000000
    ctypes.windll.shell32.SHChangeNotify(associations_changed, 0, None, None)
