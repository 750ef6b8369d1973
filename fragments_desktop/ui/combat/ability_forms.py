"""The forms for an attack and for any other ability. Their targets are picked in the order."""

import re
from functools import partial
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.abilities import against
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import AS_IT_IS, Declared, Use
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.rules.abilities import Heal, Who
from fragments_desktop.rules.checks import D20, Outcome
from fragments_desktop.rules.layout import Point
from fragments_desktop.rules.notation_text import typed_text
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import Defense
from fragments_desktop.ui.combat.ability_rows import detail_of
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField, TotalsBox
from fragments_desktop.ui.combat.order import OrderView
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
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.keys import CONTROL, ENTER_KEYS
from fragments_desktop.ui.widgets.labels import Message, SteadyLabel
from fragments_desktop.ui.widgets.painting import percent
from fragments_desktop.ui.widgets.working import check_html

_TYPED_TIP = (
    "Type what was rolled at the table: the faces, or = and the total with every bonus and extra "
    "die. For several targets, type a number for each."
)
_RULINGS = {
    None: "As rolled",
    Outcome.FAILURE: "Miss",
    Outcome.SUCCESS: "Hit",
    Outcome.CRITICAL: "Critical",
}
_MOST_SHOWN = 4


class AbilityForm(QWidget):
    """Enter does it and Escape leaves it, from any field."""

    finished = Signal(bool)  # Whether it was done.
    refreshed = Signal()

    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__()
        self.desk = desk
        self.order = order
        self.use = Use("-", "-")
        self.openings = 0
        self.title = SteadyLabel("heading")
        self._several = SteadyLabel("small")
        self._several.setText(f"Who is caught: {CONTROL}+click, or {CONTROL}+↑↓ and Space")
        self.notice = Message("warning")
        self._cost = label(look="strong")
        self.totals = TotalsBox()
        self.totals.toggled.connect(self._retotal)
        self._totals_for: dict[bool, bool] = {}  # The GM's choice, by whether a player rolls.
        self._own_dice = False
        roll = partial(self._do, rolling=True)
        self._roll = button("Roll it", roll, look="link", tip="Roll for the player (Shift+Enter)")
        self.do_button = button("", self._do, tip="Enter")

    def lay_out(self, *parts: QWidget | QLayout) -> None:
        cancel = button("Cancel", lambda: self.finished.emit(False), look="link", tip="Esc")
        buttons = row(self.totals, STRETCH, self._roll, cancel, self.do_button, gap=2)
        heading = row((self.title, 1), self._cost)
        self.setLayout(column(heading, self._several, *parts, self.notice, STRETCH, buttons, gap=6))
        self._several.hide()

    def begin(self, actor_id: str, ready: ReadyAbility, offer: Offer | None = None) -> None:
        self.use = Use(actor_id, ready.id, offer=offer)
        self.openings += 1
        several = ready.ability.targets.who in (Who.ALL, Who.AREA)
        self._several.setVisible(several and self.desk.fight.scene is None)
        unit = self.desk.fight.unit(actor_id)
        self.title.setText(f"{unit.name}: {ready.name}")
        self._cost.setText(f"{ready.energy} Energy" if ready.energy else "")
        self._own_dice = own = self.desk.rolls_own(unit)
        dice = prospects.has_dice(unit, ready)
        self._roll.setVisible(own and dice)
        self.totals.setVisible(dice)
        with QSignalBlocker(self.totals):
            self.totals.setChecked(self._totals_for.get(own, own))

    @property
    def ready(self) -> ReadyAbility:
        return self.desk.fight.unit(self.use.unit).form.abilities[self.use.ability]

    @property
    def is_aimed(self) -> bool:
        """Whether it is an area that has to be pointed somewhere on a map."""
        if self.desk.fight.scene is None or self.ready.ability.targets.area is None:
            return False
        return prospects.area_of(self.desk.fight, replace(self.use, aim=None)) is None

    def aim_at(self, aim: Point | None) -> tuple[str, ...]:
        """Gives whom it then catches."""
        self.use = replace(self.use, aim=aim)
        return prospects.caught_by(self.desk.fight, self.use) or ()

    def take_focus(self) -> None:
        self._first_field().setFocus()

    def refresh(self) -> None:
        self.show_prospects()
        self.refreshed.emit()

    def show_prospects(self) -> None:
        raise NotImplementedError

    def played(self) -> Fight:
        raise NotImplementedError

    def untyped(self) -> SteeringField | None:
        """The first field whose dice the app would have to roll."""
        raise NotImplementedError

    def prompt(self, dice: str) -> str:
        return f"{'Their' if self._own_dice else 'Roll'} {dice}"

    def _retotal(self, totals: bool) -> None:
        self._totals_for[self._own_dice] = totals
        self.refresh()
        self.take_focus()

    def aimed(self) -> Use:
        return replace(self.use, targets=tuple(self.order.selected_ids()))

    def warn(self, text: str, look: str = "warning") -> None:
        styled(self.notice, look).say(text)

    def dice_field(self, name: str) -> SteeringField:
        field = SteeringField(name, "Roll", self.order)
        field.setToolTip(plain_tip(_TYPED_TIP))
        return field

    def type_die(self, text: str) -> None:
        """For a digit typed while the order has the keyboard, as after a click on a target."""
        self.take_focus()
        self._first_field().insert(text)

    def _first_field(self) -> SteeringField:
        return next(each for each in self.findChildren(SteeringField) if each.isVisibleTo(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._do(rolling=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit(False)
        else:
            super().keyPressEvent(event)

    def _do(self, *, rolling: bool = False) -> None:
        try:
            if self._own_dice and not rolling and (field := self.untyped()):
                if field.hasFocus():
                    self.warn("Type the player’s roll, or press Shift+Enter to roll for them.")
                field.setFocus()
                return
            after = self.played()
        except InputError as error:
            self.warn(str(error), "error")
            return
        unit = self.desk.fight.unit(self.use.unit)
        self.finished.emit(True)
        self.desk.edit(
            f"{unit.name}’s {unit.form.abilities[self.use.ability].name}", lambda _: after
        )


class AttackForm(AbilityForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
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
        for changed in (self._defense.edited, self._ruled.edited, self._d20.textEdited):
            changed.connect(self.refresh)
        self._captions = (label(look="caption"), label(look="caption"))
        dice = zip(self._captions, (self._d20, self._damage), strict=True)
        self.do_button.setText("Attack")
        rows = (
            (self._advantage, self._disadvantage, self._modifier),
            (self._distance, self._defense, self._ruled),
        )
        self.lay_out(
            row(self._chance, (column(self._odds, self._more, gap=0), 1), gap=10),
            row(*((column(*each, gap=3), 1) for each in dice), gap=6),
            *(row(*((captioned(field), 1) for field in fields), gap=6) for fields in rows),
        )

    def begin(self, actor_id: str, ready: ReadyAbility, offer: Offer | None = None) -> None:
        super().begin(actor_id, ready, offer)
        attack = prospects.attack_of(self.desk.fight, self.use)
        self._d20.clear()
        self._damage.clear()
        for number in self._numbers:
            number.show_value(0)
        self._defense.show_value(attack.attack.defense)
        self._ruled.show_value(None)
        self.refresh()
        self._d20.setFocus()

    def show_prospects(self) -> None:
        fight, use = self.desk.fight, self.aimed()
        first = use.targets[0] if use.targets else ""
        attack, check = (
            prospects.attack_of(fight, use, first),
            prospects.check_of(fight, use, first),
        )
        self._damage.setPlaceholderText(
            self.prompt(attack.damage_text) if attack.damage else "None"
        )
        self._damage.setEnabled(bool(attack.damage))
        d20 = " ".join((f"d20{check.bonus.total:+}", *check.advantage_words))
        self._d20.setPlaceholderText(self.prompt(d20))
        totals = self.totals.isChecked()
        self._captions[0].setText("Total to hit" if totals else "d20, or =total")
        self._captions[1].setText("Total damage" if totals else "Damage dice, or =total")
        self._chance.setToolTip(check_html(check))
        self.warn(" ".join(prospects.warnings(fight, use)))
        # Until the GM gives a distance, the field shows the map's.
        measured = prospects.measured(fight, replace(use, declared=AS_IT_IS), first)
        self._distance.setSpecialValueText(f"{measured.feet} (map)" if measured else "")
        if not use.targets:
            self._show("–", "No target", "Choose one with Up and Down")
        elif self._show_verdicts(fight):
            pass
        elif len(use.targets) == 1:
            self._show_one(fight, use, use.targets[0])
        else:
            chances = [prospects.chance_of(fight, use, target).success for target in use.targets]
            span = dict.fromkeys((percent(min(chances)), percent(max(chances))))
            names = listed([fight.names[target] for target in use.targets], most=_MOST_SHOWN)
            self._show("–".join(span), f"to hit each of {len(chances)} targets", names)

    def played(self) -> Fight:
        return play(self.desk.fight, [self._typed()], self.desk.workspace.roller)

    def untyped(self) -> SteeringField | None:
        fight, use = self.desk.fight, self._typed()
        found = prospects.verdicts(fight, use)
        if len(found) < len(use.targets):
            return self._d20
        hits = (each.target for each in found if each.outcome is not Outcome.FAILURE)
        for attack in (prospects.attack_of(fight, use, target) for target in hits):
            if prospects.lacks_dice([(p.dice, p.type) for p in attack.damage], use.declared.dice):
                return self._damage
        return None

    def _typed(self) -> Use:
        use, read = self.aimed(), self.totals.read
        declared = replace(use.declared, to_hit=read(self._d20), dice=read(self._damage))
        return replace(use, declared=declared)

    def _show_verdicts(self, fight: Fight) -> bool:
        """False until a d20 is typed."""
        use = self.aimed()
        try:
            typed = replace(use.declared, to_hit=self.totals.read(self._d20))
            found = prospects.verdicts(fight, replace(use, declared=typed))
        except InputError as error:
            if numbers := re.findall("[0-9]+", self._d20.text()):
                total = any(int(each) > D20 for each in numbers) and "=" not in self._d20.text()
                advice = " For a total, put = before it." * (total and not self.totals.isChecked())
                self.warn(f"{error}{advice}")
            return False
        if len(use.targets) == 1 and found:
            (only,), (which, _) = found, prospects.defense_of(fight, use, use.targets[0])
            odds = f"{only.total} against {which} {only.dc}"
            self._show(_RULINGS[only.outcome], odds, fight.names[only.target])
        elif found:
            hits = sum(each.outcome is not Outcome.FAILURE for each in found)
            told = (f"{fight.names[v.target]}: {_RULINGS[v.outcome]}" for v in found)
            waiting = [fight.names[key] for key in use.targets[len(found) :]]
            self._show(
                counted(hits, "hit"),
                f"Next: {waiting[0]}" if waiting else f"of {len(found)}",
                " · ".join(told),
            )
        return bool(found)

    def aimed(self) -> Use:
        declared = Declared(
            advantage=self._advantage.value(),
            disadvantage=self._disadvantage.value(),
            modifier=self._modifier.value(),
            distance=self._distance.value(),
            defense=self._defense.value(),
            ruled=self._ruled.value(),
        )
        return replace(super().aimed(), declared=declared)

    def _show_one(self, fight: Fight, use: Use, target: str) -> None:
        odds = prospects.odds_of(fight, use, target)
        which, dc = prospects.defense_of(fight, use, target)
        unit = fight.unit(use.unit)
        _, boons = against(fight.battle, unit, unit.form.abilities[use.ability], fight.unit(target))
        helped = listed(list(dict.fromkeys(boon.name for boon in boons if boon.bears_on_attacks)))
        more = f"{which} {dc} · {percent(odds.check.critical)} critical"
        more += f" · {float(odds.mean_hp_lost):.1f} HP on average"
        whom = f"to hit {fight.names[target]}" + f", with {helped}" * bool(helped)
        self._show(percent(odds.check.success), whom, more)

    def _show(self, chance: str, odds: str, more: str) -> None:
        self._chance.setText(chance)
        self._odds.setText(odds)
        self._more.setText(more)
        self._more.setToolTip(plain_tip(more))


class UseForm(AbilityForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
        self._targets = label(look="strong", wrap=True)
        self._text = Message("muted")
        self._healing, self._damage = (
            self.dice_field("Healing dice"),
            self.dice_field("Damage dice"),
        )
        self._dice = self._healing
        self._caption = label(look="caption")
        self._then = SteeringField("Anything more", "Warded for 3 rounds, -Poisoned", order)
        then = captioned(self._then, "Anything more that happens to them")
        dice = column(self._caption, self._healing, self._damage, gap=3)
        self.lay_out(self._targets, self._text, dice, then)
        self._damage.hide()

    def begin(self, actor_id: str, ready: ReadyAbility, offer: Offer | None = None) -> None:
        super().begin(actor_id, ready, offer)
        unit = self.desk.fight.unit(actor_id)
        self.do_button.setText("Cast" if ready.casts else "Use")
        self._text.say(shorten(detail_of(unit.form, ready), 200, placeholder="…"))
        step = next((step for step in ready.steps if dice_of(unit, step)), None)
        self._dice = self._healing if isinstance(step, Heal) else self._damage
        self._caption.setVisible(step is not None)
        for field in (self._healing, self._damage):
            field.clear()
            field.setVisible(step is not None and field is self._dice)
        if step:
            parts = (typed_text(*part) for part in dice_of(unit, step))
            self._dice.setPlaceholderText(self.prompt(" plus ".join(parts)))
        self._then.clear()
        self.refresh()
        (self._dice if step else self._then).setFocus()

    def show_prospects(self) -> None:
        fight, use = self.desk.fight, self.aimed()
        names = listed([fight.names[target] for target in use.targets], most=_MOST_SHOWN)
        noun = "healing" if self._dice is self._healing else "damage"
        totals = self.totals.isChecked()
        self._caption.setText(f"Total {noun}" if totals else f"{noun.capitalize()} dice, or =total")
        self._targets.setText(f"On {names}" if names else "Choose a target with Up and Down")
        self.warn(" ".join(prospects.warnings(fight, use)))

    def untyped(self) -> SteeringField | None:
        parts = prospects.first_dice(self.desk.fight.unit(self.use.unit), self.ready)
        return self._dice if prospects.lacks_dice(parts, self.totals.read(self._dice)) else None

    def played(self) -> Fight:
        declared, roller = Declared(dice=self.totals.read(self._dice)), self.desk.workspace.roller
        use = replace(self.aimed(), declared=declared)
        after = play(self.desk.fight, [use], roller)
        return perform(after, self._then.text(), use.targets, roller)
