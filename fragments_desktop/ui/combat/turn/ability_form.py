"""What the forms for an attack and for any other ability share. The order picks their targets."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import Use
from fragments_desktop.rules.abilities import Who
from fragments_desktop.rules.layout import Point
from fragments_desktop.rules.ready_ability import ReadyAbility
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
from fragments_desktop.ui.widgets.keys import CONTROL, ENTER_KEYS
from fragments_desktop.ui.widgets.labels import Message, SteadyLabel

_TYPED_TIP = (
    "Type what was rolled at the table: the faces, or = and the total with every bonus and extra "
    "die. For several targets, type a number for each."
)
MOST_SHOWN = 4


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
        cancel = button("Cancel", self.cancel, look="link", tip="Esc")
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

    def cancel(self) -> None:
        self.finished.emit(False)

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
            self.cancel()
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
