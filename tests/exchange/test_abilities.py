"""Abilities in tables, share files and Markdown, and what a table does to open fights."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.engine.commands import SetHp
from fragments_desktop.exchange.sharing.markdown import stat_block_markdown
from fragments_desktop.exchange.sharing.parcel import pack
from fragments_desktop.exchange.sharing.receiving import arrivals, received
from fragments_desktop.exchange.tables.kinds import CREATURES, FEATS, GEAR, SKILL_FEATS
from fragments_desktop.exchange.tables.layout import tables_of
from fragments_desktop.exchange.tables.reading import read_paste
from fragments_desktop.rules.entries import Feat, Gear, Minimum
from fragments_desktop.rules.keys import keys_of
from fragments_desktop.rules.terms import Attribute
from tests.cases import DATA, cases_campaign, named
from tests.engine.table import id_of, started
from tests.exchange.files import BASICS, exported, imported, planned, problems

FURY = '"Fury: while at half HP, Damage +8"'


def test_the_table_of_abilities_imports_and_comes_back_the_same():
    campaign = imported(DATA / "abilities.csv")
    assert sum(len(each.abilities) for each in campaign.creatures) == 7
    again = imported(exported(campaign))
    assert [c.abilities for c in again.creatures] == [c.abilities for c in campaign.creatures]


@pytest.mark.parametrize("kind", [CREATURES, FEATS, SKILL_FEATS, GEAR])
def test_starter_abilities_survive_being_cleared_and_imported(kind):
    campaign = sample_campaign()
    text = exported(campaign, kind)
    assert imported(text, campaign, kind) == campaign
    assert exported(imported(text, new_campaign(), kind), kind) == text


def test_a_renamed_ability_keeps_its_key():
    before = imported(f"{BASICS},Abilities\nBoar,3,7,5,1,2,{FURY}")
    after = imported(exported(before).replace("Fury", "Rage"), before)
    abilities = after.creatures[0].abilities
    assert (abilities[0].name, keys_of(abilities)) == ("Rage", ["Fury"])


def test_gear_takes_abilities():
    library = imported(f"Name,Bulk,Abilities\nTorc,1,{FURY}").library
    assert library.named(Gear, "Torc").abilities[0].name == "Fury"


def test_attribute_names_under_abilities_are_a_feats_prerequisite():
    header = "Name,Level Req,Abilities,Ability req"
    mixed = imported(f"{header}\nRager,1,{FURY},\nNimble One,1,DEX,6")
    assert mixed.library.named(Feat, "Nimble One").minimums == (Minimum(Attribute.DEX, 6),)
    for cells in ("Strength,7", ","):
        rager = imported(f"{header}\nRager,2,{cells}", mixed).library.named(Feat, "Rager")
        assert (rager.abilities[0].name, len(rager.minimums)) == ("Fury", cells != ",")
    both = imported(f"{header},Ability\nRager,1,{FURY},7,STR").library.named(Feat, "Rager")
    assert (len(both.abilities), both.minimums) == (1, (Minimum(Attribute.STR, 7),))


@pytest.mark.parametrize("other", ["", "Regeneration: heal 5", "Bite: it hurts a lot"])
def test_a_column_of_prose_is_named_and_left_out(other):
    before = imported(f"{BASICS},Abilities\nBoar,3,7,5,1,2,{FURY}")
    text = f"{BASICS},Abilities\nWolf,2,5,7,1,3,Smells blood\nBoar,3,7,5,1,2,{other}"
    boar, wolf = imported(text, before).creatures
    assert (boar, wolf.abilities) == (before.creatures[0], ())
    (table,) = tables_of(read_paste("", text), before.library)
    assert "not notation, like “Smells blood”" in table.passed_over()


def test_a_typo_among_notation_is_a_problem_that_names_the_word():
    text = f"{BASICS},Abilities\nBoar,3,7,5,1,2,{FURY}\nImp,1,5,5,5,5,Mend: hael 8"
    ((row, column, said),) = problems(planned(text))
    assert (row, column, "hael" in said) == (3, "Abilities", True)


@pytest.mark.parametrize(("cell", "hp"), [("", 10), ("30", 10), ("25", 5), ("35", 15)])
def test_a_table_reaches_an_open_fight_and_an_empty_cell_heals_nobody_there(cell, hp):
    campaign = cases_campaign()
    campaign = put_creature(campaign, replace(creature_named(campaign, "Pip"), hp=30))
    fight = started(campaign)
    pip = id_of(fight, "Pip")
    campaign = put_fight(campaign, play(fight, [SetHp((pip,), 10)]))
    sheet = creature_named(campaign, "Pip")
    numbers = ",".join(str(n) for n in (sheet.level, *(sheet.scores[a] for a in Attribute)))
    after = imported(f"{BASICS},HP,Conditions\nPip,{numbers},{cell},Poisoned 2", campaign)
    (there,) = (each for each in after.fights[0].combatants if each.id == pip)
    assert (there.hp, [each.value for each in there.applied]) == (hp, [2])


def test_a_share_file_carries_abilities_and_shows_how_they_differ():
    theirs = imported(f"{BASICS},Abilities\nBoar,3,7,5,1,2,{FURY}")
    mine, parcel = imported(f"{BASICS}\nBoar,3,7,5,1,2"), pack(theirs, [theirs.creatures[0].id])
    found = arrivals(mine, parcel)
    assert [(d.title, d.theirs) for d in found[0].differences] == [("Abilities", FURY.strip('"'))]
    assert received(mine, parcel, found, {}).creatures[1].abilities == theirs.creatures[0].abilities


def test_markdown_has_abilities_with_the_creatures_numbers():
    campaign = imported(f"{BASICS},Abilities\nImp,1,5,5,7,5,Mend: heal 2d6 + ESS")
    assert "- **Mend.** Heal 2d6+7" in stat_block_markdown(named(campaign, "Imp"))
