"""What the window shows while no campaign is open."""

import itertools
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFrame, QMenu, QVBoxLayout, QWidget

from fragments_desktop import __version__
from fragments_desktop.storage.recovery import Orphan, orphans
from fragments_desktop.ui.files.emblem import Emblem
from fragments_desktop.ui.files.recent import Visit
from fragments_desktop.ui.files.session import session_of
from fragments_desktop.ui.files.tile import Tile
from fragments_desktop.ui.files.wording import when
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    label,
    plain_tip,
    row,
)
from fragments_desktop.ui.widgets.keys import keys_of
from fragments_desktop.ui.widgets.menus import on_right_click
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.workspace import Workspace

# As many as fit a small laptop. The File menu has the rest.
_MOST_ROWS = 4
_WAYS_IN = (
    (
        "file.sample",
        "swords",
        "Explore the sample",
        "A short adventure with a party and maps, ready to run.",
    ),
    ("file.new", "file-plus", "New campaign", "Start with the starter Feats, gear and bestiary."),
    ("file.open", "folder-open", "Open a campaign", "Choose a file, or drop one on this window."),
)


class StartPage(Screen):
    key = "start"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._session = session_of(workspace)
        self._ways_in = [self._way_in(*way) for way in _WAYS_IN]
        self._first = self._ways_in[0]
        self._banners, self._visits = column(), column()
        self._backups = button("Backups…", partial(workspace.run, "file.backups"), look="link")
        choices = frame(
            column(
                STRETCH,
                self._banners,
                label("BEGIN", "caption"),
                *self._ways_in,
                10,
                row(label("RECENT", "caption"), STRETCH, self._backups),
                self._visits,
                STRETCH,
            )
        )
        choices.setMaximumWidth(scaled(560))
        right = row(STRETCH, (choices, 100), STRETCH, margin=MARGIN)
        self.setLayout(row((_masthead(), 2), (right, 3), gap=0))
        self._session.recent.changed.connect(self._changed)
        self._session.orphans_changed.connect(self._changed)

    def take_focus(self) -> None:
        self._first.setFocus()

    def refresh(self) -> None:
        lost = orphans(self.workspace.data_folder)[:2]
        visits = self._session.recent.visits()[: _MOST_ROWS - len(lost)]
        tiles = [self._visit(visit) for visit in visits]
        _refill(self._banners, [self._banner(orphan) for orphan in lost])
        nothing = "Campaigns that you save or open will be listed here."
        _refill(self._visits, [*tiles] or [label(nothing, "muted")])
        chain = [*self._ways_in, self._backups, *tiles]
        for first, second in itertools.pairwise(chain):
            QWidget.setTabOrder(first, second)
        self._first = (tiles or self._ways_in)[0]

    def _changed(self) -> None:
        if not self.workspace.document.is_open:
            self.refresh()
            self.take_focus()

    def _way_in(self, command: str, symbol: str, title: str, detail: str) -> Tile:
        action = self.workspace.actions[command]
        keys = keys_of(action)
        return Tile(symbol, title, detail, keys, action.trigger)

    def _visit(self, visit: Visit) -> Tile:
        detail = f"{visit.path.name} · {visit.summary}"
        opening = partial(self._session.open, visit.path)
        tile = Tile("book-open", visit.name, detail, when(visit.time), opening)
        tile.setToolTip(plain_tip(f"{visit.path}\n{visit.summary}"))
        on_right_click(tile, partial(self._fill_menu, tile, visit))
        return tile

    def _fill_menu(self, tile: Tile, visit: Visit, menu: QMenu) -> None:
        folder = QUrl.fromLocalFile(visit.path.parent)
        menu.addAction("&Open", tile.click)
        menu.addAction("Show Its &Folder", lambda: QDesktopServices.openUrl(folder))
        menu.addAction("&Backups…", lambda: self._session.browse_backups_of(visit.path))
        menu.addAction("&Remove from the List", lambda: self._session.recent.forget(visit.path))

    def _banner(self, orphan: Orphan) -> QFrame:
        words = column(
            label(f"Unsaved work on “{orphan.name[:60]}”", "strong", wrap=True),
            label(when(orphan.time), "muted"),
            gap=0,
        )
        recover = button("Recover", partial(self._session.recover, orphan))
        discard = button("Discard", partial(self._session.discard, orphan))
        banner = frame(row((words, 1), recover, discard, margin=10), "banner")
        return frame(column(banner, 4, gap=0))


def _masthead() -> QFrame:
    lines = (
        label("Fragments Desktop", "title"),
        label("Build the party, weigh the fight, run the table.", "muted", wrap=True),
        label(f"Version {__version__} · Works offline · An unofficial tool for Fragments", "small"),
    )
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    title, motto, footer = lines
    layout = column(STRETCH, Emblem(), MARGIN, title, motto, 40, STRETCH, footer, margin=MARGIN)
    return frame(layout, "panel")


def _refill(layout: QVBoxLayout, widgets: list[QWidget]) -> None:
    while (item := layout.takeAt(0)) is not None:
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()
