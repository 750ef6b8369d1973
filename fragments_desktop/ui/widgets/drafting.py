"""How a field, or a group of fields, has its typing kept among the workspace's drafts."""

from collections.abc import Iterator, Mapping
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from fragments_desktop.ui.document import Place
from fragments_desktop.ui.drafts import Drafts


class DraftHolder:
    """A screen, or a dialog: it says where the drafts of the fields on it belong."""

    def draft_place(self) -> tuple[Drafts, Place]:
        raise NotImplementedError


class Drafting:
    """For a widget, which goes by its accessible name. It speaks for any such widget inside it."""

    _kept: tuple[Drafts, Place, str] | None = None

    def draft(self) -> str | None:
        """What is typed and not taken in yet, if anything is."""
        raise NotImplementedError

    def show_draft(self, text: str | None) -> None:
        """As if the GM had typed it. With None, it goes back to its value."""
        raise NotImplementedError

    def note_draft(self) -> None:
        """Call this whenever `draft` may have changed."""
        assert isinstance(self, QWidget)
        text, above = self.draft(), self._above()
        if isinstance(above, Drafting):
            above.note_draft()
        elif above and text is not None and not self._kept:
            self._kept = (*above.draft_place(), self.accessibleName())
        if kept := self._kept:
            self._kept = None if text is None else kept
            kept[0].keep(*kept[1:], text)

    def go_to_draft(self) -> None:
        assert isinstance(self, QWidget)
        self.setFocus()
        for area in self.window().findChildren(QScrollArea):
            if area.isAncestorOf(self):
                # Later, so that its message has been laid out.
                QTimer.singleShot(0, self, partial(area.ensureWidgetVisible, self))

    def set_draft_aside(self) -> None:
        """Before it shows another thing. The draft stays kept, for when this one is back."""
        self._kept = None

    def _above(self) -> "Drafting | DraftHolder | None":
        assert isinstance(self, QWidget)
        widget: QWidget | None = self
        while widget and not widget.isWindow():
            widget = widget.parentWidget()
            if isinstance(widget, Drafting | DraftHolder):
                return widget
        return None


def fields_of(root: QWidget) -> Iterator[tuple[QWidget, Drafting]]:
    """The outermost ones, each as both of the things that it is."""
    for child in root.children():
        if isinstance(child, QWidget) and not child.isWindow():
            if isinstance(child, Drafting):
                yield child, child
            else:
                yield from fields_of(child)


def drafts_in(root: QWidget) -> dict[str, str]:
    found = ((widget.accessibleName(), field.draft()) for widget, field in fields_of(root))
    return {name: text for name, text in found if text is not None}


def put_back(root: QWidget, drafts: Mapping[str, str]) -> dict[str, str]:
    """Shows each draft in the field of its name. Gives those that have no field."""
    left = dict(drafts)
    for widget, field in fields_of(root) if drafts else ():
        text = drafts.get(name := widget.accessibleName())
        if text is not None and (field.draft() == text or widget.isVisibleTo(root)):
            left.pop(name, None)
            if field.draft() != text:
                field.show_draft(text)
    return left
