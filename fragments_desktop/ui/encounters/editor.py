"""The encounter in front, and the undoable edits that the screen's parts make to it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from fragments_desktop.campaign import encounters
from fragments_desktop.campaign.companions import kept_together
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.gathering import gathered
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.placing import placed
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST
from fragments_desktop.common.record import find
from fragments_desktop.common.words import listed
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.commands import SCREEN
from fragments_desktop.ui.workspace import Workspace


class Editor(QObject):
    """While a campaign has no encounter it holds a draft, which the first edit makes real."""

    rows_wanted = Signal(list)  # The ids of rows to select.

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.encounter = encounters.new_encounter(workspace.campaign)
        self.is_draft = True
        self._position = 0

    def follow(self, wanted: str = "") -> None:
        """Takes up the campaign's version of it, or its neighbour if it has gone."""
        campaign = self.workspace.campaign
        all_ = campaign.encounters
        if all_:
            neighbour = all_[min(self._position, len(all_) - 1)]
            self.encounter = find(all_, wanted) or find(all_, self.encounter.id) or neighbour
            self._position = [each.id for each in all_].index(self.encounter.id)
        elif not self.is_draft or [m.creature for m in self.encounter.members] != [
            m.creature for m in encounters.new_encounter(campaign).members
        ]:
            self.encounter = encounters.new_encounter(campaign)
        self.is_draft = not all_

    def start_over(self) -> None:
        self._position = 0
        if all_ := self.workspace.campaign.encounters:
            self.encounter = all_[0]

    def edit(
        self, label: str, change: Callable[[Encounter], Encounter], row: str = "", merge: str = ""
    ) -> bool:
        def edited(campaign: Campaign) -> Campaign:
            changed = kept_together(campaign, self.encounter, change(self.encounter))
            return encounters.put_encounter(campaign, changed)

        return self.workspace.edit(label, edited, Place(SCREEN, self.encounter.id, row), merge)

    def take(self, label: str, encounter: Encounter) -> None:
        """In place of this one, exactly as it was forecast."""
        put = partial(encounters.put_encounter, encounter=encounter)
        self.workspace.edit(label, put, Place(SCREEN, self.encounter.id))

    def insert(self, label: str, encounter: Encounter) -> None:
        """Adds another encounter just after this one, and goes to it."""
        following = self.workspace.campaign.encounters[self._position + 1 :]

        def inserted(campaign: Campaign) -> Campaign:
            campaign = encounters.put_encounter(campaign, encounter)
            before = following[0].id if following else ""
            return encounters.move_encounters(campaign, [encounter.id], before)

        if self.workspace.edit(label, inserted, Place(SCREEN, encounter.id)):
            self.workspace.go(Place(SCREEN, encounter.id))

    def set(self, field: str, value: object) -> None:
        merge = field if field == "reward" else ""
        label = f"Change the {field} of {self.encounter.name}"
        self.edit(label, lambda encounter: replace(encounter, **{field: value}), merge=merge)

    def adjust(self, ids: Sequence[str], verb: str = "Adjust", **fields: object) -> None:
        def change(encounter: Encounter) -> Encounter:
            return encounters.changed_members(encounter, ids, lambda m: replace(m, **fields))

        self._edit_rows(verb, ids, change, merge=" ".join(fields) if verb == "Adjust" else "")

    def add(
        self,
        creature_ids: Sequence[str],
        side: Side | None,
        before: str = "",
        at: Square | None = None,
    ) -> list[tuple[str, int]]:
        """To `side`, or else each to its natural one. Gives each one's row, and which of it."""
        try:
            if len(creature_ids) > MAX_LIST:
                raise InputError(f"An encounter holds at most {MAX_LIST:,} rows.")
            campaign = adopt(self.workspace.campaign, creature_ids)
            encounter, rows, names = self.encounter, [], []
            if at:  # Or those who were placed for the GM would make way.
                encounter = placed(campaign, encounter, {})
            for creature in encounters.creatures_for(campaign, creature_ids):
                to = side or natural_side(creature)
                encounter, row = encounters.with_creature(encounter, creature, to, before)
                rows.append(row)
                names.append(creature.name)
            encounter = kept_together(campaign, self.encounter, encounter)
            counts = {member.id: member.count for member in encounter.members}
            added = [(row, counts[row] - 1) for row in rows]
            encounter = gathered(campaign, encounter, added, at) if at else encounter
        except InputError as error:
            self.workspace.refuse(str(error))
            return []
        if encounter == self.encounter:
            self.workspace.notify(f"Already in this encounter: {listed(names, most=4)}.")
        else:
            self.workspace.edit(
                f"Add {listed(names, most=2)} to {encounter.name}",
                lambda _: encounters.put_encounter(campaign, encounter),
                Place(SCREEN, encounter.id, rows[0]),
            )
        self.rows_wanted.emit(rows)
        return added

    def move(self, ids: Sequence[str], side: Side, before: str = "") -> None:
        self._edit_rows("Move", ids, lambda e: encounters.moved_members(e, ids, side, before))
        self.rows_wanted.emit(list(ids))

    def recount(self, ids: Sequence[str], step: int) -> None:
        verb = "One more" if step > 0 else "One fewer"
        self._edit_rows(verb, ids, lambda encounter: encounters.recounted(encounter, ids, step))

    def remove(self, ids: Sequence[str]) -> None:
        self._edit_rows("Remove", ids, lambda encounter: encounters.without_members(encounter, ids))

    def split(self, member: Member) -> None:
        encounter, single = encounters.split_member(self.encounter, member)
        self._edit_rows("Split", [member.id], lambda _: encounter)
        self.rows_wanted.emit([single])

    def _edit_rows(
        self,
        verb: str,
        ids: Sequence[str],
        change: Callable[[Encounter], Encounter],
        merge: str = "",
    ) -> None:
        by_id = self.workspace.campaign.creature_by_id
        names = [m.name or by_id[m.creature].name for m in self.encounter.members if m.id in ids]
        if names:
            self.edit(f"{verb} {listed(names, most=2)}", change, ids[0], merge)
