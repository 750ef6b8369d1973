"""Composed Spells: the tables, the Feats, the engine, saving, and files."""

import gzip
from itertools import product

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.authoring import give_entries, missing_starters, restore_starters
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.library_edits import put_entry, remove_entries, with_rules
from fragments_desktop.campaign.printed import sheet_digest
from fragments_desktop.campaign.saved_spells import with_saved_spell
from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import range_of
from fragments_desktop.exchange.sharing.parcel import pack
from fragments_desktop.exchange.tables.kinds import SPELL_EFFECTS
from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.composing import choice_of, composed, id_of, objections, stepped
from fragments_desktop.rules.entries import Condition, Feat, Spell, SpellEffect
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.spell_notation import parse_steps, steps_text
from fragments_desktop.rules.spells import PARTS
from fragments_desktop.rules.usage import Shape
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.campaign.casting import SAMPLE, YSOLDE, fight_in
from tests.cases import DATA, effects
from tests.engine import table
from tests.exchange.files import exported, imported, planned, problems

LIBRARY = SAMPLE.library
KNOWS_ALL = replace(YSOLDE, spell_effects=tuple(each.id for each in LIBRARY.all(SpellEffect)))


def choice(name, *energy, shape=Shape.BLAST):
    wish = Spell(id="-", name="-", shape=shape, **dict(zip(PARTS, energy, strict=True)))
    return choice_of(LIBRARY.named(SpellEffect, name), wish)


def body(spell, campaign=SAMPLE):
    stats = campaign.statistics(KNOWS_ALL)
    return ready_ability_body(composed(stats, id_of(spell)), stats)


def line_of(name, campaign):
    stats = campaign.statistics(campaign.creature_by_id[YSOLDE.id])
    (ready,) = (each for each in ready_abilities(stats) if each.name == name)
    return ready_ability_body(ready, stats)


@pytest.mark.parametrize(
    ("spell", "text"),
    [
        (choice("Evoke Fire", 1, 0, 0, 0), "spell 5 ft 2d6+11 Fire, +12 to hit, 1 Energy"),
        (
            choice("Evoke Fire", 2, 1, 2, 1, shape=Shape.CONE),
            "spell cone 15 ft within 60 ft 3d6+11 Fire, +12 to hit, Burning 2 for 2 Rounds, "
            "6 Energy",
        ),
        (choice("Protect", 1, 0, 1, 0), "give Warded for 2 Rounds, within 30 ft, 3 Energy"),
        (choice("Heal", 2, 3, 0, 1), "heal 2d6+8 on all in a 10 ft blast, 3 Energy"),
        (choice("Telekinesis", 2, 2, 0, 0), "remind “Lifts 5 Bulk (3 Rounds)”, 4 Energy"),
    ],
)
def test_each_part_buys_what_its_table_says(spell, text):
    assert body(spell) == text


@pytest.mark.parametrize(
    ("fixed", "effect"),
    [
        ("Ember", "Evoke Fire"),
        ("Shocking Touch", "Evoke Lightning"),
        ("Dread", "Terrify"),
        ("Mend", "Heal"),
        ("Ward", "Protect"),
        ("Renewal", "Heal"),
    ],
)
def test_the_tables_give_the_starter_spells(fixed, effect):
    spell = LIBRARY.named(Spell, fixed)
    again = choice(effect, *(getattr(spell, part) for part in PARTS))
    assert body(again) == line_of(fixed, give_entries(SAMPLE, [spell], [YSOLDE.id]))


def test_every_starter_choice_can_be_cast():
    stats = SAMPLE.statistics(KNOWS_ALL)
    for effect, *energy in product(stats.spell_effects, (1, 4, 10), (0, 10), (0, 10), (0, 10)):
        spell = choice(effect.name, *energy)
        assert composed(stats, id_of(spell)).energy == spell.cost


def test_stepping_passes_over_blank_rows():
    protect = LIBRARY.named(SpellEffect, "Protect")
    third = stepped(protect, choice_of(protect), "effect", 2)
    assert (third.effect, stepped(protect, third, "effect", 2).effect) == (3, 1)


