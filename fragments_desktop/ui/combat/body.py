"""Where the tracker's parts go: three columns, or one column beside a map."""

from functools import partial

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from fragments_desktop.ui.combat.latest import Latest
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    column,
    frame,
    icon_button,
    on_card,
    row,
    styled,
    yielding,
)

# Each column's least width and its share, so that no name or message moves them.
_PLAIN = ((370, 43), (310, 32), (200, 25))
_WITH_MAP = ((370, 32), (300, 68), (270, 18))
_LOW_WITH_MAP = ((400, 40), (270, 60), (270, 18))  # The order's rows are single lines, and longer.
_FOR_READING = 16
_TIGHT = (320, 270, 200)  # The least widths of all, for a small window with large text.


class Body(QWidget):
    folded = Signal()  # Or unfolded.

    def __init__(
        self,
        order: QLayout,
        entry: QWidget,
        turn: QWidget,
        selected: QWidget,
        log: QWidget,
        notes: QWidget,
    ) -> None:
        super().__init__()
        self._entry, self._turn, self._selected = entry, turn, selected
        self._map: QWidget | None = None
        self._unfolded = self._cramped = self._low = self._tight = False
        self.reading = False  # Something other than the fight's own notes is open.
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Log or notes")
        self.tabs.addTab(log, "Log")
        self.tabs.addTab(frame(column(notes, margin=4)), "Notes")
        self._to_map = icon_button("map", "Back to the map", partial(self.unfold, False))
        self.tabs.setCornerWidget(self._to_map)
        self.latest = Latest()
        self._over_entry = column((order, 1), margin=(GAP, 4, GAP, GAP))
        self._beside_entry = row((self.latest, 3), gap=12, margin=6)
        self.strip = frame(self._beside_entry, "card")
        self._tabs_card = on_card(self.tabs)
        self._tabs_card.setMinimumHeight(scaled(130))
        self._stacks = (
            column((frame(self._over_entry, "card"), 1)),
            column(self.strip),
            column((self._tabs_card, 1)),
        )
        self._columns = [frame(stack) for stack in self._stacks]
        for each in self._columns:
            yielding(each)
        self._row = row(*self._columns)
        self.setLayout(self._row)
        self.arrange(None)
        self.tabs.currentChanged.connect(self._fit)

    @property
    def unfolded(self) -> bool:
        """Whether the log and the selected creature's card are on show."""
        return self._unfolded or self._map is None

    def arrange(self, map_panel: QWidget | None) -> None:
        left, middle, _ = self._stacks
        if self._map:
            self._map.hide()
        self._map = map_panel
        self.strip.setVisible(map_panel is not None)
        self._lift(self._turn, self._entry, *filter(None, [map_panel]))
        if map_panel:
            left.addWidget(self._turn, 1)
            middle.insertWidget(0, map_panel, 1)
            self._beside_entry.insertWidget(0, self._entry, 2)
            map_panel.show()
        else:
            self._over_entry.addWidget(self._entry)
            middle.insertWidget(0, self._turn, 3)
        self._place_tabs()

    def unfold(self, unfolded: bool) -> None:
        if self._map and unfolded != self._unfolded:
            self._unfolded = unfolded
            self._fit()
            self.folded.emit()

    def show_notes(self) -> None:
        self.unfold(True)
        self.tabs.setCurrentIndex(1)

    def close_up(self, cramped: bool, tight: bool, low: bool) -> None:
        """With no room for a third column, its tabs move into the second, and take the card."""
        if (cramped, tight, low) != (self._cramped, self._tight, self._low):
            self._cramped, self._tight, self._low = cramped, tight, low
            self._place_tabs()

    def set_reading(self, reading: bool) -> None:
        self.reading = reading
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():  # The text size, perhaps.
            self._fit()
        super().changeEvent(event)

    def _lift(self, *widgets: QWidget) -> None:
        """Before a move: Qt would do it unseen, and leave PySide a layout item that is gone."""
        for layout in (*self._stacks, self._over_entry, self._beside_entry):
            for widget in widgets:
                layout.removeWidget(widget)

    def _place_tabs(self) -> None:
        _, middle, right = self._stacks
        self.tabs.removeTab(self.tabs.indexOf(self._selected))
        self._lift(self._tabs_card, self._selected)
        styled(self._selected, "page" if self._cramped else "card")
        if self._cramped:
            middle.insertWidget(0 if self._map else -1, self._tabs_card, 2)
            self.tabs.addTab(self._selected, "Creature")
        else:
            right.addWidget(self._tabs_card, 1)
            if self._map:
                right.insertWidget(0, self._selected, 1)
            else:
                middle.addWidget(self._selected, 2)
        self._fit()

    def _fit(self) -> None:
        reading = self.reading and self.tabs.currentIndex() == 1
        with_map = _LOW_WITH_MAP if self._low and not self._cramped else _WITH_MAP
        for index, (least, share) in enumerate(with_map if self._map else _PLAIN):
            self._columns[index].setMinimumWidth(scaled(_TIGHT[index] if self._tight else least))
            self._row.setStretch(index, share + _FOR_READING * (reading and index == 2))
        if not self._cramped:  # Beside a map it shares the note's column.
            self._selected.setVisible(not (reading and self._map))
        self._tabs_card.setVisible(self.unfolded)
        self._columns[-1].setVisible(self.unfolded and not self._cramped)
        self._to_map.setVisible(bool(self._map and self._cramped))
        if self._map:
            self._map.setHidden(self._cramped and self._unfolded)
        self.latest.setVisible(not self.unfolded)
