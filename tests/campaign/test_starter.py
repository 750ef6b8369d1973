"""The starter content loads, and obeys its own rules."""

import csv
import re
from collections import Counter
from statistics import median

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import muster
from fragments_desktop.campaign.starter import (
    BUILT,
    new_campaign,
    sample_campaign,
    starter_bestiary,
    starter_library,
)
from fragments_desktop.campaign.starter_build import built
from fragments_desktop.common.record import checked
from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.rules.entries import (
    Condition,
    Feat,
    Gear,
    GearCategory,
    Scar,
    SkillFeat,
    Spell,
)
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.growth import feat_allowance, levelled_up
from fragments_desktop.rules.holdings import bought, given
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.prerequisites import requires_text, unknown_prerequisites, unmet
from fragments_desktop.rules.terms import (
    CreatureType,
    DamageType,
    Origin,
    Role,
    Side,
    Size,
)
from tests.cases import DATA, cases_campaign, creature
from tests.forecast.lineups import verdict_of

LIBRARY = starter_library()
BESTIARY = starter_bestiary()
NEW = new_campaign()
SAMPLE = sample_campaign()
FEATS = LIBRARY.all(Feat) + LIBRARY.all(SkillFeat)


def name_of(thing):
    return thing.name


def test_the_library_passes_every_check_that_a_gms_entry_must():
    assert put_entries(Campaign(), LIBRARY.entries).library == LIBRARY
    assert len(LIBRARY.by_id) == len(LIBRARY.entries)
    assert [n for feat in FEATS for n in unknown_prerequisites(feat, LIBRARY)] == []


def test_every_entry_is_labelled_described_and_has_a_readable_id():
    assert LIBRARY.by_id["feat-acid-resistance"].name == "Acid Resistance"
    for entry in LIBRARY.entries:
        assert re.fullmatch("[a-z0-9-]+", entry.id)
        assert entry.text
        assert entry.origin_label in ("Published", "Published, starter values", "Starter")


@pytest.mark.parametrize(("file", "pool"), [("feats.tsv", Feat), ("skill-feats.tsv", SkillFeat)])
def test_exactly_the_published_feats_are_labelled_published(file, pool):
    with (DATA / file).open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    ours = {
        feat.name: (
            feat.feat_list,
            feat.level,
            requires_text(feat.requires, LIBRARY),
            "".join(f"{minimum.attribute}{minimum.score}" for minimum in feat.minimums),
        )
        for feat in LIBRARY.all(pool)
        if feat.origin is Origin.PUBLISHED
    }
    assert ours == {
        r["Name"]: (r["Type"], int(r["Level Req"]), r["Feat Reqs"], r["Ability"] + r["Ability req"])
        for r in rows
    }


def test_our_numbers_on_published_entries_are_marked():
    published = [e for e in LIBRARY.entries if e.origin is Origin.PUBLISHED]
    assert {e.name for e in published if e.starter_values} == {
        *("Acid Resistance", "Aether Stance", "Armor Training", "Poisoned", "Bleeding"),
        *("Explosive Death", "Aether Surge", "Antimagic Aura", "Arcing Critical"),
        "Beast Companion 1",
        *("Climb", "Jump", "Swim", "Sneak", "Investigate"),
        *("Evoke Fire", "Freeze", "Telekinesis"),
    }
    others = {e.name for e in published if not e.starter_values and not isinstance(e, Feat)}
    assert others == {"Helm", "Intimidate"}


def test_published_feats_with_known_values_work():
    reactions = tuple(f"feat-additional-reaction-{n}" for n in range(1, 6))
    others = ("feat-acidic", "skill-feat-heavy-load", "skill-feat-big-and-scary")
    climbing = ("skill-feat-improved-climb", "skill-feat-expert-climber")
    stats = NEW.statistics(
        creature(scores=(8, 5, 2, 5), fights="Bite: melee 1d6", feats=reactions + others + climbing)
    )
    assert stats.reactions.total == 6
    assert stats.carrying_capacity.total == 10
    assert stats.attacks[0].damage_text == "1d6+9 plus 1d6 Acid"
    assert stats.skills["Intimidate"].bonus.total == 9
    assert (stats.skills["Climb"].bonus.total, stats.skills["Climb"].advantage) == (10, 1)


