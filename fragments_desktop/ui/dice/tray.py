"""The tray: a way to roll on top, and the results under it, newest first."""

import re
from collections import deque
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QTabBar, QTextBrowser, QWidget
from shiboken6 import isValid

from fragments_desktop.rules import table_rolls
from fragments_desktop.rules.checks import Check, Outcome
from fragments_desktop.rules.table_rolls import OUTCOME_WORDS, Rolled
from fragments_desktop.ui.dice.pages import CheckPage, DicePage, OpposedPage, Page
from fragments_desktop.ui.theme import application, colors, font, keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
    rule,
)
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import RollRequest, Workspace

_MOST_ROLLS = 60
_ROOMY_WINDOW, _TIGHT_WINDOW = 1_350, 1_080


class Tray(QDockWidget):
    def __init__(self, workspace: Workspace, close: Callable[[], None]) -> None:
        super().__init__("Dice tray", workspace.window)
        self._workspace = workspace
        self._rolls: deque[list[Rolled]] = deque(maxlen=_MOST_ROLLS)
        self._pages: dict[str, Page] = {
            "Dice": DicePage(workspace),
            "Check": CheckPage(workspace),
            "Opposed": OpposedPage(workspace),
            "Party": CheckPage(workspace, party=True),
        }
        self._tabs = QTabBar()
        self._tabs.setAccessibleName("Kind of roll")
        self._tabs.setUsesScrollButtons(False)
        self._tabs.setStyleSheet("QTabBar::tab { padding: 7px 4px; }")
        for title, page in self._pages.items():
            self._tabs.addTab(title)
            page.rolled.connect(self.add)
        self._history = QTextBrowser()
        self._history.setAccessibleName("Rolls")
        self._history.document().setDocumentMargin(0)
        self._clear = button("Clear", self._forget, look="link", name="Clear the rolls")
        top = row((self._tabs, 1), icon_button("x", "Close the dice tray", close), gap=2)
        heading = row(label("Rolls", "caption"), STRETCH, self._clear)
        self._body = body = frame(
            column(top, *self._pages.values(), rule(), heading, (self._history, 1), margin=10),
            "tray",
        )
        keep_width(body, 276)
        self.setWidget(body)
        self.setObjectName("dice tray")
        self.setTitleBarWidget(QWidget())
        self.setFeatures(self.DockWidgetFeature.NoDockWidgetFeatures)
        self.toggleViewAction().setVisible(False)
        workspace.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        follow_layout(body)
        self._tabs.currentChanged.connect(self._turn)
        self._tabs.tabBarClicked.connect(self._tab_clicked)
        workspace.document.changed.connect(self._refresh)
        self._came_from: QWidget | None = None
        application().focusChanged.connect(self._focus_moved)
        self._turn()
        self._show_history()

    def roll(self, request: RollRequest) -> None:
        what, roller = request.what, self._workspace.roller
        if isinstance(what, Check):
            title = table_rolls.title_of(request.who, what.bonus.name, request.circumstances)
            self.add([table_rolls.roll_check(title, what, roller)])
        else:
            self.add([table_rolls.roll_attack(f"{request.who}: {what.name}", what, roller)])

    def take_focus(self) -> None:
        # As if by Tab, which selects the text, so that typing replaces it.
        self._page.first_field.setFocus(Qt.FocusReason.TabFocusReason)

    def give_focus_back(self) -> None:
        """Qt would hand it to the next field, where a key could rename something."""
        before = self._came_from
        if self.isAncestorOf(self.window().focusWidget()) and before and isValid(before):
            before.setFocus()

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if old and old.window() is self.window() and not self.isAncestorOf(old):
            self._came_from = old

    def showEvent(self, event: QShowEvent) -> None:
        self._page.refresh()
        super().showEvent(event)

    def event(self, event: QEvent) -> bool:
        # It moves whenever the window's width changes.
        if event.type() in (QEvent.Type.Show, QEvent.Type.HideToParent, QEvent.Type.Move):
            workspace = self._workspace
            cramped = not self.isHidden() and workspace.window.width() < scaled(_ROOMY_WINDOW)
            tight = workspace.window.width() < scaled(_TIGHT_WINDOW)
            keep_width(self._body, 244 if tight else 276)
            if cramped != workspace.cramped:
                workspace.cramped = cramped
                workspace.room_changed.emit()
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.widget():
            self._show_history()
        super().changeEvent(event)

    @property
    def _page(self) -> Page:
        return list(self._pages.values())[self._tabs.currentIndex()]

    def _turn(self) -> None:
        for page in self._pages.values():
            page.setVisible(page is self._page)
        self._refresh()

    def _tab_clicked(self, index: int) -> None:
        """The keyboard follows, so that Enter rolls."""
        self._tabs.setCurrentIndex(index)
        self.take_focus()

    def _refresh(self) -> None:
        if self.isVisible():
            self._page.refresh()

    def add(self, results: list[Rolled]) -> None:
        self._rolls.appendleft(results)
        self._show_history()

    def _forget(self) -> None:
        self._rolls.clear()
        self._show_history()

    def _show_history(self) -> None:
        rows = [
            _row(each, newest=not age) for age, rolls in enumerate(self._rolls) for each in rolls
        ]
        advice = "Roll above, or click an attack or a Skill on a sheet."
        empty = f"<span style='color:{colors().muted}'>{advice}</span>"
        self._history.setHtml(f"<table width='100%'>{''.join(rows)}</table>" if rows else empty)
        self._clear.setEnabled(bool(rows))


def _row(result: Rolled, *, newest: bool) -> str:
    theme = colors()
    size = font("figure" if newest else "heading").pixelSize()
    total = f"font-size:{size}px;font-weight:600;color:{theme.accent if newest else theme.text}"
    verdict = ""
    if result.outcome:
        ink = theme.danger if result.outcome is Outcome.FAILURE else theme.good
        verdict = f"<br><b style='color:{ink}'>{OUTCOME_WORDS[result.outcome]}</b>"
    # A line may break anywhere but inside a sum.
    working = re.sub(" ([-+]) ", r"&nbsp;\1&nbsp;", escape(result.working)).replace("\n", "<br>")
    return (
        f"<tr><td align='right' width='{scaled(36)}' style='{total}'>"
        f"<nobr>{result.total}</nobr></td>"
        f"<td style='padding:2px 0 8px 10px'>{escape(result.title)}{verdict}"
        f"<br><span style='color:{theme.muted}'>{working}</span></td></tr>"
    )
