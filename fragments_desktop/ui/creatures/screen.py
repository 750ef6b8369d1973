"""The creatures screen."""

from fragments_desktop.ui.widgets.screen import Screen


class CreaturesScreen(Screen):
    key = "creatures"

    def refresh(self) -> None:
        self.update()
