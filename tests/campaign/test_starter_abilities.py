"""What the starter content says that it does, it does."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.authoring import duplicate_entry
from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.encounter import Member
from fragments_desktop.campaign.starter import (
    adopt,
    sample_campaign,
    starter_bestiary,
    starter_library,
)
from fragments_desktop.forecast.assumptions import not_simulated
from fragments_desktop.forecast.lineup import encounter_lineup, named_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.rules.abilities import End
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text, ready_ability_body
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.terms import Side
from tests.engine.table import conditions, hp, in_order, row, started, turns, typed, unit, use

LIBRARY = starter_library()
ALL = adopt(sample_campaign(), [creature.id for creature in starter_bestiary()])


def lines(creature_id, name):
    stats = ALL.statistics(ALL.creature_by_id[f"creature-{creature_id}"])
    return [ready_ability_body(r, stats) for r in ready_abilities(stats) if r.name == name]


def test_every_ability_reads_back():
    for holder in (*LIBRARY.entries, *ALL.creatures):
        has = getattr(holder, "abilities", ())
        assert parse_abilities(abilities_text(has, LIBRARY.vocabulary), LIBRARY.vocabulary) == has


def test_a_copy_of_burning_puts_out_the_copy():
    copy = duplicate_entry(LIBRARY, LIBRARY.by_id["condition-burning"])
    assert copy.abilities[0].steps == (End(copy.id),)


def test_no_feat_is_only_text():
    idle = [f.name for f in LIBRARY.all(Feat) if not (f.effects or f.attacks or f.abilities)]
    assert idle == []


def test_few_creatures_keep_anything_that_is_not_simulated():
    lineup = named_lineup(ALL, [(creature, Side.FOES) for creature in ALL.creatures])
    assert set(not_simulated(lineup)) == {"Mourning Shade", "Tunnel Wyrm", "Storm Magus"}


def test_every_boss_has_an_ability_of_its_own_and_every_soldier_holds_the_line():
    assert [c.name for c in ALL.creatures if "boss" in c.tags and not c.abilities] == []
    soldiers = [c for c in ALL.creatures if "soldier" in c.tags]
    assert len(soldiers) == 3
    assert all("feat-hold-the-line" in c.feats for c in soldiers)


@pytest.mark.parametrize(
    ("creature_id", "name", "line"),
    [
        ("blister-beetle", "Explosive Death", "when Incapacitated, 2d6 Fire to all within 10 ft"),
        ("magma-colossus", "Explosive Death", "when Incapacitated, 6d6 Fire to all within 20 ft"),
        ("bog-troll", "Regeneration", "at Turn start, heal 5, unless hurt by Fire or Acid"),
        ("zoe-karpati", "Bandages", "heal 1d4, end Bleeding"),
        ("hedge-wizard", "Ward", "give Warded for 3 Rounds, 3 Energy"),
    ],
)
def test_it_has_the_ability_once_with_its_own_numbers(creature_id, name, line):
    assert lines(creature_id, name) == [line]


@pytest.mark.parametrize(("foe", "count"), [("marsh-wolf", 9), ("blister-beetle", 7)])
def test_a_crowd_with_abilities_usually_drops_a_pc(foe, count):
    party = tuple(each for each in ALL.encounters[0].members if each.side is Side.PARTY)
    foes = Member(id="foes", creature=f"creature-{foe}", side=Side.FOES, count=count)
    encounter = replace(ALL.encounters[0], members=(*party, foes), map="")
    assert Forecast(encounter_lineup(ALL, encounter), fights=400).finish().any_down.value > 0.7


def fight_of(*names):
    return in_order(started(ALL, *(row(creature_named(ALL, name)) for name in names)), *names)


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
