"""Changing a result: a recent one is played again, and an older one put right where it can be."""

from datetime import date

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.corrections import consequences, corrected, is_recent
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.commands import Leave, RollTable
from fragments_desktop.engine.events import Attacked, Harmed, Healed, TableRolled
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.notation import parse_attacks
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.cases import creature
from tests.engine.table import (
    PRONE,
    campaign_of,
    conditions,
    dice,
    do,
    hp,
    id_of,
    ids,
    in_order,
    log,
    marker,
    pc,
    started,
    turns,
    typed,
    use,
    who,
)

HIT, MISS, CRITICAL = Outcome.SUCCESS, Outcome.FAILURE, Outcome.CRITICAL
# Each has 15 HP and a Defense of 16, and adds 6 to hit and to damage.
CAMPAIGN = put_entry(campaign_of(pc("Ann", fights="Jab: melee 1d4"), pc("Bo")), PRONE)
KNOCKDOWN = parse_attacks("Knockdown: melee 1d6, Prone", CAMPAIGN.library.vocabulary)
CAMPAIGN = put_creature(CAMPAIGN, replace(creature("Orc"), attacks=KNOCKDOWN))
FIGHT = in_order(started(CAMPAIGN), "Orc", "Ann", "Bo")
MISSED = use(FIGHT, "Orc", "Knockdown", "Ann", faces=[2])
STRUCK = use(FIGHT, "Orc", "Knockdown", "Ann", faces=[12, 3])


def first(fight, kind=Attacked):
    return next(event for event in fight.log if isinstance(event, kind))


def changed(fight, outcome=None, amount=None, *faces, kind=Attacked):
    return corrected(fight, first(fight, kind), dice(*faces), outcome, amount)


def reopened(fight):
    return decode_campaign(encode_campaign(put_fight(CAMPAIGN, fight))).fights[0]


def aged(fight):
    fight = turns(fight, 2)
    assert fight.replay is None
    return fight


def ann(fight):
    return hp(fight, "Ann"), conditions(fight, "Ann")


def scarred():
    fight = typed(FIGHT, "Ann", "20")
    return do(fight, RollTable(id_of(fight, "Ann"), 1, for_drop=True), 1)


WAITS = pytest.mark.parametrize("wait", [lambda f: f, reopened, lambda f: reopened(turns(f, 1))])


@WAITS
def test_scenario_29_a_miss_that_becomes_a_hit_knocks_down_and_the_recap_says_so(wait):
    fight = changed(wait(MISSED), HIT, None, 3)
    assert (ann(fight), who(fight, "Orc").actions_used) == ((6, {"prone": 0}), 1)
    assert marker(fight) == marker(wait(MISSED))
    told = end_fight(CAMPAIGN, fight, Settlement(recap=date.min, blow_by_blow=True)).notes[0].text
    assert "Orc’s Knockdown hits Ann for 9" in told
    assert "misses" not in told
    assert reopened(fight) == fight


@WAITS
def test_a_hit_that_becomes_a_miss_leaves_nothing_and_keeps_its_dice(wait):
    fight = changed(wait(STRUCK), MISS)
    assert ann(fight) == (15, {})
    assert ann(changed(fight, HIT)) == ann(STRUCK)


@WAITS
def test_a_hit_that_becomes_critical_doubles_the_same_dice_and_drops(wait):
    fight = changed(wait(STRUCK), CRITICAL)
    assert (hp(fight, "Ann"), who(fight, "Ann").table_due) == (-3, True)


def test_later_results_keep_their_own_dice():
    fight = use(MISSED, "Orc", "Knockdown", "Bo", faces=[12, 5])
    assert [hp(changed(fight, HIT, None, 1), name) for name in ("Ann", "Bo")] == [8, 4]


def test_the_marker_passes_a_monster_that_the_change_has_dropped():
    fight = turns(use(turns(FIGHT, 2), "Ann", "Jab", "Orc", faces=[2]), 1)
    assert (marker(fight), marker(changed(fight, HIT, 15, 1))) == ((2, "Orc"), (2, "Ann"))


def test_standing_up_goes_with_the_knockdown():
    fight = use(turns(STRUCK, 1), "Ann", "Stand up")
    assert (ann(changed(fight, MISS)), who(changed(fight, MISS), "Ann").actions_used) == (
        (15, {}),
        0,
    )


