"""The encounter's map, with everyone where they start."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from fragments_desktop.campaign import placing
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.gathering import gathered
from fragments_desktop.campaign.map_edits import square_at
from fragments_desktop.campaign.maps import new_map, picture_of, put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starts import starts
from fragments_desktop.common.record import find
from fragments_desktop.common.words import listed, search_key, unused_name
from fragments_desktop.drawing.cast import casts_of
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.layout import Ground, Layout, Square
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.dragging import MEMBERS
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.encounters.falls import falls_overlay
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    empty_state,
    frame,
    row,
)
from fragments_desktop.ui.widgets.fields import Choice
from fragments_desktop.ui.widgets.file_drops import accept_copy
from fragments_desktop.ui.widgets.map_view.buttons import zoom_buttons
from fragments_desktop.ui.widgets.map_view.parts import Overlay
from fragments_desktop.ui.widgets.map_view.token_tool import Moves, TokenTool
from fragments_desktop.ui.widgets.map_view.view import MapView
from fragments_desktop.ui.widgets.menus import pop_up
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS

_FALLS_SETTING = "forecast/falls"


class Board(QWidget):
    """A token's id is its number in its row, a space, and the row's id."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._tokens: list[Token] = []
        self._rows: set[str] = set()  # Those that are selected.
        self._picked: set[str] = set()  # The tokens among them that were picked one by one.
        self._falls: tuple[Layout | None, Overlay | None] = (None, None)
        self.view = view = _DropView()
        view.use(TokenTool(view, self._pick, self._move))
        view.dropped.connect(self._drop)
        view.menu_wanted.connect(self._offer_menu)
        add_action(view, "Hide or Reveal Its Row", self._toggle_hidden, "H")
        add_action(view, "Place Its Row for Me", self._unplace)
        add_action(view, "Remove", self._remove, *DELETE_KEYS, "Backspace")

        self._choice = Choice[str]("Map of the encounter", width=Choice.ELASTIC)
        self._choice.setMinimumContentsLength(14)
        self._choice.setMinimumWidth(100)  # It gives way first in a narrow window.
        self._choice.edited.connect(self._choose)
        edit = button("Edit the map", self._edit, look="link")
        tip = "Shade where PCs drop in the forecast: the deeper, the more often"
        wanted = editor.workspace.settings.value(_FALLS_SETTING, True, bool) is True
        self._shade = button("Where PCs fall", look="chip", tip=tip, checked=wanted)
        self._shade.toggled.connect(self._shade_chosen)
        self._controls = frame(row(edit, STRETCH, self._shade, zoom_buttons(view), gap=4))
        self._no_map = empty_state(
            "This encounter has no map",
            "Choose one above, or draw one. A picture that you drop on the window joins the list.",
            button("Draw a dungeon", partial(self._draw, Ground.ROCK)),
            button("Draw open ground", partial(self._draw, Ground.FLOOR)),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(view)
        self._stack.addWidget(self._no_map)
        head = row(self._choice, (self._controls, 100), STRETCH, gap=4)
        self.setLayout(column(head, (self._stack, 1), gap=4))

    def refresh(self) -> None:
        campaign, encounter = self._campaign, self._editor.encounter
        maps = sorted(campaign.maps, key=lambda each: search_key(each.name))
        self._choice.set_values({"": "No map"} | {each.id: each.name for each in maps})
        self._choice.show_value(encounter.map)
        shown = find(maps, encounter.map)
        self.view.show_map(shown, picture_of(campaign, shown) if shown else None)
        self._controls.setVisible(shown is not None)
        self._stack.setCurrentWidget(self.view if shown else self._no_map)
        self._tokens = list(_tokens(campaign, encounter)) if shown else []
        self._show_tokens()
        self._show_shade()

    def show_falls(self, layout: Layout | None, drops: Sequence[tuple[Square, float]]) -> None:
        """They show only on that layout, as the forecast lags behind a change of map."""
        self._falls = (layout, falls_overlay(drops))
        self._show_shade()

    def show_selection(self, rows: Sequence[str]) -> None:
        if set(rows) != self._rows:
            self._rows, self._picked = set(rows), set()
            self._show_tokens()

    @property
    def _campaign(self) -> Campaign:
        return self._editor.workspace.campaign

    def _show_tokens(self) -> None:
        picked = self._picked & {token.id for token in self._tokens}
        self.view.show_tokens(
            replace(t, selected=t.id in picked if picked else _who(t.id)[0] in self._rows)
            for t in self._tokens
        )

    def _show_shade(self) -> None:
        (layout, overlay), shown = self._falls, self.view.map
        wanted = self._shade.isChecked() and shown and shown.layout == layout
        self.view.show_overlay("falls", overlay if wanted else None)

    def _shade_chosen(self, wanted: bool) -> None:
        self._editor.workspace.settings.setValue(_FALLS_SETTING, wanted)
        self._show_shade()

    def _selected(self) -> list[Token]:
        return [token for token in self.view.tokens if token.selected]

    def _pick(self, ids: list[str]) -> None:
        self._editor.rows_wanted.emit(list(dict.fromkeys(_who(each)[0] for each in ids)))
        self._picked = set(ids)
        self._show_tokens()

    def _move(self, moves: Moves) -> None:
        places = {_who(key): square for key, square in moves.items()}
        change = partial(placing.placed, self._campaign, moves=places)
        names = _named([token for token in self._tokens if token.id in moves])
        self._editor.edit(f"Place {names}", change, next(iter(places))[0])

    def _drop(self, creatures: list[str], rows: list[str], square: Square) -> None:
        if creatures:
            self._pick([_token_id(*each) for each in self._editor.add(creatures, None, at=square)])
        elif tokens := [token for token in self._tokens if _who(token.id)[0] in rows]:
            who = [_who(token.id) for token in tokens]
            change = partial(gathered, self._campaign, who=who, square=square)
            self._editor.edit(f"Place {_named(tokens)}", change, rows[0])
        self.view.setFocus()

    def _remove(self) -> None:
        tokens = self._selected()

        def change(encounter: Encounter) -> Encounter:
            # From the last, so that the numbers of the others hold.
            for each in sorted((_who(token.id) for token in tokens), reverse=True):
                encounter = placing.without_one(self._campaign, encounter, *each)
            return encounter

        if tokens:
            self._editor.edit(f"Remove {_named(tokens)}", change, _who(tokens[0].id)[0])
            self._pick([])

    def _toggle_hidden(self) -> None:
        if tokens := self._selected():
            hidden = not tokens[0].hidden
            self._editor.adjust(list(self._rows), "Hide" if hidden else "Reveal", hidden=hidden)

    def _unplace(self) -> None:
        self._editor.edit("Place for me", partial(placing.unplaced, ids=self._rows))

    def _offer_menu(self, at: QPointF) -> None:
        if token := self.view.token_at(at):
            if not token.selected:
                self._pick([token.id])
            point = self.view.camera.transform.map(at).toPoint()
            pop_up(self.view, lambda menu: menu.addActions(self.view.actions()), point)

    def _choose(self, map_id: str) -> None:
        label = f"Change the map of {self._editor.encounter.name}"
        self._editor.edit(label, partial(placing.with_map, map_id=map_id))

    def _edit(self) -> None:
        self._editor.workspace.go(Place("maps", self._editor.encounter.map))

    def _draw(self, ground: Ground) -> None:
        workspace, encounter = self._editor.workspace, self._editor.encounter
        name = unused_name(encounter.name, (each.name for each in self._campaign.maps))
        new = replace(new_map(self._campaign, ground), name=name)

        def change(campaign: Campaign) -> Campaign:
            return put_encounter(put_map(campaign, new), placing.with_map(encounter, new.id))

        if workspace.edit("New map", change):
            workspace.go(Place("maps", new.id, "Room"))


class _DropView(MapView):
    dropped = Signal(list, list, object)  # The ids of creatures, those of rows, and the square.

    def __init__(self) -> None:
        super().__init__("Starting places")
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(map(event.mimeData().hasFormat, (drags.CREATURES, MEMBERS))):
            self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        box, ink = QRectF(*self._square(event), 1, 1), QColor(colors().accent)
        self.show_overlay("drop", Overlay(box, lambda painter: painter.fillRect(box, ink)))
        accept_copy(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.show_overlay("drop", None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.show_overlay("drop", None)
        ids = (drags.unpack(kind, event.mimeData()) for kind in (drags.CREATURES, MEMBERS))
        self.dropped.emit(*ids, self._square(event))
        accept_copy(event)

    def _square(self, event: QDropEvent) -> Square:
        assert self.map
        at = self.camera.to_map(event.position())
        return square_at(self.map.layout, (at.x(), at.y()))


def _token_id(row_id: str, number: int) -> str:
    return f"{number} {row_id}"


def _who(token_id: str) -> tuple[str, int]:
    number, _, row_id = token_id.partition(" ")
    return row_id, int(number)


def _named(tokens: Sequence[Token]) -> str:
    return listed([token.full_name for token in tokens], most=2)


def _tokens(campaign: Campaign, encounter: Encounter) -> Iterator[Token]:
    standing = {(each.member.id, each.number): each for each in starts(campaign, encounter)}
    for cast in casts_of(campaign, encounter):
        member, creature = cast.member, cast.creature
        held = campaign.library.pick(Condition, (each.id for each in creature.conditions))
        health = creature.hp / max(campaign.statistics(creature).max_hp.total, 1)
        for number, token in enumerate(cast.tokens):
            start = standing[member.id, number]
            yield replace(
                token,
                id=_token_id(member.id, number),
                at=start.square,
                span=start.span,
                health=health,
                conditions=tuple(each.name for each in held),
                hidden=member.hidden,
                fallen=creature.dead,
            )
