"""An installed copy of the app, run from another folder with a bare environment."""

import os
import subprocess
import sys
from pathlib import Path

from project import SYSTEM

TIMEOUT_SECONDS = 120


def require(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"Check failed: {otherwise}")


class Installed:
    def __init__(self, folder: Path, command: list[str], self_check: list[str]) -> None:
        self.command = command
        self.self_check = self_check
        self.home = folder / "home"
        self.documents = folder / "documents"
        for each in (self.home, self.documents):
            each.mkdir()
        # No PATH, no locale, no display.
        self.environment = {"HOME": str(self.home)}
        if SYSTEM == "windows":
            needed = ("SYSTEMROOT", "WINDIR", "TEMP", "USERPROFILE")
            self.environment |= {name: os.environ[name] for name in needed}
            self.environment["PATH"] = os.environ["SYSTEMROOT"]  # PySide6 needs there to be one.
            for folder_name in ("APPDATA", "LOCAL_APPDATA"):  # As platformdirs reads them.
                self.environment[f"WIN_PD_OVERRIDE_{folder_name}"] = str(self.home)

    def run(self, *arguments: str, exit_code: int = 0, command: list[str] | None = None) -> str:
        """Gives standard output, or standard error if the command is meant to fail."""
        done = subprocess.run(
            [*(command or self.command), *arguments],
            cwd=self.documents,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        require(
            done.returncode == exit_code and "Traceback" not in done.stderr,
            f"`{' '.join(done.args)[:300]}` exited with {done.returncode}:\n{done.stderr}",
        )
        return done.stderr if exit_code else done.stdout
