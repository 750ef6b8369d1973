"""The open fights that a creature is in, and how it stands in each."""

from PySide6.QtWidgets import QFrame

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.rules.creature import Status
from fragments_desktop.ui.creatures.section import Rows
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.basics import button, label, row, styled
from fragments_desktop.ui.widgets.labels import ElidedLabel


class _FightRow(QFrame):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._place = Place("combat")
        self._fight, self._vitals = ElidedLabel(), label(look="strong")
        go = button("Go to the fight", lambda: subject.workspace.go(self._place), look="link")
        self.setLayout(row(self._fight, (self._vitals, 1), go, margin=(12, 3, 6, 3)))
        self.setToolTip(
            "A change on this sheet reaches the fight at once.<br>"
            "What happens in the fight reaches this sheet when the fight ends."
        )
        styled(self, "banner")

    def show_fight(self, fight: Fight, combatant: Combatant) -> None:
        self._place = Place("combat", fight.id, combatant.id)
        lead = "Has left" if combatant in fight.departed else "In"
        self._fight.show_text(f"{lead} the fight “{fight.name}”:")
        state = f", {combatant.status.title()}" * (combatant.status is not Status.STANDING)
        self._vitals.setText(f"{combatant.hp} HP and {combatant.energy} Energy there{state}")


class FightBanners(QFrame):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._rows = Rows(lambda: _FightRow(subject))
        self.setLayout(self._rows.layout)
        subject.shown.connect(self._refresh)

    def _refresh(self) -> None:
        found = list(in_fights(self._subject.workspace.campaign, self._subject.creature.id))
        for each, pair in self._rows.showing(found):
            each.show_fight(*pair)
        self.setVisible(bool(found))
