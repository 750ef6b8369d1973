"""The typed line."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragments_desktop.campaign.typed_line import perform, preview
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import creature
from tests.engine.table import (
    dice,
    fight_of,
    id_of,
    log,
    pc,
    unit,
    who,
)

FIGHT = fight_of(pc("Zoë K"), creature("Orc 2", level=4, has="Resist Fire 5; Resist All 2"))
ORC = [id_of(FIGHT, "Orc 2")]
FIGHT = perform(FIGHT, "=40, 4 energy", ORC, dice())


def after(text, *faces):
    return perform(FIGHT, text, ORC, dice(*faces))


@pytest.mark.parametrize(
    ("text", "faces", "hp"),
    [
        ("12", (), 30),
        ("-12", (), 30),
        ("12 fire", (), 35),
        (" 12F ", (), 35),
        ("12 p", (), 30),
        ("4 fire + 8 fire", (), 35),
        ("4 fire, 8 fire", (), 35),
        ("12 fire plus 1d6 cold", (6,), 31),
        ("2d6+1", (3, 4), 34),
        ("+8", (), 48),
        ("+2d6", (1, 2), 43),
        ("=-3", (), -3),
        ("fall 29", (6, 6), 30),
        ("fall 30 ft 1 2 3", (), 36),
        ("fall 30 =12", (), 30),
        ("12; +3", (), 33),
    ],
)
def test_damage_and_healing(text, faces, hp):
    assert who(after(text, *faces), "Orc 2").hp == hp


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("+3 energy", "Orc 2 regains 3 Energy"),
        ("+3 energy, 2 en", "Orc 2 spends 2 Energy"),
        ("+3 energy; 5, 2 energy", "Orc 2 spends 2 Energy"),
        ("init 7", "Orc 2 has Initiative 7"),
        ("init -1", "Orc 2 has Initiative -1"),
        ("poisoned", "Orc 2: Poisoned 1 until removed"),
        ("poi 2 for 3 rounds", "Orc 2: Poisoned 2 for 3 Rounds"),
        ("dazed 2r", "Orc 2: Dazed for 2 Rounds"),
        ("dazed until end", "Orc 2: Dazed until the end of Orc 2’s Turn in Round 1"),
        ("dazed until end of turn", "Orc 2: Dazed until the end of Zoë K’s Turn in Round 1"),
        ("dazed until end of zoe", "Orc 2: Dazed until the end of Zoë K’s Turn in Round 2"),
        (
            "dazed until the start of orc 2's next turn",
            "Orc 2: Dazed until the start of Orc 2’s Turn in Round 1",
        ),
        ("dazed, -daz", "Dazed ends on Orc 2"),
        ("initiative +2 for 1", "Orc 2: Initiative +2 for 1 Round"),
        ("Attack +2, Attack +25", "Orc 2: Attack +25 until removed"),
    ],
)
def test_everything_else(text, logged):
    assert log(after(text))[-1] == logged


def test_any_effect_can_be_a_ruling_for_a_while():
    fight = after("physical defense +4 for 1 round")
    assert unit(fight, "Orc 2").stats.physical_defense.total == 23
    fight = perform(fight, "no physical defense +4", ORC, dice())
    assert unit(fight, "Orc 2").stats.physical_defense.total == 19


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("12 frie", "Did you mean Fire"),
        ("dazzed", "Did you mean Dazed"),
        ("dazed until noon", "expected start or end"),
        ("dazed until end of Bob", "expected a creature in the fight"),
        ("99999", "a number from 0 to 9,999"),
        ("fall 9999", "too far to roll"),
        ("1d6 + STR", "needs a creature"),
        ("12 fire fire", "the end of the line"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(text, message):
    with pytest.raises(InputError, match=message):
        after(text, 1)


def test_the_preview_shows_the_receipt_but_no_dice_yet():
    receipt = "12 Fire - 5 Resist Fire - 2 Resist All = 5"
    assert preview(FIGHT, "12 f", ORC) == f"Orc 2: loses 5 HP ({receipt})"
    assert preview(FIGHT, "2d6 f", ORC * 3) == "2d6 Fire damage · and 2 more"


WORDS = "12 0 9999 2d6 d20 + - = , ; fire p en fall init dazed poi for until end of turn orc Attack"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text("’-–é\n<(.", max_size=3), max_size=6))
def test_no_line_breaks_the_fight(words):
    fight = FIGHT
    with suppress(InputError):
        preview(FIGHT, " ".join(words), ORC)
        fight = perform(FIGHT, " ".join(words), ORC, random_roller(1))
    assert not problems(checked(fight, "The fight"))
