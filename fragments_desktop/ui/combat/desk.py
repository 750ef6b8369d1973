"""Which fight is open. The menus, the Combat screen and the player view all go by it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.engine.commands import Command
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from fragments_desktop.engine.unit import Unit

SCREEN = "combat"
LOBBY = "lobby"  # The `part` of the Place that shows the list of fights.
ENDING = "the end of a fight"  # Among the drafts.

Change = Callable[[Fight], Fight]


class Desk(QObject):
    switched = Signal()
    settled = Signal()  # It has stopped hesitating.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.fight_id = ""
        self.hesitating = False  # The last key may yet prove to be the start of a word.
        self.player_window: QWidget | None = None
        # The screen fills these in once it is built, by the names of the commands.
        self.handlers: dict[str, Callable[[], object]] = {}
        workspace.document.loaded.connect(self.close_fight)

    @staticmethod
    def of(workspace: Workspace) -> Desk:
        desk = workspace.findChild(Desk)
        assert desk is not None
        return desk

    @property
    def open_fight(self) -> Fight | None:
        return find(self.workspace.campaign.fights, self.fight_id)

    @property
    def fight(self) -> Fight:
        """For what can only happen while a fight is open."""
        if (fight := self.open_fight) is None:
            raise InputError("No fight is open.")
        return fight

    @property
    def with_new_entries(self) -> Fight:
        """The fight, with the conditions and Scars that the Library has gained since it began."""
        from fragments_desktop.campaign.fights import with_new_entries

        return with_new_entries(self.workspace.campaign, self.fight)

    @property
    def players_roll(self) -> bool:
        return self.workspace.actions["combat.players_roll"].isChecked()

    def rolls_own(self, unit: Unit) -> bool:
        """Whether its player has real dice, so that the app must ask before it rolls."""
        return self.players_roll and unit.record.sheet.role is Role.PC

    def hesitate(self, hesitating: bool) -> None:
        self.hesitating = hesitating
        if not hesitating:
            self.settled.emit()

    def switch_to(self, fight_id: str) -> None:
        if fight_id != self.fight_id:
            self.fight_id = fight_id
            self.switched.emit()

    def close_fight(self) -> None:
        self.switch_to("")

    def apply(self, label: str, change: Change) -> None:
        """One undo step. Raises `InputError`, for a form to show in its own place."""
        from fragments_desktop.campaign.fights import put_fight  # Start-up needs no engine.

        campaign = put_fight(self.workspace.campaign, change(self.fight))
        self.workspace.edit(label, lambda _: campaign)

    def edit(self, label: str, change: Change) -> None:
        """Like `apply`, but tells the GM why not."""
        self.workspace.attempt(lambda: self.apply(label, change))

    def play(self, label: str, *commands: Command) -> None:
        """As `apply` does."""
        self.apply(label, self._playing(commands))

    def try_play(self, label: str, *commands: Command) -> None:
        """As `edit` does."""
        self.edit(label, self._playing(commands))

    def _playing(self, commands: Sequence[Command]) -> Change:
        from fragments_desktop.campaign.play import play

        return lambda fight: play(fight, commands, self.workspace.roller)
