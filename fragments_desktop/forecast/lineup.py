"""Who takes part in a forecast, and how they stand as it begins."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import combatant_of, dead_pcs, left_out_text, muster
from fragments_desktop.campaign.starts import starts
from fragments_desktop.common.record import find
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.scene import Scene
from fragments_desktop.engine.state import State
from fragments_desktop.forecast.open_ground import open_ground
from fragments_desktop.rules.creature import Creature, Status
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.layout import Layout, Square
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.vitals import restored

MAX_FIGHTERS = 1_000


class Entrant(Struct, frozen=True):
    """`count` alike creatures."""

    combatant: Combatant
    count: int = 1
    places: tuple[Square, ...] = ()  # One for each, if there is a map.


class Lineup(Struct, frozen=True, kw_only=True):
    """All that a forecast depends on, so equal lineups have equal forecasts."""

    entrants: tuple[Entrant, ...]
    library: Library
    rules: HouseRules
    ambush: Side | None = None
    layout: Layout | None = None  # With none, everyone is in range.
    apart: int = 0  # The feet between the sides, if the layout is only open ground.
    underway: State | None = None  # Where a fight has got to. Its order then stays as it is.
    whole_party: bool = False  # Allies' risks count as PCs' do.
    left_out: str = ""  # Says who is missing for being dead.

    def state(self) -> State:
        if self.underway:
            return self.underway
        alike, seen = Counter[str](), Counter[str]()
        for entrant in self.entrants:
            alike[entrant.combatant.name] += entrant.count
        combatants: list[Combatant] = []
        for entrant in self.entrants:
            for place in entrant.places or [None] * entrant.count:
                one = replace(entrant.combatant, id=str(len(combatants)), place=place)
                seen[one.name] += 1
                if alike[one.name] > 1:
                    one = replace(one, name=f"{one.name} {seen[one.name]}", number=seen[one.name])
                combatants.append(one)
        scene = Scene(layout=self.layout) if self.layout else None
        return State(ambush=self.ambush, combatants=tuple(combatants), scene=scene)

    def on(self, side: Side) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.combatant.side is side]

    def is_hero(self, combatant: Combatant) -> bool:
        """Whether its risk is reported: the party's PCs are, or all of it if it has none."""
        if combatant.side is not Side.PARTY or combatant.sheet.role is Role.PC or self.whole_party:
            return combatant.side is Side.PARTY
        return all(each.combatant.sheet.role is not Role.PC for each in self.on(Side.PARTY))

    @property
    def problem(self) -> str:
        """Why there can be no forecast, if there cannot."""
        for side, who in ((Side.PARTY, "the party's"), (Side.FOES, "the foes'")):
            if not self.on(side):
                return f"There is nobody on {who} side. {self.left_out}".strip()
            if all(each.combatant.status is not Status.STANDING for each in self.on(side)):
                return f"Nobody on {who} side is standing."
        if (size := sum(entrant.count for entrant in self.entrants)) > MAX_FIGHTERS:
            return f"A forecast takes up to {MAX_FIGHTERS:,} creatures, and this has {size:,}."
        return ""


def encounter_lineup(
    campaign: Campaign, encounter: Encounter, *, current_hp: bool = False
) -> Lineup:
    """The living start on full HP and Energy, unless `current_hp`. Neutrals stay out of it."""
    ground, places = find(campaign.maps, encounter.map), dict[str, list[Square]]()
    for start in starts(campaign, encounter):
        places.setdefault(start.member.id, []).append(start.square)
    entrants = tuple(
        Entrant(
            replace(row, creature=_start(campaign, row.creature, current_hp)).combatant(),
            row.member.count,
            tuple(places.get(row.member.id, ())),
        )
        for row in muster(campaign, encounter)
        if row.member.side is not Side.NEUTRAL
    )
    lineup = Lineup(
        entrants=entrants,
        library=campaign.library,
        rules=campaign.rules,
        ambush=encounter.ambush,
        layout=ground.layout if ground else None,
        left_out=left_out_text(dead_pcs(campaign, encounter)),
    )
    return lineup if ground else on_open_ground(lineup, encounter.apart)


def on_open_ground(lineup: Lineup, apart: int) -> Lineup:
    """In place of any map, with the sides' front ranks so many feet apart. 0 changes nothing."""
    if not apart or lineup.problem:
        return lineup
    everyone = [each.combatant for each in lineup.entrants for _ in range(each.count)]
    pieces = [(each.side, each.sheet.size) for each in everyone]
    layout, squares = open_ground(pieces, apart, lineup.rules)
    left = iter(squares)
    entrants = tuple(replace(e, places=tuple(islice(left, e.count))) for e in lineup.entrants)
    return replace(lineup, entrants=entrants, layout=layout, apart=apart)


def named_lineup(
    campaign: Campaign, chosen: Sequence[tuple[Creature, Side]], *, current_hp: bool = False
) -> Lineup:
    """Of just these creatures, with no encounter. A dead monster's sheet still gives a live one."""
    dead = [each for each, _ in chosen if each.dead and each.role is not Role.MONSTER]
    living = (
        (each if current_hp else replace(each, dead=False), side)
        for each, side in chosen
        if each not in dead
    )
    return Lineup(
        entrants=tuple(
            Entrant(combatant_of(_start(campaign, c, current_hp), side)) for c, side in living
        ),
        library=campaign.library,
        rules=campaign.rules,
        whole_party=True,
        left_out=left_out_text(dead),
    )


def fight_lineup(fight: Fight) -> Lineup:
    """From this very point: the order, the places, the Actions left and every duration."""
    layout = fight.scene.layout if fight.scene else None
    return Lineup(
        entrants=tuple(Entrant(each) for each in fight.combatants if each.side is not Side.NEUTRAL),
        library=fight.library,
        rules=fight.rules,
        layout=layout,
        underway=replace(fight.state, serial=0, scene=Scene(layout=layout) if layout else None),
    )


def _start(campaign: Campaign, creature: Creature, current_hp: bool) -> Creature:
    return creature if current_hp else restored(campaign.statistics(creature))
