"""What the GM has typed and the campaign does not hold yet. It is work too."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal

from fragments_desktop.storage.recovery import Draft
from fragments_desktop.ui.document import Document, Place

DIALOG = "dialog"  # The screen of a dialog's Place. Its field is the dialog's key in `openers`.
ENTRY_DIALOG = "Library entry"


class Drafts(QObject):
    """Fields report here, as `Drafting` has them do. Recovery and saving ask here."""

    changed = Signal()
    cleared = Signal()  # They went with their campaign.

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._texts: dict[tuple[Place, str], str] = {}
        # Each opens a dialog again, given its draft.
        self.openers: dict[str, Callable[[str], object]] = {}
        document.loaded.connect(self._clear)

    def all(self) -> list[Draft]:
        return [Draft((p.screen, p.id, p.part), f, text) for (p, f), text in self._texts.items()]

    def at(self, place: Place) -> dict[str, str]:
        """By the name of the field."""
        return {field: text for (where, field), text in self._texts.items() if where == place}

    def keep(self, place: Place, field: str, text: str | None) -> None:
        """With None, the field has no draft any more."""
        if text != self._texts.get((place, field)):
            if text is None:
                del self._texts[place, field]
            else:
                self._texts[place, field] = text
            self.changed.emit()

    def recover(self, drafts: Iterable[Draft]) -> None:
        """A field takes its own back when it is next shown."""
        for draft in drafts:
            self.keep(Place(*draft.place), draft.field, draft.text)

    def reopen_dialogs(self) -> None:
        for key, text in self.at(Place(DIALOG)).items():
            self.keep(Place(DIALOG), key, None)
            if opener := self.openers.get(key):
                opener(text)

    def _clear(self) -> None:
        if self._texts:
            self._texts.clear()
            self.cleared.emit()
            self.changed.emit()
