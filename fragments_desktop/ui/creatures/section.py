"""The card that each part of the sheet sits in, and its reusable rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame, QLayout, QWidget

from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.library import Library
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.editors.entry_text import summary
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, Item, column, label, row, styled
from fragments_desktop.ui.widgets.labels import ElidedLabel

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")


def gist(entry: Entry, library: Library) -> str:
    """One line to go under an entry's name: its mechanics, then its words."""
    mechanics = re.sub(rf"(^|(?<=· )){re.escape(entry.name)}: ", "", summary(entry, library))
    return " ".join(" · ".join(filter(None, (mechanics, entry.text)))[:300].split())


class Section(QFrame):
    def __init__(self, subject: Subject, title: str) -> None:
        super().__init__()
        self.subject = subject
        self.title = label(title, "heading")
        # As tall as an Add button, so that cards with and without one line up.
        self.title.setMinimumHeight(scaled(25))
        self.remark = ElidedLabel("muted")
        # What an undo can point at, by the `part` of its Place.
        self.parts: dict[str, QWidget] = {}
        styled(self, "card")
        subject.shown.connect(self.refresh)

    def set_body(self, *body: Item, tools: Iterable[Item] = ()) -> None:
        heading = row(self.title, self.remark, STRETCH, *tools)
        self.setLayout(column(heading, *body, STRETCH, gap=6, margin=(14, 8, 10, 10)))

    def refresh(self) -> None:
        raise NotImplementedError


class Rows(Generic[W]):
    """Rows are reused, as building widgets would take most of an edit's time."""

    def __init__(self, make: Callable[[], W], layout: QLayout | None = None) -> None:
        self.layout = column(gap=2) if layout is None else layout
        self._make = make
        self._rows: list[W] = []

    def showing(self, values: Iterable[T]) -> Iterator[tuple[W, T]]:
        """Pairs a row with each value, and hides the rest."""
        wanted = list(values)
        while len(self._rows) < len(wanted):
            self._rows.append(self._make())
            self.layout.addWidget(self._rows[-1])
        for index, each in enumerate(self._rows):
            if each.isHidden() == (index < len(wanted)):
                each.setVisible(index < len(wanted))
        return zip(self._rows, wanted, strict=False)
