"""Who takes part in a forecast, and how they stand as it begins."""

from collections.abc import Sequence

from msgspec import Struct

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import muster
from fragments_desktop.combat.actions import actions_allowed
from fragments_desktop.combat.fight import Combatant, Edge, Fight
from fragments_desktop.rules.creature import INCAPACITATED_AT, Creature
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.vitals import restored

MAX_FIGHTERS = 1_000


class Entrant(Struct, frozen=True):
    """`count` alike creatures, with the HP, Energy and conditions that they start on."""

    creature: Creature
    side: Side
    count: int = 1
    arrives: int = 1  # The Round.


class Ending(Struct, frozen=True):
    """When a condition that is already held ends. Creatures are given by their entrant's index."""

    holder: int
    condition: str
    round: int
    whose: int
    edge: Edge


class Underway(Struct, frozen=True):
    """Where a fight has got to. Its entrants are then single, and in Turn order."""

    round: int
    # Who is still owed a Turn this Round, and the Actions left if that Turn has started.
    owed: tuple[tuple[int, int | None], ...]
    endings: tuple[Ending, ...]


class Lineup(Struct, frozen=True, kw_only=True):
    """All that a forecast depends on, so equal lineups have equal forecasts."""

    entrants: tuple[Entrant, ...]
    library: Library
    rules: HouseRules
    ambush: Side | None = None
    underway: Underway | None = None
    whole_party: bool = False  # Allies' risks count as PCs' do.

    def statistics(self, creature: Creature) -> Statistics:
        return Statistics(creature, self.library, self.rules)

    def on(self, side: Side) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.side is side]

    def heroes(self) -> list[Entrant]:
        """Those whose risk is reported: the party's PCs, or all of it if it has none."""
        party = self.on(Side.PARTY)
        pcs = [entrant for entrant in party if entrant.creature.role is Role.PC]
        return party if self.whole_party else pcs or party

    @property
    def problem(self) -> str:
        """Why there can be no forecast, if there cannot."""
        for side, who in ((Side.PARTY, "the party's"), (Side.FOES, "the foes'")):
            if not self.on(side):
                return f"There is nobody on {who} side."
            if not _any_standing(self.on(side)):
                return f"Nobody on {who} side is standing."
        if (size := sum(entrant.count for entrant in self.entrants)) > MAX_FIGHTERS:
            return f"A forecast takes up to {MAX_FIGHTERS:,} creatures, and this has {size:,}."
        return ""


def encounter_lineup(
    campaign: Campaign, encounter: Encounter, *, current_hp: bool = False
) -> Lineup:
    """Everyone starts on full HP and Energy, unless `current_hp`. Neutrals stay out of it."""
    entrants = tuple(
        Entrant(
            row.creature if current_hp else restored(campaign.statistics(row.creature)),
            row.member.side,
            row.member.count,
            row.member.arrives,
        )
        for row in muster(campaign, encounter)
        if row.member.side is not Side.NEUTRAL
    )
    return Lineup(
        entrants=entrants, library=campaign.library, rules=campaign.rules, ambush=encounter.ambush
    )


def fight_lineup(fight: Fight) -> Lineup:
    """From this very point: the order, the Actions left and every duration carry on."""
    present = [combatant for combatant in fight.combatants if combatant.side is not Side.NEUTRAL]
    index = {combatant.id: position for position, combatant in enumerate(present)}
    now = max(fight.round, 1)

    def actions_left(combatant: Combatant) -> int | None:
        left = actions_allowed(fight, combatant) - combatant.actions_used
        return max(left, 0) if combatant.started >= now else None

    queue = [c for c in present if c.id == fight.turn]
    queue += (c for c in present if c.id != fight.turn and c.ended < now)
    owed = tuple((index[c.id], actions_left(c)) for c in queue)
    endings = []
    for holder in present:
        for timer in holder.timers:
            whose = fight.get(timer.whose)
            to_come = (whose.started if timer.edge is Edge.START else whose.ended) < now
            # A Neutral has no Turn here, so the holder's own stands in for it.
            owner = index.get(whose.id, index[holder.id])
            last = now + timer.times - to_come
            endings.append(Ending(index[holder.id], timer.id, last, owner, timer.edge))
    return Lineup(
        entrants=tuple(Entrant(c.creature, c.side, 1, c.arrives) for c in present),
        library=fight.library,
        rules=fight.rules,
        ambush=fight.ambush,
        underway=Underway(now, owed, tuple(endings)),
    )


def _any_standing(entrants: Sequence[Entrant]) -> bool:
    return any(entrant.creature.hp > INCAPACITATED_AT for entrant in entrants)