def test_a_later_roll_that_would_no_longer_fit_is_named():
    fight = use(STRUCK, "Ann", "Jab", "Orc", to_hit="3 4")
    with pytest.raises(InputError, match=r"undo that first.*has 1 die"):
        changed(fight, MISS)


@pytest.mark.parametrize("wait", [lambda f: f, reopened, lambda f: turns(f, 1), aged])
def test_less_damage_takes_back_the_drop_and_its_scar(wait):
    assert who(scarred(), "Ann").sheet.scars == ("limp",)
    after = who(changed(wait(scarred()), None, 5, kind=Harmed), "Ann")
    assert (after.hp, after.table_due, after.sheet.scars, after.new_scars) == (10, False, (), ())
    assert who(changed(wait(scarred()), None, 16, kind=Harmed), "Ann").new_scars == ("limp",)


@pytest.mark.parametrize("wait", [lambda f: f, aged])
@pytest.mark.parametrize(
    ("was", "now", "status", "due"),
    [
        (40, 5, Status.STANDING, False),
        (40, 20, Status.INCAPACITATED, True),
        (40, 35, Status.DEAD, False),
        (5, 20, Status.INCAPACITATED, True),
        (20, 40, Status.DEAD, False),
    ],
)
def test_drops_and_deaths_follow_the_new_damage(wait, was, now, status, due):
    after = who(changed(wait(typed(FIGHT, "Ann", str(was))), None, now, kind=Harmed), "Ann")
    assert (after.hp, after.status, after.table_due) == (15 - now, status, due)


def test_the_roll_on_the_table_can_be_changed_too():
    assert who(changed(scarred(), None, 6, kind=TableRolled), "Ann").sheet.scars == ()
    with pytest.raises(InputError, match=r"^A d\d+ cannot show 99"):
        changed(scarred(), None, 99, kind=TableRolled)
    with pytest.raises(InputError, match="no longer be changed"):
        changed(aged(scarred()), None, 6, kind=TableRolled)


@pytest.mark.parametrize("wait", [lambda f: f, aged])
def test_healing_can_be_changed_up_to_the_maximum(wait):
    fight = wait(typed(FIGHT, "Ann", "=5, +3"))
    assert [hp(changed(fight, None, n, kind=Healed), "Ann") for n in (0, 6, 99)] == [5, 11, 15]


def test_an_amount_that_could_not_be_saved_is_refused():
    with pytest.raises(InputError, match="at least 0"):
        changed(STRUCK, None, -1)


def test_an_older_change_says_what_it_will_and_will_not_undo():
    fight = aged(scarred())
    assert not is_recent(fight, first(fight, Harmed))
    assert consequences(fight, first(fight, Harmed), None, 5) == [
        "This is an older result. The change moves Ann’s HP by +15, takes back the drop and "
        "removes the Scar Limp.",
        "It gives no condition, and undoes no Turn, cost or ability that came after.",
    ]


def test_an_older_hit_becomes_a_miss_and_back():
    fight = changed(aged(STRUCK), MISS)
    assert ann(fight) == (15, {})
    assert "Orc’s Knockdown misses Ann" in log(fight)
    assert hp(changed(fight, HIT), "Ann") == 6


def test_an_older_miss_that_becomes_a_hit_rolls_its_damage():
    fight = aged(MISSED)
    assert "rolls its damage" in consequences(fight, first(fight), HIT, None)[0]
    assert hp(changed(fight, HIT, None, 3), "Ann") == 6
    assert hp(changed(fight, None, 4), "Ann") == 11
    with pytest.raises(InputError, match="Give the HP"):
        changed(do(fight, Leave(ids(fight, "Orc"))), HIT)


def test_an_older_result_that_is_changed_twice_still_spares_a_later_drop():
    fight = typed(aged(typed(FIGHT, "Ann", "10")), "Ann", "10")
    fight = aged(do(fight, RollTable(id_of(fight, "Ann"), 1, for_drop=True), 1))
    once = changed(fight, None, 7, kind=Harmed)
    assert who(once, "Ann").new_scars == ("limp",)
    assert who(changed(once, None, 4, kind=Harmed), "Ann").new_scars == ()


def test_a_change_keeps_what_was_edited_in_the_file_by_hand():
    *others, bo = STRUCK.combatants
    fight = changed(reopened(replace(STRUCK, combatants=(*others, replace(bo, hp=3)))), MISS)
    assert (hp(fight, "Ann"), hp(fight, "Bo")) == (15, 3)
