"""The tracker's Notes tab: the fight's own notes, and whatever is opened beside the fight."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.links import Target, kind_of
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.record import find
from fragments_desktop.markup.blocks import Link
from fragments_desktop.markup.source import wiki_link
from fragments_desktop.ui.widgets.basics import column, frame, icon_button, row
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.completion import Completion, offers
from fragments_desktop.ui.writing.field import ProseField
from fragments_desktop.ui.writing.places import place_of
from fragments_desktop.ui.writing.preview import Preview
from fragments_desktop.ui.writing.reader import follow


class Beside(QWidget):
    turned = Signal(bool)  # Whether something other than the fight's notes is open.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._fight = NO_FIGHT
        self._opened: list[tuple[str, str]] = []  # Kinds and ids. The last is on show.
        self._shown: Target | None = None
        self._completion: Completion | None = None
        # Or a click that misses a link would send the damage typed next into the text.
        field = partial(ProseField, workspace, click_edits=False)
        self._own = field("Fight notes", "Terrain, tactics, what the foes want…")
        self._note = field("Open note", "Write here.", caption=" ")
        self._preview = Preview(workspace)
        self._pages = QStackedWidget()
        for page in (self._own, self._note, self._preview):
            self._pages.addWidget(page)
        self._finder = QLineEdit()
        self._finder.setAccessibleName("Open beside the fight")
        self._finder.setPlaceholderText("Open a note beside the fight…")
        self._finder.textEdited.connect(self._offer)
        self._finder.installEventFilter(self)
        self._title = SteadyLabel("strong")
        self._heading = frame(
            row(
                icon_button("chevron-left", "Back", self._back),
                (self._title, 1),
                icon_button("book-open", "Open it on its own screen", self._leave),
                icon_button("x", "Back to the fight’s notes", self._close),
                gap=0,
            )
        )
        self.setLayout(column(self._finder, self._heading, (self._pages, 1), gap=4))
        self._heading.hide()

    def show_fight(self, fight: Fight) -> None:
        if fight.id != self._fight.id:
            self._opened.clear()
        self._fight = fight
        if self.isVisible():
            self._show()

    def open(self, target: Target, heading: str) -> None:
        if self._opened[-1:] != [key := (kind_of(target), target.id)]:
            self._opened.append(key)
        self._show()
        self._preview.start_at(heading)
        if heading and isinstance(target, Note):
            self._note.box.go_to_heading(heading)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()
        super().showEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._offer()
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide) and self._completion:
            self._completion.hide()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if self._completion and self._completion.takes(event):
                return True
            if event.key() == Qt.Key.Key_Down:
                self._offer()
        return False

    def _show(self) -> None:
        links, before, target = self._workspace.document.links, self._shown, None
        while self._opened and target is None:
            kind, key = self._opened[-1]
            target = find(links.things(kind), key) or find(links.things("starter"), key)
            if target is None:
                self._opened.pop()
        self._shown = target
        if target is None:
            self._own.show_holder(self._fight)
        elif isinstance(target, Note):
            self._note.caption.setText(target.folder[-30:])
            self._note.show_holder(target)
        elif target is not before:
            self._preview.show_target(target)
        page = self._note if isinstance(target, Note) else self._preview
        self._pages.setCurrentWidget(page if target else self._own)
        self._title.show_text(target.name if target else "")
        if (target is None) != (before is None):
            self._heading.setVisible(target is not None)
            self.turned.emit(target is not None)

    def _offer(self) -> None:
        if self._completion is None:
            self._completion = Completion(self._finder)
            self._completion.chosen.connect(self._chosen)
        under = QRect(self._finder.mapTo(self.window(), QPoint()), self._finder.size())
        found = offers(self._workspace.document.links, self._finder.text(), None)
        self._completion.offer(found, under)

    def _chosen(self, name: str) -> None:
        self._finder.clear()
        link = wiki_link(name)[0]
        follow(self._workspace, self, link if isinstance(link, Link) else Link(name), None)

    def _back(self) -> None:
        self._opened.pop()
        self._show()

    def _close(self) -> None:
        self._opened.clear()
        self._show()

    def _leave(self) -> None:
        if self._shown:
            self._workspace.go(place_of(self._shown))
