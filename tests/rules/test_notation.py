"""Reading the one-line notation, and pointing at what cannot be read."""

import pytest

from fragments_desktop.common.errors import NotationError
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.effects import (
    Advantage,
    Companion,
    Disadvantage,
    ExtraDamage,
    Immunity,
    MaxDex,
    Modifier,
    Resistance,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.notation_text import attack_text, attacks_text, effects_text
from fragments_desktop.rules.terms import AttackKind, Attribute, CreatureType, DamageType, Defense
from tests.cases import WORDS, attacks, effects


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("Resist Fire 5", Resistance(DamageType.FIRE, 5)),
        ("Vuln All 2", Vulnerability(None, 2)),
        ("Immune Poison", Immunity(DamageType.POISON)),
        ("STR +1", Modifier("STR", 1)),
        ("Max HP +2 per Level", Modifier("Max HP", 2, per_level=True)),
        ("Physical Defense +1 in Armor", Modifier("Physical Defense", 1, in_armor=True)),
        ("Attack -2 (Size)", Modifier("Attack", -2, type="Size")),
        ("Max DEX 4", MaxDex(4)),
        ("Advantage Climb", Advantage("climb")),
        ("Disadvantage Attack", Disadvantage("Attack")),
        ("Extra Damage 1d6 Acid", ExtraDamage("1d6", DamageType.ACID)),
        ("Intimidate uses STR", SkillAttribute("intimidate", Attribute.STR)),
        ("Spellcasting", Spellcasting()),
        ("Companion up to Level 2", Companion(2)),
        ("Magical Creature Companion up to Level 6", Companion(6, CreatureType.MAGICAL)),
    ],
)
def test_effects(text, effect):
    assert effects(text) == (effect,)
    assert effects_text([effect], WORDS) == text


def test_an_attack_with_everything():
    text = (
        "Dread: spell 30 ft 1d6 + Level Cold plus 2, -1 to hit, "
        "Poisoned 2 for 3 Rounds, 4 Energy, vs Mental"
    )
    damage = (DamagePart("1d6 + Level", DamageType.COLD), DamagePart("2"))
    attack = Attack(
        "Dread",
        AttackKind.SPELL,
        damage,
        30,
        Defense.MENTAL,
        4,
        -1,
        (Infliction("poisoned", 2, 3),),
    )
    assert attacks(text) == (attack,)
    assert attack_text(attack, WORDS) == text


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  mental   DEFENCE+1 ;; ", "Mental Defense +1"),
        ("Vuln. cold 3; resistance to electricity 2", "Vuln Cold 3; Resist Electric 2"),
        (
            "Strength \u22122; Speed +10 ft; advantage on climb",
            "STR -2; Speed +10; Advantage Climb",
        ),
        ("STR +1; STR +1", "STR +1; STR +1"),
        ("Extra Damage 1d6\r\nSTR +1\n", "Extra Damage 1d6; STR +1"),
        ("", ""),
    ],
)
def test_effects_as_people_type_them(typed, tidy):
    assert effects_text(effects(typed), WORDS) == tidy


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("Bow :RANGED 30feet D6,2 energy", "Bow: ranged 30 ft 1d6, 2 Energy"),
        ("Жар: the Second: melee 1d4", "Жар: the Second: melee 1d4"),
        ("Bite: melee 1d6\nFire Breath: spell 2d6", "Bite: melee 1d6; Fire Breath: spell 2d6"),
        ("Cut: melee, bleeding\n2nd Cut: melee 1", "Cut: melee, Bleeding; 2nd Cut: melee 1"),
    ],
)
def test_attacks_as_people_type_them(typed, tidy):
    assert attacks_text(attacks(typed), WORDS) == tidy


def test_an_attack_without_damage_does_not_gain_any_by_being_written_down():
    assert attacks(attack_text(Attack("Two\nlines", AttackKind.MELEE), WORDS)) == (
        Attack("Two lines", AttackKind.MELEE),
    )


@pytest.mark.parametrize(
    ("read", "text", "word", "message"),
    [
        (effects, "STR +1; Resist Fier 5", "Fier", "Did you mean Fire?"),
        (effects, "Clmb +1", "Clmb", "Did you mean Climb?"),
        (effects, "Resist Fire five", "five", "the Resistance's value"),
        (effects, "Resist Fire 2.5", "2.5", "the Resistance's value"),
        (effects, "Speed +10000", "10000", "from 0 to 9,999"),
        (effects, "STR 1", "1", "+ or -"),
        (effects, "STR +1 DEX +1", "DEX", "a semicolon"),
        (effects, "Advantage Speed", "Speed", "Attack, Initiative or a Skill"),
        (effects, "Climb uses Luck", "Luck", "an Attribute"),
        (effects, "STR \u22121\nMax DEX x", "x", "the highest DEX"),
        (effects, "STR +1\nResist Fire\nDEX +1", "", "after “Resist Fire”"),
        (attacks, "Bite melee 1d6", "Bite", "a name and a colon"),
        (attacks, "Bite: mele 1d6", "mele", "Did you mean melee?"),
        (attacks, "Bite: melee", "", "dice such as 2d6"),
        (attacks, "Bite: melee 1d6 Holy", "Holy", "a damage type"),
        (attacks, "Bite: melee 1d6, Poisond 2", "Poisond", "Did you mean Poisoned?"),
        (attacks, "Bite: melee 1d6, 2 Mana", "Mana", "“Energy”"),
        (attacks, "Bite: melee 1d6, vs Will", "Will", "Physical or Mental"),
        (attacks, "Bite: melee 1d6, Poisoned for 0 Rounds", "0", "from 1 to"),
    ],
)
def test_an_error_points_at_the_word(read, text, word, message):
    with pytest.raises(NotationError) as caught:
        read(text)
    assert text[caught.value.start : caught.value.end] == word
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [("STR +1;" * 1001, "1,000 entries"), ("x" * 20_001, "20,000 characters")],
    ids=["entries", "length"],
)
def test_an_endless_line_is_refused(text, message):
    with pytest.raises(NotationError, match=message):
        effects(text)


def test_percentile_dice_may_follow_a_comma():
    assert attacks("Zap: melee, d%") == attacks("Zap: melee 1d100")
