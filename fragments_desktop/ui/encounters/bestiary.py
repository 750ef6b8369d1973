"""The creatures to build with: the campaign's own, and the starter ones that it has not used."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QActionGroup, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QToolButton

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.search import CreatureIndex
from fragments_desktop.campaign.starter import lookup, unused_bestiary
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import CreatureType, Role, Side, Size
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.dragging import KEY_TO, start_drag
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import (
    add_action,
    button,
    column,
    frame,
    icon_button,
    row,
    rule,
    styled,
)
from fragments_desktop.ui.widgets.creature_rows import CreatureRows
from fragments_desktop.ui.widgets.fields import Choice, SearchField
from fragments_desktop.ui.widgets.menus import offer_actions, with_menu
from fragments_desktop.ui.widgets.side_list import SideList, under_headings
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.stat_block import LiveStatBlock

_NAMES_COMPARED = 200  # At each key of a search.
_SIZE_ORDER = {size: index for index, size in enumerate(Size)}
# Each sorts a list that is already in order of name.
_ORDERS: dict[str, Callable[[Creature], int | str] | None] = {
    "By Name": None,
    "By Level": lambda creature: creature.level,
    "By Level, Highest First": lambda creature: -creature.level,
    "By Type": lambda creature: creature.type,
    "By Size": lambda creature: _SIZE_ORDER[creature.size],
}


class _List(SideList[Creature]):
    def drag_data(self) -> QMimeData:
        return drags.pack(drags.CREATURES, (creature.id for creature in self.items()))

    def startDrag(self, supported: Qt.DropAction) -> None:
        start_drag(self, self.drag_data(), [creature.name for creature in self.items()])


class Bestiary(QFrame):
    add_wanted = Signal(list, object)  # Creatures' ids, and a Side or None for their natural one.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._seen: Campaign | None = None
        self._own, self._starter = CreatureIndex(), CreatureIndex()
        # Starter creatures stay where they are listed as the campaign takes them in, so that no
        # row moves under the pointer. They change groups when the list is next shown.
        self._as_starters: set[str] = set()
        self._order = _ORDERS["By Name"]

        empty = "Nothing matches. Clear the search or a filter."
        self.list = view = _List("Bestiary", CreatureRows(), empty=empty, many=True)
        view.setDragEnabled(True)
        view.picked.connect(self._show_picked)
        view.chosen.connect(partial(self._add, None))
        for side in (Side.FOES, Side.PARTY):
            add = partial(self._add, side)
            view.addAction(add_action(self, f"Add to the {side}", add, KEY_TO[side]))
        self._open = add_action(view, "Open Sheet", self._open_sheet)
        offer_actions(view)

        self._search = SearchField("Search the bestiary", view)
        self._search.textChanged.connect(self._filter)
        self._level = self._filter_by("Level", lambda level: f"Level {level}")
        self._type, self._size = self._filter_by("Type"), self._filter_by("Size")
        self._tag = self._filter_by("Tag")
        self._type.set_values([None, *CreatureType])
        self._size.set_values([None, *Size])

        sort = self._sort_button()

        self._block = LiveStatBlock(workspace)
        self._block.nobody = "Select a creature to see its stat block."
        self._buttons = [
            button(text, partial(self._add, side), tip=tip)
            for text, side, tip in (
                ("Add to party", Side.PARTY, "Alt+Left"),
                ("Add to foes", Side.FOES, "Alt+Right, or drag it there"),
            )
        ]
        preview = frame(column(rule(), (self._block, 1), row(*self._buttons)))
        halves = QSplitter(Qt.Orientation.Vertical)
        for half, share in ((view, 11), (preview, 9)):
            halves.addWidget(half)
            halves.setStretchFactor(halves.count() - 1, share)
        halves.setSizes([330, 270])
        halves.setChildrenCollapsible(False)
        self.setLayout(
            column(
                row((self._search, 1), sort, gap=4),
                row((self._level, 1), (self._tag, 1), gap=6),
                row((self._type, 1), (self._size, 1), gap=6),
                (halves, 1),
                gap=6,
                margin=10,
            )
        )
        styled(self, "panel")
        workspace.document.loaded.connect(self._regroup)
        filters = (self._level, self._tag, self._type, self._size)
        self.stops = (self._search, sort, *filters, view, self._block, *self._buttons)  # For Tab.

    def creatures(self) -> list[Creature]:
        """All of them, whatever the search."""
        return self._own.matching() + self._starter.matching()

    def show_creature(self, creature_id: str) -> None:
        """Selects it, for its stat block, unless the search leaves it out."""
        if self.list.source.position(creature_id) is not None:
            self.list.select([creature_id])
            self._show_picked()

    def refresh(self) -> None:
        campaign, seen = self._workspace.campaign, self._seen
        self._seen = campaign
        if seen is None or campaign.creatures is not seen.creatures:
            unused = unused_bestiary(campaign)
            self._as_starters |= {creature.id for creature in unused}
            taken = [c for c in campaign.creatures if c.id in self._as_starters]
            self._own.update([c for c in campaign.creatures if c.id not in self._as_starters])
            self._starter.update([*unused, *taken])
            everyone = (*campaign.creatures, *unused)
            self._level.set_values([None, *sorted({creature.level for creature in everyone})])
            tags = {tag for tags in {creature.tags for creature in everyone} for tag in tags}
            self._tag.set_values([None, *sorted(tags, key=search_key)])
            self._show_rows()
        elif campaign.library is not seen.library or campaign.rules is not seen.rules:
            self._show_picked()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._regroup()

    def _regroup(self) -> None:
        if not self._as_starters.isdisjoint(self._workspace.campaign.creature_by_id):
            self._as_starters, self._seen = set(), None
            self.refresh()

    def _filter_by(self, name: str, text: Callable[[object], str] = str) -> Choice[object]:
        anything = f"Any {name if name in ('Level', 'Size') else name.lower()}"
        choice = Choice[object](
            f"{name} filter",
            text=lambda value: anything if value is None else text(value),
            width=Choice.ELASTIC,
        )
        choice.edited.connect(self._filter)
        return choice

    def _sort_button(self) -> QToolButton:
        made = icon_button("arrow-down-up", "Sort the bestiary")
        menu, group = QMenu(made), QActionGroup(made)
        for name, order in _ORDERS.items():
            action = group.addAction(menu.addAction(name, partial(self._sort, name)))
            action.setCheckable(True)
            action.setChecked(order is self._order)
        return with_menu(made, menu)

    def _sort(self, name: str) -> None:
        self._order = _ORDERS[name]
        self._show_rows()

    def _matching(self, index: CreatureIndex) -> list[Creature]:
        found = index.matching(self._search.text())
        for field, choice in (("level", self._level), ("type", self._type), ("size", self._size)):
            if (wanted := choice.value()) is not None:
                found = [creature for creature in found if getattr(creature, field) == wanted]
        if tag := self._tag.value():
            found = [creature for creature in found if tag in creature.tags]
        return sorted(found, key=self._order) if self._order else found

    def _show_rows(self) -> None:
        own, pc = self._matching(self._own), Role.PC
        groups = (
            ("This campaign", [creature for creature in own if creature.role is not pc]),
            ("Starter bestiary", self._matching(self._starter)),
            ("PCs", [creature for creature in own if creature.role is pc]),
        )
        self.list.show_rows(under_headings(groups))
        if self.list.item() is None:
            self.list.select_first()
            self.list.scrollToTop()
        self._show_picked()

    def _filter(self) -> None:
        """The first match is selected afresh for Enter to add, and a name goes before a tag."""
        self.list.select([])
        self._show_rows()
        typed, rows = search_key(self._search.text()).strip(), self.list.source.rows
        listed = (each for each in rows[:_NAMES_COMPARED] if isinstance(each, Creature))
        if named := next((each for each in listed if typed in search_key(each.name)), None):
            self.show_creature(named.id)

    def _show_picked(self) -> None:
        creature, campaign = self.list.item(), self._workspace.campaign
        self._block.show_creature(lookup(campaign, creature.id) if creature else None)
        self._open.setEnabled(creature is not None and creature.id in campaign.creature_by_id)
        for each in self._buttons:
            each.setEnabled(creature is not None)

    def _add(self, side: Side | None) -> None:
        if ids := [creature.id for creature in self.list.items()]:
            self.add_wanted.emit(ids, side)

    def _open_sheet(self) -> None:
        if creature := self.list.item():
            self._workspace.go(Place("creatures", creature.id))
