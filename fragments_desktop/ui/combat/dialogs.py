"""The fight's small dialogs: the Incapacitation table, allegiance and names."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialogButtonBox

from fragments_desktop.campaign.fights import with_new_entries
from fragments_desktop.campaign.play import play
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.engine import allegiance
from fragments_desktop.engine.combatant import Combatant, Stance
from fragments_desktop.engine.commands import (
    ChangeSide,
    Command,
    Rename,
    RollTable,
    SetStance,
    WaiveTable,
)
from fragments_desktop.engine.sheets import possible_scars
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.entries import Scar
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.typed_dice import read_typed
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import button, column, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.limited_line import LimitedLine

_WIDTH = 380


class TableDialog(Dialog):
    def __init__(self, desk: Desk, dropped: Combatant) -> None:
        super().__init__(desk.workspace.window, "Incapacitation Table", "Roll")
        self._desk, self._dropped = desk, dropped
        self._fight = with_new_entries(desk.workspace.campaign, desk.fight)
        rules = self._fight.rules
        self._face = SteeringField(f"d{rules.incapacitation_die}", "Roll")
        scars = (None, *possible_scars(self._fight.battle, self._fight.unit(dropped.id)))
        self._scar = Choice[Scar | None]("Scar", scars, lambda s: s.name if s else "At random")
        odds = f"{rules.scar_up_to} or less gives a Scar (a starter value, under House Rules)."
        if dropped.table_due:
            self.buttons.addButton(
                button("Skip", self._skip), QDialogButtonBox.ButtonRole.ActionRole
            )
        fields = row((captioned(self._face), 1), (captioned(self._scar), 2))
        body = column(
            label(dropped.name, "heading", wrap=True), label(odds, "muted", wrap=True), fields
        )
        self.set_body(body, scaled(_WIDTH))
        self._face.setFocus()

    def confirm(self) -> None:
        typed, dropped = read_typed(self._face.text()), self._dropped
        typed.refuse_more_than(1)
        face, scar = next(iter(typed.numbers), None), self._scar.value()
        command = RollTable(dropped.id, face, scar.id if scar else "", dropped.table_due)
        after = play(self._fight, [command], self._desk.workspace.roller)
        self._desk.apply(f"{dropped.name}’s Incapacitation roll", lambda _: after)

    def _skip(self) -> None:
        self._desk.try_play("Skip the table", WaiveTable(self._dropped.id))
        self.reject()


class AllegianceDialog(Dialog):
    def __init__(self, desk: Desk, chosen: Sequence[Combatant]) -> None:
        super().__init__(desk.workspace.window, "Side, Enemies and Allies", "Apply")
        first, ids = desk.fight.unit(chosen[0].id), tuple(each.id for each in chosen)
        self._desk, self._first, self._ids = desk, first, ids
        self._side = Choice("Side", Side)
        self._side.show_value(first.side)
        others = [each for each in desk.fight.battle.units if each.id not in ids]
        self._other = Choice[Unit | None](
            "Exception: regards", (None, *others), lambda other: other.name if other else "Nobody"
        )
        self._other.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._stance = Choice("As", Stance)
        self._stance.setEnabled(False)
        self._other.edited.connect(self._show_stance)
        allies = [other.name for other in others if allegiance.are_allies(first, other)]
        enemies = [other.name for other in others if allegiance.is_enemy(first, other)]
        now = f"Allies: {listed(allies) or 'none'}\nEnemies: {listed(enemies) or 'none'}"
        rule = "An Enemy is whoever a creature sees as one. Two are Allies only if both say so."
        body = column(
            label(listed([each.name for each in chosen], most=4), "heading", wrap=True),
            label(now, wrap=True),
            captioned(self._side),
            row((captioned(self._other), 2), (captioned(self._stance), 1)),
            label(rule, "small", wrap=True),
        )
        self.set_body(body, scaled(_WIDTH + 40))
        self._side.setFocus()

    def confirm(self) -> None:
        commands: list[Command] = []
        # With several selected, an untouched box must not put them all on the first's side.
        if self._side.value() is not self._first.side or not self._other.value():
            commands.append(ChangeSide(self._ids, self._side.value()))
        if other := self._other.value():
            commands.append(SetStance(self._ids, other.id, self._stance.value()))
        self._desk.play("Change allegiance", *commands)

    def _show_stance(self, other: Unit | None) -> None:
        self._stance.setEnabled(other is not None)
        if other:
            self._stance.show_value(allegiance.stance(self._first, other))


class RenameDialog(Dialog):
    def __init__(self, desk: Desk, combatant: Combatant) -> None:
        super().__init__(desk.workspace.window, "Rename", "Rename")
        self._desk, self._combatant = desk, combatant
        self._name = LimitedLine(combatant.name)
        self._name.setAccessibleName("Name in this fight")
        self._name.selectAll()
        self.set_body(column(captioned(self._name)), scaled(_WIDTH))
        self._name.setFocus()

    def confirm(self) -> None:
        old, name = self._combatant, self._name.text().strip()
        if not name:
            raise InputError("A creature needs a name.")
        self._desk.play(f"Rename {old.name}", Rename(old.id, name))
