"""The combat screen."""

from fragments_desktop.ui.widgets.screen import Screen


class CombatScreen(Screen):
    key = "combat"

    def refresh(self) -> None:
        self.update()
