"""Light and dark colours, text size and icons. The style sheet is resources/theme.qss."""

from enum import StrEnum
from functools import cache
from string import Template

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from fragments_desktop.assets import RESOURCES
from fragments_desktop.drawing.fonts import FAMILY, load_fonts

_WIDTH = "unscaled_width"
_BEFORE_ALL_OTHERS = 255  # The largest stretch that Qt takes.
_TEXT_PIXELS = {"small": 11, "body": 13, "heading": 15, "title": 21, "figure": 23}


class Theme(StrEnum):
    SYSTEM = "Follow the System"
    LIGHT = "Light"
    DARK = "Dark"


class Colors(Struct, frozen=True):
    window: str
    rail: str
    card: str
    field: str
    hover: str
    selection: str
    border: str
    outline: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_hover: str
    on_accent: str
    good: str
    warning: str
    warning_wash: str
    danger: str


LIGHT = Colors(
    window="#f4f5f7",
    rail="#eceef1",
    card="#ffffff",
    field="#ffffff",
    hover="#e8ebef",
    selection="#d7ece9",
    border="#dde0e6",
    outline="#c2c7d0",
    text="#1c2028",
    muted="#586170",
    disabled="#9aa1ad",
    accent="#0d6e66",
    accent_hover="#0a5b54",
    on_accent="#ffffff",
    good="#1f6f35",
    warning="#855400",
    warning_wash="#fcf1d8",
    danger="#b3261e",
)
DARK = Colors(
    window="#16181d",
    rail="#111317",
    card="#1e2128",
    field="#181b21",
    hover="#2a2e38",
    selection="#1e3c3c",
    border="#2e333d",
    outline="#434a58",
    text="#e6e8ec",
    muted="#a0a8b6",
    disabled="#666e7c",
    accent="#54c7b8",
    accent_hover="#74d6c9",
    on_accent="#0d1f1d",
    good="#72cb8a",
    warning="#e8b959",
    warning_wash="#332b18",
    danger="#f58d85",
)

_colors = LIGHT
_percent = 100


def colors() -> Colors:
    """For custom painting. Read it as you paint, as the theme may change."""
    return _colors


def scaled(pixels: int) -> int:
    """A length that grows with the text size setting."""
    return pixels * _percent // 100


def keep_width(widget: QWidget, pixels: int, least: int = 0) -> None:
    """Fixes a width that follows the text size setting, now and when it changes.

    Given a `least`, it gives way down to that before its neighbours would be cut off.
    """
    widget.setProperty(_WIDTH, [pixels, least])
    widget.setMinimumWidth(scaled(least or pixels))
    widget.setMaximumWidth(scaled(pixels))
    if least:
        policy = widget.sizePolicy()
        policy.setHorizontalStretch(_BEFORE_ALL_OTHERS)
        widget.setSizePolicy(policy)


def font(size: str = "body", *, strong: bool = False) -> QFont:
    """`size` is small, body, heading, title or figure."""
    return QFont(_font(scaled(_TEXT_PIXELS[size]), strong))


@cache
def _font(pixels: int, strong: bool) -> QFont:
    made = QFont(FAMILY)
    made.setPixelSize(pixels)
    # Full hinting widens text, so that what fits on one system would not on another.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    if strong:
        made.setWeight(QFont.Weight.DemiBold)
    return made


@cache
def icon(name: str) -> QIcon:
    """From resources/icons. Their grey reads on both themes."""
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def apply_theme(theme: Theme, text_percent: int = 100) -> None:
    choose_theme(theme, text_percent)
    apply_style_sheet()


def choose_theme(theme: Theme, text_percent: int) -> None:
    """All of a theme but its style sheet."""
    global _colors, _percent
    app = application()
    hints = app.styleHints()
    # Telling Qt as well makes title bars and native dialogs match.
    schemes = {Theme.LIGHT: Qt.ColorScheme.Light, Theme.DARK: Qt.ColorScheme.Dark}
    hints.setColorScheme(schemes.get(theme, Qt.ColorScheme.Unknown))
    dark = schemes.get(theme, hints.colorScheme()) == Qt.ColorScheme.Dark
    wanted = (DARK if dark else LIGHT, text_percent)
    if not app.styleSheet():
        load_fonts()
    elif wanted == (_colors, _percent):
        return
    _colors, _percent = wanted
    app.setFont(font())
    app.setPalette(_palette(_colors))
    for widget in app.allWidgets():
        if widths := widget.property(_WIDTH):
            keep_width(widget, *widths)


def apply_style_sheet() -> None:
    """Widgets take far longer to build under one, so at start-up this comes last."""
    sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8")).substitute(
        asdict(_colors),
        icons=(RESOURCES / "icons").as_posix().replace('"', '\\"'),
        family=FAMILY,
        check="check-dark" if _colors is DARK else "check-light",
        **{size: f"{scaled(pixels)}px" for size, pixels in _TEXT_PIXELS.items()},
    )
    if sheet != application().styleSheet():
        application().setStyleSheet(sheet)
        keep_font()


def keep_font() -> None:
    """Windows and macOS give some classes a font of their own, with each new style or theme."""
    app = application()
    classes = ("QAbstractItemView", "QMenu", "QMessageBox")
    if any(app.font(name) != app.font() for name in classes):  # type: ignore[call-overload]
        app.setFont(font())


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def _palette(c: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.window))
    for roles, color in (
        ((role.Base, role.Button, role.ToolTipBase), c.card),
        ((role.AlternateBase,), c.window),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.text),
        ((role.Highlight,), c.selection),
        ((role.HighlightedText,), c.text),
        ((role.Link, role.LinkVisited, role.Accent), c.accent),
        ((role.PlaceholderText,), c.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.disabled))
    return palette
