"""The single keys that work in a fight's lists."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.combat.banners import open_offers
from fragments_desktop.ui.combat.stray_words import StrayWords
from fragments_desktop.ui.combat.tracker import Tracker
from fragments_desktop.ui.widgets.keys import (
    ENTER_KEYS,
    give_keys,
    letter_of,
)


class FightKeys(QObject):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._tracker, self._desk = tracker, tracker.desk
        self._order, self._turn, self._entry = tracker.order, tracker.turn, tracker.entry
        lists: list[QWidget] = [tracker.order, tracker.turn.abilities.list, tracker.log]
        actions = (*tracker.commands, *tracker.map_commands)
        leave = tracker.desk.workspace.actions["combat.leave"]
        for view in lists:
            # Outside the order, Delete would seem to mean the row.
            give_keys(view, (a for a in actions if a is not leave or view is tracker.order))
            view.installEventFilter(self)
        StrayWords(tracker.desk, tracker.order, lists, self._write)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and self._picks(watched, event):
            event.accept()
            return True
        return event.type() == QEvent.Type.KeyPress and self._key(watched, event)

    def _picks(self, view: QObject, event: QKeyEvent) -> bool:
        """While a form is open, Space picks its targets and takes no offer."""
        return event.key() == Qt.Key.Key_Space and view is self._order and bool(self._turn.form)

    def _key(self, view: QObject, event: QKeyEvent) -> bool:
        text, form = letter_of(event), self._turn.form
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if self._picks(view, event):
            self._order.toggle_current()
        elif form and view is self._order and event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            form.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            had_tool = self._tracker.map is not None and self._tracker.map.put_tool_away()
            idle = view is self._order and not (self._turn.is_reacting or had_tool)
            if idle and open_offers(self._tracker.fight):
                self._desk.workspace.run("combat.decline")
            self._turn.put_away()
            self._order.setFocus()
        elif len(text) != 1:
            return False
        elif text in "0123456789+-=":
            if form and text not in "+-":
                form.type_die(text)
            else:
                self._entry.begin(text)
        elif text == "N":
            self._desk.workspace.run("combat.next_turn")
        elif not text.isalpha() or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return False
        elif not (self._tracker.fight.turn and self._turn.abilities.press(text)):
            self._write(event.text())
        return True

    def _write(self, start: str) -> None:
        """Letters that are no command begin the typed line."""
        self._turn.put_away()
        self._entry.begin(start)
