"""The creature that a sheet or a dialog is working on."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounters import with_newcomer
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.words import listed
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.holdings import given, stripped
from fragments_desktop.rules.ready_ability import ReadyAbility, ready_abilities
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

SCREEN = "creatures"
# Parts of a Place that start something: naming a new creature, and the Feat picker.
NAME_IT = "name it"
CHOOSE_FEATS = "choose feats"
COMPANIONS = "companions"  # That part of a sheet.
# Among the drafts.
GUIDE, LEVEL_UP, LEVEL_TOGETHER = "guided creation", "Level Up", "Level Up Together"

Change = Callable[[Statistics], Creature]


def add_creature(workspace: Workspace, creature: Creature, like: str = "", part: str = "") -> None:
    """`like` is the creature that it was copied from, whose starter entries it may need."""

    def change(campaign: Campaign) -> Campaign:
        if not like:
            return with_newcomer(campaign, creature)
        return put_creature(replace(campaign, library=adopt(campaign, [like]).library), creature)

    if workspace.edit(f"Add {creature.name}", change, Place(SCREEN, creature.id)):
        workspace.go(Place(SCREEN, creature.id, part))


def changed_in(campaign: Campaign, creature_id: str, change: Change) -> Campaign:
    """A starter creature is copied into the campaign by its first edit."""
    campaign = adopt(campaign, [creature_id])
    return put_creature(campaign, change(campaign.statistics(campaign.creature_by_id[creature_id])))


class Subject(QObject):
    """Parts of the sheet read `stats` and ask for changes here, which become undo steps."""

    shown = Signal()
    stats: Statistics
    abilities: list[ReadyAbility]  # Its attacks come first, in the order of `stats.attacks`.

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.is_new = False  # Whether the last `show` brought a different creature.

    @property
    def creature(self) -> Creature:
        return self.stats.creature

    def show(self, stats: Statistics) -> None:
        self.is_new = not hasattr(self, "stats") or stats.creature.id != self.creature.id
        self.stats, self.abilities = stats, ready_abilities(stats)
        self.shown.emit()

    def change(self, label: str, change: Change, part: str = "", *, merge: bool = False) -> bool:
        """`part` names what an undo should point at. With `merge`, a run of edits is one change."""
        creature_id, before = self.creature.id, self.stats
        edit = partial(self.workspace.step, field=label) if merge else self.workspace.edit
        done = edit(
            f"{label} ({self.creature.name})",
            lambda campaign: changed_in(campaign, creature_id, change),
            Place(SCREEN, creature_id, part),
        )
        # If the edit was refused or came to nothing, a field still shows what was typed.
        if self.stats is before:
            self.show(before)
        return done

    def set(self, label: str, field: str, value: object, *, merge: bool = False) -> None:
        self.change(
            f"Change {label}", lambda s: replace(s.creature, **{field: value}), field, merge=merge
        )

    def give(self, *entries: Entry) -> bool:
        def change(stats: Statistics) -> Creature:
            creature = stats.creature
            for entry in entries:
                creature = given(creature, entry, stats.library, stats.rules)
            return creature

        names = listed([entry.name for entry in entries], most=3)
        return self.change(f"Add {names}", change, entries[0].noun)

    def take_away(self, entry: Entry) -> None:
        self.change(f"Remove {entry.name}", lambda s: stripped(s.creature, entry.id), entry.noun)
