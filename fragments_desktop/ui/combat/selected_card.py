"""The selected creature: its vitals, its conditions, and its stat block."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.combat import actions
from fragments_desktop.combat.conditions import Held, held_by, lasting_text, remove_condition
from fragments_desktop.combat.fight import Combatant, Fight, Stance
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.widgets.basics import column, icon_button, plain_tip, row, styled
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.stat_block import StatBlock

_MOST_CONDITIONS = 3


class _ConditionRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.held: Held | None = None
        self.text = SteadyLabel("warning")
        self.end = icon_button("x", "End")
        self.setLayout(row((self.text, 1), self.end))

    def show_held(self, fight: Fight, held: Held | None) -> None:
        self.held = held
        self.setVisible(held is not None)
        if held:
            condition = held.condition
            self.text.setText(f"{held.text} {lasting_text(fight, held.timer)}")
            about = filter(
                None,
                (
                    self.text.text(),
                    effects_text(condition.effects, fight.library.vocabulary),
                    condition.text,
                ),
            )
            self.text.setToolTip(plain_tip("\n".join(about)))
            self.end.setAccessibleName(f"End {condition.name}")


class SelectedCard(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._combatant = ""
        self._block_shows: object = None
        self._name, self._vitals, self._regards = (
            SteadyLabel("heading"),
            SteadyLabel("small"),
            SteadyLabel("small"),
        )
        self._conditions = [_ConditionRow() for _ in range(_MOST_CONDITIONS)]
        self.block = StatBlock("Selected creature", heading=False)
        self.block.setMinimumHeight(20)
        self.block.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.menu_button = icon_button("ellipsis", "More for the selected creatures")
        for each in self._conditions:
            each.end.clicked.connect(partial(self._end, each))
        top = row((column(self._name, self._vitals, gap=0), 1), self.menu_button)
        body = column(top, self._regards, *self._conditions, (self.block, 1), gap=0)
        body.setContentsMargins(12, 10, 8, 8)
        self.setLayout(body)
        styled(self, "card")

    def show_combatant(self, fight: Fight, combatant: Combatant | None, others: int) -> None:
        held = list(held_by(fight, combatant)) if combatant else []
        for index, each in enumerate(self._conditions):
            each.show_held(fight, held[index] if index < len(held) else None)
        self.menu_button.setEnabled(combatant is not None)
        remarks = _regard_words(fight, combatant) if combatant else []
        if more := held[_MOST_CONDITIONS:]:
            remarks.append(f"Also {', '.join(each.text for each in more)}")
        self._regards.setText(" · ".join(remarks))
        self._regards.setVisible(bool(remarks))
        if combatant is None:
            self._name.setText("Nobody is selected")
            self._vitals.setText("Choose a creature in the order with Up and Down.")
            self._block_shows = None
            self.block.show_creature(None)
            return
        self._combatant, creature = combatant.id, combatant.creature
        self._name.setText(f"{creature.name} and {others} more" if others else creature.name)
        reactions = actions.reactions_allowed(fight, combatant) - combatant.reactions_used
        vitals = f"{creature.hp} HP · {creature.energy} Energy · Reactions left: {reactions}"
        self._vitals.setText(f"{vitals} · {creature.summary}")

        # The fight's copy has no notes, but the sheet's tactics are wanted here. Leaving HP and
        # Energy out spares laying the text out again at every hit.
        sheet = self._desk.workspace.campaign.creature_by_id.get(creature.id, creature)
        shown = replace(
            creature, name="-", hp=0, energy=0, notes=sheet.notes, gm_notes=sheet.gm_notes
        )
        if (shown, fight.library, fight.rules) != self._block_shows:
            self._block_shows = (shown, fight.library, fight.rules)
            self.block.show_creature(Statistics(shown, fight.library, fight.rules))

    def _end(self, chosen: _ConditionRow) -> None:
        if chosen.held:
            condition, holder = chosen.held.condition, self._combatant
            self._desk.edit(
                f"End {condition.name}", lambda f: remove_condition(f, holder, condition.id)
            )


def _regard_words(fight: Fight, combatant: Combatant) -> list[str]:
    words = {Stance.ENEMY: "Sees {} as an Enemy", Stance.ALLY: "Sees {} as an Ally"}
    return [
        words.get(regard.stance, "Leaves {} alone").format(fight.get(regard.id).name)
        for regard in combatant.regards
    ]
