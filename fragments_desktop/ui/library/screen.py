"""The library screen."""

from fragments_desktop.ui.widgets.screen import Screen


class LibraryScreen(Screen):
    key = "library"

    def refresh(self) -> None:
        self.update()
