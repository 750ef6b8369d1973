"""Abilities on paper."""

import re

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.printed import sheet_digest
from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.entries import Condition, Feat, Gear
from fragments_desktop.rules.terms import Origin
from tests.cases import abilities, attacks, cases_campaign, changed, effects, named
from tests.printing.pages import item, printout, text_on


@pytest.fixture
def able():
    mend = abilities("Mend: heal 2d6 + ESS, 3 a day")
    entries = [
        Feat(id="mend", name="Mend", origin=Origin.STARTER, abilities=mend),
        Gear(id="horn", name="Horn", abilities=abilities("Blare: push 15 ft, 2 a fight")),
    ]
    return changed(
        put_entries(cases_campaign(), entries),
        "Pip",
        feats=("mend",),
        gear=(Carried("horn"),),
        attacks=attacks("Breath: spell cone 30 ft 6d6 Fire, recharge 5"),
        abilities=abilities("Sour: when hit, 1d6 Acid to the attacker; Jab: melee 1d4"),
    )


@pytest.mark.parametrize("kind", [Kind.SHEET, Kind.STAT_BLOCK])
def test_each_ability_is_printed_once_with_its_numbers_and_boxes(able, kind):
    text = text_on(*printout(able, [item(able, kind, "Pip")]).pages)
    ess = named(able, "Pip").variables["ESS"]
    assert f"Mend † □□□ Heal 2d6+{ess}, 3 a day." in text
    assert "□□ Blare: push 15 ft, 2 a fight." in text
    assert "recharge 5 □" in text
    assert [text.count(word) for word in ("Mend", "Blare", "Breath", "Sour", "Jab")] == [1] * 5


def test_a_changed_ability_changes_the_sheet(able):
    feat = replace(able.library.by_id["mend"], abilities=abilities("Mend: heal 1"))
    after = put_entries(able, [feat])
    assert sheet_digest(named(able, "Pip")) != sheet_digest(named(after, "Pip"))


def test_the_rules_card_has_a_conditions_abilities_and_properties(able):
    thorns = abilities("Netted: when hit, 1d6 Acid to the attacker")
    netted = Condition(id="n", name="Netted", holds=True, prone=True, hides=True, abilities=thorns)
    text = text_on(*printout(put_entries(able, [netted]), [Item(Kind.RULES_CARD)]).pages)
    assert "Speed 0; Standing up is an Action; Unseen." in text
    assert "When hit, 1d6 Acid to the attacker." in text


def test_a_starter_spell_that_is_an_attack_is_once_in_a_stat_block(campaign):
    text = text_on(*printout(campaign, [item(campaign, Kind.STAT_BLOCK, "Ysolde Marr")]).pages)
    assert text.count("Frost Lance") == 1


@pytest.mark.parametrize("kind", [Kind.SHEET, Kind.STAT_BLOCK])
def test_paper_has_results_and_none_of_our_workings(able, kind):
    ring = Gear(
        id="ring",
        name="Ring",
        effects=effects("Extra Damage 1d4 + ESS Fire"),
        abilities=abilities("Sting: when hit, 2d6 + ESS Acid to the attacker"),
    )
    stuck = Condition(id="stuck", name="Stuck", effects=effects("Speed -100; Disadvantage Attack"))
    campaign = changed(
        put_entries(able, [ring, stuck]),
        "Pip",
        effects=effects("Max HP -9; Flying"),
        gear=(Carried("ring"),),
        conditions=(Suffered("stuck"),),
    )
    text = text_on(*printout(campaign, [item(campaign, kind, "Pip")]).pages)
    assert "Speed 0; Disadvantage on Attack." in text
    assert "Innate Flying" in text
    assert not re.search(r"-100|Max HP -9|9 Innate|d\d ?\+ ?ESS", text)
    if kind is Kind.SHEET:
        assert f"2d6+{named(campaign, 'Pip').variables['ESS']} Acid" in text


def test_no_starter_description_says_what_the_dagger_does():
    asides = re.compile(r"starter|\bours\b", re.IGNORECASE)
    assert [entry.name for entry in starter_library().entries if asides.search(entry.text)] == []
