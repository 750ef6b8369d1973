"""The window for the players' monitor. It is painted from a `PlayerView` and nothing else."""

from math import ceil

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.player_view import PlayerView, Seen, player_view
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat import painting as p
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.painted_text import CENTER, RIGHT

# More rows would make the letters too small to read from across a table.
_ROWS, _COLUMNS = 6, 2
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
        self.view = PlayerView()
        self.setWindowTitle("Player View")
        self.setAccessibleName("Player view")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(480, 270)
        self.resize(_SIZE)
        self._waiting = False  # For a monitor to come back.
        desk.switched.connect(self.refresh)
        desk.workspace.document.changed.connect(self.refresh)
        desk.workspace.closed.connect(self.close)
        desk.destroyed.connect(self.deleteLater)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenRemoved.connect(self._lose_screen)
        app.screenAdded.connect(self._gain_screen)

    def present(self) -> None:
        """On another monitor it fills the screen. With only one, it opens as a window to move."""
        workspace = self._desk.workspace
        own, self._waiting = workspace.window.screen(), False
        if others := [each for each in QGuiApplication.screens() if each is not own]:
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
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
        if self.isVisible():
            fight = self._desk.open_fight
            view = player_view(fight) if fight else PlayerView()
            if view != self.view:
                self.view = view
                self.setAccessibleDescription("\n".join(map(_spoken, view.order)))
                self.update()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._waiting = False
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
        theme, view = colors(), self.view
        unit = min(self.height() / 100, self.width() / 160)
        margin = round(3 * unit)
        page = self.rect().adjusted(margin, margin, -margin, -margin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not view.order:
                p.write(painter, page, "All is quiet", _face(8 * unit), theme.muted, CENTER)
                return
            top = QRect(page.x(), page.y(), page.width(), round(12 * unit))
            when = f"Round {view.round}" if view.round else "Roll Initiative"
            taken = p.write(painter, top, when, _face(7 * unit), theme.muted, RIGHT)
            if view.acting:
                whose = top.adjusted(0, 0, -taken - margin, 0)
                p.write(painter, whose, f"{view.acting.name}’s Turn", _face(9 * unit), theme.text)

            shown = view.at_most(_ROWS * _COLUMNS)
            page.setTop(top.bottom() + round(2 * unit))
            columns = ceil(len(shown) / _ROWS)
            rows = ceil(len(shown) / columns)
            gap = round(1.5 * unit)
            width, height = (
                (page.width() + gap) // columns,
                min((page.height() + gap) // rows, round(16 * unit)),
            )
            for index, seen in enumerate(shown):
                x, y = page.x() + index // rows * width, page.y() + index % rows * height
                _paint_row(painter, QRect(x, y, width - gap, height - gap), seen, unit)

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

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _face(pixels: float, strong: bool = True) -> p.Face:
    made = QFont(font(strong=strong))
    made.setPixelSize(max(round(pixels), 1))
    return made, QFontMetrics(made)


def _paint_row(painter: QPainter, box: QRect, seen: Seen, unit: float) -> None:
    theme, pad, middle = colors(), round(2 * unit), box.center().y()
    ink = theme.muted if seen.down else theme.text
    p.fill(painter, box, theme.accent if seen.acting else theme.border, unit * 1.4)
    edge = max(round(unit / 2), 2) if seen.acting else 1
    p.fill(
        painter,
        box.adjusted(edge, edge, -edge, -edge),
        theme.selection if seen.acting else theme.card,
        unit * 1.2,
    )
    x = box.x() + pad
    if seen.acting:
        painter.setBrush(p.color(theme.accent))
        painter.drawPolygon(
            [QPoint(x, middle - pad), QPoint(x + pad * 3 // 2, middle), QPoint(x, middle + pad)]
        )
    else:
        stripe = QRect(
            x + pad // 2, box.y() + pad, max(round(unit * 0.7), 2), box.height() - 2 * pad
        )
        p.fill(painter, stripe, theme.outline if seen.down else p.side_color(seen.side), 2)

    inner = box.adjusted(round(6.5 * unit), 0, -pad, 0)
    if seen.fraction is None:
        taken = p.write(painter, inner, seen.health, _face(4 * unit, False), ink, RIGHT)
    else:
        figure = inner.adjusted(0, 0, 0, -pad)
        taken = max(p.write(painter, figure, seen.health, _face(5 * unit), ink, RIGHT), 9 * pad)
        bar = QRect(inner.right() - taken, middle + round(2.6 * unit), taken, round(1.2 * unit))
        p.hp_bar(painter, bar, seen.fraction)
    inner.setRight(inner.right() - taken - pad)
    remarks = ", ".join(("Neutral",) * (seen.side is Side.NEUTRAL) + seen.conditions)
    lift = round(1.9 * unit) if remarks else 0
    p.write(painter, inner.translated(0, -lift), seen.name, _face(5 * unit), ink)
    p.write(
        painter, inner.translated(0, round(3.1 * unit)), remarks, _face(3.3 * unit), theme.warning
    )


def _spoken(seen: Seen) -> str:
    return ", ".join((seen.name, seen.health, *seen.conditions, *["acting"] * seen.acting))
