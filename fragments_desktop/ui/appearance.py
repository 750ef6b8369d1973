"""The theme and text size settings."""

from functools import partial

from PySide6.QtCore import QObject, QSettings
from PySide6.QtGui import QActionGroup, QGuiApplication

from fragments_desktop.ui.theme import Theme, apply_theme
from fragments_desktop.ui.workspace import Workspace

_THEMES = {"System Theme": Theme.SYSTEM, "Light Theme": Theme.LIGHT, "Dark Theme": Theme.DARK}
_TEXT_SIZES = {"Normal Text": 100, "Large Text": 115, "Larger Text": 130, "Largest Text": 150}
# By the setting's key: its menu, and its options with the default first.
_SETTINGS = {"theme": ("&Theme", list(_THEMES)), "text_size": ("Text &Size", list(_TEXT_SIZES))}


def saved_appearance(settings: QSettings) -> tuple[Theme, int]:
    """The theme, and the text size in percent."""
    return _THEMES[_saved(settings, "theme")], _TEXT_SIZES[_saved(settings, "text_size")]


def _saved(settings: QSettings, key: str) -> str:
    options, value = _SETTINGS[key][1], str(settings.value(key, ""))
    return value if value in options else options[0]


class Appearance(QObject):
    """The menus for both settings. It also follows the system's theme."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        for key, (title, options) in _SETTINGS.items():
            menu, group = workspace.submenu("View/look", title), QActionGroup(self)
            for option in options:
                name, choose = option.lower().replace(" ", "_"), partial(self._choose, key, option)
                action = workspace.command(f"view.{name}", option, choose, needs_campaign=False)
                action.setCheckable(True)
                action.setChecked(option == _saved(self._settings, key))
                menu.addAction(group.addAction(action))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_changed)

    def _choose(self, key: str, option: str) -> None:
        self._settings.setValue(key, option)
        apply_theme(*saved_appearance(self._settings))

    def _system_changed(self) -> None:
        theme, text_percent = saved_appearance(self._settings)
        if theme is Theme.SYSTEM:
            apply_theme(theme, text_percent)
