"""The file that unexpected errors are written to."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSysInfo, qVersion

from fragments_desktop import __version__

MAX_BYTES = 1_000_000


def versions() -> str:
    """What a fault report needs to say about the program and the computer."""
    return (
        f"Fragments Desktop {__version__}, Qt {qVersion()}, Python {sys.version.split()[0]}, "
        f"{QSysInfo.prettyProductName()} ({QSysInfo.currentCpuArchitecture()})"
    )


def details(error: BaseException) -> str:
    import traceback

    text = f"{versions()}\n{''.join(traceback.format_exception(error))}"
    # A file name that is not valid Unicode could be neither written nor shown.
    return text.encode(errors="backslashreplace").decode()


class ErrorLog:
    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "errors.log"

    def record(self, error: BaseException) -> bool:
        """False if the log could not be written."""
        # Not `logging`: it keeps the file open, and Windows then stops a second window rotating it.
        with suppress(OSError):
            if self.path.stat().st_size > MAX_BYTES:
                self.path.replace(self.path.with_suffix(".old.log"))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a", encoding="utf-8") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {details(error)}\n")
        except OSError:
            return False
        return True
