"""The encounters screen."""

from fragments_desktop.ui.widgets.screen import Screen


class EncountersScreen(Screen):
    key = "encounters"

    def refresh(self) -> None:
        self.update()
