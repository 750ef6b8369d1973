"""Makes a reading view answer: links lead somewhere, dice roll and boxes tick."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Holder, Prose, Target
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import note_for_link, put_note
from fragments_desktop.campaign.writing import written
from fragments_desktop.markup.blocks import Address, CheckCall, Item, Link
from fragments_desktop.markup.typing_aids import with_tick
from fragments_desktop.rules.dice import Dice
from fragments_desktop.rules.table_rolls import roll_dice
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import colors, icon
from fragments_desktop.ui.widgets.basics import plain_tip
from fragments_desktop.ui.widgets.prose.typesetting import Plate, Spot, Start, TableRoll, Tag
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.workspace import Selection, Workspace
from fragments_desktop.ui.writing.places import folder_of, place_of

if TYPE_CHECKING:
    from fragments_desktop.ui.writing.verdicts import Verdicts

_HOVER_MS = 350
_LEAVING = (QEvent.Type.Leave, QEvent.Type.Hide, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)


class OpensBeside:
    """A widget, such as a fight, that the links inside it must not lead away from."""

    def open_beside(self, target: Target, heading: str) -> None:
        raise NotImplementedError


def follow(workspace: Workspace, origin: QWidget, link: Link, holder: Holder | None) -> None:
    """A broken one offers to make its note."""
    folder = folder_of(holder)
    target = workspace.document.links.target(link, folder) if link.name else holder
    if target is None:
        make = partial(_make_note, workspace, link, folder)
        workspace.notify(f"Nothing is called “{link.name}”.", "Make that note", make)
    elif isinstance(target, Target):
        above: QWidget | None = origin
        while above and not isinstance(above, OpensBeside):
            above = above.parentWidget()
        if isinstance(above, OpensBeside):
            above.open_beside(target, link.heading)
        else:
            workspace.go(place_of(target, link.heading))


def _make_note(workspace: Workspace, link: Link, folder: str) -> None:
    note = note_for_link(workspace.campaign, link, folder)
    if workspace.edit(f"New note {note.title}", partial(put_note, note=note), place_of(note)):
        workspace.go(Place("notes", note.id, "text"))


class Reader(QObject):
    menu_opening = Signal(QMenu)

    def __init__(
        self, workspace: Workspace, view: ProseView, holder: Callable[[], Holder | None]
    ) -> None:
        """`holder` gives whose text is on show."""
        super().__init__(view)
        self._workspace, self._view, self._holder = workspace, view, holder
        self.can_start = True  # Whether a linked encounter offers its fight.
        self._verdicts: Verdicts | None = None
        self._linked: dict[str, Encounter] = {}
        self._popover: QWidget | None = None
        self._hovered: Link | None = None
        self._pointer = QPoint()
        self._rolled: dict[int, tuple[TableRoll, int]] = {}  # The row, by the table's number.
        self._hover = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover.timeout.connect(self._preview)
        self._asking = QTimer(self, singleShot=True, interval=0)
        self._asking.timeout.connect(self._ask_verdicts)
        view.tags_for = self._tags
        # Queued, as it may replace the document that is still handling the click.
        view.activated.connect(self._activate, Qt.ConnectionType.QueuedConnection)
        view.retypeset.connect(self._mark_rows)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu)
        view.viewport().installEventFilter(self)
        workspace.document.changed.connect(self._campaign_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            self._pointer = event.position().toPoint()
            spot = None if event.buttons() else self._view.spot_at(self._pointer)
            self._point_at(spot if isinstance(spot, Link) else None)
        elif kind in _LEAVING:
            self._point_at(None)
        elif kind == QEvent.Type.Show:
            self._view.show_links(self._workspace.document.links)
        elif kind == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            tip = self._tip(self._view.spot_at(event.pos()))
            QToolTip.showText(event.globalPos(), plain_tip(tip), self._view)
            return True
        return False

    def _target(self, link: Link) -> Target | None:
        return self._workspace.document.links.target(link, folder_of(self._holder()))

    def _fight_of(self, encounter: Target) -> Fight | None:
        return self._workspace.campaign.fight_of(encounter.id)

    def _campaign_changed(self) -> None:
        self._point_at(None)
        if self._view.isVisible():
            self._view.show_links(self._workspace.document.links)

    def _tags(self, link: Link) -> tuple[Tag, ...]:
        if not isinstance(encounter := self._target(link), Encounter):
            return ()
        theme, self._linked[encounter.id] = colors(), encounter
        self._asking.start()
        if self._fight_of(encounter):
            verb, state = "Resume", Tag("Under way", theme.muted)
        elif encounter.fought:
            return (Tag("Fought", theme.muted),)
        else:
            known = self._verdicts
            verb, state = "Start", known.tag(encounter) if known else Tag("…", theme.muted)
        start = Tag(f"▶ {verb}", theme.accent, Start(link))
        return (state, start) if self.can_start else (state,)

    def _ask_verdicts(self) -> None:
        if self._verdicts is None:
            from fragments_desktop.ui.writing.verdicts import Verdicts

            self._verdicts = Verdicts(self._workspace, self._view)
            self._verdicts.found.connect(self._view.set_again)
        linked, self._linked = self._linked, {}
        to_come = (each for _, each in sorted(linked.items()) if not each.fought)
        self._verdicts.want(each for each in to_come if not self._fight_of(each))

    def _activate(self, spot: Spot) -> None:
        self._workspace.attempt(partial(self._carry_out, spot))

    def _carry_out(self, spot: Spot) -> None:
        from fragments_desktop.ui.writing.rolling import roll_table, who_rolls

        workspace, view, holder = self._workspace, self._view, self._holder()
        match spot:
            case Link(name="") if not isinstance(holder, Note):
                view.go_to_heading(spot.heading)
            case Link():
                follow(workspace, view, spot, holder)
            case Start() if target := self._target(spot.link):
                if fight := self._fight_of(target):
                    workspace.go(place_of(fight))
                else:
                    workspace.run("combat.start", Selection(encounters=(target.id,)))
            case Address():
                copy = partial(QApplication.clipboard().setText, spot.text)
                workspace.notify(f"Notes never open an address: {spot.text[:200]}", "Copy it", copy)
            case Dice():
                workspace.rolled.emit([roll_dice(spot, workspace.roller)])
            case CheckCall():
                at = view.viewport().mapToGlobal(view.cursorRect().bottomLeft())
                who_rolls(workspace, spot, view).popup(QCursor.pos() if view.underMouse() else at)
            case TableRoll():
                row = roll_table(workspace, spot.table)
                self._rolled[spot.number] = (spot, -1 if row is None else row)
                self._mark_rows()
            case Item() if holder:
                text = with_tick(Prose.of(holder).text, spot.line, not spot.ticked)
                change = partial(written, holder=holder, text=text, plain=False)
                workspace.edit(
                    f"{'Clear' if spot.ticked else 'Tick'} a box in {holder.name}", change
                )

    def _mark_rows(self) -> None:
        typeset = self._view.typeset
        marks = {roll.number: row for roll, row in self._rolled.values() if roll in typeset.spots}
        for number, row in marks.items():
            typeset.mark_row(number, row)

    def _tip(self, spot: Spot | None) -> str:
        match spot:
            case Link() if spot.name and not self._target(spot):
                return f"Nothing is called “{spot.name}”. Click to make that note."
            case Address():
                return spot.text[:300]
            case Start():
                return "Go to this fight"
            case Dice() | CheckCall() | TableRoll():
                return "Click to roll"
        return ""

    def _point_at(self, link: Link | None) -> None:
        if link != self._hovered:
            self._hovered = link
            if self._popover:
                self._popover.hide()
            self._hover.start() if link else self._hover.stop()

    def _preview(self) -> None:
        link = self._hovered
        target = link and (self._target(link) if link.name else self._holder())
        if link and isinstance(target, Target):
            window = self._view.window()
            at = self._view.viewport().mapTo(window, self._pointer)
            self._popover = self._workspace.preview(window, at, target, link.heading)

    def _menu(self, at: QPoint) -> None:
        view, menu = self._view, QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Copy", view.copy).setEnabled(view.textCursor().hasSelection())
        if plate := view.plate_at(at):
            show = partial(self._show_picture, plate)
            menu.addAction(icon("monitor"), "&Show This Picture to Players", show)
        self.menu_opening.emit(menu)
        menu.popup(view.viewport().mapToGlobal(at))

    def _show_picture(self, plate: Plate) -> None:
        from fragments_desktop.ui.widgets.showing import Showing

        showing = Showing.of(self._workspace)
        self._workspace.attempt(partial(showing.show_picture, plate.picture, plate.image.name))
