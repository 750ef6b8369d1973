"""One text, read or written: a note's, an encounter's, a fight's or a creature's."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QMimeData, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QDropEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QMenu, QStackedWidget

from fragments_desktop.campaign.links import Holder, Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.notes import attached
from fragments_desktop.campaign.writing import written
from fragments_desktop.common.errors import InputError
from fragments_desktop.markup.blocks import Link
from fragments_desktop.ui.widgets.dialogs import choose_file
from fragments_desktop.ui.widgets.file_drops import accept_copy
from fragments_desktop.ui.widgets.folder import last_folder, remember_folder
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing import pictures
from fragments_desktop.ui.writing.completion import Offer, offers
from fragments_desktop.ui.writing.editor import Editor
from fragments_desktop.ui.writing.inserts import insert_menu
from fragments_desktop.ui.writing.reader import Reader, follow

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


class ProseBox(QStackedWidget):
    """It makes its own edits. A blank text is always open for writing."""

    turned = Signal()  # Between reading and writing, or between plain text and Markdown.

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        advice: str,
        *,
        size: str = "body",
        margin: float = 0,
        part: str = "",
    ) -> None:
        """`part` is that of the Place that an undo leads to."""
        super().__init__()
        self._workspace, self._part = workspace, part
        self.holder: Holder | None = None
        self._prose = Prose()
        self._lines: Sequence[int] = ()
        self._unread = False  # The view does not show the text yet.
        self._in_editor = ""  # Whose text the editor has.
        self._attach: Callable[[Campaign], Campaign] | None = None
        self.view = ProseView(name, size=size, margin=margin)
        self.editor = Editor(name, advice, self._offers, size, margin)
        self.reader = Reader(workspace, self.view, lambda: self.holder)
        self.insert_menu = insert_menu(self.editor, self._choose_picture)
        self.addWidget(self.view)
        self.addWidget(self.editor)

        self.toggle = QAction("&Edit", self, checkable=True)
        self.toggle.setShortcut(QKeySequence("Ctrl+E"))
        self.toggle.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.toggle.triggered.connect(self._toggled)
        self.addAction(self.toggle)
        self.editor.edited.connect(self._write)
        self.editor.escaped.connect(partial(self._toggled, False))
        self.editor.pictures_given.connect(self._take_pictures)
        self.editor.link_clicked.connect(self._follow)
        self.editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.editor.customContextMenuRequested.connect(self._editor_menu)
        self.reader.menu_opening.connect(self._add_toggle)
        self.view.setAcceptDrops(True)
        self.view.viewport().setAcceptDrops(True)
        self.view.viewport().installEventFilter(self)

    @property
    def writing(self) -> bool:
        return self.currentWidget() is self.editor

    @property
    def plain(self) -> bool:
        return self._prose.plain

    def show_holder(self, holder: Holder) -> None:
        before, was, self._prose = self.holder, self._prose, Prose.of(holder)
        another = before is None or (type(before), before.id) != (type(holder), holder.id)
        self.holder = holder
        if another or was != self._prose:
            self._unread = True
            if another:
                self._in_editor = ""
                self.view.scroll_to(0)
            self._show(not self._prose.text or (self.writing and not another))
        if was.plain != self.plain:
            for action in self.insert_menu.actions():
                action.setEnabled(not self.plain)
            self.turned.emit()

    def set_writing(self, writing: bool) -> None:
        """Keeps the place."""
        if (writing := writing or not self._prose.text) != self.writing:
            line = self.line()
            self._show(writing)
            self.go_to_line(line)
        self.toggle.setChecked(self.writing)

    def take_focus(self) -> None:
        (self.editor if self.writing else self.view).setFocus()

    def line(self) -> float:
        """Of the text, at the top of what is in sight."""
        if self.writing:
            return self.editor.top_line()
        if self._unread or not (self._lines and (place := self.view.reached())):
            return 0
        first, last = self._lines_of(int(place))
        return first + (last - first) * (place % 1)

    def go_to_line(self, line: float) -> None:
        if self.writing:
            self.editor.go_to_line(line)
            return
        self.read()
        index = max(0, bisect_right(self._lines, line) - 1)
        first, last = self._lines_of(index) if self._lines else (0, 1)
        self.view.reach(line and index + min(0.999, max(0, line - first) / max(1, last - first)))

    def go_to_heading(self, heading: str) -> bool:
        self.read()
        position = self.view.heading_position(heading)
        if position is not None:
            self.go_to_position(position)
        return position is not None

    def go_to_position(self, position: int) -> None:
        """One in the reading view."""
        if self.writing:
            self.go_to_line(self._lines[bisect_right(self.view.typeset.starts, position) - 1])
        else:
            self.view.go_to_position(position)

    def use_markdown(self) -> None:
        if holder := self.holder:
            change = partial(written, holder=holder, text=self._prose.text, plain=False)
            if self._edit(f"Use Markdown in {holder.name}", change):
                self._workspace.offer_undo("It is read as Markdown now.")

    def read(self) -> None:
        """Brings the reading view up to date, which otherwise waits until it is in sight."""
        if self._unread:
            self._unread = False
            blocks, self._lines = self._prose.read(self._workspace.campaign.library)
            self.view.show_blocks(blocks, self._workspace.document.links, self._prose.folder)
            self.view.viewport().update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._unread:
            QTimer.singleShot(0, self, self.read)
            return True
        if event.type() in _DRAGS and isinstance(event, QDropEvent):
            if not pictures.has_pictures(event.mimeData()):
                return False
            accept_copy(event)
            if event.type() == QEvent.Type.Drop:
                self.set_writing(True)
                self.editor.moveCursor(QTextCursor.MoveOperation.End)
                self._take_pictures(event.mimeData())
                self.set_writing(False)
            return True
        return False

    def _lines_of(self, index: int) -> tuple[int, int]:
        following = self._lines[index + 1 : index + 2]
        return self._lines[index], following[0] if following else self._prose.text.count("\n") + 1

    def _show(self, writing: bool) -> None:
        assert self.holder
        changed, focused = writing != self.writing, self.editor.hasFocus() or self.view.hasFocus()
        if writing:
            another, self._in_editor = self._in_editor != self.holder.id, self.holder.id
            self.editor.show_text(self._prose.text, plain=self.plain, another=another)
        if changed:
            self.setCurrentWidget(self.editor if writing else self.view)
            self.toggle.setChecked(writing)
            if focused:
                self.take_focus()
            self.turned.emit()
        if not writing and not self.view.visibleRegion().isEmpty():
            self.read()

    def _toggled(self, writing: bool) -> None:
        self.set_writing(writing)
        self.take_focus()

    def _add_toggle(self, menu: QMenu) -> None:
        menu.addAction("&Edit\tCtrl+E", partial(self._toggled, True))

    def _editor_menu(self, at: QPoint) -> None:
        menu = self.editor.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in menu.actions():
            if action.objectName() in ("edit-undo", "edit-redo"):
                menu.removeAction(action)
        menu.insertMenu(menu.actions()[0], self.insert_menu)
        menu.popup(self.editor.viewport().mapToGlobal(at))

    def _offers(self, typed: str, picture: bool) -> list[Offer]:
        return offers(self._workspace.document.links, typed, self.holder, pictures=picture)

    def _follow(self, link: Link) -> None:
        follow(self._workspace, self, link, self.holder)

    def _edit(self, label: str, change: Callable[[Campaign], Campaign], merge: str = "") -> bool:
        place = self._workspace.place()
        place = replace(place, part=self._part) if place and self._part else place
        return self._workspace.edit(label, change, place, merge)

    def _write(self, text: str) -> None:
        if not (holder := self.holder):
            return
        attach = self._attach

        def change(campaign: Campaign) -> Campaign:
            return written(attach(campaign) if attach else campaign, holder, text, self.plain)

        merge = "" if attach else f"{holder.id} {self.editor.stretch}"
        if not self._edit(f"Write in {holder.name}", change, merge):
            self._show(True)

    def _choose_picture(self) -> None:
        def chosen(path: Path) -> None:
            remember_folder(self._workspace, path)
            self._add_pictures(lambda: [pictures.read_picture(path)])

        choose_file(self, "Insert a Picture", pictures.KINDS, chosen, last_folder(self._workspace))

    def _take_pictures(self, data: QMimeData) -> None:
        self._add_pictures(partial(pictures.pictures_in, data))

    def _add_pictures(self, read: Callable[[], list[pictures.Named]]) -> None:
        campaign, marks = self._workspace.campaign, []
        try:
            if self.plain:
                raise InputError("Plain text cannot show a picture. Choose Use Markdown first.")
            for name, picture in read():
                campaign, attachment = attached(campaign, name, picture)
                marks.append(f"![[{attachment.path}]]")
        except InputError as error:
            self._workspace.refuse(str(error))
            return
        self.set_writing(True)
        self._attach = lambda _: campaign  # So that the pictures and their marks are one edit.
        try:
            self.editor.insert_block(lambda chosen: "\n".join(filter(None, (chosen, *marks))))
        finally:
            self._attach = None
