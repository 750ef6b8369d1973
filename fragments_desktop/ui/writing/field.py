"""A text among a form's fields. It is read until it is clicked, and written until it is left."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QSizePolicy

from fragments_desktop.campaign.links import Holder
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row
from fragments_desktop.ui.widgets.keys import ENTER_KEYS, native
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.box import ProseBox

PLAIN_TIP = "This text reads exactly as it was typed. As Markdown it can have headings and links."


class ProseField(QFrame):
    def __init__(
        self,
        workspace: Workspace,
        name: str,
        advice: str,
        *,
        caption: str = "",
        part: str = "",
        click_edits: bool = True,
    ) -> None:
        super().__init__()
        self.box = box = ProseBox(workspace, name, advice, part=part)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.caption = label(caption or name, "caption")
        self._markdown = button("Use Markdown", box.use_markdown, look="small link", tip=PLAIN_TIP)
        self._insert = button("Insert", look="small link")
        self._insert.setMenu(box.insert_menu)
        self._toggle = button("", box.toggle.trigger, look="small link", tip=native("Ctrl+E"))
        for each in (self._insert, self._toggle):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._insert.pressed.connect(box.take_focus)
        heading = row(self.caption, STRETCH, self._markdown, self._insert, self._toggle, gap=0)
        self._frame = frame(column(box, margin=5), "field")
        self.setLayout(column(heading, (self._frame, 1), gap=1))
        box.turned.connect(self._show_buttons)
        box.editor.left.connect(self._left, Qt.ConnectionType.QueuedConnection)
        if click_edits:
            box.view.installEventFilter(self)
            box.view.viewport().installEventFilter(self)
        self._show_buttons()

    def show_holder(self, holder: Holder) -> None:
        self.box.show_holder(holder)
        self._left()

    def sizeHint(self) -> QSize:
        return QSize(200, scaled(140))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, scaled(84))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        view = self.box.view
        if event.type() == QEvent.Type.MouseButtonRelease and isinstance(event, QMouseEvent):
            idle = event.button() == Qt.MouseButton.LeftButton and not view.spot_at(
                event.position().toPoint()
            )
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            idle = event.key() in ENTER_KEYS
        else:
            return False
        if not idle or view.textCursor().hasSelection():
            return False
        self.box.toggle.trigger()
        if isinstance(event, QMouseEvent):
            editor = self.box.editor
            editor.setTextCursor(editor.cursorForPosition(event.position().toPoint()))
        else:
            self.box.editor.moveCursor(QTextCursor.MoveOperation.End)
        return True

    def _left(self) -> None:
        if self.box.holder and self.window().focusWidget() is not self.box.editor:
            self.box.set_writing(False)

    def _show_buttons(self) -> None:
        box = self.box
        self._markdown.setHidden(not box.plain)
        self._insert.setHidden(box.plain or not box.writing)
        self._toggle.setText("Done" if box.writing else "Edit")
