"""The fight's small dialogs: a changed result, the Incapacitation table, allegiance and names."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QLineEdit

from fragments_desktop.campaign.fights import with_new_entries
from fragments_desktop.combat import allegiance, health, incapacitation, roster, strikes
from fragments_desktop.combat.conditions import remove_condition
from fragments_desktop.combat.fight import Combatant, Event, Fight, Happening, Stance
from fragments_desktop.combat.typed_dice import read_typed
from fragments_desktop.common.limits import MAX_NAME, MAX_POINTS
from fragments_desktop.common.words import listed
from fragments_desktop.rules.entries import Scar
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import button, column, label, no_mnemonic, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.labels import captioned

_WIDTH = 380


class CorrectionDialog(Dialog):
    def __init__(self, desk: Desk, event: Event) -> None:
        super().__init__(desk.workspace.window, "Change the Result", "Change")
        self._desk, self._event = desk, event
        name = "HP regained" if event.kind is Happening.HEALING else "HP lost"
        self._amount = NumberField(name, 0, MAX_POINTS, digits=4)
        self._amount.show_value(event.amount)
        told = (label(event.text, "strong", wrap=True), label(event.working, "muted", wrap=True))
        self._left = strikes.left_by(desk.fight, event)
        names = listed([held.text for held in self._left])
        self._lift = QCheckBox(f"&End {no_mnemonic(names)}, which came with it")
        # No HP lost nearly always means that it missed after all.
        self._amount.valueChanged.connect(lambda amount: self._lift.setChecked(not amount))
        self._amount.setKeyboardTracking(True)
        self.set_body(column(*told, captioned(self._amount), self._lift), scaled(_WIDTH))
        self._lift.setVisible(bool(self._left))
        self._amount.setFocus()
        self._amount.selectAll()

    def confirm(self) -> None:
        self._amount.commit()
        self._desk.apply("Change a result", self._changed)

    def _changed(self, fight: Fight) -> Fight:
        for held in self._left if self._lift.isChecked() else ():
            fight = remove_condition(fight, self._event.target, held.condition.id)
        return health.correct(fight, self._event.id, self._amount.value())


class TableDialog(Dialog):
    def __init__(self, desk: Desk, dropped: Combatant) -> None:
        super().__init__(desk.workspace.window, "Incapacitation Table", "Roll")
        self._desk, self._dropped = desk, dropped
        self._fight = with_new_entries(desk.workspace.campaign, desk.fight)
        rules = self._fight.rules
        self._face = SteeringField(f"d{rules.incapacitation_die}", "Roll")
        scars = (None, *incapacitation.possible_scars(self._fight, dropped))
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
        face, roller = next(iter(typed.numbers), None), self._desk.workspace.roller
        after = incapacitation.roll_table(self._fight, dropped.id, roller, face, self._scar.value)
        self._desk.apply(f"{dropped.name}’s Incapacitation roll", lambda _: after)

    def _skip(self) -> None:
        self._desk.edit("Skip the table", lambda f: incapacitation.waive_table(f, self._dropped.id))
        self.reject()


class AllegianceDialog(Dialog):
    def __init__(self, desk: Desk, chosen: Sequence[Combatant]) -> None:
        super().__init__(desk.workspace.window, "Side, Enemies and Allies", "Apply")
        self._desk, self._chosen = desk, chosen
        first, ids = chosen[0], {each.id for each in chosen}
        self._side = Choice("Side", Side)
        self._side.show_value(first.side)
        others = [each for each in desk.fight.combatants if each.id not in ids]
        self._other = Choice[Combatant | None](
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
        self._desk.apply("Change allegiance", self._changed)

    def _changed(self, fight: Fight) -> Fight:
        for each in self._chosen:
            # With several selected, an untouched box must not put them all on the first's side.
            if self._side.value is not self._chosen[0].side or not self._other.value:
                fight = allegiance.change_side(fight, each.id, self._side.value)
            if other := self._other.value:
                fight = allegiance.regard(fight, each.id, other.id, self._stance.value)
        return fight

    def _show_stance(self, other: Combatant | None) -> None:
        self._stance.setEnabled(other is not None)
        if other:
            self._stance.show_value(allegiance.stance(self._chosen[0], other))


class RenameDialog(Dialog):
    def __init__(self, desk: Desk, combatant: Combatant) -> None:
        super().__init__(desk.workspace.window, "Rename", "Rename")
        self._desk, self._combatant = desk, combatant
        self._name = QLineEdit(combatant.name, maxLength=MAX_NAME)
        self._name.setAccessibleName("Name in this fight")
        self._name.selectAll()
        self.set_body(column(captioned(self._name)), scaled(_WIDTH))
        self._name.setFocus()

    def confirm(self) -> None:
        old, name = self._combatant, self._name.text()
        self._desk.apply(f"Rename {old.name}", lambda f: roster.rename(f, old.id, name))
