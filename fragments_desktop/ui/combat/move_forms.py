"""The forms for an attack and for an item or Spell. Their targets are picked in the order."""

from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.combat import actions, strikes
from fragments_desktop.combat.actions import Usable
from fragments_desktop.combat.fight import Fight
from fragments_desktop.combat.quick_entry import perform, suggested_entry
from fragments_desktop.combat.strikes import Strike
from fragments_desktop.combat.typed_dice import read_typed
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import listed
from fragments_desktop.rules.breakdown import Line
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.entries import Spell
from fragments_desktop.rules.ready_attack import Situation
from fragments_desktop.rules.terms import Defense
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField, say
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.painting import percent
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    label,
    plain_tip,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.labels import SteadyLabel, captioned
from fragments_desktop.ui.widgets.working import check_html

_TYPED_TIP = "Leave it blank to roll. Type the faces rolled at the table, or = and the total."
_RULINGS = {
    None: "As rolled",
    Outcome.FAILURE: "Miss",
    Outcome.SUCCESS: "Hit",
    Outcome.CRITICAL: "Critical",
}
_MOST_SHOWN = 4


class MoveForm(QWidget):
    """Enter does it and Escape leaves it, from any field."""

    finished = Signal(bool)  # Whether it was done.

    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__()
        self.desk = desk
        self.order = order
        self.actor = ""
        self.title = SteadyLabel("heading")
        self.notice = label(look="warning", wrap=True)
        self.do_button = button("", self._do)

    def lay_out(self, *parts: QWidget | QLayout) -> None:
        cancel = button("Cancel", lambda: self.finished.emit(False), look="link", tip="Esc")
        buttons = row(STRETCH, cancel, self.do_button)
        self.setLayout(column(self.title, *parts, self.notice, STRETCH, buttons, gap=6))
        self.notice.hide()

    def refresh(self) -> None:
        raise NotImplementedError

    def confirm(self) -> None:
        raise NotImplementedError

    def warn(self, text: str, look: str = "warning") -> None:
        say(styled(self.notice, look), text)

    def dice_field(self, name: str) -> SteeringField:
        field = SteeringField(name, "Roll", self.order)
        field.setToolTip(plain_tip(_TYPED_TIP))
        return field

    def type_die(self, text: str) -> None:
        """For a digit typed while the order has the keyboard, as after a click on a target."""
        field = next(each for each in self.findChildren(SteeringField) if each.isVisible())
        field.setFocus()
        field.insert(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._do()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit(False)
        else:
            super().keyPressEvent(event)

    def _do(self) -> None:
        try:
            self.confirm()
        except InputError as error:
            self.warn(str(error), "error")


class AttackForm(MoveForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
        self._attack = 0
        self._chance = label(look="figure")
        self._chance.setAccessibleName("Chance to hit")
        self._odds, self._more = SteadyLabel("strong"), SteadyLabel("small")
        self._d20, self._damage = self.dice_field("d20"), self.dice_field("Damage dice")
        self._advantage = NumberField("Advantage", 0, 20, digits=1)
        self._disadvantage = NumberField("Disadvantage", 0, 20, digits=1)
        self._modifier = NumberField("Modifier", -MAX_MODIFIER, MAX_MODIFIER, digits=2)
        self._distance = NumberField("Distance (ft)", 0, MAX_MODIFIER, digits=2)
        self._distance.setSingleStep(5)
        self._defense = Choice("Defense", Defense)
        self._ruled = Choice[Outcome | None]("Result", _RULINGS, _RULINGS.__getitem__)
        self._numbers = (self._advantage, self._disadvantage, self._modifier, self._distance)
        for number in self._numbers:
            number.setKeyboardTracking(True)
            number.edited.connect(self.refresh)
        self._defense.edited.connect(self.refresh)
        self.do_button.setText("Attack (Enter)")
        rows = (
            (self._d20, self._damage),
            (self._advantage, self._disadvantage, self._modifier),
            (self._distance, self._defense, self._ruled),
        )
        self.lay_out(
            row(self._chance, (column(self._odds, self._more, gap=0), 1), gap=10),
            *(row(*((captioned(field), 1) for field in fields), gap=6) for fields in rows),
        )

    def begin(self, actor_id: str, attack: int) -> None:
        self.actor, self._attack = actor_id, attack
        ready = strikes.attack_of(self.desk.fight, Strike(actor_id, attack, ()))
        self.title.setText(f"{self.desk.fight.get(actor_id).name}: {ready.name}")
        self._d20.clear()
        self._damage.clear()
        self._damage.setPlaceholderText(f"Roll {ready.damage_text}" if ready.damage else "None")
        self._damage.setEnabled(bool(ready.damage))
        for number in self._numbers:
            number.show_value(0)
        self._defense.show_value(ready.attack.defense)
        self._ruled.show_value(None)
        self.refresh()
        self._d20.setFocus()

    def refresh(self) -> None:
        fight, strike = self.desk.fight, self._strike()
        check = strikes.check_of(fight, strike)
        self._d20.setPlaceholderText(
            " ".join((f"Roll d20{check.bonus.total:+}", *check.advantage_words))
        )
        self._chance.setToolTip(check_html(check))
        self.warn(" ".join(strikes.warnings(fight, strike)))
        if not strike.targets:
            self._show("–", "No target", "Choose one with Up and Down")
        elif len(strike.targets) == 1:
            self._show_one(fight, strike, strike.targets[0])
        else:
            chances = [
                strikes.chance_of(fight, strike, target).success for target in strike.targets
            ]
            span = dict.fromkeys((percent(min(chances)), percent(max(chances))))
            names = listed([fight.get(target).name for target in strike.targets], most=_MOST_SHOWN)
            self._show("–".join(span), f"to hit each of {len(chances)} targets", names)

    def confirm(self) -> None:
        typed = {"to_hit": read_typed(self._d20.text()), "damage": read_typed(self._damage.text())}
        fight, strike = self.desk.fight, replace(self._strike(), **typed)
        after = strikes.resolve(fight, strike, self.desk.workspace.roller)
        self.finished.emit(True)
        name = strikes.attack_of(fight, strike).name
        self.desk.edit(f"{fight.get(self.actor).name}’s {name}", lambda _: after)

    def _strike(self) -> Strike:
        bonus = self._modifier.value()
        situation = Situation(
            self._advantage.value(),
            self._disadvantage.value(),
            (Line("Modifier", bonus),) if bonus else (),
            self._distance.value() or None,
        )
        targets = tuple(self.order.selected_ids())
        return Strike(
            self.actor,
            self._attack,
            targets,
            situation,
            self._defense.value,
            ruled=self._ruled.value,
        )

    def _show_one(self, fight: Fight, strike: Strike, target: str) -> None:
        odds = strikes.odds_of(fight, strike, target)
        which, dc = strikes.defense_of(fight, strike, target)
        more = f"{which} {dc} · {percent(odds.check.critical)} critical"
        more += f" · {float(odds.mean_hp_lost):.1f} HP on average"
        self._show(percent(odds.check.success), f"to hit {fight.get(target).name}", more)

    def _show(self, chance: str, odds: str, more: str) -> None:
        self._chance.setText(chance)
        self._odds.setText(odds)
        self._more.setText(more)
        self._more.setToolTip(plain_tip(more))


class UseForm(MoveForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
        self._usable: Usable | None = None
        self._targets = SteadyLabel("strong")
        self._text = label(look="muted", wrap=True)
        self._healing = self.dice_field("Healing dice")
        self._healing_part = captioned(self._healing)
        self._then = SteeringField("Conditions", "Warded for 3 rounds, -Poisoned", order)
        then = captioned(self._then, "Conditions that it gives or ends")
        self.lay_out(self._targets, self._text, self._healing_part, then)

    def begin(self, actor_id: str, usable: Usable) -> None:
        self.actor, self._usable = actor_id, usable
        fight, entry = self.desk.fight, usable.entry
        cost = f" ({usable.energy} Energy)" if usable.energy else ""
        self.title.setText(f"{fight.get(actor_id).name}: {entry.name}{cost}")
        self.do_button.setText("Cast (Enter)" if isinstance(entry, Spell) else "Use (Enter)")
        say(self._text, shorten(entry.text, 200, placeholder="…"))
        self._healing.clear()
        self._healing.setPlaceholderText(f"Roll {usable.healing}")
        self._healing_part.setVisible(usable.healing is not None)
        self._then.setText(suggested_entry(entry, fight))
        self.refresh()
        (self._healing if usable.healing else self._then).setFocus()

    def refresh(self) -> None:
        user = self.desk.fight.get(self.actor)
        names = [each.name for each in self.order.selected()] or [user.name]
        self._targets.setText(f"On {listed(names, most=_MOST_SHOWN)}")
        self.warn(actions.energy_warning(user, self._usable.energy if self._usable else 0))

    def confirm(self) -> None:
        assert self._usable
        entry, roller = self._usable.entry, self.desk.workspace.roller
        targets = self.order.selected_ids() or [self.actor]
        typed = read_typed(self._healing.text())
        after = actions.use(self.desk.fight, self.actor, entry.id, targets, roller, typed)
        after = perform(after, self._then.text(), targets, roller)
        self.finished.emit(True)
        self.desk.edit(f"{after.get(self.actor).name}’s {entry.name}", lambda _: after)
