"""On a sheet: the creature's companions, or its owner."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.words import shortened
from fragments_desktop.rules.companions import allowance_text, grant
from fragments_desktop.rules.creature import Creature
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import COMPANIONS, SCREEN, Subject, changed_in
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.basics import STRETCH, button, label, no_mnemonic, row
from fragments_desktop.ui.workspace import Workspace


class _Bond(QWidget):
    """Leads to the other of the two."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._name = button("", self._open, look="link")
        self._about = label(look="muted")
        self._release = button("Release", self._part, look="link", tip="It stays on as an NPC")
        self.setLayout(row(self._name, self._about, STRETCH, self._release))

    def refresh(self, other: Creature, companion: Creature) -> None:
        self._other, self._companion = other, companion
        self._name.setText(no_mnemonic(shortened(other.name, 40)))
        self._about.setText(other.summary + " · Dead" * other.dead)
        self._release.setAccessibleName(f"Release {companion.name}")

    def _open(self) -> None:
        self._workspace.go(Place(SCREEN, self._other.id))

    def _part(self) -> None:
        companion, workspace = self._companion, self._workspace
        shown = companion.owner if self._other is companion else companion.id
        workspace.edit(
            f"Release {companion.name}",
            lambda c: changed_in(c, companion.id, lambda s: replace(s.creature, owner="")),
            Place(SCREEN, shown, COMPANIONS),
        )


class CompanionsSection(Section):
    """Only on the sheets of those who have a companion, may have one, or are one."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Companion")
        self._rows = Rows(partial(_Bond, subject.workspace))
        self._add = button(
            "Add", partial(subject.workspace.run, "creature.companion"), look="link", icon="plus"
        )
        self._add.setAccessibleName("Add a companion")
        self.set_body(self._rows.layout, tools=[self._add])
        self.parts = {COMPANIONS: self}

    def refresh(self) -> None:
        campaign, creature = self.subject.workspace.campaign, self.subject.creature
        owner, allowed = campaign.creature_by_id.get(creature.owner), grant(self.subject.stats)
        bonds = [(each, each) for each in campaign.companions.get(creature.id, ())]
        bonds += [(owner, creature)] if owner else []
        for widget, (other, companion) in self._rows.showing(bonds):
            widget.refresh(other, companion)
        self.title.setText("Companion of" if owner else "Companion")
        self.remark.setText(allowance_text(allowed) if allowed and not owner else "")
        self._add.setVisible(owner is None)
        self.setVisible(bool(bonds or allowed))
