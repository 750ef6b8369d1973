"""Reading and rolling dice, and their limits."""

from collections import Counter
from itertools import product

import pytest

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import parse_dice, random_roller, typed_roller
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.house_rules import HouseRules
from tests.cases import attacks, creature, statistics


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("D20", "1d20"),
        (" 3 d 4 - 2", "3d4-2"),
        ("1+2d6+level+1", "2d6 + Level + 2"),
        ("-1d4", "-1d4"),
        ("0", "0"),
        ("1d6 + -1", "1d6-1"),
        ("1d6 - −1 +-1d4", "1d6-1d4+1"),
        ("d% + 2D%", "1d100+2d100"),
        ("4d6kh3", "4d6kh3"),
        ("4d6 K3 + 1", "4d6kh3+1"),
        ("4d6dl1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("2d20kl", "2d20kl1"),
        ("2d6kh2", "2d6"),
    ],
)
def test_reading(typed, tidy):
    assert str(parse_dice(typed)) == tidy


def test_a_roll_shows_its_faces():
    roll = parse_dice("2d6 - 1d4 + STR").resolved({"STR": 3}).roll(typed_roller([6, 2, 4]))
    assert (str(roll), roll.total) == ("[6, 2, -4] + 3", 7)


def test_a_roll_shows_the_dice_that_it_drops():
    roll = parse_dice("4d6kh3 + 1").roll(typed_roller([5, 2, 6, 3]))
    assert (str(roll), roll.total) == ("[5, 6, 3; dropped 2] + 1", 15)


@pytest.mark.parametrize("text", ["4d6kh3", "5d4kl2", "2d20kh1", "3d1kh2", "1d4 - 3d5kl2 + -1"])
def test_the_odds_of_kept_dice_are_those_of_every_possible_roll(text):
    dice = parse_dice(text)
    faces = [range(1, pool.sides + 1) for pool in dice.pools for _ in range(abs(pool.count))]
    totals = Counter(dice.roll(typed_roller(roll)).total for roll in product(*faces))
    assert dice.distribution().ways == totals


def test_4d6kh3_has_its_known_mean_in_an_attack_too():
    assert str(parse_dice("4d6kh3").distribution().mean) == "15869/1296"
    stats = statistics(creature(fights="Cane: melee 4d6kh3 Fire; Luck: melee d%"))
    assert [attack.damage_text for attack in stats.attacks] == ["4d6kh3+6 Fire", "1d100+6"]


def test_each_stretch_of_a_fall_keeps_its_own_dice():
    rules = HouseRules(falling_dice="2d6kh1+1", falling_feet=10)
    assert str(falling_damage(30, rules)) == "2d6kh1+2d6kh1+2d6kh1+3"
    assert str(falling_damage(5, rules)) == "0"


def test_a_variable_needs_a_creature():
    with pytest.raises(InputError, match="Level needs a creature"):
        parse_dice("1d6 + Level").roll(random_roller(0))


def test_a_seed_repeats_its_rolls_and_every_face_comes_up():
    first, again = (parse_dice("100d6").roll(random_roller(1)) for _ in range(2))
    assert first == again
    assert set(first.faces) == {1, 2, 3, 4, 5, 6}


def test_faces_from_the_table_are_checked():
    with pytest.raises(InputError, match="A d6 cannot show 7"):
        typed_roller([7])(6)
    with pytest.raises(InputError, match="One more d8"):
        typed_roller([])(8)


@pytest.mark.parametrize(
    ("text", "highest"),
    [
        ("100d20", 2000),
        ("20d100", 2000),
        ("2d1000", 2000),
        ("100d20kh99", 1980),
        ("20d100kl19", 1900),
    ],
)
def test_the_largest_dice_have_exact_odds(text, highest):
    assert parse_dice(text).distribution().highest == highest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("101d6", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("999999999999d999999999999", "1 to 100 dice"),
        ("4d6kh5", "Keep from 1 to 4"),
        ("4d6dl4", "Keep from 1 to 4"),
        ("1d0", "from 1 to 1,000"),
        ("1d1001", "from 1 to 1,000"),
        ("60d6 - 41d6", "at most 100 dice"),
        ("21d100", "2,000 faces"),
        ("9999 + 1", "add up to at most 9,999"),
        ("1+" * 100 + "1", "200 characters"),
        ("", "Expected dice"),
        ("2d6 +", "Expected dice"),
        ("2d6 * 2", "expected \\+ or -"),
    ],
)
def test_too_much_or_nonsense_is_refused_at_once(text, message):
    with pytest.raises(NotationError, match=message):
        parse_dice(text)


def test_the_limit_covers_all_parts_of_an_attack():
    with pytest.raises(NotationError, match="at most 100 dice"):
        attacks("Storm: spell 60d6 plus 60d6 Fire")


def test_extra_damage_past_the_limit_is_left_out_and_flagged():
    has = "Extra Damage 20d100; " * 5 + "Extra Damage 1d6 Acid"
    stats = statistics(creature(has=has, fights="Bite: melee 1d4"))
    assert stats.attacks[0].damage_text == "1d4+6 plus 1d6 Acid"
    assert flags(stats) == ["Bite leaves out Extra Damage (Innate): too many dice for one roll."]
