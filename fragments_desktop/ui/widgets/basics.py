"""Small builders that keep screens consistent, and users' text plain."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGraphicsOpacityEffect,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from fragments_desktop.ui.theme import application, keep_width
from fragments_desktop.ui.theme import icon as load_icon

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)

MARGIN = 16
GAP = 8
STRETCH = None

# A widget or layout, one with its stretch factor, a gap in pixels, or STRETCH.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
# All round, or left, top, right and bottom.
Margin = int | tuple[int, int, int, int]


def styled(widget: W, look: str) -> W:
    """Gives a widget one of the looks in resources/theme.qss."""
    set_state(widget, "look", look)
    return widget


def set_state(widget: QWidget, name: str, value: object) -> None:
    """Sets a property that the style sheet selects on. One that was never set is off."""
    if (widget.property(name) or None) != (value or None):
        widget.setProperty(name, value)
        polished = widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished)
        if polished and application().styleSheet():  # There is none while the window is built.
            widget.style().unpolish(widget)
            widget.style().polish(widget)
            widget.update()


def yielding(widget: W) -> W:
    """It takes the width that it is given, so that no text of the GM's can widen the window."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def holding_its_place(widget: W) -> W:
    """Its neighbours stay put while it is hidden."""
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
    return widget


def plain_tip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess whether it is markup."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    """Text for a button, tab or menu, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", look: str = "", *, wrap: bool = False, name: str = "") -> QLabel:
    """`name` says what it shows, to a screen reader."""
    made = QLabel()
    made.setAccessibleName(name)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    return styled(made, look) if look else made


def button(
    text: str,
    on_click: Callable[[], object] | None = None,
    *,
    look: str = "",
    icon: str = "",
    tip: str = "",
    name: str = "",
    checked: bool | None = None,
) -> QPushButton:
    """`look` is primary (one to a view, with no icon), link or chip. `checked` makes a toggle."""
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setAccessibleName(name)
    made.setCheckable(checked is not None)
    made.setChecked(bool(checked))
    made.setToolTip(plain_tip(tip))
    if icon:
        made.setIcon(load_icon(icon))
    if on_click:
        made.clicked.connect(lambda: on_click())
    return styled(made, look) if look else made


def show_words(widget: QPushButton, shown: bool) -> None:
    """For a button with an icon, which stands alone where room is short."""
    widget.setAccessibleName(widget.text() or widget.accessibleName())
    widget.setText(widget.accessibleName() if shown else "")


class _IconButton(QToolButton):
    """It fades when disabled. Qt only lightens the icon, which stands out on the dark theme."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.EnabledChange:
            if (fade := self.graphicsEffect()) is None:
                self.setGraphicsEffect(fade := QGraphicsOpacityEffect(self, opacity=0.5))
            fade.setEnabled(not self.isEnabled())


def icon_button(icon: str, name: str, on_click: Callable[[], object] | None = None) -> QToolButton:
    made = _IconButton()
    made.setIcon(load_icon(icon))
    made.setAccessibleName(name)
    made.setToolTip(plain_tip(name))
    # Taking the focus makes the field that had it commit before the click acts.
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def add_action(widget: QWidget, text: str, run: Callable[[], object], *keys: str) -> QAction:
    """Its keys work while the focus is in `widget`."""
    action = QAction(text, widget)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.setShortcutVisibleInContextMenu(True)
    action.triggered.connect(lambda: run())
    widget.addAction(action)
    return action


def row(*items: Item, gap: int = GAP, margin: Margin = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: Margin = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def frame(layout: QLayout, look: str = "") -> QFrame:
    """`look` is card, panel (a list down the left side) or banner."""
    made = QFrame()
    made.setLayout(layout)
    return styled(made, look) if look else made


def on_card(*items: Item, gap: int = GAP, margin: Margin = 4) -> QFrame:
    return frame(column(*items, gap=gap, margin=margin), "card")


def side_panel(*items: Item, width: int, least: int) -> QFrame:
    """Down the left of a screen."""
    made = frame(column(*items, margin=GAP), "panel")
    keep_width(made, width, least)
    return made


def rule() -> QFrame:
    return styled(QFrame(), "rule")


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # Qt's own viewport fills itself, and to hand that one out PySide would load every widget class.
    area.setViewport(QWidget())
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


def scrolling_column(*items: Item, margin: Margin = 0) -> QScrollArea:
    return scrolling(frame(column(*items, STRETCH, margin=margin)))


def empty_state(title: str, advice: str | QLabel, *buttons: QWidget) -> QFrame:
    """Fills a view that has nothing in it, and says what to do next."""
    heading = label(title, "heading")
    text = label(advice, "muted", wrap=True) if isinstance(advice, str) else advice
    for each in (heading, text):
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    actions = row(STRETCH, *buttons, STRETCH)
    return frame(column(STRETCH, heading, text, 4, actions, STRETCH, margin=2 * MARGIN))


def _filled(layout: B, items: tuple[Item, ...], gap: int, margin: Margin) -> B:
    layout.setSpacing(gap)
    layout.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        else:
            child, stretch = item if isinstance(item, tuple) else (item, 0)
            if isinstance(child, QWidget):
                layout.addWidget(child, stretch)
            else:
                layout.addLayout(child, stretch)
    return layout