def test_there_is_enough_of_every_kind():
    ours = Counter(type(e) for e in LIBRARY.entries if e.origin is Origin.STARTER)
    assert ours[Feat] + ours[SkillFeat] >= 40
    assert ours[Gear] >= 35
    assert ours[Spell] >= 12
    assert ours[Scar] >= 10
    assert ours[Condition] >= 10
    assert {gear.category for gear in LIBRARY.all(Gear)} == set(GearCategory)


@pytest.mark.parametrize("feat", FEATS, ids=name_of)
def test_every_feat_can_be_reached_by_level_10(feat):
    made = creature(level=10, scores=(10, 10, 10, 10), type=CreatureType.MAGICAL)
    held = tuple(other.id for other in FEATS if other.level <= feat.level and other is not feat)
    assert unmet(feat, NEW.statistics(replace(made, feats=held))) == []


def test_all_starter_notation_reads_back():
    for holder in (*LIBRARY.entries, *BESTIARY, *SAMPLE.creatures):
        has, fights = getattr(holder, "effects", ()), getattr(holder, "attacks", ())
        assert parse_effects(effects_text(has, LIBRARY.vocabulary), LIBRARY.vocabulary) == has
        assert parse_attacks(attacks_text(fights, LIBRARY.vocabulary), LIBRARY.vocabulary) == fights


