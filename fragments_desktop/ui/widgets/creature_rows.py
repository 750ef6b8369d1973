"""Creatures as the rows of a side list."""

from fragments_desktop.rules.creature import Creature
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.side_list import Heading, SideListModel


class CreatureRows(SideListModel[Creature]):
    drag_kind = drags.CREATURES
    self_contained = True

    def name(self, item: Creature) -> str:
        return item.name

    def remark(self, item: Creature) -> str:
        return f"Level {item.level}"

    def tip(self, row: Creature | Heading, column: int) -> str:
        return "" if isinstance(row, Heading) else f"{row.name}\n{row.summary}"