def test_feats_cap_the_level_and_the_number_of_effects():
    stats, third = SAMPLE.statistics(YSOLDE), choice("Freeze", 3, 0, 1, 0)
    assert [each.name for each in stats.spell_effects] == ["Evoke Fire", "Freeze"]
    assert flags(stats) == []
    assert objections(stats, third, 1) == [
        "Its Feats allow Spells up to Level 2.",
        "It is 3 Energy short.",
    ]
    more = [LIBRARY.named(Spell, "Firestorm"), LIBRARY.named(SpellEffect, "Heal")]
    greedy = give_entries(SAMPLE, more, [YSOLDE.id])
    assert flags(greedy.statistics(greedy.creature_by_id[YSOLDE.id])) == [
        "Knows 3 Spell Effects, and its Feats allow 2.",
        "Firestorm is Level 4, and its Feats allow Level 2.",
    ]
    feats = [LIBRARY.named(Feat, name) for name in ("Spellcaster 2", "Spell Study 1")]
    learned = give_entries(greedy, feats, [YSOLDE.id])
    assert flags(learned.statistics(learned.creature_by_id[YSOLDE.id])) == []


def test_the_engine_plays_it_and_the_fight_is_saved():
    campaign, fight = fight_in(SAMPLE)
    spell, targets = choice("Freeze", 1, 1, 1, 1), table.ids(fight, "Dummy 1", "Dummy 2")
    before = table.unit(fight, YSOLDE.name)
    after = table.do(fight, Use(before.id, id_of(spell), targets), 18, 5, 18)
    assert table.unit(after, YSOLDE.name).energy == before.energy - 4
    for name in ("Dummy 1", "Dummy 2"):
        assert table.hp(after, name) == table.hp(fight, name) - 16
        assert "condition-slowed" in table.conditions(after, name)
    campaign = put_fight(campaign, after)
    assert decode_campaign(encode_campaign(campaign)) == campaign


def test_only_a_known_effect_is_cast_and_no_range_is_reach():
    _, fight = fight_in(SAMPLE)
    caster = table.unit(fight, YSOLDE.name)
    assert range_of(caster, caster.form.abilities[id_of(choice("Freeze", 1, 0, 0, 0))]) == 5
    for key in (id_of(choice("Heal", 1, 0, 0, 0)), "cast 0 0 0 0 blast spell-effect-freeze"):
        with pytest.raises(InputError, match="nothing like that"):
            table.do(fight, Use(caster.id, key, (caster.id,)))


def test_the_forecast_has_a_few_within_the_level_and_energy():
    def few(sheet):
        form = Form(sheet, LIBRARY, SAMPLE.rules)
        spells = (r.entry for r in form.options if r not in form.abilities.values())
        return [tuple(getattr(s, part) for part in PARTS) for s in spells if s.name == "Freeze"]

    assert few(YSOLDE) == [(1, 0, 1, 0), (2, 0, 1, 0), (2, 1, 1, 0), (2, 0, 1, 1)]
    drained = replace(YSOLDE, feats=YSOLDE.feats[:1], effects=effects("Max Energy -10"))
    assert few(drained) == [(1, 0, 0, 0)]
    assert few(replace(YSOLDE, feats=())) == []


def test_a_saved_spell_follows_the_tables_and_outlives_its_effect():
    spell = choice("Evoke Fire", 2, 1, 1, 1)
    campaign = with_saved_spell(SAMPLE, YSOLDE.id, spell, " Fire  Ball ")
    assert line_of("Fire Ball", campaign) == body(spell)
    farther = with_rules(campaign, replace(campaign.rules, spell_feet=(45,) * 10))
    assert "within 45 ft" in line_of("Fire Ball", farther)
    without = remove_entries(farther, [LIBRARY.named(SpellEffect, "Evoke Fire")])
    assert line_of("Fire Ball", without) == line_of("Fire Ball", farther)
    assert decode_campaign(encode_campaign(without)) == without
    assert with_saved_spell(campaign, YSOLDE.id, spell, "fire ball") == campaign
    with pytest.raises(InputError, match="already among"):
        with_saved_spell(campaign, YSOLDE.id, spell, "Ember")


