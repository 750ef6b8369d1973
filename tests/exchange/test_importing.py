"""What a table's rows do to a campaign."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.exchange.tables.kinds import CREATURES, FEATS, GEAR, SKILL_FEATS
from fragments_desktop.exchange.tables.layout import tables_of
from fragments_desktop.exchange.tables.reading import read_file
from fragments_desktop.rules.entries import Feat, Gear, Minimum, SkillFeat
from fragments_desktop.rules.terms import Attribute, Origin, Role
from fragments_desktop.storage.integrity import check_campaign
from tests.cases import DATA, cases_campaign, required_names
from tests.exchange.files import (
    BASICS,
    FEAT_HEADER,
    exported,
    imported,
    planned,
    problems,
    remarks,
    rows_of,
    save_xlsx,
)


def feats(*lines):
    return "\n".join((FEAT_HEADER, *lines))


def test_a_new_creature_is_an_unhurt_monster_unless_the_table_says_otherwise():
    text = f"{BASICS},HP,Energy\nWolf,2,5,7,1,3,,\nHurt,2,5,7,1,3,9/30,1\nProud,2,5,7,1,3,99,"
    plan = planned(text)
    assert [(c.role, c.hp, c.energy) for c in plan.campaign.creatures] == [
        (Role.MONSTER, 30, 3),
        (Role.MONSTER, 9, 1),
        (Role.MONSTER, 30, 3),
    ]
    assert remarks(plan) == [
        (3, "", "It starts hurt, on 9 of 30 HP."),
        (4, "HP", "99 is above its maximum, so it has 30."),
    ]


def test_a_pc_whose_maximum_outgrows_its_hp_is_said_to_be_hurt():
    plan = planned(f"{BASICS}\nBrannoch,4,8,6,3,5", cases_campaign())
    assert remarks(plan) == [(2, "", "It starts hurt, on 54 of 72 HP.")]


def test_a_pc_and_its_namesake_clash_either_way_round():
    table = f"{BASICS},Role\nMarsh Wolf,1,5,5,5,5,PC\nPip,1,5,5,5,5,NPC"
    table += "\nPip 2,1,5,5,5,5,\nBog Troll,5,9,3,2,3,NPC"
    assert [row for row, *_ in problems(planned(table, cases_campaign()))] == [2, 3]
    both = imported(table, cases_campaign(), clash="both")
    assert [each.name for each in both.creatures[-3:]] == ["Marsh Wolf 2", "Pip 3", "Pip 2"]
    assert creature_named(imported(table, cases_campaign(), clash="update"), "Pip").role is Role.NPC


def test_a_change_shows_the_part_of_a_long_text_that_differs():
    table = f"{BASICS},Notes\nKay,1,5,5,5,5,{'word ' * 200}"
    (change,) = planned(table + "new", imported(table + "old")).all_rows[0].changes
    assert ("word old”" in str(change), str(change).endswith("word new”")) == (True, True)


def test_an_update_leaves_alone_what_has_no_column():
    before = sample_campaign()
    pip = replace(creature_named(before, "Pip"), hp=10)
    after = imported(
        f"{BASICS}\npip,4,5,8,3,6\nNew,1,5,5,5,5", put_creature(before, pip), role=Role.NPC
    )
    assert creature_named(after, "Pip") == replace(pip, level=4, origin=Origin.CUSTOM)
    assert creature_named(after, "New").role is Role.NPC
    assert after.encounters == before.encounters


def test_an_empty_cell_clears_a_field_but_keeps_a_role():
    after = imported(f"{BASICS},Role,Notes,Effects\nPip,3,5,8,3,6,,,", cases_campaign())
    pip = creature_named(after, "Pip")
    assert (pip.role, pip.notes, pip.effects) == (Role.PC, "", ())


def test_the_preview_tells_new_from_updated_and_unchanged():
    plan = planned(f"{BASICS}\nPip,4,5,8,3,6\nBrannoch,3,8,6,3,5\nX,1,1,1,1,1", cases_campaign())
    assert [row.outcome for row in plan.all_rows] == ["Update", "No change", "New"]
    assert list(map(str, plan.all_rows[0].changes)) == ["Level: “3” becomes “4”"]


def test_every_bad_cell_is_named_and_good_rows_still_go_in():
    plan = planned(
        f"{BASICS},Size,Feats\nA,101,5,5,5,5,Vast,Acidc\nB,1,5,5,5,5,,\nb,1,5,5,5,5,,\n"
        f"{'x' * 201},1,5,5,5,5,,"
    )
    assert [(row, column) for row, column, _ in problems(plan)] == [
        (2, "Level"),
        (2, "Size"),
        (2, "Feats"),
        (4, "Name"),
        (5, "Name"),
    ]
    assert problems(plan)[2][2] == "“Acidc” is not among the Library's Feats. Did you mean Acidic?"
    assert problems(plan)[3][2] == "Row 3 has this name too."
    assert [creature.name for creature in plan.campaign.creatures] == ["B"]


def test_a_name_that_two_creatures_have_is_not_guessed_at():
    campaign = cases_campaign()
    campaign = put_creature(campaign, replace(creature_named(campaign, "Pip"), id="twin"))
    assert "has 2 of this name" in problems(planned(f"{BASICS}\nPip,9,5,5,5,5", campaign))[0][2]


def test_feats_and_gear_columns_name_library_entries():
    gear = "2 daggers, Chain Mail, Leather Armor; Rope (3); Spear x2 (stowed); Dagger"
    campaign = imported(
        f'{BASICS},Feats,Gear\nKay,3,8,6,3,5,"armor training, Climber’s Grip","{gear}"'
    )
    kay, names = campaign.creatures[0], campaign.library.by_id
    assert [names[key].name for key in kay.feats] == ["Armor Training", "Climber's Grip"]
    assert [(names[g.id].name, g.quantity, g.equipped) for g in kay.gear] == [
        ("Dagger", 3, True),
        ("Chain Mail", 1, True),
        ("Leather Armor", 1, False),
        ("Rope", 3, False),
        ("Spear", 2, False),
    ]
    again = imported(f"{BASICS},Feats\nKay,3,8,6,3,5,Aether Stance", campaign).creatures[0]
    assert [names[key].name for key in again.feats] == ["Aether Stance", "Climber's Grip"]


@pytest.mark.parametrize(("name", "kind"), [("feats.tsv", Feat), ("skill-feats.tsv", SkillFeat)])
def test_the_games_table_keeps_the_effects_and_labels_that_we_gave_its_feats(name, kind):
    before, after = new_campaign().library, imported(DATA / name).library
    assert len(after.entries) == len(before.entries)
    for title, _, text, *_ in rows_of(name)[1:]:
        assert after.named(kind, title) == replace(before.named(kind, title), text=text)


def test_the_gms_words_and_numbers_are_labelled_as_theirs():
    ours = next(f for f in new_campaign().library.all(Feat) if f.origin is Origin.STARTER)
    library = imported(
        f"Feat,Description,Effects\n{ours.name},Mine,\nAcid Resistance,,Resist Acid 3\nOwn,,"
    ).library
    for name in (ours.name, "Acid Resistance", "Own"):
        assert library.named(Feat, name).origin_label == "Custom"


def test_a_prerequisite_may_come_later_and_an_unknown_one_is_kept_and_flagged():
    plan = planned(
        feats(
            'A,,,"hit or miss, Big and Scary or Lost",1,"STR, DEX","5, 6"',
            "Hit or Miss,Human,,,2,Mind,4",
        )
    )
    feat = plan.campaign.library.named(Feat, "A")
    assert required_names(feat, plan.campaign.library) == (
        ("Hit or Miss",),
        ("Big and Scary", "Lost"),
    )
    assert feat.minimums == (Minimum(Attribute.STR, 5), Minimum(Attribute.DEX, 6))
    assert remarks(plan) == [(2, "Feat Reqs", "The Library has no “Lost” yet. Kept, and flagged.")]


def test_rows_in_a_circle_or_with_half_a_minimum_are_problems():
    plan = planned(
        feats("A,,,B,1,,", "B,,,A,1,,", "C,,,A,1,,", "D,,,,1,STR,", "E,,,,1,STR or DEX,5")
    )
    assert [row for row, *_ in problems(plan)] == [2, 3, 5, 6]
    assert problems(plan)[0][2] == "Prerequisites go in a circle: A needs B needs A."
    assert required_names(plan.campaign.library.named(Feat, "C"), plan.campaign.library) == (
        ("A",),
    )


def test_gear():
    text = "Item;Type;Bulk;Cost;Attacks;Heals\nPike;weapons;1,5;12 gp;Pike: melee 10 ft 1d8;\n"
    pike, salve = imported(text + "Salve;Potion;;3;;1d4 + 1").library.all(Gear)[-2:]
    assert (pike.category, pike.bulk, pike.price, pike.attacks[0].range) == ("Weapon", 1.5, 12, 10)
    assert (salve.category, salve.healing, salve.origin) == ("Consumable", "1d4+1", Origin.CUSTOM)


def test_a_workbooks_creatures_can_have_its_own_feats_and_gear(tmp_path):
    path = save_xlsx(
        tmp_path / "all.xlsx",
        Cast=[
            [*BASICS.split(","), "Feats", "Gear"],
            ["Kay", 1, 5, 5, 5, 5, "Hardy; Juggler", "Pike"],
        ],
        Feats=[["Name", "Level Req", "Effects"], ["Hardy", 1, "Max HP +5"]],
        Skill_Feats=[["Name", "Level Req"], ["Juggler", 1]],
        Shop=[["Name", "Price"], ["Pike", 5]],
        Sums=[["Name", "STR", "DEX"], ["Mean", 5, 5]],
    )
    plan = planned(path)
    assert plan.summary() == "Feats: 1 new; Skill Feats: 1 new; Gear: 1 new; Creatures: 1 new"
    assert (plan.faults, plan.campaign.creatures[0].hp) == ([], 20)
    check_campaign(plan.campaign)
    assert planned(path, kind=SKILL_FEATS).summary() == "Skill Feats: 1 new"


@pytest.mark.parametrize(
    ("file", "text", "kind", "remark"),
    [
        ("a", f"{BASICS}\nWolf,1,1,1,1,1", CREATURES, ""),
        ("a", "Name,Bulk\nPike,1", GEAR, ""),
        ("gear", "Name,Description\nPike,Long", GEAR, ""),
        ("skill_feats", feats("Novel"), SKILL_FEATS, ""),
        ("a", "Skill Feats\n" + feats("Novel"), SKILL_FEATS, ""),
        ("a", feats("Diver", "Novel"), SKILL_FEATS, ""),
        ("feats", feats("Diver", "Pilot"), SKILL_FEATS, ""),
        ("feats", feats("Novel"), FEATS, ""),
        ("a", feats("Acidic", "Novel"), FEATS, ""),
        ("a", feats("Novel"), FEATS, "Nothing says whether"),
        ("a", feats("Acidic", "Diver"), None, "could be Feats or Skill Feats"),
        ("skill-feats", feats("Acidic"), None, "It is called Skill Feats"),
        ("a", "Name,Level,School\nFireball,3,Evocation", None, "it lacks STR, DEX, ESS and MND"),
    ],
)
def test_the_kind_is_recognised_or_asked_for(tmp_path, file, text, kind, remark):
    path = tmp_path / f"{file}.csv"
    path.write_text(text, encoding="utf-8")
    (table,) = tables_of(read_file(path), new_campaign().library)
    assert table.kind is kind
    assert remark in table.remark if remark else not table.remark


def test_the_file_name_tells_the_pools_apart_in_an_empty_library():
    for name, kind in (("feats.tsv", Feat), ("skill-feats.tsv", SkillFeat)):
        assert {type(e) for e in imported(DATA / name, Campaign()).library.entries} == {kind}


def test_faults_of_the_whole_table():
    assert planned("Name,CR,STR,DEX,CON\nGoblin,1,8,14,10").faults == [
        "A table of Creatures needs the columns Level, ESS and MND."
    ]
    assert planned(f"{BASICS},level\nA,1,1,1,1,1,2").faults == [
        "Columns B and G each give Level. Keep one."
    ]
    assert planned(BASICS).faults == ["There are no rows under the header."]


def test_a_whole_stat_block_replaces_only_a_starter_creature_that_is_untouched():
    table = f"{BASICS},Effects\nBrannoch,3,8,6,3,5,Physical Defense +2"
    plan = planned(table, sample_campaign())
    made = plan.all_rows[0].new
    assert (made.feats, made.gear) == ((), ())
    assert "replaces a Starter creature" in remarks(plan)[0][2]

    played = replace(plan.all_rows[0].old, hp=7)
    plan = planned(table, put_creature(sample_campaign(), played))
    made = plan.all_rows[0].new
    assert (made.feats, made.gear, made.hp) == (played.feats, played.gear, 7)
    assert "keeps its Feats" in remarks(plan)[0][2]


def test_a_replaced_starter_creature_keeps_what_the_row_names():
    old = next(each for each in sample_campaign().creatures if each.spells)
    spells = "; ".join(sample_campaign().library.by_id[key].name for key in old.spells)
    table = f"{BASICS},Effects,Spells\n{old.name},3,5,5,5,5,Speed +5,{spells}"
    made = planned(table, sample_campaign()).all_rows[0].new
    assert (made.gear, made.spells) == ((), old.spells)


def test_a_workbooks_feats_clamp_the_creatures_that_it_does_not_list(tmp_path):
    campaign = imported(f"{BASICS},Feats\nKay,1,5,5,5,5,Toughness")
    feats = [["Name", "Level Req", "Effects"], ["Toughness", 1, "Max HP +1"]]
    cast = [BASICS.split(","), ["Lee", 1, 5, 5, 5, 5]]
    after = imported(save_xlsx(tmp_path / "a.xlsx", Feats=feats, Cast=cast), campaign)
    assert [(each.name, each.hp) for each in after.creatures] == [("Kay", 16), ("Lee", 15)]


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Bow: ranged 30 ft, 1d6", "Bow: ranged 30 ft 1d6"),
        ("Bow : ranged 30' 1 d 6,2 energy", "Bow: ranged 30 ft 1d6, 2 Energy"),
        ("Claw: Left: melee, d4", "Claw: Left: melee 1d4"),
    ],
)
def test_attacks_are_read_as_people_type_them(typed, tidy):
    assert tidy in exported(imported(f'{BASICS},Attacks\nKay,1,5,5,5,5,"{typed}"'))


def test_effects_may_have_a_colon():
    typed = "Resist Fire: 5; Vuln . Cold 3; Immune: Poison; Max DEX: 4"
    tidy = "Resist Fire 5; Vuln Cold 3; Immune Poison; Max DEX 4"
    assert tidy in exported(imported(f"{BASICS},Effects\nKay,1,5,5,5,5,{typed}"))


@pytest.mark.parametrize("first", ["Bite: melee 1d6", "Bow: ranged 30 ft d6", "Trip: melee, Prone"])
def test_a_comma_does_not_make_one_attack_the_name_of_the_next(first):
    plan = planned(f'{BASICS},Attacks\nKay,1,5,5,5,5,"{first}, Claw: melee 1d4"')
    assert "a semicolon, not a comma" in problems(plan)[0][2]
