"""What a creature carries, and its Gold."""

from PySide6.QtWidgets import QMenu, QToolButton

from fragments_desktop.common.limits import MAX_POINTS, MAX_QUANTITY
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.holdings import (
    bought,
    resale_price,
    sold,
    with_equipped,
    with_quantity,
)
from fragments_desktop.ui.creatures.held import EntryRow, add_button
from fragments_desktop.ui.creatures.section import Rows, Section, gist
from fragments_desktop.ui.creatures.subject import Change, Subject
from fragments_desktop.ui.creatures.using import UseButton, add_uses, uses_of
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    holding_its_place,
    icon_button,
    label,
    row,
    rule,
    styled,
)
from fragments_desktop.ui.widgets.fields import CheckField, NumberField
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.menus import pop_up


class _GearRow(EntryRow):
    entry: Gear

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._equipped = holding_its_place(CheckField("", tip="Equipped"))
        self._equipped.edited.connect(self._equip)
        self._name = ElidedLabel("strong")
        self._line = ElidedLabel("muted")
        self._quantity = NumberField("", 0, MAX_QUANTITY, digits=2, prefix="×")
        self._quantity.edited.connect(self._count)
        self._use = UseButton(subject)
        self._more: QToolButton = icon_button(
            "ellipsis", "", lambda: pop_up(self._more, self.fill_menu)
        )
        layout = row(
            self._equipped,
            (column(self._name, self._line, gap=0), 1),
            self._use,
            self._quantity,
            self._more,
            gap=4,
            margin=(0, 2, 0, 2),
        )
        self.setLayout(layout)

    def show_gear(self, gear: Gear, carried: Carried) -> None:
        self.hold(gear)
        self._name.show_text(gear.name)
        self._line.show_text(gist(gear, self.subject.stats.library))
        self._equipped.setVisible(gear.equippable)
        self._equipped.setChecked(carried.equipped)
        self._equipped.setAccessibleName(f"Equip {gear.name}")
        self._use.show_uses(uses_of(self.subject, gear), gear.name)
        self._quantity.show_value(carried.quantity)
        self._quantity.setAccessibleName(f"{gear.name} quantity")
        self._more.setAccessibleName(f"More for {gear.name}")

    def fill_menu(self, menu: QMenu) -> None:
        gear, rules = self.entry, self.subject.stats.rules
        add_uses(menu, self.subject, uses_of(self.subject, gear))
        menu.addAction(
            f"&Buy One for {gear.price:,} Gold",
            lambda: self._change("Buy", lambda s: bought(s.creature, gear, 1, s.library)),
        )
        menu.addAction(
            f"&Sell One for {resale_price(gear, rules):,} Gold",
            lambda: self._change("Sell", lambda s: sold(s.creature, gear, s.rules)),
        )
        menu.addSeparator()
        super().fill_menu(menu)

    def _equip(self, equipped: bool) -> None:
        verb = "Equip" if equipped else "Unequip"
        self._change(verb, lambda s: with_equipped(s.creature, self.entry, equipped, s.library))

    def _count(self, quantity: int) -> None:
        gear_id = self.entry.id
        self._change("Count", lambda s: with_quantity(s.creature, gear_id, quantity), merge=True)

    def _change(self, verb: str, change: Change, *, merge: bool = False) -> None:
        self.subject.change(f"{verb} {self.entry.name}", change, Gear.noun, merge=merge)


class GearSection(Section):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Gear")
        self._rows = Rows(lambda: _GearRow(subject))
        self._gold = NumberField("Gold", -MAX_POINTS, MAX_POINTS, digits=7)
        self._gold.edited.connect(lambda gold: subject.set("Gold", "gold", gold, merge=True))
        purse = row(label("Gold", "strong"), STRETCH, self._gold)
        self.set_body(self._rows.layout, rule(), purse, tools=[add_button(subject, Gear)])
        self.parts = {Gear.noun: self, "gold": self._gold}

    def refresh(self) -> None:
        stats = self.subject.stats
        carried = [
            (gear, c) for c in stats.creature.gear if (gear := stats.library.get(Gear, c.id))
        ]
        for each, pair in self._rows.showing(carried):
            each.show_gear(*pair)
        load = f"{stats.bulk:g} of {stats.carrying_capacity.total} Bulk"
        self.remark.setText(f"{load}: too heavy" if stats.overloaded else load)
        styled(self.remark, "warning" if stats.overloaded else "muted")
        self._gold.show_value(stats.creature.gold)
