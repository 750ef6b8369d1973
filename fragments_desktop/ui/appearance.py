"""The theme and text size settings."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QGuiApplication

from fragments_desktop.ui.theme import Theme, apply_theme, choose_theme
from fragments_desktop.ui.workspace import Workspace

TEXT_SIZES = {"Normal Text": 100, "Large Text": 115, "Larger Text": 130, "Largest Text": 150}
_THEMES = {"System Theme": Theme.SYSTEM, "Light Theme": Theme.LIGHT, "Dark Theme": Theme.DARK}


class Appearance(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._theme = self._options("theme", "&Theme", _THEMES)
        self._text_size = self._options("text_size", "Text &Size", TEXT_SIZES)
        choose_theme(*self._chosen())
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_changed)

    def apply(self) -> None:
        apply_theme(*self._chosen())

    def _chosen(self) -> tuple[Theme, int]:
        return _THEMES[self._theme()], TEXT_SIZES[self._text_size()]

    def _system_changed(self) -> None:
        if _THEMES[self._theme()] is Theme.SYSTEM:
            self.apply()

    def _options(
        self, setting: str, title: str, options: Mapping[str, object]
    ) -> Callable[[], str]:
        """Adds a submenu of exclusive choices, and gives a way to read the current one."""
        settings = self._workspace.settings

        def current() -> str:
            saved = str(settings.value(setting, ""))
            return saved if saved in options else next(iter(options))

        def choose(option: str) -> None:
            settings.setValue(setting, option)
            self.apply()

        menu, group = self._workspace.submenu("View/look", title), QActionGroup(self)
        for option in options:
            name = f"view.{option.lower().replace(' ', '_')}"
            action = self._workspace.command(
                name, option, partial(choose, option), needs_campaign=False
            )
            action.setCheckable(True)
            action.setChecked(option == current())
            menu.addAction(group.addAction(action))
        return current
