"""The starter content's abilities, played in a fight with scripted dice."""

from fragments_desktop.campaign.starter import adopt, sample_campaign, starter_bestiary
from tests.engine.table import conditions, hp, in_order, row, started, turns, typed, unit, use

ALL = adopt(sample_campaign(), [creature.id for creature in starter_bestiary()])
NAMED = {creature.name: creature for creature in ALL.creatures}


def fight_of(*names):
    return in_order(started(ALL, *(row(NAMED[name]) for name in names)), *names)


def test_hitting_the_ooze_hurts():
    before = fight_of("Brannoch", "Vitriol Ooze")
    after = use(before, "Brannoch", "Longsword", "Vitriol Ooze", faces=(8, 1, 5))
    assert hp(after, "Brannoch") == hp(before, "Brannoch") - 5


def test_the_troll_regenerates_unless_it_was_burnt():
    fight = fight_of("Pip", "Bog Troll")
    cut, burnt = (typed(fight, "Bog Troll", damage) for damage in ("12", "5 Fire"))
    assert hp(turns(cut, 1), "Bog Troll") == hp(cut, "Bog Troll") + 5
    assert hp(turns(burnt, 1), "Bog Troll") == hp(burnt, "Bog Troll")


def test_an_attack_ends_hidden():
    fight = use(fight_of("Mire Crocodile", "Pip"), "Mire Crocodile", "Lurk", "Mire Crocodile")
    assert list(conditions(fight, "Mire Crocodile")) == ["condition-hidden"]
    fight = use(fight, "Mire Crocodile", "Jaws", "Pip", faces=(1, 1))
    assert conditions(fight, "Mire Crocodile") == {}


def test_flames_can_be_put_out():
    fight = typed(fight_of("Pip", "Ash Imp"), "Pip", "Burning 2")
    assert conditions(use(fight, "Pip", "Put Out the Flames", "Pip"), "Pip") == {}


def test_spells_cost_more_near_the_sentinel():
    before = fight_of("Ysolde Marr", "Vault Sentinel")
    after = use(before, "Ysolde Marr", "Ward", "Ysolde Marr")
    assert unit(after, "Ysolde Marr").energy == unit(before, "Ysolde Marr").energy - 4
    assert list(conditions(after, "Ysolde Marr")) == ["condition-warded"]
