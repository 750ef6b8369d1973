"""The selected creature: its vitals, its conditions, and its stat block."""

from copy import copy
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QStackedWidget, QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.log_text import applied_text, time_left
from fragments_desktop.common.words import counted
from fragments_desktop.engine.combatant import Applied, Combatant, Stance
from fragments_desktop.engine.commands import Lift, Mark
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.turns import reactions_allowed
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.ready_ability import FOCUS
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.lasting_row import LastingRow, Lasts
from fragments_desktop.ui.combat.turn.ability_rows import detail_of
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    icon_button,
    label,
    no_mnemonic,
    row,
    styled,
)
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.menus import pop_up
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.stat_block import LiveStatBlock

_MOST_CONDITIONS = 3
_MOST_BLOCKS = 16


class _Blocks(QStackedWidget):
    """Laying out a stat block costs more than the rest of a Turn, so the latest ones are kept."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._kept: dict[object, LiveStatBlock] = {}  # The last shown last.
        self.setMinimumHeight(20)
        self.show_form(None)

    def show_form(
        self, form: Form | None, sheet: Sheet | None = None, used_up: tuple[str, ...] = ()
    ) -> None:
        notes = Prose(sheet.gm_notes, sheet.plain_notes) if sheet else Prose()
        key = (form, sheet.notes if sheet else "", notes, used_up)
        if (block := self._kept.pop(key, None)) is None:
            block = self._spare()
            noted = copy(form.stats) if form else None
            if noted:
                noted.creature = replace(
                    noted.creature, notes=key[1], gm_notes=notes.text, plain_notes=notes.plain
                )
            block.used_up = used_up
            block.show_creature(noted)
        block.creature_id = sheet.id if sheet else ""
        self._kept[key] = block
        self.setCurrentWidget(block)

    def _spare(self) -> LiveStatBlock:
        if len(self._kept) >= _MOST_BLOCKS:
            return self._kept.pop(next(iter(self._kept)))
        block = LiveStatBlock(self._workspace, "Selected creature", heading=False)
        self.addWidget(block)
        QWidget.setTabOrder(self.widget(0) or block, block)
        return block


class SelectedCard(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._combatant = ""
        self._name, self._vitals = SteadyLabel("heading"), SteadyLabel("small")
        self._about, self._regards = SteadyLabel("small"), SteadyLabel("small")
        self._now = label(look="strong")
        self._conditions = [LastingRow() for _ in range(_MOST_CONDITIONS)]
        self._more: QPushButton = button(
            "", lambda: pop_up(self._more, self._offer_more), look="link"
        )
        self._blocks = _Blocks(desk.workspace)
        self._does = label(wrap=True)  # A hazard has this in place of a stat block.
        self._does.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.menu_button = icon_button("ellipsis", "More for the selected creatures")
        top = row(
            (column(self._name, row(self._now, (self._vitals, 1), gap=4), gap=0), 1),
            self.menu_button,
        )
        body = column(
            top,
            self._about,
            self._regards,
            *self._conditions,
            row(self._more, STRETCH),
            (self._does, 1),
            (self._blocks, 1),
            gap=0,
            margin=(12, 10, 8, 8),
        )
        self.setLayout(body)
        styled(self, "card")
        for part in (self._regards, *self._conditions, self._more, self._does):
            part.hide()

    def show_combatant(self, fight: Fight, combatant: Combatant | None, others: int) -> None:
        held = combatant.applied if combatant else ()
        for index, each in enumerate(self._conditions):
            each.show_item(self._lasts(fight, held[index]) if index < len(held) else None)
        self._more.setText(f"{len(held) - _MOST_CONDITIONS} more…")
        self._more.setVisible(len(held) > _MOST_CONDITIONS)
        self.menu_button.setEnabled(combatant is not None)
        remarks = _regard_words(fight, combatant) if combatant else []
        self._regards.setText(" · ".join(remarks))
        self._regards.setVisible(bool(remarks))
        own = fight.unit(combatant.id).form if combatant and combatant.hazard else None
        self._does.setText(_abilities_text(own) if own else "")
        self._does.setVisible(own is not None)
        self._about.setVisible(own is None)
        self._blocks.setVisible(own is None)
        if combatant is None:
            self._name.setText("Nobody is selected")
            self._now.clear()
            self._vitals.clear()
            self._about.setText("Choose a creature with Up and Down.")
            self._blocks.show_form(None)
            return
        self._combatant, unit = combatant.id, fight.unit(combatant.id)
        self._name.setText(f"{unit.name} and {others} more" if others else unit.name)
        if unit.hazard:
            self._now.setText("Hazard")
            self._vitals.setText(f"Initiative {combatant.initiative}")
            return
        reactions = counted(max(reactions_allowed(unit) - unit.reactions_used, 0), "Reaction")
        self._now.setText(f"{unit.hp} HP · {unit.energy} Energy")
        self._vitals.setText(f"of {unit.form.max_energy}")
        self._about.setText(f"{reactions} left · {combatant.sheet.summary}")

        # The fight's copy has no notes, but the sheet's tactics are wanted here.
        sheet = self._desk.workspace.campaign.creature_by_id.get(
            combatant.sheet.id, combatant.sheet
        )
        self._blocks.show_form(unit.form, sheet, tuple(g for g in unit.used if not unit.stock(g)))

    def _lasts(self, fight: Fight, applied: Applied) -> Lasts:
        name = applied_text(fight, applied)
        secret = " (secret)" * bool(applied.marker and not applied.shown)
        left = "" if applied.marker and not applied.until else time_left(fight, applied.until)
        text = f"{name}{secret} {left}".strip()
        about = [text, applied.source]
        if condition := fight.library.get(Condition, applied.condition):
            about += [effects_text(condition.effects, fight.library.vocabulary), condition.text]
        tip, end = "\n".join(filter(None, about)), partial(self._end, applied)
        verb = ("Hide" if applied.shown else "Show") if applied.marker else ""
        return Lasts(name, text, tip, end, verb, partial(self._flip, applied))

    def _end(self, applied: Applied) -> None:
        name = applied_text(self._desk.fight, applied)
        self._desk.try_play(f"End {name}", Lift((self._combatant,), applied=applied))

    def _flip(self, applied: Applied) -> None:
        command = Mark((self._combatant,), applied.marker, not applied.shown)
        self._desk.try_play(f"{'Show' if command.shown else 'Hide'} a marker", command)

    def _offer_more(self, menu: QMenu) -> None:
        fight = self._desk.fight
        for each in fight.unit(self._combatant).applied[_MOST_CONDITIONS:]:
            text = f"End {applied_text(fight, each)} ({time_left(fight, each.until)})"
            menu.addAction(no_mnemonic(text), partial(self._end, each))


def _abilities_text(form: Form) -> str:
    own = (ready for ready in form.abilities.values() if ready.id != FOCUS)
    return "\n".join(f"{ready.name}: {detail_of(form, ready)}" for ready in own)[:400]


def _regard_words(fight: Fight, combatant: Combatant) -> list[str]:
    words = {Stance.ENEMY: "Sees {} as an Enemy", Stance.ALLY: "Sees {} as an Ally"}
    return [
        words.get(regard.stance, "Leaves {} alone").format(fight.names[regard.id])
        for regard in combatant.regards
    ]
