"""Reading and writing abilities, and attacks with areas and limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import NotationError
from fragments_desktop.common.record import checked
from fragments_desktop.rules import abilities as a
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text, ability_text, ready_ability_body
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.effects import Advantage, Burrowing, Flying, Modifier
from fragments_desktop.rules.entries import Condition, Skill, Spell
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import Vocabulary, parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import AttackKind, DamageType
from fragments_desktop.rules.usage import Area, Limit, Shape
from tests.rules.ability_strategies import abilities

thorough = settings(max_examples=200)


def vocabulary(skills, conditions):
    return Vocabulary({n: f"skill {n}" for n in skills}, {n: f"is {n}" for n in conditions})


WORDS = vocabulary(["Jump", "Climb"], ["Warded", "Poisoned", "Frightened", "Prone"])
OURS = (
    *("Heal", "Recharge", "Flying", "Spell Cost", "Give", "End", "Push", "Remind", "Once", "If"),
    *("Deal", "Aura", "When", "Always", "Within", "Against", "Enemies", "Drain", "And", "Melee"),
)
CLASHING = vocabulary(OURS, (*OURS, "Focus", "Attack", "Advantage", "Reaction", "Unless"))


def read(text, words=WORDS):
    (ability,) = parse_abilities(text, words)
    return ability


def harm(dice, kind):
    return a.Harm((DamagePart(dice, DamageType(kind)),))


def automatic(trigger, targets, *steps, **more):
    return {"kind": a.When.AUTOMATIC, "trigger": trigger, "targets": targets, "steps": steps} | more


def holding(effect, *only_if, targets=a.SELF):
    steps = (a.Affect(effect),)
    return {"kind": a.When.WHILE, "only_if": only_if, "targets": targets, "steps": steps}


NEARBY = a.Targets(a.Who.CHOSEN, feet=5)
FORMS = {
    "Regrowth: at Turn start, heal 8, unless hurt by Fire or Acid": automatic(
        a.Trigger.TURN_START,
        a.SELF,
        a.Heal("8"),
        only_if=(a.UnlessHurt((DamageType.FIRE, DamageType.ACID)),),
    ),
    "Acid Blood: when hit, 1d6 Acid to the attacker": automatic(
        a.Trigger.HIT, a.OTHER, harm("1d6", "Acid")
    ),
    "Last Gasp: when Incapacitated, 6d6 Fire to all within 10 ft": automatic(
        a.Trigger.INCAPACITATED, a.Targets(a.Who.ALL, feet=10), harm("6d6", "Fire")
    ),
    "Fury: while at half HP, Damage +8": holding(Modifier("Damage", 8), a.AtHalfHp()),
    "Riposte: Reaction when missed by melee, melee 1d4": automatic(
        a.Trigger.MISSED,
        a.OTHER,
        a.Strike(Attack("Attack", AttackKind.MELEE, (DamagePart("1d4"),))),
        kind=a.When.REACTION,
        by=AttackKind.MELEE,
    ),
    "Dread: aura 20 ft, Enemies, Attack -3 (Morale)": holding(
        Modifier("Attack", -3, type="Morale"), targets=a.Targets(a.Who.ALL, a.Among.ENEMIES, 20)
    ),
    "Pack Hunter: while an Ally is in Reach of the target, Advantage Melee Attack": holding(
        Advantage("Melee Attack"), a.AllyInReach()
    ),
    "Breath: spell cone 30 ft 6d6 Fire, recharge 5": {
        "limit": Limit(recharge=5),
        "targets": a.Targets(a.Who.AREA, area=Area(Shape.CONE, 30)),
        "steps": (a.Strike(Attack("Attack", AttackKind.SPELL, harm("6d6", "Fire").damage)),),
    },
    "Arc: on a critical hit, 1d6 Electric to another Enemy within 15 ft": automatic(
        a.Trigger.CRITICAL, a.Targets(a.Who.ANOTHER, a.Among.ENEMIES, 15), harm("1d6", "Electric")
    ),
    "Mend: heal 2d6 + ESS, within 5 ft, 2 Energy": {
        "steps": (a.Heal("2d6 + ESS"),),
        "targets": NEARBY,
        "energy": 2,
    },
    "Ward: give Warded for 3 Rounds, within 5 ft, 3 Energy": {
        "steps": (a.Give("is Warded", rounds=3),),
        "targets": NEARBY,
        "energy": 3,
    },
    "Antidote: end Poisoned": {"steps": (a.End("is Poisoned"),)},
    "Howl: give Frightened for 1 Round to Enemies within 30 ft, 2 a fight": {
        "steps": (a.Give("is Frightened", rounds=1),),
        "targets": a.Targets(a.Who.ALL, a.Among.ENEMIES, 30),
        "limit": Limit(2),
    },
    "Chasm Leaper: when over a drop, Advantage Jump": holding(
        Advantage("skill Jump"), a.Circumstance("over a drop")
    ),
}


@pytest.mark.parametrize("line", FORMS)
def test_the_set_forms(line):
    ability = a.Ability(name=line.partition(":")[0], **FORMS[line])
    assert read(line) == ability
    assert ability_text(ability, WORDS) == line


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("AT THE START OF ITS TURN, heals 8 hp.", "at Turn start, heal 8"),
        ("on a melee hit, Poisoned 2", "on a hit with melee, give Poisoned 2 to the target"),
        ("on a crit, push 10 feet", "on a critical hit, push 10 ft on the target"),
        ("on a hit, heal 3", "on a hit, heal 3"),
        ("on a hit, Speed -5 for a round", "on a hit, Speed -5 for 1 Round to the target"),
        ("when hit by a spell, d6 fire damage", "when hit by spell, 1d6 Fire to the attacker"),
        (
            "reaction, when an enemy leaves reach, melee d6",
            "Reaction when an Enemy leaves Reach, melee 1d6",
        ),
        ("heal 5 to self, once per day", "heal 5 on itself, once a day"),
        ("heal 5, 3/day", "heal 5, 3 a day"),
        ("heal 5, twice an encounter", "heal 5, 2 a fight"),
        ("heal 5 (Recharge 5\u20136)", "heal 5, recharge 5"),
        (
            "2 actions, 3d6, cone 15', recharge 4+",
            "2 Actions, 3d6 damage to all in a 15 ft cone, recharge 4",
        ),
        ("give Prone to 2 foes for 2 rounds", "give Prone for 2 Rounds to up to 2 Enemies"),
        ("1d6 Cold and give Prone, within 20 feet", "1d6 Cold, give Prone, within 20 ft"),
        ("Damage +2", "always, Damage +2"),
        ("Damage +2 if the target has Prone", "while the target is Prone, Damage +2"),
        ("Damage +2, 1 Energy", "Action, Damage +2, 1 Energy"),
        (
            "at turn end, heal 1 unless hurt by fire, cold, or acid",
            "at Turn end, heal 1, unless hurt by Fire or Cold or Acid",
        ),
        ('when "wet, or cold", Climb -1', "when “wet, or cold”, Climb -1"),
        ("remind: it howls, twice, 2 Energy", "remind “it howls, twice”, 2 Energy"),
        ("spell 30-foot cone 2d6, enemies only", "spell cone 30 ft 2d6, Enemies only"),
    ],
)
def test_as_people_type_them(typed, tidy):
    assert ability_text(read(f"It: {typed}"), WORDS) == f"It: {tidy}"


@pytest.mark.parametrize(
    ("typed", "word", "message"),
    [
        ("when hitt, 1d6 Acid", "hitt", "Did you mean hit?"),
        ("when Incapacited, Attack +1", "Incapacited", "Did you mean Incapacitated?"),
        ("while at haf HP, Damage +1", "at haf HP", "Did you mean at half HP?"),
        ("when bored, heal 5", "bored", "a trigger"),
        ("at Turn strat, heal 5", "strat", "“start” or “end”"),
        ("at Turn start, hael 5", "hael", "Did you mean heal?"),
        ("on a critcal hit, 1d6 Acid", "on a critcal hit", "Did you mean on a critical hit?"),
        ("1d6 Acid, on a mele hit", "on a mele hit", "Did you mean on a melee hit?"),
        ("1d6 Acid on a critical hit", "on a critical hit", "Put a comma before it."),
        ("at Trun start, heal 5", "at Trun start", "Did you mean at Turn start?"),
        ("heal 5 on the atacker", "atacker", "Did you mean attacker?"),
        ("when hit, 1d6 Acd", "Acd", "Did you mean Acid?"),
        ("when hit, 1d6 to the atacker", "atacker", "Did you mean attacker?"),
        ("give Wardd", "Wardd", "Did you mean Warded?"),
        ("heal 5, recharge 7", "7", "from 1 to 6"),
        ("heal 5, 2 a week", "week", "Round, fight or day"),
        ("heal 5, 2 Enrgy", "Enrgy", "Did you mean Energy?"),
        ("1d6 to all", "", "how far"),
        ("when wet, or cold, Climb -1", "or", "quotation marks"),
        ("heal 5, Bite: melee 1d6", "Bite:", "a semicolon"),
        ("heal 5, melee 1d6", "melee 1d6", "first step"),
        ("when hit, when missed, heal 1", "when missed", "contradicts"),
        ("on a hit, 1 to the target, heal 1 to self", "to self", "two abilities"),
        ("on a hit, 1d6, heal 1", "It: on a hit, 1d6, heal 1", "two abilities"),
        ("remind “never closed", "“never", "closing quotation mark"),
        ("spell cnoe 30 ft 1d6", "cnoe", "Did you mean cone?"),
    ],
)
def test_an_error_points_at_the_word(typed, word, message):
    text = f"Mend: heal 1; It: {typed}"
    with pytest.raises(NotationError) as caught:
        parse_abilities(text, WORDS)
    assert text[caught.value.start : caught.value.end] == word
    assert message in str(caught.value)


@pytest.mark.parametrize("words", [WORDS, CLASHING], ids=["plain", "clashing"])
def test_every_ability_reads_back(words):
    @thorough
    @given(st.lists(abilities(words.skills.values(), words.conditions.values()), max_size=2))
    def reads_back(written):
        assert list(parse_abilities(abilities_text(written, words), words)) == written

    reads_back()


@thorough
@given(st.sampled_from(list(FORMS)), st.integers(0, 70), st.text(' ;:,+-("d09x\n²', max_size=3))
def test_a_typo_gives_an_ability_that_can_be_saved_or_an_error_within_the_line(line, at, typo):
    typed, span = line[:at] + typo + line[at + 1 :], (0, 0)
    try:
        for each in parse_abilities(typed, WORDS):
            assert read(ability_text(checked(each, "It"), WORDS)) == each
    except NotationError as error:
        span = (error.start, error.end)
    assert 0 <= span[0] <= span[1] <= len(typed)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("spell 30 ft cone 6d6 Fire (recharge 5-6)", "spell cone 30 ft 6d6 Fire, recharge 5"),
        ("spell 60 ft blast 10 ft 3d6, 2/fight", "spell blast 10 ft within 60 ft 3d6, 2 a fight"),
        ("ranged line 40 feet, Prone, once a day", "ranged line 40 ft, Prone, once a day"),
    ],
)
def test_an_attack_with_an_area_and_a_limit_is_the_same_under_either_heading(typed, tidy):
    (attack,) = parse_attacks(f"It: {typed}", WORDS)
    assert attacks_text([attack], WORDS) == f"It: {tidy}"
    assert parse_attacks(f"It: {tidy}", WORDS) == (attack,)
    assert read(f"It: {typed}") == a.of_attack(attack)


def test_a_campaigns_own_names_keep_their_meaning():
    text = "Heal +1; Flying +2; Flying; Spell Cost +3; (Spell Cost) +4; Burrowing"
    skills = [Modifier(f"skill {n}", v) for n, v in (("Heal", 1), ("Flying", 2), ("Spell Cost", 3))]
    effects = (*skills[:2], Flying(), skills[2], Modifier("Spell Cost", 4), Burrowing())
    assert parse_effects(text, CLASHING) == effects
    assert effects_text(effects, CLASHING) == text
    assert parse_effects("Spell Cost +4", WORDS) == (Modifier("Spell Cost", 4),)

    text = "Zap: melee 1d6, Recharge 5, (recharge 6)"
    (attack,) = parse_attacks(text, CLASHING)
    assert (attack.inflicts, attack.limit) == ((Infliction("is Recharge", 5),), Limit(recharge=6))
    assert attacks_text([attack], CLASHING) == text
    steps = (a.Affect(Modifier("skill Heal", 2), 1), a.Heal("2"))
    assert read("Aid: Heal +2 for 1 Round, heal 2", CLASHING).steps == steps


@pytest.mark.parametrize(
    "line",
    [
        "It: melee 1d6, Focus +1 for 1 Round, Heal -1, (heal -1), (Advantage Attack), (Flying)",
        "It: (melee -4 Cold, vs Mental), (against itself)",
        "It: (deal -1d4 damage) to itself",
    ],
)
def test_parentheses_keep_a_part_from_being_read_as_a_campaigns_name(line):
    assert ability_text(read(line, CLASHING), CLASHING) == line


def test_a_condition_may_start_like_a_statistic():
    words = vocabulary([], ["Mind-Controlled"])
    (attack,) = parse_attacks("Gaze: spell, Mind-Controlled 2", words)
    assert attack.inflicts == (Infliction("is Mind-Controlled", 2),)


@pytest.mark.parametrize("kind", [Skill, Condition])
def test_those_names_can_still_be_given(kind):
    entries = [kind(id=f"id {name}", name=name) for name in OURS]
    campaign = Campaign()
    for entry in entries:
        campaign = put_entry(campaign, entry)
    assert campaign.library.all(kind) == entries


def test_a_stat_block_has_the_creatures_own_numbers():
    mend = Spell(id="mend", name="Mend", effect=2, abilities=(read("Mend: heal 2d6 + ESS"),))
    own = "Riposte: Reaction when missed, melee 1d4, once a Round; Breath: spell cone 15 ft 2d6"
    creature = Creature(id="it", name="It", level=2, scores=Scores(5, 4, 7, 3), hp=1, energy=0)
    creature = replace(
        creature,
        spells=("mend",),
        abilities=parse_abilities(own, WORDS),
        effects=(Modifier("Spell Cost", 1),),
    )
    stats = Statistics(creature, Library((mend,)), HouseRules())
    lines = {each.name: ready_ability_body(each, stats) for each in ready_abilities(stats)}
    assert lines["Mend"] == "heal 2d6+7, 3 Energy"
    assert lines["Riposte"] == "Reaction when missed, melee 5 ft 1d4+7, +7 to hit, once a Round"
    assert stats.attacks[0].range_text == "spell cone 15 ft"


@pytest.mark.parametrize(
    ("text", "meant"), [("hael 8", "heal"), ("hael d6", "heal"), ("Hlem +1", "Helm")]
)
def test_what_follows_a_slip_tells_a_step_from_a_skill(text, meant):
    with pytest.raises(NotationError, match=f"Did you mean {meant}"):
        read(f"Mend: {text}", vocabulary(["Helm"], []))
