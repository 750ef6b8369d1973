"""The forecast agrees with the same tactics played through the combat engine."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.combat.actions import count_action
from fragments_desktop.combat.allegiance import victor
from fragments_desktop.combat.conditions import Lasting, apply_condition
from fragments_desktop.combat.fight import Edge
from fragments_desktop.combat.turns import give_turn, next_turn
from fragments_desktop.forecast.lineup import encounter_lineup, fight_lineup
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import Carried, Status
from fragments_desktop.rules.house_rules import Reapplied
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.combat.table import BLEEDING, DAZED, campaign_of, pc, row, started, with_rules
from tests.forecast.lineups import SURE, EnginePlayer, armed, encounter_of, played


def ending(fight):
    """The same figures as a summary's, for one finished fight."""
    pcs = [c for c in fight.combatants if c.side is Side.PARTY]
    statuses = {fight.status(c) for c in pcs}
    max_hp = sum(fight.statistics(c).max_hp.total for c in pcs)
    return {
        "win": victor(fight) is Side.PARTY,
        "any_down": statuses != {Status.STANDING},
        "any_dead": Status.DEAD in statuses,
        "mean_rounds": fight.round,
        "hp_left": sum(max(c.creature.hp, 0) for c in pcs) / max_hp,
    }


@pytest.mark.parametrize(
    ("targets", "ambush"), [(Targets.RANDOM, Side.FOES), (Targets.WEAKEST, None)]
)
def test_mixed_fights_agree(targets, ambush):
    mage = pc(
        "Mage",
        level=2,
        scores=(2, 5, 6, 5),
        fights="Staff: melee 1d4; Ember: spell 3d6 + 6 Fire, 3 Energy, vs Mental",
    )
    knight = pc("Knight", level=2, has="Resist Physical 2", gear=(Carried("bomb"),))
    knight = armed(knight, "Mace: melee 1d8, Dazed for 1 Round")
    adder = creature(
        "Adder", scores=(2, 8, 1, 2), has="Immune Poison", fights="Fangs: melee 1d4, Poisoned 3"
    )
    troll = creature(
        "Troll",
        level=2,
        scores=(8, 3, 2, 3),
        has="Vuln Fire 4",
        fights="Club: melee 1d10 plus 1d4 Cold",
    )
    campaign = campaign_of(mage, knight, adder, troll)
    rows = (row(mage), row(knight), row(adder, count=2), row(troll, arrives=2))
    encounter = encounter_of(*rows, ambush=ambush)

    player = EnginePlayer(targets)
    ends = [
        ending(player.finish(start_fight(campaign, encounter, player.roller))) for _ in range(300)
    ]
    summary = played(encounter_lineup(campaign, encounter), 6_000, targets)
    assert 0.2 < summary.win.value < 0.9
    for key in ends[0]:
        values, ours = [float(end[key]) for end in ends], getattr(summary, key)
        error = stdev(values) / sqrt(len(values))
        assert getattr(ours, "value", ours) == pytest.approx(fmean(values), abs=3.5 * error + 0.005)


@pytest.mark.parametrize("seed", range(60))
def test_a_fight_without_chance_ends_exactly_as_in_the_engine_from_any_point(seed):
    random = Random(seed)
    riders = (
        "",
        ", Poisoned 2",
        ", Bleeding 3 for 2 Rounds",
        ", Dazed for 1 Round",
        ", Dazed for 2 Rounds",
    )

    def made(make, name):
        jab, blast = random.randint(1, 6), random.randint(5, 14)
        fights = (
            f"Jab: spell {jab}{random.choice(riders)}; "
            f"Blast: spell {blast} Fire, {random.randint(1, 4)} Energy{random.choice(riders)}"
        )
        has = f"{SURE}; Resist Fire {random.randint(1, 4)}"
        return armed(make(name, level=random.randint(1, 4), has=has), fights)

    cast = [made(pc, "A"), made(pc, "B"), made(creature, "X"), made(creature, "Y")]
    rows = [*map(row, cast[:3]), row(cast[3], arrives=random.randint(1, 4))]
    fight = started(campaign_of(*cast), *rows)
    fight = with_rules(fight, critical_multiplier=1, reapplied=random.choice(list(Reapplied)))
    fight = replace(fight, combatants=tuple(random.sample(fight.combatants, 4)))
    ids = [combatant.id for combatant in fight.combatants]
    for _ in range(random.randint(0, 5)):
        fight = next_turn(fight)
    if fight.round and seed % 2:
        fight = give_turn(count_action(fight, fight.turn), random.choice(ids))
    for condition, lasting in (
        (DAZED, Lasting(whose=random.choice(ids), edge=random.choice(list(Edge)))),
        (BLEEDING, Lasting(rounds=random.randint(1, 3))),
    ):
        fight = apply_condition(fight, random.choice(ids), condition, 2, lasting)

    summary = played(fight_lineup(fight), 2, Targets.WEAKEST)
    expected = ending(EnginePlayer(Targets.WEAKEST).finish(fight))
    expected["mean_rounds"] -= max(fight.round - 1, 0)
    ours = {key: getattr(value := getattr(summary, key), "value", value) for key in expected}
    assert ours == pytest.approx({key: float(value) for key, value in expected.items()})
