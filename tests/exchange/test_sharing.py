"""Share files, and stat blocks as Markdown."""

import json

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature, put_creatures
from fragments_desktop.campaign.library_edits import put_entries, put_entry
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import new_campaign, sample_campaign, starter_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.sharing.markdown import stat_block_markdown
from fragments_desktop.exchange.sharing.parcel import (
    decode_parcel,
    is_share_file,
    pack,
    read_parcel,
)
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals
from fragments_desktop.rules.entries import Condition, Feat, Skill
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.terms import Attribute, Origin, Role
from fragments_desktop.storage.json_records import encode_record
from tests.cases import DATA, LIBRARY, cases_campaign, creature, effects, named, statistics
from tests.exchange.files import take

VERSION_1 = DATA / "version-1.share.json"


def owner(grip_bonus, level=1):
    """With a Spider that depends on a Feat, its prerequisite, a Skill and a condition."""
    grip = Feat(id="grip", name="Grip", effects=effects(f"Climb +{grip_bonus}"))
    web = Feat(id="web", name="Web", requires=(("Grip",),))
    campaign = put_entries(Campaign(library=LIBRARY), [grip, web])
    spider = creature(
        "Spider", level=level, feats=("web", "grip"), fights="Bite: melee 1, Poisoned 1"
    )
    return put_creature(campaign, spider)


def test_a_parcel_carries_what_it_depends_on_and_no_more():
    assert [e.name for e in pack(owner(1), entries=["web"]).entries] == ["Web", "Grip", "Climb"]
    parcel = pack(owner(1), ["Spider"])
    assert {e.name for e in parcel.entries} == {"Web", "Grip", "Climb", "Poisoned"}
    assert take(Campaign(), decode_parcel(encode_record(parcel))).creatures == owner(1).creatures


def test_everything_that_ships_arrives_whole_in_an_empty_campaign():
    source = sample_campaign()
    parcel = pack(source, [c.id for c in starter_bestiary()], [e.id for e in source.encounters])
    after = take(Campaign(), decode_parcel(encode_record(parcel)))
    assert after.encounters == source.encounters
    assert after.creatures == parcel.creatures
    assert take(after, parcel) == after


def test_an_encounter_without_its_pcs_gets_the_receivers():
    source = sample_campaign()
    parcel = pack(source, encounters=[source.encounters[0].id], party=False)
    assert Role.PC not in {each.role for each in parcel.creatures}
    after = take(put_creature(new_campaign(), creature("Kay", role=Role.PC)), parcel)
    assert after.encounters[0].members[0].creature == "Kay"
    assert after.encounters[0].members[1:] == parcel.encounters[0].members


def test_a_clash_is_shown_and_by_default_nothing_of_mine_changes():
    mine, parcel = owner(1), pack(owner(4, level=2), ["Spider"])
    clashes = {a.theirs.name: a.differences for a in arrivals(mine, parcel) if a.differences}
    assert [d.title for d in clashes["Spider"]] == ["Level", "HP", "Energy"]
    assert [(d.mine, d.theirs) for d in clashes["Grip"]] == [("Climb +1", "Climb +4")]
    assert len(clashes) == 2
    after = take(mine, parcel)
    assert (after.library, after.creatures[0]) == (mine.library, mine.creatures[0])
    assert named(after, "Spider 2").skills["Climb"].bonus.total == 2 + 5 + 1


def test_keeping_both_gives_theirs_its_own_names_throughout():
    theirs = put_entries(
        owner(4, level=2),
        [
            Skill(id="climb", name="Climb", attribute=Attribute.DEX, origin=Origin.PUBLISHED),
            Condition(id="poisoned", name="Poisoned", text="Theirs"),
        ],
    )
    after = take(owner(1), pack(theirs, ["Spider"]), Answer.BOTH)
    assert (
        effects_text(after.library.named(Feat, "Grip 2").effects, after.library.vocabulary)
        == "Climb B +4"
    )
    assert after.library.named(Skill, "Climb B").origin is Origin.CUSTOM
    assert (
        attacks_text(creature_named(after, "Spider 2").attacks, after.library.vocabulary)
        == "Bite: melee 1, Poisoned B 1"
    )
    assert named(after, "Spider 2").skills["Climb B"].bonus.total == 2 + 5 + 4
    assert named(after, "Spider").skills["Climb"].bonus.total == 1 + 5 + 1


def test_replacing_mine_keeps_its_id_and_follows_a_rename():
    mine = put_creatures(owner(1), [replace(owner(1).creatures[0], name="Old Spider")])
    mine = put_entry(mine, replace(mine.library.by_id["grip"], name="Hold"))
    after = take(mine, pack(owner(4, level=2), ["Spider"]), Answer.THEIRS)
    assert (after.creatures, after.library) == (owner(4, 2).creatures, owner(4).library)


def test_the_same_entry_under_another_id_is_no_clash():
    mine = put_entry(Campaign(library=LIBRARY), replace(owner(1).library.by_id["grip"], id="own"))
    parcel = pack(owner(1), ["Spider"])
    assert not any(each.differences for each in arrivals(mine, parcel))
    assert take(mine, parcel).creatures[0].feats == ("web", "own")


def test_a_version_1_file_still_imports():
    assert is_share_file(VERSION_1)
    after = take(new_campaign(), read_parcel(VERSION_1))
    assert after.encounters[0].members[0].count == 3
    assert named(after, "Spider").skills["Climb"].bonus.total == 1 + 5 + 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda tree: tree.update(version=3, maps=[]), "newer Fragments Desktop"),
        (lambda tree: tree.update(entries=[]), "Spider.*the Library has no"),
        (lambda tree: tree.update(creatures=[]), "no creature has the id"),
        (lambda tree: tree["creatures"][0].update(level=-1), "Spider.*level"),
        (lambda tree: tree.update(creatures=[], encounters=[], entries=[]), "nothing in it"),
    ],
)
def test_a_bad_share_file_is_refused_with_the_cause(tmp_path, change, cause):
    tree = json.loads(VERSION_1.read_bytes())
    change(tree)
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(tree), encoding="utf-8")
    with pytest.raises(InputError, match=f"(?s)Cannot import bad.json.*{cause}"):
        read_parcel(path)


def test_markdown():
    assert stat_block_markdown(named(cases_campaign(), "Bog Troll")).split("\n\n") == [
        "## Bog Troll",
        "*Level 5 Large Magical Creature · marsh · boss*",
        "**STR** 9 · **DEX** 3 · **ESS** 2 · **MND** 3",
        "**Max HP** 95 · **Physical Defense** 18 · **Mental Defense** 18 · **Max Energy** 7 · "
        "**Initiative** +8 · **Speed** 15 ft",
        "- **Club +13** 1d10+14, melee 10 ft",
        "**Protections** Resist Physical 2; Vuln Fire 5",
        "**Gold** 25\n",
    ]


def test_markdown_keeps_text_as_text_and_gm_notes_out():
    made = creature("*Kay* <b>", notes="a\n# [b](c)", gm_notes="Traitor")
    text = stat_block_markdown(statistics(made))
    assert text.startswith("## \\*Kay\\* \\<b\\>\n")
    assert text.endswith("**Notes** a \\# \\[b\\](c)\n")
    assert "Traitor" not in text
