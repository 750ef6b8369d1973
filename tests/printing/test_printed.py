"""A sheet needs printing again exactly when it would come out differently, but for pencil."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.printed import changed_sheets, mark_printed
from fragments_desktop.printing.items import Item, Kind, pack
from fragments_desktop.rules.creature import Override, Scores
from fragments_desktop.rules.entries import Feat, Gear, Skill, Spell
from fragments_desktop.rules.holdings import given, stripped
from fragments_desktop.rules.house_rules import AttackRule, SizeRule
from fragments_desktop.rules.terms import Attribute, Origin
from fragments_desktop.storage.campaign_file import load_campaign
from tests.cases import changed, effects
from tests.printing.pages import printout
from tests.saving import save_campaign


def creature_edit(**values):
    return lambda campaign: changed(campaign, "Pip", **values)


def entry_edit(kind, called, **values):
    return lambda c: put_entries(c, [replace(c.library.named(kind, called), **values)])


def rule_edit(**values):
    return lambda campaign: replace(campaign, rules=replace(campaign.rules, **values))


def taken(creature, gear, *_):
    return stripped(creature, gear.id)


def gear_edit(name, change):
    def edit(c):
        pip, gear = creature_named(c, "Pip"), c.library.named(Gear, name)
        return put_creature(c, change(pip, gear, c.library, c.rules))

    return edit


IN_PENCIL = [
    creature_edit(gold=1),
    gear_edit("Rope", given),
    gear_edit("Healing Potion", given),
    gear_edit("Dagger", given),
    gear_edit("Fire Bomb", taken),
    entry_edit(Gear, "Dagger", bulk=3.0),
]
SHOWN = [
    creature_edit(level=4),
    gear_edit("Longsword", given),
    gear_edit("Padded Coat", taken),
    creature_edit(notes="New"),
    creature_edit(player="Sam"),
    creature_edit(scores=Scores()),
    creature_edit(overrides=(Override("Speed", 5),)),
    entry_edit(Feat, "Marksman", text="Reworded."),
    entry_edit(Feat, "Marksman", effects=effects("Speed +5")),
    entry_edit(Gear, "Dagger", origin=Origin.CUSTOM),
    entry_edit(Spell, "Mend", area=1),
    entry_edit(Skill, "Lore", name="Legends"),
    lambda campaign: put_entries(campaign, [Skill(id="new", name="Juggle")]),
    rule_edit(energy_attribute=Attribute.MND),
    rule_edit(attacks_add_level=False),
    rule_edit(skills_add_level=False),
    rule_edit(ranged=AttackRule(Attribute.DEX, "0")),
    rule_edit(critical_multiplier=3),
    rule_edit(actions=3),
    rule_edit(reactions=0),
    rule_edit(focus=2),
    rule_edit(sizes=(SizeRule(7.0, 5),) * 7),
]
NOT_SHOWN = [
    creature_edit(hp=1, energy=0),
    creature_edit(gm_notes="Secret", tags=("thief",)),
    entry_edit(Gear, "Dagger", price=99),
    entry_edit(Gear, "Halberd", bulk=9.0),
    entry_edit(Feat, "Marksman", level=9),
    entry_edit(Skill, "Lore", text="Reworded."),
    rule_edit(starting_gold=1, falling_feet=5),
]


@pytest.fixture
def printed(campaign):
    return mark_printed(campaign, campaign.creature_by_id)


@pytest.mark.parametrize("edit", SHOWN + NOT_SHOWN)
def test_the_changed_sheets_are_those_that_look_different(printed, edit):
    edited = edit(printed)

    def pages(campaign, pc):
        return printout(campaign, [Item(Kind.SHEET, pc.id)]).pages

    different = [pc for pc in edited.party if pages(edited, pc) != pages(printed, pc)]
    assert changed_sheets(edited) == different
    assert bool(different) is (edit in SHOWN)


@pytest.mark.parametrize("edit", IN_PENCIL)
def test_gold_and_gear_alone_need_no_new_sheet(printed, edit):
    assert edit(printed) != printed
    assert changed_sheets(edit(printed)) == []


def test_a_pack_has_only_the_sheets_that_players_lack(campaign, printed, tmp_path):
    def sheets(campaign):
        return [each.subject for each in pack(campaign, []) if each.kind is Kind.SHEET]

    assert sheets(campaign) == [pc.id for pc in campaign.party]
    save_campaign(changed(printed, "Brannoch", level=4), tmp_path / "a.fragments")
    assert sheets(load_campaign(tmp_path / "a.fragments")) == [campaign.party[0].id]
