"""Passing messages at the foot of the window."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.ui.widgets.basics import button, icon_button, label, row, set_state, styled
from fragments_desktop.ui.workspace import Notice

_LEAST_MS = 3_500
_MS_PER_CHARACTER = 60
_WIDEST = 720
_MOVING = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide)


class Toast(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._notice = Notice("")
        self.message = label()
        self.offer = button("", self._accept, look="link")
        dismiss = icon_button("x", "Dismiss", self.hide)
        dismiss.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row((self.message, 1), self.offer, dismiss, margin=(14, 6, 6, 6)))
        styled(self, "toast")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._avoided: list[QWidget] = []
        # Later, when the layouts have put everything in its place.
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._place)
        over.installEventFilter(self)
        self.hide()

    def avoid(self, widget: QWidget) -> None:
        """It never covers this widget, which is at the foot of a screen."""
        self._avoided.append(widget)
        widget.installEventFilter(self)

    def show_notice(self, notice: Notice) -> None:
        from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

        self._notice = notice
        self.message.setText(notice.text[:600])
        self.offer.setText(notice.offer)
        self.offer.setVisible(bool(notice.offer))
        set_state(self, "problem", notice.problem)
        self._place()
        self.show()
        self.raise_()
        lingering = 2 if notice.problem or notice.offer else 1
        self._timer.start(lingering * max(_LEAST_MS, _MS_PER_CHARACTER * len(self.message.text())))
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, notice.text))

    def withdraw_offer(self) -> None:
        """After a further edit an offer such as Undo would act on the wrong thing."""
        if self._notice.offer:
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVING and self.isVisible():
            self._settling.start()
        return False

    def _room(self) -> QRect:
        """Beside what it avoids if there is the width, or else above it."""
        room, avoided = self._over.rect().adjusted(16, 0, -16, -14), QRect()
        for each in self._avoided:
            if each.isVisible():
                avoided |= QRect(each.mapTo(self._over, QPoint()), each.size())
        if avoided.isEmpty():
            return room
        if room.right() - avoided.right() > room.width() * 0.4:
            room.setLeft(avoided.right() + 16)
        else:
            room.setLeft(max(avoided.left(), room.left()))
            room.setBottom(min(avoided.top() - 8, room.bottom()))
        return room

    def _place(self) -> None:
        room = self._room()
        widest = min(room.width(), _WIDEST)
        self.message.setWordWrap(False)
        self.ensurePolished()
        size = self.sizeHint()
        if size.width() > widest:
            self.message.setWordWrap(True)
            size.setWidth(widest)
            size.setHeight(self.heightForWidth(widest))
        self.resize(size)
        self.move(room.center().x() - size.width() // 2, room.bottom() - size.height())

    def _accept(self) -> None:
        self.hide()
        if self._notice.accept:
            self._notice.accept()
