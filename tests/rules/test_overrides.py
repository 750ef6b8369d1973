"""The GM can set any statistic, and the working says so."""

import pytest

from fragments_desktop.rules.breakdown import Line
from fragments_desktop.rules.overrides import with_override
from fragments_desktop.rules.ready_attack import Situation
from tests.cases import creature, statistics

ARCHER = creature(has="Max DEX 3", fights="Bow: ranged 30 ft 1d6; Bow: ranged 30 ft 1d8")


def numbers(made):
    stats = statistics(made)
    found = [
        *stats.attributes.values(),
        *(stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense),
        *(stats.speed, stats.carrying_capacity, stats.reach, stats.actions, stats.reactions),
        *(stats.focus, stats.initiative.bonus),
        *(check.bonus for check in stats.skills.values()),
        *(attack.check.bonus for attack in stats.attacks),
        *(attack.damage[0].bonus for attack in stats.attacks),
    ]
    by_name = {number.name: number for number in found}
    assert len(by_name) == len(found)
    return by_name


def key_of(name):
    return numbers(ARCHER)[name].key


@pytest.mark.parametrize("name", numbers(ARCHER))
def test_an_override_sets_one_number_and_shows_in_its_working(name):
    before, after = numbers(ARCHER), numbers(with_override(ARCHER, key_of(name), 42, "Blessed"))
    assert after[name].total == 42
    assert after[name].lines == (
        *before[name].lines,
        Line("GM override: Blessed", 42 - before[name].total),
    )
    assert [key for key, number in after.items() if number.overridden] == [name]


def test_an_overridden_attribute_reaches_what_depends_on_it_even_past_max_dex():
    stats = statistics(with_override(ARCHER, key_of("DEX"), 8))
    assert (stats.speed.total, stats.physical_defense.total) == (40, 19)


def test_an_override_is_replaced_and_removed():
    twice = with_override(with_override(ARCHER, key_of("Speed"), 1), key_of("Speed"), 0)
    assert [override.value for override in twice.overrides] == [0]
    assert with_override(twice, key_of("Speed"), None) == ARCHER


def test_the_situation_still_counts_on_an_overridden_attack():
    bow = statistics(with_override(ARCHER, key_of("Bow attack"), 10)).attacks[0]
    assert bow.check_in(Situation(distance=31)).bonus.total == 9


def test_max_hp_stays_at_least_1():
    assert statistics(with_override(ARCHER, key_of("Max HP"), 0)).max_hp.total == 1