def test_a_saved_spell_works_in_fights_and_brings_its_effect_to_a_share_file():
    campaign, _ = fight_in(SAMPLE)
    campaign = with_saved_spell(campaign, YSOLDE.id, choice("Freeze", 2, 1, 1, 0), "Rime")
    assert table.ability_id(campaign.fights[0], YSOLDE.name, "Rime")
    forgetful = replace(campaign.creature_by_id[YSOLDE.id], spell_effects=())
    later, fight = fight_in(put_creature(replace(campaign, fights=()), forgetful))
    assert (
        table.unit(fight, YSOLDE.name)
        .form.abilities[table.ability_id(fight, YSOLDE.name, "Rime")]
        .attack
    )
    shared = pack(later, entries=[later.library.named(Spell, "Rime").id]).entries
    assert {each.name for each in shared} == {"Rime", "Freeze", "Slowed", "Dazed"}


def test_a_deleted_condition_leaves_the_tables_sound():
    gone = [LIBRARY.named(Condition, name) for name in ("Warded", "Burning")]
    campaign = remove_entries(SAMPLE, gone)
    assert [s.energy for s in campaign.library.named(SpellEffect, "Protect").strengths] == [3, 5, 7]
    assert decode_campaign(encode_campaign(campaign)) == campaign


def test_rows_read_back_and_refuse_what_the_caster_chooses():
    words = LIBRARY.vocabulary
    for strength in (s for effect in LIBRARY.all(SpellEffect) for s in effect.strengths):
        assert parse_steps(steps_text(strength.steps, words), words) == strength.steps
    for text in (
        "spell 30 ft 1d6",
        "spell cone 15 ft 1d6",
        "heal 1d6, 2 Energy",
        "when hit, heal 1",
    ):
        with pytest.raises(InputError, match="The caster chooses"):
            parse_steps(text, words)
    with pytest.raises(NotationError) as caught:
        parse_steps("spell 1d6 Fyre", words)
    assert (caught.value.start, caught.value.end) == (10, 14)


def test_spell_effects_go_out_and_in_as_a_table():
    text = exported(SAMPLE, SPELL_EFFECTS)
    assert imported(text, SAMPLE) == SAMPLE
    bare = remove_entries(new_campaign(), LIBRARY.all(SpellEffect))
    assert exported(imported(text, bare), SPELL_EFFECTS) == text
    edited = imported("Name,Effect 2\nFreeze,spell 9d4 Cold", SAMPLE)
    assert "9d4" in body(choice("Freeze", 2, 0, 0, 0), edited)
    assert edited.library.named(SpellEffect, "Freeze").origin == "Custom"
    assert "The caster chooses" in str(problems(planned("Name,Effect 1\nZap,spell 9 ft 1d4", bare)))


def test_a_changed_table_calls_for_a_new_printed_sheet():
    def digest(campaign):
        return sheet_digest(campaign.statistics(YSOLDE))

    freeze = LIBRARY.named(SpellEffect, "Freeze")
    longer = with_rules(SAMPLE, replace(SAMPLE.rules, spell_rounds=(7,) * 10))
    assert len({*map(digest, (SAMPLE, longer, put_entry(SAMPLE, freeze.with_steps(2, ()))))}) == 3


def test_a_format_1_campaign_keeps_its_spells_and_can_restore_the_effects():
    old = decode_campaign(gzip.decompress((DATA / "bestiary-v1.json.gz").read_bytes()))
    assert (len(old.library.all(Spell)), old.library.all(SpellEffect)) == (12, [])
    assert not any(flags(old.statistics(each)) for each in old.creatures if each.spells)
    new = restore_starters(old, missing_starters(old.library))
    new = give_entries(new, [LIBRARY.named(SpellEffect, "Freeze")], [YSOLDE.id])
    stats = new.statistics(new.creature_by_id[YSOLDE.id])
    assert objections(stats, choice("Freeze", 5, 0, 0, 0), 9) == []
