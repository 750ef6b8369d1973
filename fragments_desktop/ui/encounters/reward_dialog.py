"""Edits the items of an encounter's reward."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.loot import Items, goods
from fragments_desktop.campaign.search import matches
from fragments_desktop.common.limits import MAX_LIST, MAX_QUANTITY
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.entries import Gear
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS, Option, OptionsModel, SideList


class RewardDialog(Dialog):
    def __init__(self, parent: QWidget, editor: Editor) -> None:
        super().__init__(parent, "Reward Items", dismiss="Done")
        self._editor = editor
        self._library = editor.workspace.campaign.library
        self._all = sorted(self._library.all(Gear), key=lambda gear: search_key(gear.name))
        self._gear = PickList("Gear", OptionsModel(), self._find, empty="No gear matches.")
        self._gear.chosen.connect(self._add)
        advice = "Double-click gear, or press Enter, to add it."
        self._reward = SideList("In the reward", OptionsModel(), empty=advice)
        self._reward.picked.connect(self._show)
        add_action(self._reward, "Remove", self._remove, *DELETE_KEYS)
        self._adding = button("&Add", self._add)
        self._gear.picked.connect(lambda: self._adding.setEnabled(bool(self._gear.item())))
        self._count = NumberField("How many", 1, MAX_QUANTITY, digits=4, live=True)
        self._count.edited.connect(self._recount)
        self._removing = button("&Remove", self._remove)
        left = column((self._gear.body, 1), row(STRETCH, self._adding))
        right = column(
            label("In the reward", "caption"),
            (on_card(self._reward), 1),
            row(label("How many", "muted"), self._count, STRETCH, self._removing),
        )
        self.set_body(
            row((left, 1), (right, 1), gap=12), scaled(720), scaled(480), focus=self._gear.search
        )
        self._gear.refresh()
        self._show()

    @property
    def _items(self) -> Items:
        return self._editor.encounter.reward_items

    def _change(self, items: Items, select: str = "") -> None:
        """At once, so that neither a crash nor Escape loses it. A run of these is one undo step."""
        too_many = len(items) > MAX_LIST
        self.problem.say(f"A reward holds at most {MAX_LIST:,} kinds of item." * too_many)
        if not too_many:
            label = f"Change the reward of {self._editor.encounter.name}"
            self._editor.edit(label, lambda old: replace(old, reward_items=items), merge="items")
            self._show(select)

    def _find(self, query: str) -> list[Option]:
        found = (gear for gear in self._all if matches(query, f"{gear.name} {gear.category}"))
        return [Option(gear.id, gear.name, f"{gear.price:,} Gold") for gear in found]

    def _add(self) -> None:
        if gear := self._gear.item():
            had = find(self._items, gear.id) or Carried(gear.id, 0)
            more = Carried(gear.id, min(had.quantity + 1, MAX_QUANTITY))
            self._change(put(self._items, more), gear.id)

    def _recount(self, quantity: int) -> None:
        if chosen := self._reward.item():
            self._change(put(self._items, Carried(chosen.id, quantity)))

    def _remove(self) -> None:
        self._change(without(self._items, self._reward.selected_ids()))

    def _show(self, select: str = "") -> None:
        self._reward.show_rows(
            Option(each.id, name)
            for each in self._items
            for name in goods(0, (each,), self._library)
        )
        if select:
            self._reward.select([select])
        chosen = find(self._items, next(iter(self._reward.selected_ids()), ""))
        self._count.show_value(chosen.quantity if chosen else 1)
        self._count.setEnabled(bool(chosen))
        self._removing.setEnabled(bool(chosen))
