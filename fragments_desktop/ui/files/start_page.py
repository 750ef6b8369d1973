"""The start screen."""

from fragments_desktop.ui.widgets.screen import Screen


class StartPage(Screen):
    key = "start"

    def refresh(self) -> None:
        self.update()
