"""Who may take a Feat, with exact reasons."""

import pytest

from fragments_desktop.rules.entries import Feat, Minimum, SkillFeat
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.prerequisites import (
    find_cycle,
    parse_requires,
    prerequisites_text,
    unknown_prerequisites,
    unmet,
)
from fragments_desktop.rules.terms import Attribute, CreatureType, FeatList
from tests.cases import creature, effects, statistics


def feat(name, requires="", pool=Feat, **fields):
    return pool(**{"id": name, **fields}, name=name, requires=parse_requires(requires))


BASICS = tuple(map(feat, "ABC"))
DEX_7 = (Minimum(Attribute.DEX, 7),)
HARD = feat("Hard", "A or B, C", feat_list=FeatList.BEAST, level=3, minimums=DEX_7)


def test_every_missing_prerequisite_has_its_reason():
    assert unmet(HARD, statistics(creature(scores=(5, 6, 5, 5)), *BASICS)) == [
        "on the Beast list, is a Human",
        "needs Level 3, is 1",
        "needs DEX 7, has 6",
        "needs A or B",
        "needs C",
    ]
    assert prerequisites_text(HARD, Library(BASICS)) == "Level 3, DEX 7, A or B, C"


@pytest.mark.parametrize(
    ("held", "reasons"), [("AC", []), ("BC", []), ("AB", ["needs C"]), ("C", ["needs A or B"])]
)
def test_any_one_of_a_group_and_all_of_the_groups(held, reasons):
    made = creature(level=3, scores=(5, 7, 5, 5), type=CreatureType.BEAST, feats=tuple(held))
    assert unmet(HARD, statistics(made, *BASICS)) == reasons


def test_effects_count_toward_a_minimum_and_max_dex_does_not():
    assert unmet(feat("Quick", minimums=DEX_7), statistics(creature(has="DEX +2; Max DEX 1"))) == []


@pytest.mark.parametrize(("dex", "flagged"), [(6, ["Nimble: needs DEX 7, has 6."]), (7, [])])
def test_a_feat_taken_anyway_works_and_cannot_meet_its_own_minimum(dex, flagged):
    nimble = feat("Nimble", minimums=DEX_7, effects=effects("DEX +1"))
    stats = statistics(creature(scores=(5, dex, 5, 5), feats=("Nimble",)), nimble)
    assert flags(stats) == flagged
    assert stats.variables["DEX"] == dex + 1


def test_a_name_means_the_feats_own_pool_first():
    ours, theirs = feat("A", pool=SkillFeat, id="skill"), feat("A")
    needy = feat("Needy", "a", pool=SkillFeat)
    holder = creature(feats=("A",))
    assert unmet(needy, statistics(holder, theirs)) == []
    assert unmet(needy, statistics(holder, theirs, ours)) == ["needs a"]


def test_an_unknown_prerequisite_is_kept_and_unmet():
    needy = feat("Needy", "A or Ghost, Phantom")
    assert unknown_prerequisites(needy, Library(BASICS)) == ["Ghost", "Phantom"]
    assert unmet(needy, statistics(creature(feats=("A",)), *BASICS)) == ["needs Phantom"]


@pytest.mark.parametrize(
    ("needs", "circle"),
    [
        ({"A": "A"}, "AA"),
        ({"A": "B", "B": "A"}, "ABA"),
        ({"A": "B", "B": "D or C", "C": "B", "D": ""}, "BCB"),
        ({"A": "B, C", "B": "D", "C": "D", "D": "Ghost"}, ""),
    ],
)
def test_cycles(needs, circle):
    feats = tuple(feat(name, requires) for name, requires in needs.items())
    assert find_cycle(feats, Library(feats)) == list(circle)


def test_a_circle_of_thousands_is_found():
    feats = tuple(feat(f"F{n}", f"F{(n + 1) % 3000}") for n in range(3000))
    assert len(find_cycle(feats, Library(feats))) == 3001


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("  ", ()),
        ("A OR B; C", (("A", "B"), ("C",))),
        ("A and B & C", (("A",), ("B",), ("C",))),
        ("big and scary or  Diver", (("Big and Scary", "Diver"),)),
    ],
)
def test_reading_prerequisites(text, groups):
    assert parse_requires(text, ["Big and Scary"]) == groups
