"""The words on a sheet: player, tags, personality, backstory and notes."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from fragments_desktop.common.limits import MAX_NOTATION
from fragments_desktop.ui.creatures.section import Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column
from fragments_desktop.ui.widgets.fields import LineField, TextField
from fragments_desktop.ui.widgets.forms import captioned

if TYPE_CHECKING:
    from fragments_desktop.ui.writing.field import ProseField

_TEXTS = {
    "personality": ("Personality", "How they speak and act"),
    "backstory": ("Backstory", "Where they come from"),
    "notes": ("Notes", "Printed on the sheet"),
}


class StorySection(Section):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Story")
        self._player = LineField("Player", "Who plays them", live=True)
        self._player.edited.connect(partial(subject.set, "player", "player", merge=True))
        self._tags = LineField("Tags", "marsh, boss", most=MAX_NOTATION)
        self._tags.edited.connect(self._tags_edited)
        self._texts = {field: TextField(*words) for field, words in _TEXTS.items()}
        for field, text in self._texts.items():
            text.edited.connect(partial(subject.set, text.accessibleName(), field, merge=True))
        self.parts = {"player": self._player, "tags": self._tags, **self._texts}
        grid = QGridLayout()
        grid.setSpacing(10)
        for index, widget in enumerate(self.parts.values()):
            grid.addWidget(captioned(widget), *divmod(index, 2))
        self._gm_notes = _GmNotes(subject)
        self.parts["gm_notes"] = self._gm_notes
        grid.addWidget(self._gm_notes, 2, 1)
        for index in (0, 1):
            grid.setColumnStretch(index, 1)
        self.set_body(grid)

    def refresh(self) -> None:
        creature = self.subject.creature
        self._gm_notes.refresh()
        self._player.show_value(creature.player)
        self._tags.show_value(", ".join(creature.tags))
        for field, text in self._texts.items():
            text.show_value(getattr(creature, field))

    def _tags_edited(self, text: str) -> None:
        tags = dict.fromkeys(filter(None, map(str.strip, re.split("[,;]", text))))
        self.subject.set("tags", "tags", tuple(tags))


class _GmNotes(QWidget):
    """Its field is built on coming into sight, as a Markdown editor is an eighth of a start."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._field: ProseField | None = None
        self.setAccessibleName("GM notes")
        self.setMinimumHeight(scaled(140))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def refresh(self) -> None:
        if self._field:
            self._field.show_holder(self._subject.creature)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._field:
            QTimer.singleShot(0, self, self._build)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._build().box.take_focus()

    def _build(self) -> "ProseField":
        from fragments_desktop.ui.writing.field import ProseField

        if not self._field:
            advice = "For you alone: never on a player's page or screen"
            self._field = ProseField(self._subject.workspace, "GM notes", advice, part="gm_notes")
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setAccessibleName("")
            self.setLayout(column(self._field))
            self._field.show()
            self.refresh()
        return self._field
