"""A Skill Check against a DC, by the selected creatures or by the whole party."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from fragments_desktop.campaign.log_text import OUTCOMES
from fragments_desktop.campaign.play import NO_DICE, since
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import listed
from fragments_desktop.engine.commands import SkillCheck
from fragments_desktop.engine.events import Checked
from fragments_desktop.engine.table_dice import roll_d20
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.checks import Outcome, outcome
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField, TotalsBox
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    scrolling_column,
    styled,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.forms import form
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.painting import percent
from fragments_desktop.ui.widgets.tab_order import follow_layout

_PARTY = "The whole party"
_USUAL_DC = 15


class _Roller:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.name, self.result = SteadyLabel("strong"), SteadyLabel("muted", least="body")
        self.name.setText(unit.name)
        self.field = SteeringField(f"{unit.name}’s roll", "")
        keep_width(self.field, 96)
        self.result.setAccessibleName(f"{unit.name}’s result")


class CheckDialog(Dialog):
    def __init__(self, desk: Desk, selected_ids: Sequence[str]) -> None:
        super().__init__(desk.workspace.window, "Skill Check", "Make the Check")
        self._desk, battle = desk, desk.fight.battle
        party = [u for u in battle.units if u.side is Side.PARTY and u.up and battle.is_here(u)]
        selected = [unit for unit in map(battle.get, selected_ids) if not unit.hazard]
        groups = {_PARTY: party, listed([unit.name[:24] for unit in selected], most=2): selected}
        self._groups = {name: units for name, units in groups.items() if units}
        everyone = [unit for unit in battle.units if unit in party or unit in selected]
        if not (everyone and everyone[0].stats.skills):
            self.deleteLater()
            raise InputError("A Skill Check needs a creature, and a Skill in the Library.")
        self._who = Choice("Who", list(self._groups))
        if selected and all(unit in party for unit in selected):
            self._who.setCurrentIndex(len(self._groups) - 1)
        self._skill = Choice("Skill", list(everyone[0].stats.skills))
        self._dc = NumberField("DC", 0, MAX_MODIFIER, digits=2, value=_USUAL_DC, live=True)
        self._totals = TotalsBox()
        self._totals.setChecked(desk.players_roll)
        self._rollers, grid = [_Roller(unit) for unit in everyone], QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for index, each in enumerate(self._rollers):
            for place, (part, share) in enumerate(
                ((each.name, 2), (each.field, 0), (each.result, 3))
            ):
                grid.addWidget(part, index, place)
                grid.setColumnStretch(place, share)
            each.field.textChanged.connect(self._show)
        for field in (self._who, self._skill, self._dc, self._totals):
            field.edited.connect(self._show)
        rows = scrolling_column(grid)
        height = scaled(160 + 36 * min(max(len(party), len(selected)), 8))
        body = form([(self._skill, 1), self._dc, (self._who, 1)], (rows, 1), self._totals)
        self.set_body(body, scaled(520), height, focus=self._skill)
        follow_layout(self)
        self._show()

    def confirm(self) -> None:
        skill, checks = self._skill.value(), []
        for each in self._taking_part():
            typed = self._totals.read(each.field)
            checks.append(SkillCheck(each.unit.id, skill, self._dc.value(), typed))
            if self._desk.rolls_own(each.unit) and not typed.numbers:
                each.field.setFocus()
                raise InputError(f"Type {each.unit.name}’s roll, as the players roll their own.")
        serial = self._desk.fight.serial
        self._desk.play(f"{skill} Check", *checks)
        fight, by_outcome = self._desk.fight, dict[Outcome, list[str]]()
        for event in since(fight, serial):
            if isinstance(event, Checked):
                by_outcome.setdefault(event.outcome, []).append(fight.names[event.unit])
        told = (f"{OUTCOMES[key]}: {listed(names, most=6)}." for key, names in by_outcome.items())
        self._desk.workspace.notify(" ".join(told))

    def _taking_part(self) -> list[_Roller]:
        return [each for each in self._rollers if each.unit in self._groups[self._who.value()]]

    def _show(self) -> None:
        taking_part, dc = self._taking_part(), self._dc.value()
        for each in self._rollers:
            for part in (each.name, each.field, each.result):
                part.setVisible(each in taking_part)
            check = each.unit.stats.skills[self._skill.value()]
            each.field.setPlaceholderText("Total" if self._totals.isChecked() else "d20")
            odds = f"{percent(check.odds(dc).success)} chance"
            text = " · ".join((f"{check.bonus.total:+}", *check.advantage_words, odds))
            look = "muted"
            try:
                if (typed := self._totals.read(each.field)).numbers:
                    total = roll_d20(check, typed, NO_DICE).total
                    text, look = f"{total}: {OUTCOMES[outcome(total, dc)]}", "strong"
            except InputError as error:
                text, look = str(error), "error"
            styled(each.result, look).setText(text)
