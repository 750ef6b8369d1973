"""The window for the players' monitor. It shows a `PlayerScreen` or a `Handout`, and no more."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.player_screen import PlayerScreen, player_screen
from fragments_desktop.campaign.player_view import Seen
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.players.display import Display
from fragments_desktop.ui.combat.players.handout import PlayerHandout
from fragments_desktop.ui.combat.players.handout_bar import HandoutBar
from fragments_desktop.ui.combat.players.map_view import PlayerMapView
from fragments_desktop.ui.combat.players.order import paint_page, paint_strip
from fragments_desktop.ui.theme import application
from fragments_desktop.ui.widgets.map_view.camera import Camera
from fragments_desktop.ui.widgets.showing import Showing

_STRIP = 0.25  # Of the width, for the order beside a map.
_RESCALING = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.DevicePixelRatioChange)
_ACTIVATING = (QEvent.Type.WindowActivate, QEvent.Type.WindowStateChange)
_SIZE = QSize(960, 540)
_COMMAND = "combat.player_view"


def toggle_player_window(desk: Desk) -> None:
    window = desk.player_window or PlayerWindow(desk)
    assert isinstance(window, PlayerWindow)
    desk.player_window = window
    if window.isVisible():
        window.close()
    else:
        window.present()


class PlayerWindow(QWidget):
    def __init__(self, desk: Desk) -> None:
        # With no parent, or Windows would minimise it along with the GM's window.
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._desk = desk
        self._display = Display.of(desk)
        self.shown = PlayerScreen()
        self.map_view = PlayerMapView()
        self.map_view.setParent(self)
        self.map_view.hide()
        self._showing = Showing.of(desk.workspace)
        desk.workspace.window.setStatusBar(HandoutBar(self._showing, desk.workspace))
        self.handout = PlayerHandout(self._showing, self)
        self.setWindowTitle("Player View")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(_SIZE)
        self._waiting = False  # For a monitor to come back.
        self._display.changed.connect(self._place_map)
        self._withheld = False
        desk.settled.connect(self._catch_up)
        desk.switched.connect(self.refresh)
        desk.workspace.document.changed.connect(self.refresh)
        desk.workspace.closed.connect(self.close)
        desk.destroyed.connect(self.deleteLater)
        application().screenRemoved.connect(self._lose_screen)
        application().screenAdded.connect(self._gain_screen)

    def present(self) -> None:
        """On another monitor it fills the screen. With only one, it opens as a window to move."""
        workspace = self._desk.workspace
        own, self._waiting = workspace.window.screen(), False
        if others := [each for each in QGuiApplication.screens() if each is not own]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
            self.show()  # `showFullScreen` would take the keyboard.
        else:
            self.setWindowState(Qt.WindowState.WindowNoState)
            if not own.availableGeometry().contains(self.geometry()):
                self.setGeometry(QRect(own.availableGeometry().topLeft() + QPoint(60, 60), _SIZE))
            self.show()
            workspace.notify(
                "Move the player view to the players’ screen. A double click fills it."
            )
        workspace.actions[_COMMAND].setChecked(True)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        fight, before = self._desk.open_fight, self.shown
        shown = player_screen(self._desk.workspace.campaign, fight) if fight else PlayerScreen()
        self._withheld = self._desk.hesitating and shown.gives_away(before)
        if self._withheld:
            return  # The key that did it may be taken back.
        self.shown = shown
        if shown.map and shown != before:
            self.map_view.show_screen(shown, shown.map)
        self._place_map()
        if (shown.view, shown.portraits, not shown.map) != (
            before.view,
            before.portraits,
            not before.map,
        ):
            spoken = (*shown.view.countdowns, *map(_spoken, shown.view.order))
            self.setAccessibleDescription("\n".join(spoken))
            self.update(self._order_area())

    def _catch_up(self) -> None:
        if self._withheld:
            self.refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESCALING and self.isVisible():
            self._place_map()
        elif event.type() in _ACTIVATING:
            QTimer.singleShot(0, self, self._give_keyboard_back)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.handout.setGeometry(self.rect())

    def hideEvent(self, event: QHideEvent) -> None:
        self._display.show_frame(None)
        super().hideEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._waiting = False
        self._showing.take_down()  # Or it would come up unasked when this next opens.
        self._desk.workspace.actions[_COMMAND].setChecked(False)
        super().closeEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (area := self._order_area()).isEmpty():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                (paint_strip if self.shown.map else paint_page)(painter, area, self.shown)

    def _order_area(self) -> QRect:
        share = 1 if not self.shown.map else 0 if self._display.setup.alone else _STRIP
        return QRect(0, 0, round(self.width() * share), self.height())

    def _place_map(self) -> None:
        shown, view, setup = self.shown.map, self.map_view, self._display.setup
        view.setVisible(shown is not None)
        if shown:
            view.setGeometry(self.rect().adjusted(self._order_area().width(), 0, 0, 0))
        if not (shown and setup.flat and self.isVisible()):
            self._display.show_frame(None)
            if shown:
                view.fit_what_is_known(shown)
            return
        inch = setup.inch(self.screen())
        if (centre := setup.centres.get(shown.map.id)) is None:
            # It is chosen once, as the map must not slide away under the miniatures.
            # It goes by the whole screen, which the window may not fill yet.
            whole, share = self.screen().size(), view.width() / self.width()
            first = view.first_centre(shown, QSizeF(whole.width() * share, whole.height()) / inch)
            self._display.centre_on(shown.map.id, (first.x(), first.y()))
            return
        view.look(Camera(inch).centred(QPointF(*centre), QSizeF(view.size())))
        self._display.show_frame(view.camera.seen(QRectF(view.rect())))

    def _lose_screen(self, gone: QScreen) -> None:
        """Some systems move the windows off a monitor before they say that it has gone."""
        workspace = self._desk.workspace
        screens = (self.screen(), workspace.window.screen())
        if self.isVisible() and (gone in screens or screens[0] is screens[1]):
            self.close()
            self._waiting = True
            text = "A monitor has gone, so the player view is closed until it is back."
            workspace.notify(text, "Show it here", self.present)

    def _gain_screen(self) -> None:
        if self._waiting and len(QGuiApplication.screens()) > 1:
            self.present()

    def _give_keyboard_back(self) -> None:
        """Not on a shared monitor, where the GM's window would come up before the players."""
        own = self._desk.workspace.window
        if self.isActiveWindow() and self.isFullScreen() and self.screen() is not own.screen():
            own.activateWindow()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _spoken(seen: Seen) -> str:
    return ", ".join((seen.name, seen.health, *seen.conditions, *["acting"] * seen.acting))
