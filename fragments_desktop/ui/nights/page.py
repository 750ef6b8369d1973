"""The selected part of a night, to read and to start."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.muster import muster
from fragments_desktop.campaign.night import Part, Purpose
from fragments_desktop.campaign.nights import subject_of
from fragments_desktop.campaign.note import Note
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    label,
    on_card,
    row,
    yielding,
)
from fragments_desktop.ui.widgets.fields import CheckField
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.reader import Reader

_ROOMY = 500
_RESTING = "The living regain their HP, Energy and uses a day. The day’s forecast counts on it."


class PartPage(QFrame):
    handout_wanted = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._part: Part | None = None
        self._subject: Note | Encounter | None = None
        self._title = yielding(label(look="title", wrap=True))
        tip = "The pack prints it for the players, without its secrets."
        self._handout = CheckField("Handout", tip=tip)
        self._fought = CheckField("Fought", tip="The pack and the day’s forecast leave it out.")
        self._handout.clicked.connect(self.handout_wanted)
        self._fought.clicked.connect(self._mark)
        self._open = button("Open", self.open_subject, tip="On its own screen, to change it")
        self._show = button(
            "Show to players", partial(workspace.run, "players.show"), icon="monitor"
        )
        self._start = button("Start fight", self._fight, look="primary")
        self._rest = button("Rest the party", partial(workspace.run, "party.rest"), icon="tent")
        self._text = ProseView("Its text", margin=1.5)
        Reader(workspace, self._text, lambda: self._subject)
        # Tab would otherwise stop at every link.
        self._text.setTextInteractionFlags(
            self._text.textInteractionFlags() & ~Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        tools = (self._handout, self._fought, self._open, self._show, self._start, self._rest)
        self._top = row((self._title, 1), row(*tools, STRETCH))
        paper = on_card(self._text)
        self.setLayout(column(self._top, (paper, 1), margin=MARGIN))

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, narrow = QBoxLayout.Direction, self.width() < scaled(_ROOMY)
        self._top.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)

    def show_part(self, part: Part) -> None:
        campaign, before = self._workspace.campaign, self._part
        self._part = part
        self._subject = subject = subject_of(campaign, part)
        self._title.setText(subject.name if subject else "Rest")
        for widget, wanted in (
            (self._handout, part.is_note),
            (self._show, part.is_note),
            (self._fought, part.purpose is Purpose.ENCOUNTER),
            (self._start, part.purpose is Purpose.ENCOUNTER),
            (self._open, subject is not None),
            (self._rest, subject is None),
        ):
            widget.setVisible(wanted)
        self._handout.setChecked(part.purpose is Purpose.HANDOUT)
        prose = Prose.of(subject) if subject else Prose(_RESTING)
        blocks = prose.blocks(campaign)
        if isinstance(subject, Encounter):
            self._fought.setChecked(subject.fought)
            self._start.setText("Resume fight" if self._running() else "Start fight")
            blocks = Prose(self._outline(subject)).blocks(campaign) + blocks
        self._text.show_blocks(blocks, self._workspace.document.links, prose.folder)
        if before is None or before.id != part.id:
            self._text.scroll_to(0)

    def open_subject(self) -> None:
        if subject := self._subject:
            screen = "notes" if isinstance(subject, Note) else "encounters"
            self._workspace.go(Place(screen, subject.id))

    def _outline(self, encounter: Encounter) -> str:
        """In links, which show its verdict and each foe's stat block."""
        campaign, link_to = self._workspace.campaign, self._workspace.document.links.link_to
        foes = [
            f"- {link_to(campaign.creature_by_id[member.creature])}"
            + f" ×{member.count}" * (member.count > 1)
            for member in (each.member for each in muster(campaign, encounter))
            if member.side is Side.FOES
        ]
        return "\n\n".join((link_to(encounter), "\n".join(foes) or "It has no foes yet."))

    def _running(self) -> Fight | None:
        return self._workspace.campaign.fight_of(self._subject.id) if self._subject else None

    def _fight(self) -> None:
        if fight := self._running():
            self._workspace.go(Place("combat", fight.id))
        else:
            self._workspace.run("combat.start")

    def _mark(self, fought: bool) -> None:
        if isinstance(encounter := self._subject, Encounter):
            change = partial(put_encounter, encounter=replace(encounter, fought=fought))
            self._workspace.edit(f"Mark {encounter.name} as {'not ' * (not fought)}fought", change)
