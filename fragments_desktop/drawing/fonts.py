"""The typefaces that ship with the app, so that screens and pages look alike everywhere."""

from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase, QRawFont

from fragments_desktop.assets import RESOURCES
from fragments_desktop.common.errors import InputError

FAMILY = "Inter"
DISPLAY_FAMILY = "Spectral"  # For names and headings on paper.

_loaded: dict[Path, int] = {}


def load_fonts() -> None:
    """Needs a QGuiApplication. Qt falls back on the system's fonts for other scripts."""
    _load(RESOURCES / "fonts")


def load_print_fonts() -> None:
    """Refuses if there is no font at all, when Qt would silently leave the text out."""
    load_fonts()
    _load(RESOURCES / "fonts" / "print")
    # Qt's stand-in, which draws boxes, calls itself valid but has no name.
    if not QRawFont.fromFont(QFont(FAMILY)).familyName():
        raise InputError(
            f"There is no font to print with: none is installed, and {RESOURCES / 'fonts'} "
            "cannot be read. Install a font, or install the app again."
        )


def _load(folder: Path) -> None:
    if not QFontDatabase.applicationFontFamilies(_loaded.get(folder, -1)):
        for path in sorted(folder.glob("*.ttf")):
            _loaded[folder] = QFontDatabase.addApplicationFont(str(path))
