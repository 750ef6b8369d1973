"""Selects tokens and moves them. It only asks: the caller edits, and shows the tokens again."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QKeyEvent

from fragments_desktop.drawing.tokens import Token
from fragments_desktop.rules.layout import Square
from fragments_desktop.ui.widgets.keys import is_adding
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Keys, Tool
from fragments_desktop.ui.widgets.map_view.view import MapView

Moves = dict[str, Square]  # By the token's id.


class TokenTool(Tool):
    def __init__(
        self,
        view: MapView,
        select: Callable[[list[str]], object],
        move: Callable[[Moves], object],
    ) -> None:
        self.view = view
        self._select, self._move = select, move
        self._held: list[Token] = []
        self._moves: Moves = {}
        self._from = QPointF()
        self._pressed = ""

    def press(self, at: QPointF, keys: Keys) -> bool:
        if not (token := self.view.token_at(at)):
            return False
        ids = [each.id for each in self._selected()]
        if is_adding(keys):
            ids = [i for i in ids if i != token.id] if token.selected else [*ids, token.id]
        elif not token.selected:
            ids = [token.id]
        self._from, self._pressed = at, token.id
        self._held = [each for each in self.view.tokens if each.id in ids and token.id in ids]
        self._select(ids)
        return True

    def drag(self, at: QPointF, keys: Keys) -> None:
        by = at - self._from
        moves = shifted(self._held, round(by.x()), round(by.y()), self.view.map_area)
        if moves != self._moves:
            self._moves = moves
            self.view.carry(moves)

    def release(self, at: QPointF, keys: Keys) -> None:
        self.drag(at, keys)
        if self._moves:
            self._move(self._moves)
        elif len(self._held) > 1 and not is_adding(keys):
            self._select([self._pressed])
        self.cancel()

    def click(self, at: QPointF, keys: Keys) -> None:
        if not is_adding(keys):
            self._select([])

    def cancel(self) -> None:
        self._held, self._moves = [], {}
        self.view.carry({})

    def key(self, event: QKeyEvent) -> bool:
        step, tokens = ARROWS.get(event.key()), self._selected()
        if not (step and tokens) or self._held or event.modifiers() & ~Keys.KeypadModifier:
            return False
        if moves := shifted(tokens, *step, self.view.map_area):
            self._move(moves)
            self.view.bring_into_view(tokens[0].space.translated(*step))
        return True

    def _selected(self) -> list[Token]:
        return [token for token in self.view.tokens if token.selected]


def shifted(tokens: list[Token], across: int, down: int, whole: QRectF) -> Moves:
    """Together, and no further than the map's edge."""
    for token in tokens:
        x, y = token.at
        across = max(-x, min(across, int(whole.width()) - token.span - x))
        down = max(-y, min(down, int(whole.height()) - token.span - y))
    return {t.id: (t.at[0] + across, t.at[1] + down) for t in tokens if across or down}
