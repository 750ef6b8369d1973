"""The notes screen."""

from fragments_desktop.ui.widgets.screen import Screen


class NotesScreen(Screen):
    key = "notes"

    def refresh(self) -> None:
        self.update()
