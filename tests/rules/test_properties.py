"""What must hold for any input. The examples are seeded, so every run sees the same ones."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.common.errors import NotationError
from fragments_desktop.common.record import checked
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Dice, Pool, parse_dice, random_roller
from fragments_desktop.rules.effects import (
    Advantage,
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
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.terms import (
    ROLLED_STATS,
    AttackKind,
    Attribute,
    DamageType,
    Defense,
    Size,
    Stat,
)
from tests.cases import WORDS, attacks, creature, effects, statistics

thorough = settings(max_examples=100)

SKILLS = ["climb", "intimidate", "sneak"]
amounts, signed = st.integers(0, 30), st.integers(-30, 30)
signs, kinds = st.sampled_from([1, -1]), st.sampled_from(DamageType)
penalty_types = st.sampled_from(["", "Size", "Bad footing"])
pools = st.builds(Pool, st.integers(-4, 4).filter(bool), st.integers(1, 20))
variables = st.tuples(signs, st.sampled_from(["Level", *map(str, Attribute)]))


def few(strategy, most=3):
    return st.lists(strategy, max_size=most).map(tuple)


dice = st.builds(Dice, few(pools), signed, few(variables, 2))
protections = st.one_of(
    st.builds(Resistance, st.none() | kinds, amounts),
    st.builds(Vulnerability, st.none() | kinds, amounts),
    st.builds(Immunity, st.none() | kinds),
)
rolls = st.sampled_from([*map(str, ROLLED_STATS), *SKILLS])
targets = st.sampled_from([*map(str, (*Attribute, *Stat)), *SKILLS])
any_effect = st.one_of(
    st.builds(Modifier, targets, signed, st.booleans(), st.booleans(), penalty_types),
    protections,
    st.builds(MaxDex, amounts),
    st.builds(Advantage, rolls),
    st.builds(Disadvantage, rolls),
    st.builds(ExtraDamage, dice.map(str), kinds),
    st.builds(SkillAttribute, st.sampled_from(SKILLS), st.sampled_from(Attribute)),
    st.just(Spellcasting()),
)
any_attack = st.builds(
    Attack,
    st.text("aZ1 :,+–é山", max_size=8).map(lambda name: " ".join(name.split()) or "Bite"),
    st.sampled_from(AttackKind),
    few(st.builds(DamagePart, dice.map(str), kinds)),
    amounts,
    st.sampled_from(Defense),
    amounts,
    signed,
    few(st.builds(Infliction, st.sampled_from(["poisoned", "bleeding"]), amounts, amounts)),
)


@thorough
@given(dice)
def test_dice_read_back_and_roll_within_their_odds(written):
    assert parse_dice(str(written)) == written
    plain = replace(written, variables=())
    assert plain.roll(random_roller(0)).total in plain.distribution().ways


@thorough
@given(few(any_effect, 6))
def test_effects_read_back_in_any_case(written):
    text = effects_text(written, WORDS)
    assert effects(text) == written
    assert effects_text(effects(text.upper().replace(" ", "  ")), WORDS).lower() == text.lower()


@thorough
@given(few(any_attack))
def test_attacks_read_back(written):
    assert attacks(attacks_text(written, WORDS)) == written


@thorough
@given(few(any_attack), few(any_effect), st.integers(0, 80), st.text(" ;:,+-(d09x\n²", max_size=3))
def test_a_typo_gives_something_that_can_be_saved_or_an_error_within_the_line(
    fights, has, at, typo
):
    for read, text in ((attacks, attacks_text(fights, WORDS)), (effects, effects_text(has, WORDS))):
        typed = text[:at] + typo + text[at + 1 :]
        span = (0, 0)
        try:
            checked(replace(creature(), **{read.__name__: read(typed)}), "It")
        except NotationError as error:
            span = (error.start, error.end)
        assert 0 <= span[0] <= span[1] <= len(typed)


@thorough
@given(few(st.builds(Line, st.just("Source"), signed, penalty_types), 8), st.integers(0, 8))
def test_a_breakdown_keeps_every_line_and_counts_the_worst_of_each_type(lines, split):
    typed = [line for line in lines if line.type and line.value < 0]
    expected = sum(line.value for line in lines if line not in typed)
    for kind in {line.type for line in typed}:
        expected += min(line.value for line in typed if line.type == kind)
    stacked = Breakdown.stacked("Total", lines[:split]).plus(lines[split:])
    assert stacked.total == expected
    assert [line.value for line in stacked.lines] == [line.value for line in lines]


@thorough
@given(few(protections, 6), few(st.tuples(signed, kinds), 4))
def test_damage_is_never_negative_and_follows_the_formula(has, damage):
    expected = 0
    for kind in DamageType:
        amount = sum(n for n, other in damage if other is kind)
        mine = [effect for effect in has if effect.type in (kind, None)]
        if amount > 0 and not any(isinstance(effect, Immunity) for effect in mine):
            change = sum(e.value if isinstance(e, Vulnerability) else -e.value for e in mine)
            expected += max(amount + change, 0)
    assert Protections.of(has).receipt(damage).hp_lost == expected >= 0


@thorough
@given(few(any_effect, 10), st.integers(0, 20), st.sampled_from(Size))
def test_no_effects_break_the_floors_and_their_order_does_not_matter(has, level, size):
    def totals(ordered):
        stats = statistics(replace(creature(level=level, size=size), effects=ordered))
        floored = (
            stats.max_hp,
            stats.max_energy,
            stats.speed,
            stats.carrying_capacity,
            stats.reach,
        )
        return [number.total for number in (*floored, *stats.attributes.values())]

    assert totals(has) == totals(has[::-1])
    assert min(totals(has)) >= 0
    assert totals(has)[0] >= 1
