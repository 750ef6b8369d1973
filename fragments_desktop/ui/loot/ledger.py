"""Where the loot dialog's steps go: into the campaign, or into the draft of a fight's end."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.recap import with_late_loot
from fragments_desktop.ui.loot.steps import LootStep
from fragments_desktop.ui.workspace import Workspace


class Ledger(Protocol):
    labels: list[str]  # Of the steps that it can undo.
    guests: list[str]  # The ids of the NPCs who are shown beside the party.

    @property
    def campaign(self) -> Campaign: ...

    def do(self, label: str, step: LootStep) -> None:
        """An `InputError` leaves all as it was."""

    def undo(self) -> None: ...


class LiveLedger:
    """Each step is an undo step of the campaign's."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.labels: list[str] = []
        self.guests: list[str] = []

    @property
    def campaign(self) -> Campaign:
        return self._workspace.campaign

    def do(self, label: str, step: LootStep) -> None:
        if (after := step(self.campaign)) != self.campaign:
            self._workspace.edit(label, partial(with_late_loot, after=after))
            self.labels.append(label)

    def undo(self) -> None:
        self.labels.pop()
        self._workspace.document.undo()


class DraftLedger:
    """Keeps the steps, for the end of the fight to take with all else in one undo step."""

    def __init__(self, campaign: Campaign, guests: list[str], changed: Callable[[], None]) -> None:
        self._history, self._changed = [campaign], changed
        self.steps: list[LootStep] = []
        self.labels: list[str] = []
        self.guests = guests

    @property
    def campaign(self) -> Campaign:
        return self._history[-1]

    def do(self, label: str, step: LootStep) -> None:
        if (after := step(self.campaign)) != self.campaign:
            self._history.append(after)
            self.steps.append(step)
            self.labels.append(label)
            self._changed()

    def undo(self) -> None:
        del self._history[-1], self.steps[-1], self.labels[-1]
        self._changed()
