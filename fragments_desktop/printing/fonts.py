"""The typeface that ships with the app, so that screens and pages look alike everywhere."""

from PySide6.QtGui import QFontDatabase

from fragments_desktop.assets import RESOURCES

FAMILY = "Inter"

_loaded: list[int] = []


def load_fonts() -> None:
    """Needs a QGuiApplication. Qt falls back on the system's fonts for other scripts."""
    if not _loaded or not QFontDatabase.applicationFontFamilies(_loaded[0]):
        _loaded[:] = [
            QFontDatabase.addApplicationFont(str(path))
            for path in sorted((RESOURCES / "fonts").glob("*.ttf"))
        ]
