"""A companion goes where its owner goes, and no edit leaves it with an owner who is gone."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import encounters
from fragments_desktop.campaign.aftermath import resting
from fragments_desktop.campaign.companions import bonded, companion_flags, kept_together
from fragments_desktop.campaign.creatures import (
    creature_named,
    duplicate_of,
    new_companion,
    put_creature,
    remove_creatures,
)
from fragments_desktop.campaign.fights import join_fight, start_fight
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.muster import muster
from fragments_desktop.campaign.printed import changed_sheets, mark_printed
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.sharing.parcel import pack
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals, received
from fragments_desktop.exchange.tables.export import export_table
from fragments_desktop.exchange.tables.kinds import CREATURES
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import CreatureType, Role, Side
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.storage.restoring import restore_creature
from tests.cases import changed
from tests.exchange.files import planned

ONE, TWO = "feat-beast-companion-1", "feat-beast-companion-2"


def with_wolf(campaign, owner, name):
    pair = (creature_named(campaign, each) for each in (owner, "Marsh Wolf"))
    return put_creature(campaign, new_companion(campaign, *pair, name))


CAMPAIGN = with_wolf(changed(sample_campaign(), "Pip", feats=(ONE,)), "Pip", "Fang")
PIP, FANG = (creature_named(CAMPAIGN, name) for name in ("Pip", "Fang"))
FIRST = CAMPAIGN.encounters[0]


def rows(encounter, creature=FANG):
    return [member for member in encounter.members if member.creature == creature.id]


def appearances(campaign):
    check_campaign(campaign)
    return {len(rows(each, FANG)) for each in campaign.encounters}


def taken_in(campaign, parcel, answer=None):
    found = arrivals(campaign, parcel)
    return received(campaign, parcel, found, {each.id: answer for each in found if answer})


def test_it_is_a_copy_that_fights_and_rests_with_its_owner():
    assert creature_named(CAMPAIGN, "Marsh Wolf").role is Role.MONSTER
    assert appearances(CAMPAIGN) == {1}
    assert rows(encounters.new_encounter(CAMPAIGN))
    fight = start_fight(CAMPAIGN, FIRST, random_roller(0))
    (fang,) = (each for each in fight.combatants if each.name == "Fang")
    assert (fang.side, fang.individual) == (Side.PARTY, True)
    assert [each.name for each in resting(changed(CAMPAIGN, "Fang", hp=1))] == ["Fang"]
    assert FANG.id not in {
        r.creature.id for r in muster(changed(CAMPAIGN, "Fang", dead=True), FIRST)
    }


def test_it_follows_its_owners_row_until_the_gm_parts_them():
    def edited(before, after):
        return kept_together(CAMPAIGN, before, after)

    pip, fang = rows(FIRST, PIP)[0], rows(FIRST)[0]
    away = edited(FIRST, encounters.with_member(FIRST, replace(pip, absent=True, side=Side.FOES)))
    assert rows(away) == [replace(fang, absent=True, side=Side.FOES)]
    without = edited(FIRST, encounters.without_members(FIRST, [pip.id]))
    assert not rows(without)
    assert len(rows(edited(without, encounters.with_creature(without, PIP, Side.PARTY)[0]))) == 1
    alone = edited(FIRST, encounters.without_members(FIRST, [fang.id]))
    assert not rows(edited(alone, encounters.with_member(alone, replace(pip, hidden=True))))
    assert encounters.with_creature(FIRST, FANG, Side.PARTY)[0] == FIRST


def test_it_joins_a_running_fight_with_its_owner():
    empty = replace(FIRST, members=FIRST.members[:1])
    fight = start_fight(CAMPAIGN, empty, random_roller(0))
    fight = join_fight(CAMPAIGN, fight, PIP.id, Side.PARTY, random_roller(0))
    assert {each.name for each in fight.combatants} == {"Brannoch", "Pip", "Fang"}


def test_flags_come_from_the_effect_and_not_from_the_name():
    def flagged(campaign):
        return companion_flags(campaign, creature_named(campaign, "Pip"))

    assert flagged(CAMPAIGN) == []
    grown = changed(CAMPAIGN, "Fang", level=4)
    grown = put_entries(grown, [replace(grown.library.by_id[ONE], name="Whistle")])
    assert flagged(grown) == ["Fang is Level 4, and Pip's companion may be up to Level 3."]
    assert companion_flags(grown, creature_named(grown, "Fang")) == flagged(grown)
    assert flagged(changed(grown, "Pip", feats=(ONE, TWO))) == []
    assert "must be a Beast" in flagged(changed(CAMPAIGN, "Fang", type=CreatureType.HUMAN))[0]
    assert "no Feat" in flagged(changed(CAMPAIGN, "Pip", feats=()))[0]
    assert flagged(with_wolf(CAMPAIGN, "Pip", "Claw")) == [
        "Pip has 2 companions, and is allowed one."
    ]


def test_there_are_no_chains_or_circles():
    rook = creature_named(CAMPAIGN, "Captain Ilka Rook")
    for creature, owner in ((rook, rook), (rook, FANG), (PIP, rook)):
        with pytest.raises(InputError, match="cannot"):
            bonded(CAMPAIGN, creature, owner)
    assert not creature_named(changed(CAMPAIGN, "Fang", role=Role.PC), "Fang").owner
    with pytest.raises(InputError, match="no other creature has the id"):
        check_campaign(replace(CAMPAIGN, creatures=(FANG,), encounters=()))


def test_deleting_and_restoring_either():
    orphaned = remove_creatures(CAMPAIGN, [PIP.id])
    assert (creature_named(orphaned, "Fang").owner, appearances(orphaned)) == ("", {0})
    back = restore_creature(orphaned, CAMPAIGN, PIP)
    assert (back.companions, appearances(back)) == ({PIP.id: [FANG]}, {1})
    alone = remove_creatures(CAMPAIGN, [FANG.id])
    assert (alone.companions, appearances(alone)) == ({}, {0})
    assert appearances(restore_creature(alone, CAMPAIGN, FANG)) == {1}
    neither = remove_creatures(CAMPAIGN, [FANG.id, PIP.id])
    assert restore_creature(neither, CAMPAIGN, FANG).companions == {}


def test_a_duplicate_has_no_bond():
    for original in (PIP, FANG):
        copied = put_creature(CAMPAIGN, duplicate_of(CAMPAIGN, original))
        assert copied.companions == CAMPAIGN.companions


def test_a_shared_owner_brings_its_companion_under_any_ids():
    parcel = pack(CAMPAIGN, [PIP.id])
    assert taken_in(new_campaign(), parcel).companions == {PIP.id: [FANG]}
    both = taken_in(CAMPAIGN, parcel, Answer.BOTH)
    assert creature_named(both, "Fang 2").owner == creature_named(both, "Pip 2").id
    assert appearances(taken_in(sample_campaign(), parcel, Answer.THEIRS)) == {1}


def test_a_companion_shared_alone_is_nobodys_unless_it_comes_home():
    parcel = pack(CAMPAIGN, [FANG.id])
    assert [each.owner for each in taken_in(new_campaign(), parcel).creatures] == [""]
    assert not any(each.differences for each in arrivals(CAMPAIGN, parcel))
    assert taken_in(CAMPAIGN, parcel, Answer.THEIRS).companions == CAMPAIGN.companions
    foes = pack(CAMPAIGN, encounters=[FIRST.id], party=False)
    assert "Fang" not in {each.name for each in foes.creatures}


def test_a_table_names_the_owner(tmp_path):
    path = tmp_path / "both.csv"
    export_table(CAMPAIGN, CREATURES, [FANG, PIP], path)
    assert planned(path, CAMPAIGN).campaign == CAMPAIGN
    there = planned(path).campaign
    assert creature_named(there, "Fang").owner == creature_named(there, "Pip").id
    export_table(CAMPAIGN, CREATURES, [FANG], path)
    plan = planned(path)
    assert plan.campaign.companions == {}
    assert "No creature is named “Pip”" in plan.all_rows[0].remarks[-1].text


def test_its_change_makes_the_owners_sheet_due():
    printed = mark_printed(CAMPAIGN, CAMPAIGN.creature_by_id)
    assert changed_sheets(changed(printed, "Fang", hp=1)) == []
    assert changed_sheets(changed(printed, "Fang", level=3)) == [PIP]
