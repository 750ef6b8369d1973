"""Random abilities, of every shape that the data allows, with numbers small enough to play."""

from hypothesis import strategies as st

from fragments_desktop.rules import abilities as a
from fragments_desktop.rules import effects as e
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.dice import Dice, Pool
from fragments_desktop.rules.terms import (
    ROLLED_STATS,
    AttackKind,
    Attribute,
    DamageType,
    Defense,
    Stat,
)
from fragments_desktop.rules.usage import Area, Limit, Period, Shape


def _few(strategy, least=0, most=2):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


_small, _signed = st.integers(0, 4), st.integers(-6, 6)
_feet = st.sampled_from([0, 0, 5, 8, 30])
_types = st.sampled_from(DamageType)
_pools = st.builds(Pool, st.sampled_from([1, 1, 2, 3, -1]), st.sampled_from([4, 6, 10]))
_variables = st.tuples(st.sampled_from([1, 1, -1]), st.sampled_from(["Level", "STR", "ESS"]))
_dice = st.builds(Dice, _few(_pools), _signed, _few(_variables, most=1)).map(str)
_parts = st.builds(DamagePart, _dice, _types)
# Words that the notation has a use for, and marks that it has to step around.
_AWKWARD = ("hit", "at half HP", "the target is", "hitt", "2 Energy", "and", "melee", "Heal +1")
_texts = st.lists(
    st.sampled_from([*_AWKWARD, "over a drop", "é山", *',:"“”().–']), min_size=1, max_size=3
).map(" ".join)

areas = st.builds(Area, st.sampled_from(Shape), _feet.filter(bool))
limits = st.builds(Limit, st.integers(1, 3), st.sampled_from(Period)) | st.builds(
    Limit, recharge=st.integers(1, 6)
)


def _effects(skills):
    rolls = st.sampled_from([*map(str, ROLLED_STATS), *skills])
    numbers = st.sampled_from([*map(str, (*Attribute, *Stat)), *skills])
    flags = st.sampled_from([False, False, True])
    return st.one_of(
        st.builds(e.Modifier, numbers, _signed, flags, flags, st.sampled_from(["", "Morale"])),
        st.builds(e.Resistance, st.none() | _types, _small),
        st.builds(e.Vulnerability, st.none() | _types, _small),
        st.builds(e.Immunity, st.none() | _types),
        st.builds(e.MaxDex, _small),
        st.builds(e.Advantage, rolls),
        st.builds(e.Disadvantage, rolls),
        st.builds(e.ExtraDamage, _dice, _types),
        st.builds(e.SkillAttribute, st.sampled_from(skills), st.sampled_from(Attribute)),
        st.sampled_from([e.Spellcasting(), e.Flying(), e.Burrowing()]),
    )


def _targets(whos):
    def of(who):
        area = areas if who is a.Who.AREA else st.none()
        among, count = st.sampled_from(a.Among), st.integers(1, 3)
        return st.builds(a.Targets, st.just(who), among, _feet, count, area)

    return st.one_of(*map(of, whos))


def abilities(skills, conditions):
    """That mention the Skills and the conditions with these ids."""
    condition, effect = st.sampled_from(list(conditions)), _effects(list(skills))
    reminder = st.builds(a.Remind, _texts)
    strike = st.builds(
        Attack,
        st.just("Attack"),
        st.sampled_from(AttackKind),
        _few(_parts),
        _feet,
        st.sampled_from(Defense),
        to_hit=_signed,
        inflicts=_few(st.builds(Infliction, condition, _small, _small)),
    ).map(a.strike)
    step = st.one_of(
        st.builds(a.Harm, _few(_parts, 1)),
        st.builds(a.Heal, _dice),
        st.builds(a.Give, condition, _small, _small),
        st.builds(a.End, condition),
        st.builds(a.Affect, effect, _small),
        st.builds(a.Energize, _signed),
        st.just(a.Focus()),
        st.builds(a.Push, _feet.filter(bool)),
        reminder,
    )
    proviso = st.one_of(
        st.sampled_from([a.AtHalfHp(), a.AllyInReach()]),
        st.builds(a.UnlessHurt, _few(_types, 1, 3)),
        st.builds(a.TargetHas, condition),
        st.builds(a.Circumstance, _texts),
    )
    common = {
        "name": st.sampled_from(["Bite", "Ward"]) | _texts,
        "only_if": st.just(()) | _few(proviso),
    }
    holding = st.builds(
        a.Ability,
        kind=st.just(a.When.WHILE),
        targets=_targets([a.Who.SELF, a.Who.ALL]),
        steps=_few(st.builds(a.Affect, effect) | reminder),
        **common,
    )
    steps = st.builds(tuple.__add__, _few(strike, most=1), _few(step, most=3))

    def used(kinds, triggers):
        whos = [who for who in a.Who if who is not a.Who.OTHER or triggers[0] in a.WITH_ANOTHER]
        by = st.none() | st.sampled_from(AttackKind) if triggers[0] in a.OF_ATTACKS else st.none()
        return st.builds(
            a.Ability,
            kind=st.sampled_from(kinds),
            trigger=st.sampled_from(triggers),
            by=by,
            actions=st.integers(1, 2),
            energy=st.just(0) | _small,
            limit=st.none() | limits,
            targets=_targets(whos),
            steps=steps,
            **common,
        )

    answers = [a.When.AUTOMATIC, a.When.REACTION]
    return st.one_of(
        used([a.When.ACTION, a.When.ACTION, a.When.FREE, a.When.REACTION], [None]),
        used(answers, a.OF_ATTACKS),
        used(answers, [each for each in a.WITH_ANOTHER if each not in a.OF_ATTACKS]),
        used(answers, [each for each in a.Trigger if each not in a.WITH_ANOTHER]),
        holding,
    )
