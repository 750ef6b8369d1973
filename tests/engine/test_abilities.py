"""Every trigger, proviso, step and limit, and when each happens."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.corrections import corrected
from fragments_desktop.campaign.prospects import check_of, warnings
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.commands import Decline, Leave, SetHp, Tick
from fragments_desktop.engine.dispatch import run
from fragments_desktop.engine.events import Attacked, Harmed, Recharged
from fragments_desktop.engine.reach import candidates, most_targets
from fragments_desktop.engine.table_dice import TableDice
from fragments_desktop.engine.triggers import MAX_DEPTH, uses_left
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Role, Side
from tests.cases import abilities
from tests.engine.fighters import BREATH, LAST_GASP, REGROWTH, RIPOSTE, fighter
from tests.engine.table import (
    ability_id,
    campaign_of,
    conditions,
    dice,
    do,
    fight_of,
    hp,
    id_of,
    ids,
    in_order,
    last_line,
    log,
    row,
    started,
    turns,
    typed,
    unit,
    use,
    use_of,
    who,
)

HIT, MISS, CRITICAL = "=20", "=1", "=40"


def trio(a="", b="", c="", **more):
    """The PC A, who is acting, against B and C. `more` is for B."""
    return fight_of(
        fighter("A", a, role=Role.PC, spells=("mend",)), fighter("B", b, **more), fighter("C", c)
    )


def struck(fight, to_hit=HIT, damage=5, attack="Sword", faces=()):
    return use(fight, "A", attack, "B", to_hit=to_hit, damage=f"={damage}", faces=faces)


def offers(fight):
    return [fight.unit(offer.unit).form.abilities[offer.ability].name for offer in fight.offers]


def taken(fight, *targets, faces=(), **more):
    [offer, *_], [name, *_] = fight.offers, offers(fight)
    command = use_of(fight, fight.names[offer.unit], name, *targets, **more)
    return do(fight, replace(command, offer=offer), *faces)


def to_hit(fight, name, target):
    return check_of(fight, use_of(fight, name, "Sword"), id_of(fight, target))


def left(fight, name, ability):
    owner = unit(fight, name)
    return uses_left(owner, owner.form.abilities[ability_id(fight, name, ability)])


DEEDS = {
    "hit": struck,
    "miss": lambda fight: struck(fight, MISS),
    "critical": lambda fight: struck(fight, CRITICAL),
    "harmless": lambda fight: struck(fight, damage=0),
    "shot": lambda fight: struck(fight, attack="Bow"),
    "throw": lambda fight: struck(fight, attack="Knife"),
    "typed": lambda fight: typed(fight, "B", "3"),
    "set": lambda fight: typed(fight, "B", "=3"),
    "drop": lambda fight: struck(fight, damage=30),
    "kill": lambda fight: struck(fight, damage=99),
    "focus": lambda fight: use(fight, "A", "Focus"),
    "cast": lambda fight: use(fight, "A", "Mend", "A", faces=[1]),
    "next": lambda fight: turns(fight, 1),
}


@pytest.mark.parametrize(
    ("owner", "trigger", "deeds"),
    [
        ("b", "at Turn start", "next"),
        ("a", "at Turn end", "next"),
        ("b", "when hit", "hit critical harmless shot throw drop kill"),
        ("b", "when hit by ranged", "shot throw"),
        ("b", "when hit by thrown", "throw"),
        ("b", "when missed", "miss"),
        ("b", "when hurt", "hit critical shot throw typed"),
        ("b", "when Incapacitated", "drop kill"),
        ("a", "on an attack", "hit miss critical harmless shot throw drop kill"),
        ("a", "on a hit with melee", "hit critical harmless drop kill"),
        ("a", "on a critical hit", "critical"),
        ("a", "on Focus", "focus"),
        ("a", "on Casting", "cast"),
        ("b", "when an Enemy leaves Reach", ""),
    ],
)
def test_each_trigger_fires_once_at_its_moments_and_at_no_other(owner, trigger, deeds):
    fight = trio(**{owner: f'Sign: {trigger}, remind "Now"'})
    line = f"{owner.upper()}’s Sign: Now"
    fired = [name for name, deed in DEEDS.items() for _ in range(log(deed(fight)).count(line))]
    assert fired == deeds.split()


def test_a_turn_starts_with_ongoing_damage_then_abilities_then_recharge():
    fight = use(trio(b=f"{BREATH}; {REGROWTH}"), "B", "Breath", "A", to_hit=MISS)
    assert log(turns(typed(fight, "B", "poisoned 3"), 1, 5))[-4:] == [
        "B’s Turn",
        "B loses 3 HP to Poisoned 3",
        "B regains 3 HP by Regrowth",
        "B’s Breath is ready again",
    ]


def test_one_whom_ongoing_damage_drops_does_not_regrow():
    assert hp(turns(typed(trio(b=REGROWTH), "B", "=2, poisoned 3"), 4), "B") == -4


def test_recharge_starts_ready_and_returns_on_its_number():
    fight = turns(trio(BREATH), 3)
    assert left(fight, "A", "Breath") == 1
    fight = use(fight, "A", "Breath", "B", to_hit=MISS)
    assert warnings(fight, use_of(fight, "A", "Breath", "B")) == ["Breath has not recharged."]
    assert [left(turns(fight, 3, face), "A", "Breath") for face in (4, 5)] == [0, 1]
    failed = turns(fight, 3, 4)
    assert isinstance(failed.log[-1], Recharged)
    assert left(corrected(failed, failed.log[-1], dice(), None, 6), "A", "Breath") == 1


def test_the_fallen_do_not_recharge():
    fight = typed(use(trio(BREATH), "A", "Breath", "B", to_hit=MISS), "A", "=0")
    assert left(turns(fight, 3, 6), "A", "Breath") == 0


@pytest.mark.parametrize(("period", "later"), [("Round", 2), ("fight", 0), ("day", 0)])
def test_uses_run_out_and_only_those_of_a_round_return(period, later):
    fight = trio(f"Sip: at Turn end, heal 1, 2 a {period}; Rage: when hurt, heal 1, 2 a {period}")
    fight = typed(fight, "A", "5; 5; 5")
    assert (hp(fight, "A"), left(fight, "A", "Rage")) == (17, 0)
    assert [left(turns(fight, n), "A", "Rage") for n in (2, 3)] == [0, later]


def test_what_is_automatic_needs_its_energy():
    fight = typed(trio("Knit: when hurt, heal 1, 3 Energy"), "A", "5; 5; 5")
    assert (hp(fight, "A"), who(fight, "A").energy) == (17, 1)


@pytest.mark.parametrize(
    ("has", "line", "after"),
    [
        ("", "10 fire", [20, 28]),
        ("", "10 cold", [28, 30]),
        ("Immune Fire", "10 cold plus 10 fire", [28, 30]),
        ("Resist Acid 4", "10 cold plus 4 acid", [28, 30]),
        ("Resist Acid 4", "10 cold plus 5 acid", [19, 27]),
    ],
)
def test_unless_hurt_looks_at_hp_really_lost_since_the_last_turn_started(has, line, after):
    fight = typed(trio(b=REGROWTH, has=has), "B", line)
    assert [hp(turns(fight, n), "B") for n in (1, 4)] == after


def test_fire_in_its_own_turn_stops_the_next_regrowth():
    fight = typed(turns(trio(b=REGROWTH), 1), "B", "10 fire")
    assert [hp(turns(fight, n), "B") for n in (3, 6)] == [20, 28]


def test_when_hit_comes_after_the_damage_with_no_roll_and_sets_off_no_when_hit():
    acid = "Acid Blood: when hit, 1d6 Acid to the attacker"
    fight = struck(typed(trio(acid, acid), "A", "Resist Acid 1"), CRITICAL, 15, faces=[4])
    assert log(fight)[-3:] == [
        "A’s Sword critically hits B for 30",
        "B is Incapacitated",
        "A loses 3 HP to Acid Blood",
    ]


def test_a_death_throe_is_for_each_fall_from_above_0_and_the_gm_picks_whom():
    fight = struck(trio(b=LAST_GASP), damage=30)
    assert offers(fight) == ["Last Gasp"]
    fight = taken(fight, "A", "C", faces=[2] * 6)
    assert (hp(fight, "A"), hp(fight, "C"), offers(fight)) == (18, 18, [])
    assert offers(typed(fight, "B", "99")) == []
    assert offers(typed(fight, "B", "+5, 99")) == ["Last Gasp"]


def test_the_party_wins_only_if_someone_outlasts_the_last_foes_death_throe():
    fight = struck(typed(trio(b=LAST_GASP), "C", "=0"), damage=30)
    assert victor(fight.battle) is None
    assert victor(taken(fight, "A", faces=[1] * 6).battle) is Side.PARTY
    assert victor(taken(fight, "A", faces=[6] * 6).battle) is None


def test_a_reaction_is_an_attack_like_any_other_and_returns_with_the_round():
    fight = taken(struck(trio(RIPOSTE, RIPOSTE), MISS), to_hit=MISS)
    fight = taken(fight, to_hit=CRITICAL, faces=[1])
    assert (hp(fight, "B"), who(fight, "A").actions_used, who(fight, "A").reactions_used) == (
        14,
        1,
        1,
    )
    assert offers(struck(turns(fight, 2), MISS)) == []
    assert offers(struck(turns(fight, 3), MISS)) == ["Riposte"]


def test_carrying_on_declines_an_offer():
    fight = struck(trio(b=RIPOSTE), MISS)
    for after in (turns(fight, 1), struck(fight), do(fight, Decline(fight.offers[0]))):
        assert (offers(after), who(after, "B").reactions_used) == ([], 0)
    assert offers(typed(fight, "C", "dazed")) == ["Riposte"]
    assert offers(typed(fight, "B", "=0")) == offers(do(fight, Leave(ids(fight, "A")))) == []
    late = replace(use_of(fight, "B", "Riposte"), offer=fight.offers[0])
    with pytest.raises(InputError, match="has passed"):
        do(turns(fight, 1), late)


def test_declining_one_of_two_alike_offers_leaves_the_other():
    fight = trio("Twin: 1 Fire, 1 Cold", "Flare: when hurt, 1 Fire to all within 5 ft")
    fight = use(fight, "A", "Twin", "B")
    assert offers(do(fight, Decline(fight.offers[0]))) == ["Flare"]


def test_a_reaction_comes_and_goes_with_the_result_that_offered_it():
    def changed(fight, outcome):
        attack = next(event for event in fight.log if isinstance(event, Attacked))
        return corrected(fight, attack, dice(), outcome, None)

    assert offers(changed(struck(trio(b=RIPOSTE)), Outcome.FAILURE)) == ["Riposte"]
    fight = taken(struck(trio(b=RIPOSTE), MISS), to_hit=HIT, faces=[3])
    hit = changed(fight, Outcome.SUCCESS)
    assert (hp(hit, "A"), hp(hit, "B"), who(hit, "B").reactions_used) == (30, 25, 0)
    assert hp(changed(hit, Outcome.FAILURE), "A") == hp(fight, "A") == 20


def test_an_older_change_that_drops_a_creature_sets_off_its_throe():
    fight = turns(struck(trio(b="Spasm: when Incapacitated, heal 1d4 on itself")), 2)
    attack = next(event for event in fight.log if isinstance(event, Attacked))
    assert hp(corrected(fight, attack, dice(3), None, 30), "B") == 3


def test_two_creatures_never_loop():
    spite = "Spite: when hurt, 1 Fire to the attacker"
    fight = struck(trio(spite, spite))
    assert sum(isinstance(event, Harmed) for event in fight.log) == MAX_DEPTH


@pytest.mark.parametrize(("left_hp", "bonus"), [(16, 0), (15, 8)])
def test_half_hp_is_rounded_down(left_hp, bonus):
    fight = typed(trio(b="Fury: while at half HP, Damage +8", has="Max HP +1"), "B", f"={left_hp}")
    assert hp(use(fight, "B", "Sword", "A", to_hit=HIT, faces=[1]), "A") == 22 - bonus


def test_an_aura_works_while_its_owner_stands_and_never_on_its_owner():
    def bonuses(fight):
        return [to_hit(fight, name, "A").bonus.total for name in "ABC"]

    assert bonuses(trio(b="Gloom: aura 20 ft, Attack -3")) == [4, 7, 4]
    assert bonuses(trio(b="Banner: aura 20 ft, Allies, Attack +1")) == [7, 7, 8]
    dread = "Dread: aura 20 ft, Enemies, Attack -3 (Morale)"
    assert bonuses(trio(b=dread, c=dread)) == [4, 7, 7]
    down = typed(trio(b=dread), "B", "=0")
    assert (bonuses(down), bonuses(typed(down, "B", "+1"))) == ([7, 7, 7], [4, 7, 7])
    assert "Dread" in last_line(use(trio(b=dread), "A", "Sword", "B", faces=[1])).working


def test_an_aura_comes_and_goes_with_its_owner():
    a, b = fighter("A", role=Role.PC), fighter("B", "Rot: aura 20 ft, Vuln Poison 5")
    fight = in_order(started(campaign_of(a, b), row(a), row(b, arrives=2)), "B", "A")
    fight = turns(typed(fight, "A", "poisoned 1, 1 poison"), 1)
    assert (hp(fight, "A"), hp(turns(fight, 1), "A")) == (29, 23)
    assert hp(do(fight, Leave(ids(fight, "B"))), "A") == 28


def test_an_ally_is_in_reach_while_any_stands():
    fight = trio(b="Pack Hunter: while an Ally is in Reach of the target, Advantage Melee Attack")
    assert to_hit(fight, "B", "A").net_advantage == 1
    assert to_hit(fight, "B", "C").net_advantage == 0
    assert to_hit(typed(fight, "C", "=0"), "B", "A").net_advantage == 0


def test_a_bonus_can_depend_on_each_targets_condition():
    fight = typed(trio("Pounce: while the target is Bleeding, Damage +3"), "C", "bleeding")
    fight = use(fight, "A", "Sword", "B", "C", to_hit="=20 20", faces=[1])
    assert (hp(fight, "B"), hp(fight, "C")) == (22, 19)


def test_a_circumstance_holds_while_it_is_ticked():
    fight = trio("Night Eyes: when in darkness, Advantage Attack")
    tick = Tick(id_of(fight, "A"), ability_id(fight, "A", "Night Eyes"), True)
    ticked = do(fight, tick)
    states = (fight, ticked, do(ticked, replace(tick, holds=False)))
    assert [to_hit(each, "A", "B").net_advantage for each in states] == [0, 1, 0]


def test_an_area_rolls_each_damage_once_and_a_d20_against_each_target():
    fight = trio("Storm: spell cone 30 ft 2d6 Fire, deal 1d4 Cold")
    fight = use(fight, "A", "Storm", "B", "C", to_hit="=20 40", faces=(3, 4, 2))
    assert (hp(fight, "B"), hp(fight, "C"), who(fight, "A").actions_used) == (21, 14, 1)


def test_later_steps_are_only_for_those_whom_the_attack_hits():
    fight = use(
        trio("Shove: melee 1d4, push 10 ft"), "A", "Shove", "B", "C", to_hit="=20 1", faces=[1]
    )
    assert [line for line in log(fight) if "pushed" in line] == ["B is pushed 10 ft away from A"]


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("deal STR + 2", "B loses 7 HP to It"),
        ("heal Level + 1", "B regains 3 HP by It"),
        ("give Bleeding", "B: Bleeding 1 until removed"),
        ("give Bleeding 2 for 3 Rounds", "B: Bleeding 2 for 3 Rounds"),
        ("end Poisoned", "Poisoned ends on B"),
        ("Attack +2 for 3 Rounds", "B: Attack +2 for 3 Rounds"),
        ("restore 9 Energy", "B regains 5 Energy by It"),
        ("drain 1 Energy", "B loses 1 Energy to It"),
        ("Focus for one creature within 5 ft", "B regains 1 Energy by It"),
        ("push 10 ft", "B is pushed 10 ft away from A"),
        ('remind "Mind the gap"', "A’s It: Mind the gap"),
    ],
)
def test_each_step(steps, line):
    fight = typed(trio(f"It: {steps}"), "B", "10, 5 energy, poisoned")
    assert log(use(fight, "A", "It", "B"))[-1] == line


def test_nothing_is_given_to_the_dead():
    fight = typed(trio("Boon: heal 99, give Bleeding, Attack +1"), "B", "99")
    fight = use(fight, "A", "Boon", "B")
    assert (hp(fight, "B"), conditions(fight, "B"), who(fight, "B").applied) == (-69, {}, ())


@pytest.mark.parametrize(
    ("when", "spent"), [("2 Actions", (2, 0)), ("Free Action", (0, 0)), ("Reaction", (0, 1))]
)
def test_what_an_ability_takes(when, spent):
    user = who(use(trio(f"It: {when}, heal 1"), "A", "It", "A"), "A")
    assert (user.actions_used, user.reactions_used) == spent


def test_another_enemy_is_not_the_target_and_with_none_nothing_is_offered():
    fight = trio("Arc: on a critical hit, 1d6 Electric to another Enemy within 15 ft")
    after = struck(fight, CRITICAL)
    a, b, c = after.battle.units
    arc = a.form.abilities[after.offers[0].ability].ability
    assert candidates(after.battle, a, arc.targets, b) == [c]
    assert offers(struck(typed(fight, "C", "=0"), CRITICAL)) == []


@pytest.mark.parametrize(
    ("where", "caught"),
    [("within 25 ft", 3), ("in a 10 ft blast", 2), ("in a 30 ft cone", 3), ("in a 59 ft line", 2)],
)
def test_how_many_an_area_catches_with_no_map(where, caught):
    [ability] = abilities(f"It: 1 Fire to all {where}")
    assert most_targets(ability.targets, HouseRules()) == caught


def test_a_battle_that_is_never_thawed_again_keeps_up_with_its_provisos():
    def speed_of_a(fight, command):
        battle = thawed(fight.state, fight.library, fight.rules, TableDice(dice()))
        run(battle, command)
        return battle.get(id_of(fight, "A")).stats.speed.total

    fight = trio(b="Mire: aura 20 ft, Enemies, Speed -5")
    assert [speed_of_a(fight, SetHp(ids(fight, "B"), left)) for left in (1, 0)] == [20, 25]
    fight = trio(b="Mob: aura 20 ft, Enemies, Speed -5, while an Ally is in Reach of the target")
    assert [speed_of_a(fight, SetHp(ids(fight, "C"), left)) for left in (1, 0)] == [20, 25]
    fight = trio("Panic: while at half HP, Speed +5", "Rot: aura 20 ft, Max HP -20, if at half HP")
    assert [speed_of_a(fight, SetHp(ids(fight, "B"), left)) for left in (16, 15)] == [25, 30]