BUILDS = {
    "fighter": (
        (8, 6, 3, 5),
        "Longsword, Chain Mail",
        "Weapon Training, Armor Training, Heavy Blows, Toughness, Mighty, Weapon Mastery, "
        "Crushing Blows, Unbreakable, Armor Mastery, Knockdown, Champion",
        "Athletic, Big and Scary, Cliff Hanger, Heavy Load, Expert Climber, Long Jump, "
        "Expert Leaper, Diver, Expert Swimmer, Tracker",
    ),
    "archer": (
        (5, 8, 3, 6),
        "Longbow, Padded Coat",
        "Marksman, Dodge, Quick Start, Vital Aim, Nimble, Deadeye, Fleet, Untouchable, "
        "Additional Reaction 1, Arcing Critical, Perfect Shot",
        "Light Step, Sharp Senses, Tracker, Deft Hands, Shadow, Pilot, Expert Pilot, "
        "Improved Climb, Athletic, Sleuth",
    ),
    "caster": (
        (3, 5, 8, 6),
        "Staff, Wand of Sparks",
        "Spellcaster, Aether Stance, Spell Accuracy, Deep Reserves, Potent Essence, "
        "Steady Breath, Spell Mastery, Woven Ward, Aether Surge, Iron Will, Archmage",
        "Well Read, Silver Tongue, Sleuth, Field Medic, Sharp Senses, Commanding Presence, "
        "Pilot, Tracker, Improved Swim, Improved Climb",
    ),
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_block_character_fills_every_level_to_10(build):
    scores, *lists = BUILDS[build]
    gear, feats, skill_feats = (text.split(", ") for text in lists)
    pc = creature(level=0, scores=scores, role=Role.PC, gold=NEW.rules.starting_gold)
    for name in gear:
        pc = bought(pc, LIBRARY.named(Gear, name), 1, LIBRARY)
    while pc.level < 10:
        pc = levelled_up(pc, NEW.rules)
        for pool, names in ((Feat, feats), (SkillFeat, skill_feats)):
            taken = len(LIBRARY.pick(pool, pc.feats))
            for name in names[taken : feat_allowance(pc.level, pool, NEW.rules)]:
                feat = LIBRARY.named(pool, name)
                assert unmet(feat, NEW.statistics(pc)) == [], f"{name} at Level {pc.level}"
                pc = given(pc, feat, LIBRARY, NEW.rules)
        assert flags(NEW.statistics(pc)) == []
    stats = NEW.statistics(pc)
    assert len(pc.feats) == 21
    assert any(attack.check.advantage for attack in stats.attacks)
    if build == "caster":
        assert stats.casts_spells
        assert max(spell.cost for spell in LIBRARY.all(Spell)) <= stats.max_energy.total


def test_the_bestiary_covers_every_level_type_size_and_damage_type():
    assert len({c.id for c in BESTIARY}) == len(BESTIARY) == 50
    assert {c.level for c in BESTIARY} == set(range(11))
    assert {c.type for c in BESTIARY} == set(CreatureType)
    assert {c.size for c in BESTIARY} == set(Size)
    attacks = [ready.attack for c in BESTIARY for ready in NEW.statistics(c).attacks]
    dealt = {part.type for attack in attacks for part in attack.damage}
    inflicted = {LIBRARY.get(Condition, i.condition).ongoing for a in attacks for i in a.inflicts}
    assert dealt | inflicted >= set(DamageType)


def test_no_two_starter_creatures_fight_alike():
    styles = {
        tuple(replace(ready.attack, name="-") for ready in NEW.statistics(c).attacks)
        for c in BESTIARY
    }
    assert len(styles) == len(BESTIARY)
    assert all(c.tags and c.gm_notes for c in BESTIARY)


@pytest.mark.parametrize("made", list(dict.fromkeys(BESTIARY + SAMPLE.creatures)), ids=name_of)
def test_every_creature_is_legal_and_unhurt(made):
    stats = NEW.statistics(checked(made, made.name))
    assert made.origin is Origin.STARTER
    assert flags(stats) == []
    assert (made.hp, made.energy) == (stats.max_hp.total, stats.max_energy.total)
    assert all(attack.energy <= made.energy for attack in stats.attacks)
    for pool in (Feat, SkillFeat):
        assert len(LIBRARY.pick(pool, made.feats)) <= max(
            feat_allowance(made.level, pool, NEW.rules), 1
        )


def test_the_bestiary_grows_stronger_with_every_level():
    def might(made):
        """The HP that it takes from one fixed soldier before that soldier drops it."""
        stats = NEW.statistics(made)
        dealt = max((soldier.odds_against(a).mean_hp_lost for a in stats.attacks), default=0)
        turns = stats.max_hp.total / stats.odds_against(soldier.attacks[0]).mean_hp_lost
        return dealt * stats.actions.total * turns

    soldier = NEW.statistics(creature(level=5, scores=(6, 6, 5, 5), fights="Sword: melee 1d8"))
    medians = [median(might(c) for c in BESTIARY if c.level == level) for level in range(11)]
    assert medians == sorted(set(medians))


def test_the_sample_opens_with_its_four_pcs():
    assert checked(SAMPLE, "The sample").creatures[:4] == SAMPLE.party
    expected = [(c.name, c.level, c.size, c.scores) for c in cases_campaign().party]
    assert [(c.name, c.level, c.size, c.scores) for c in SAMPLE.party] == expected
    assert all(c.feats and c.gear and c.personality and c.backstory for c in SAMPLE.party)
    attitudes = {c.attitude for c in SAMPLE.creatures if c.role is Role.NPC}
    assert attitudes == set(SAMPLE.rules.attitudes)
    assert len({note.id for note in SAMPLE.notes}) >= 3


def test_the_samples_encounters_rise_in_danger():
    counts = []
    for encounter in SAMPLE.encounters:
        rows = muster(SAMPLE, encounter)
        assert tuple(r.creature for r in rows if r.member.side is Side.PARTY) == SAMPLE.party
        assert encounter.notes
        assert encounter.reward
        counts.append(sum(row.member.count for row in rows if row.member.side is Side.FOES))
    assert counts[1] == 6
    verdicts = [verdict_of(SAMPLE, encounter) for encounter in SAMPLE.encounters]
    assert verdicts == [Verdict.EASY, Verdict.FAIR, Verdict.HARD]


def test_the_built_starter_content_is_that_of_its_sources():
    stale = BUILT.read_bytes().splitlines() != built().splitlines()
    assert not stale, "Run python -m fragments_desktop.campaign.starter_build"
