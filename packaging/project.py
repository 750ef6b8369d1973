"""Names and places that the packaging scripts share."""

import platform
import re
import sys
from pathlib import Path

from fragments_desktop import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"

NAME = "Fragments Desktop"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
BUNDLE = DIST / (f"{NAME}.app" if SYSTEM == "macos" else "fragments")
PROGRAM = {"windows": "fragments.exe", "macos": "Contents/MacOS/fragments"}.get(SYSTEM, "fragments")
ARCHIVE = DIST / (
    f"fragments-desktop-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    + (".tar.xz" if SYSTEM == "linux" else ".zip")
)
NOTICES = "THIRD-PARTY-NOTICES.txt"
# Windows 10 has these, and Wine is given stand-ins for some. A copy in the bundle would come first.
PART_OF_WINDOWS = re.compile(r"(?i)\b(api-ms-win-.*|ucrtbase|icu\w*|bcryptprimitives|mscms)\.dll$")

# PyInstaller's record of a file: where it goes in the bundle, where it comes from, and its kind.
Entry = tuple[str, str, str]


def own_modules() -> list[str]:
    files = (ROOT / "fragments_desktop").rglob("*.py")
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in names if "__main__" not in name)


def pins(file: str = "requirements.txt") -> dict[str, str]:
    lines = (HERE / file).read_text(encoding="utf-8").splitlines()
    return dict(line.split(";")[0].split("==") for line in lines if not line.startswith("#"))


def megabytes(path: Path) -> float:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.lstat().st_size for file in files) / 1e6
