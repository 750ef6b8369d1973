"""A derived number on the sheet: it shows its working, rolls, and takes an override."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QEnterEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QToolTip

from fragments_desktop.rules.breakdown import Breakdown
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.creatures.using import roll_attack
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.menus import pop_up
from fragments_desktop.ui.widgets.painted_text import CENTER, RIGHT, paint_text, text_width
from fragments_desktop.ui.widgets.working import attack_html, check_html, working_html

OVERRIDE_MARK = "GM"
_PADDING = 6
_BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class Figure(QAbstractButton):
    """`stacked` puts the caption over the number; otherwise it stands to its left."""

    def __init__(
        self, subject: Subject, caption: str = "", *, size: str = "body", stacked: bool = False
    ) -> None:
        super().__init__()
        self._subject = subject
        self._caption = caption
        self._size = size
        self._stacked = stacked
        self._number = Breakdown("")
        self._roll: Check | ReadyAbility | None = None
        self._working: Callable[[], str] = str
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._activate)

    def show_number(self, number: Breakdown, text: str | None = None) -> None:
        self._working = lambda: working_html(number)
        self._show(number, str(number.total) if text is None else text, None)

    def show_check(self, check: Check, caption: str = "") -> None:
        self._working = lambda: check_html(check)
        arrow = {1: " ↑", -1: " ↓"}.get(max(-1, min(1, check.net_advantage)), "")
        self._show(check.bonus, f"{check.bonus.total:+}{arrow}", check, caption)

    def show_attack(self, ready: ReadyAbility, number: Breakdown, text: str) -> None:
        attack = ready.attack
        assert attack
        self._working = lambda: attack_html(attack)
        self._show(number, text, ready)

    def working(self) -> str:
        pays = " and pay for it" * (isinstance(self._roll, ReadyAbility) and self._roll.costs)
        hint = f"Click to roll{pays}. F2 overrides." if self._roll else "Click to override."
        return f"{self._working()}<div style='color:{colors().muted};white-space:pre'>{hint}</div>"

    def _show(
        self, number: Breakdown, text: str, roll: Check | ReadyAbility | None, caption: str = ""
    ) -> None:
        old, self._number, self._roll = self._number, number, roll
        if number != old:
            self.setAccessibleName(number.name)
            self.setAccessibleDescription(number.sum_text())
        if self.underMouse():
            self.setToolTip(self.working())
        caption = caption or self._caption
        if (text, caption, number.overridden) != (self.text(), self._caption, old.overridden):
            self._caption = caption
            self.setText(text)
            self.updateGeometry()
            self.update()

    def _activate(self) -> None:
        from fragments_desktop.ui.creatures.rolling import roll_check

        if self._roll is None:
            self._override()
        elif isinstance(self._roll, Check):
            roll_check(self._subject, self._roll.bonus.name)
        else:
            roll_attack(self._subject, self._roll)

    def _override(self) -> None:
        from fragments_desktop.ui.creatures.override import OverrideDialog

        OverrideDialog(self, self._subject, self._number).open()

    def _show_working(self) -> None:
        if self.hasFocus():
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.working(), self)

    def _fonts(self) -> tuple[QFont, QFont]:
        small = self._stacked or self._size == "small"
        return font("small", strong=True) if small else font(), font(self._size, strong=True)

    def _mark_width(self) -> int:
        if not self._number.overridden:
            return 0
        return text_width(OVERRIDE_MARK, font("small", strong=True)) + 4

    def sizeHint(self) -> QSize:
        caption, value = map(QFontMetrics, self._fonts())
        left = caption.horizontalAdvance(self._caption)
        right = value.horizontalAdvance(self.text()) + self._mark_width()
        if self._stacked:
            return QSize(max(left, right) + 2 * _PADDING, caption.height() + value.height() + 10)
        return QSize(left + right + (3 if left else 2) * _PADDING, value.height() + _PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (caption_font, value_font) = colors(), self._fonts()
        area = self.rect().adjusted(_PADDING, 0, -_PADDING, 0)
        with QPainter(self) as painter:
            if self.hasFocus() or self.underMouse():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.accent) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.hover))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            width = text_width(self.text(), value_font) + self._mark_width()
            ink = theme.muted if caption_font.bold() else theme.text
            if self._stacked:
                top = QRect(area.left(), 5, area.width(), QFontMetrics(caption_font).height())
                paint_text(painter, top, self._caption, caption_font, ink, CENTER)
                area.adjust((area.width() - width) // 2, top.bottom(), 0, -4)
            elif self._caption:
                paint_text(
                    painter, area.adjusted(0, 0, -width, 0), self._caption, caption_font, ink
                )
                area.setLeft(area.left() + area.width() - width)
            area.setWidth(width)
            paint_text(
                painter, area, self.text(), value_font, theme.accent if self._roll else theme.text
            )
            if self._number.overridden:
                paint_text(
                    painter, area, OVERRIDE_MARK, font("small", strong=True), theme.warning, RIGHT
                )

    def enterEvent(self, event: QEnterEvent) -> None:
        # Written on demand: a sheet has some forty of these and an edit changes most.
        self.setToolTip(self.working())
        super().enterEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _BY_KEYBOARD:
            # Later, as Qt hides every tooltip while the focus is moving.
            QTimer.singleShot(0, self, self._show_working)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2:
            self._override()
        elif event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self._fill_menu, event.pos())

    def _fill_menu(self, menu: QMenu) -> None:
        from fragments_desktop.ui.creatures.override import set_override

        if self._roll:
            menu.addAction("&Roll", self._activate)
        menu.addAction("&Override…\tF2", self._override)
        if self._number.overridden:
            remove = partial(set_override, self._subject, self._number.name, self._number.key)
            menu.addAction("Re&move Override", remove)
