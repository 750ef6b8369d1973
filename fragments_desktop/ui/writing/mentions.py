"""The other side of a link: a line of the texts that lead here. It hides while there are none."""

from functools import partial
from html import escape

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy

from fragments_desktop.campaign.links import Holder, Target
from fragments_desktop.common.words import shortened
from fragments_desktop.rules.creature import Creature
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.basics import no_mnemonic, styled
from fragments_desktop.ui.widgets.menus import pop_up
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.places import place_of

_MOST_NAMED, _MOST_LISTED = 4, 200
_PAUSE_MS = 400


class Mentions(QLabel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._target: Target | None = None
        self._holders: list[Holder] = []
        self._later = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._later.timeout.connect(self._look)
        self.setAccessibleName("Mentioned in")
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.LinksAccessibleByMouse | flag.LinksAccessibleByKeyboard)
        # Queued, as following a link rewrites the label that is still handling the click.
        self.linkActivated.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        styled(self, "muted").hide()

    def show_target(self, target: Target) -> None:
        """Call after any edit. For the same thing it looks again only once the typing pauses."""
        before, self._target = self._target, target
        if before and before.id == target.id:
            self._later.start()
        else:
            self._look()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._holders:
            self._write()
        super().changeEvent(event)

    def _look(self) -> None:
        self._later.stop()
        if self._target:
            self._holders = self._workspace.document.links.mentions(self._target)
            self._write()
            self.setVisible(bool(self._holders))

    def _write(self) -> None:
        names = [shortened(holder.name, 40) for holder in self._holders[:_MOST_NAMED]]
        if (more := len(self._holders) - _MOST_NAMED) > 0:
            names.append(f"{more:,} more…")
        style = f"color: {colors().accent}; text-decoration: none"
        links = (f'<a href="{n}" style="{style}">{escape(t)}</a>' for n, t in enumerate(names))
        self.setText("Mentioned in " + " · ".join(links))

    def _follow(self, number: str) -> None:
        if int(number) < _MOST_NAMED:
            self._go(self._holders[int(number)])
        else:
            pop_up(self, self._list_the_rest)

    def _list_the_rest(self, menu: QMenu) -> None:
        menu.setStyleSheet("menu-scrollable: 1")
        for holder in self._holders[_MOST_NAMED:_MOST_LISTED]:
            menu.addAction(no_mnemonic(holder.name), partial(self._go, holder))

    def _go(self, holder: Holder) -> None:
        gm_notes = Place("creatures", holder.id, "gm_notes")
        self._workspace.go(gm_notes if isinstance(holder, Creature) else place_of(holder))
