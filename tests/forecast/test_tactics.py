"""Each tactic does no worse than leaving it out; tempers; and what a forecast says of the cause."""

import pytest
from msgspec.structs import replace

from fragments_desktop.engine.combatant import Temper
from fragments_desktop.forecast.lineup import on_open_ground
from fragments_desktop.forecast.summary import Harm
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import Carried, Suffered
from tests.cases import creature
from tests.engine.table import pc, row
from tests.forecast.lineups import FIRST, SURE, able, certain, foe, played

HERO = pc("A", level=3, fights="Sword: melee 1d8")
FRIEND = pc("B", level=3, fights="Bow: ranged 60 ft 1d8")
BRUTE = creature("Brute", level=3, has="Max HP -8", fights="Club: melee 1d6")
POISONED = replace(HERO, conditions=(Suffered("poisoned", 3),))


@pytest.mark.parametrize("apart", [0, 30])
@pytest.mark.parametrize(
    ("without", "has"),
    [
        (HERO, able(HERO, "Mend: heal 2d8+6, 2 a fight")),
        (HERO, able(HERO, "Dab: heal 1")),
        (HERO, replace(HERO, gear=(Carried("potion", 2),))),
        (HERO, able(HERO, "Hail: 2d6 Cold to all in a 10 ft blast within 60 ft, 2 a fight")),
        (HERO, able(HERO, "Stun: Dazed for 2 Rounds")),
        (HERO, able(HERO, "Surge: Damage +6 for 3 Rounds to self")),
        (HERO, able(HERO, "Twitch: Damage +1 for 1 Round to self")),
        (HERO, able(HERO, "Bolt: spell 4d8 Fire, 6 Energy")),
        (HERO, able(HERO, "Fizzle: spell 1d10 Fire, 9 Energy")),
        (POISONED, able(POISONED, "Cure: end Poisoned")),
    ],
    ids=lambda made: made.abilities[0].name if made.abilities else "",
)
def test_no_tactic_does_worse_than_leaving_it_out(without, has, apart):
    def wins(hero):
        rows = (row(hero), row(FRIEND), row(BRUTE, count=3))
        lineup = certain(hero, FRIEND, BRUTE, rows=rows)
        return played(on_open_ground(lineup, apart), 800).win

    before, after = wins(without), wins(has)
    assert 0.02 < before.value < 0.9
    assert after.value >= before.value - before.margin - after.margin


@pytest.mark.parametrize(
    ("temper", "rounds"), [(Temper.DEATH, 8), (Temper.HURT, 4), (Temper.HALF_DOWN, 4)]
)
def test_foes_give_up_by_their_temper(temper, rounds):
    hero, wolf = pc("A", has=FIRST, fights="Jab: spell 5"), foe(40)
    lineup = certain(hero, wolf, rows=(row(hero), row(wolf, count=2, temper=temper)))
    summary = played(lineup, 5, Targets.WEAKEST)
    assert (summary.win.value, summary.mean_rounds) == (1, rounds)


def test_the_party_and_those_who_cannot_move_never_flee():
    hero = pc("A", has=FIRST, fights="Jab: spell 5", hp=1)
    rooted = creature("Vine", has="Max HP +25; Speed -100")
    rows = (row(hero, temper=Temper.HURT), row(rooted, temper=Temper.HURT))
    summary = played(certain(hero, rooted, rows=rows), 5)
    assert (summary.win.value, summary.mean_rounds) == (1, 4)


def test_it_says_who_does_the_harm_and_what_is_used_up():
    hero = pc("A", has=f"{FIRST}; Max HP +85", fights="Zap: spell 5", gear=(Carried("bomb"),))
    wolf = creature("Wolf", has=f"{SURE}; Max HP +900", fights="Bite: spell 30")
    summary = played(certain(hero, wolf, rows=(row(hero), row(wolf, count=2))), 5)
    assert summary.harms == (Harm("Wolf", "Bite", 100),)
    assert (summary.defeat.value, summary.drops) == (1, ())
    assert [times for _, times in summary.items_used] == [1]
