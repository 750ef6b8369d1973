"""Before Round 1: everyone has a rolled Initiative, and the players' own dice can replace it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.play import play
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import SetInitiative
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.typed_dice import read_typed
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import column, label, row, scrolling_column, styled
from fragments_desktop.ui.widgets.keys import native
from fragments_desktop.ui.widgets.labels import Message, SteadyLabel


class _DieField(SteeringField):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__("", "d20")
        keep_width(self, 56)
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.entered.emit()


class _PlayerRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.combatant_id = ""
        self.entered_total: int | None = None
        self.name, self.field, self.total = SteadyLabel("strong"), _DieField(), label(look="muted")
        self.total.setMinimumWidth(scaled(64))
        self.setLayout(row((self.name, 1), self.field, self.total))

    def show_combatant(self, fight: Fight, pc: Combatant) -> None:
        if (pc.id, pc.initiative) != (self.combatant_id, self.entered_total):
            self.field.clear()
        self.combatant_id, self.entered_total = pc.id, pc.initiative
        self.name.setText(pc.name)
        self.field.setAccessibleName(f"{pc.name}’s d20")
        self.total.setText(
            f"{fight.unit(pc.id).stats.initiative.bonus.total:+}  =  {pc.initiative}"
        )


class InitiativePage(QWidget):
    done = Signal()  # Enter on the last player.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[_PlayerRow] = []
        self._shown = 0
        self.after_in_tab_order: QWidget = self
        self._list = column(gap=4)
        self._problem = Message("error")
        advice = (
            "Everyone is rolled for. To use a player’s own roll, type the d20, or = and the total. "
            f"{native('Ctrl+Return')} begins Round 1."
        )
        players = scrolling_column(self._list)
        self._title, self._advice = label("Initiative", "title"), label(advice, "muted", wrap=True)
        self.setLayout(column(self._title, self._advice, (players, 1), self._problem, gap=6))

    def close_up(self, close: bool) -> None:
        styled(self._title, "heading" if close else "title")
        styled(self._advice, "small" if close else "muted")

    def show_fight(self, fight: Fight) -> None:
        # By name, so that rows stay put while the order changes.
        pcs = sorted((c for c in fight.combatants if c.sheet.role is Role.PC), key=lambda c: c.name)
        while len(self._rows) < len(pcs):
            self._add_row()
        self._shown = len(pcs)
        for index, each in enumerate(self._rows):
            each.setVisible(index < len(pcs))
            if index < len(pcs):
                each.show_combatant(fight, pcs[index])

    def begin(self) -> bool:
        """Puts the cursor on the first player, if there is one."""
        self._problem.say("")
        if self._shown:
            self._rows[0].field.setFocus()
        return bool(self._shown)

    def _add_row(self) -> None:
        added = _PlayerRow()
        self._list.addWidget(added)
        QWidget.setTabOrder(
            self._rows[-1].field if self._rows else self.after_in_tab_order, added.field
        )
        self._rows.append(added)
        added.field.entered.connect(lambda: self._enter(added))
        added.field.returnPressed.connect(lambda: self._go_on(added))

    def _go_on(self, current: _PlayerRow) -> None:
        current.field.setModified(False)
        if not self._enter(current):
            current.field.selectAll()
        elif (following := self._rows.index(current) + 1) < self._shown:
            self._rows[following].field.setFocus()
            self._rows[following].field.selectAll()
        else:
            self.done.emit()

    def _enter(self, player: _PlayerRow) -> bool:
        pc, roller = player.combatant_id, self._desk.workspace.roller
        self._problem.say("")
        try:
            typed = read_typed(player.field.text())
            if not typed.numbers:
                return True
            fight = play(self._desk.fight, [SetInitiative((pc,), typed)], roller)
        except InputError as error:
            text = f"{player.name.text()}: {error} A total goes after =, as in =23."
            if self.isVisible():
                self._problem.say(text)
            return False
        if (total := fight.unit(pc).record.initiative) != player.entered_total:
            player.entered_total = total
            self._desk.edit(f"{player.name.text()}’s Initiative", lambda _: fight)
        return True

    @property
    def has_problem(self) -> bool:
        return self._problem.isVisible()
