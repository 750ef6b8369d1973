"""The words on a sheet: player, tags, personality, backstory and notes."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QGridLayout

from fragments_desktop.common.limits import MAX_NOTATION
from fragments_desktop.ui.creatures.section import Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.widgets.fields import LineField, TextField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.on_sight import OnSight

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


class _GmNotes(OnSight["ProseField"]):
    """It waits even longer than its section, as a Markdown editor is slow to load."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(self._field, 140)
        self._subject = subject
        self.setAccessibleName("GM notes")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.built.connect(self.refresh)

    def refresh(self) -> None:
        if self.content:
            self.content.show_holder(self._subject.creature)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.build().box.take_focus()

    def _field(self) -> "ProseField":
        from fragments_desktop.ui.writing.field import ProseField

        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("")
        advice = "For you alone: never on a player's page or screen"
        field = ProseField(self._subject.workspace, "GM notes", advice, part="gm_notes")
        field.setMinimumHeight(self.minimumHeight())
        return field
