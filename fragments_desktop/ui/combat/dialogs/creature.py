"""The small dialogs for a creature: the Incapacitation table, its allegiance and its name."""

from collections.abc import Sequence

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
from fragments_desktop.ui.widgets.basics import label
from fragments_desktop.ui.widgets.dialogs import Dialog, ask_text
from fragments_desktop.ui.widgets.fields import Choice, LineField
from fragments_desktop.ui.widgets.forms import form


class TableDialog(Dialog):
    def __init__(self, desk: Desk, dropped: Combatant) -> None:
        super().__init__(desk.workspace.window, "Incapacitation Table", "Roll")
        self._desk, self._dropped = desk, dropped
        self._fight = desk.with_new_entries
        rules = self._fight.rules
        self._face = SteeringField(f"d{rules.incapacitation_die}", "Roll")
        scars = (None, *possible_scars(self._fight.battle, self._fight.unit(dropped.id)))
        self._scar = Choice[Scar | None]("Scar", scars, lambda s: s.name if s else "At random")
        odds = f"{rules.scar_up_to} or less gives a Scar (a starter value, under House Rules)."
        if dropped.table_due:
            self.add_button("Skip", self._skip)
        body = form(
            label(dropped.name, "heading", wrap=True),
            label(odds, "muted", wrap=True),
            [(self._face, 1), (self._scar, 2)],
        )
        self.set_body(body, scaled(380), focus=self._face)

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
        others = [each for each in desk.fight.battle.units if not (each.id in ids or each.hazard)]
        self._other = Choice[Unit | None](
            "Exception: regards",
            (None, *others),
            lambda other: other.name if other else "Nobody",
            width=Choice.ELASTIC,
        )
        self._stance = Choice("As", Stance)
        self._stance.setEnabled(False)
        self._other.edited.connect(self._show_stance)
        allies = [other.name for other in others if allegiance.are_allies(first, other)]
        enemies = [other.name for other in others if allegiance.is_enemy(first, other)]
        now = f"Allies: {listed(allies) or 'none'}\nEnemies: {listed(enemies) or 'none'}"
        rule = "An Enemy is whoever a creature sees as one. Two are Allies only if both say so."
        body = form(
            label(listed([each.name for each in chosen], most=4), "heading", wrap=True),
            label(now, wrap=True),
            self._side,
            [(self._other, 2), (self._stance, 1)],
            label(rule, "small", wrap=True),
        )
        self.set_body(body, scaled(420), focus=self._side)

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


def ask_name(desk: Desk, old: Combatant) -> None:
    def rename(name: str) -> None:
        if not name:
            raise InputError("A creature needs a name.")
        desk.play(f"Rename {old.name}", Rename(old.id, name))

    field = LineField("Name in this fight")
    ask_text(desk.workspace.window, "Rename", "Rename", field, text=old.name, then=rename)
