"""Reads and writes the rows of a Spell Effect's table, and words what the other parts buy."""

from collections.abc import Iterable

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.words import counted
from fragments_desktop.rules.abilities import SELF, Ability, Step, When
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import ability_body
from fragments_desktop.rules.ability_words import is_standing
from fragments_desktop.rules.entries import Spell, Strength
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.spells import PARTS, area_for, feet_for, rounds_for
from fragments_desktop.rules.usage import Shape

_NAME = "Spell"
_LEAD = f"{_NAME}: "


def parse_steps(text: str, words: Vocabulary) -> tuple[Step, ...]:
    """One row: the steps of an ability, with no name. A blank row has none."""
    if not text.strip():
        return ()
    if ";" in text.strip().rstrip(";"):
        at = text.index(";")
        raise NotationError("Put commas between the steps of a row, not semicolons.", at, at + 1)
    try:
        (ability,) = parse_abilities(_LEAD + text.replace("\n", " "), words)
    except NotationError as error:
        start, end = (max(each - len(_LEAD), 0) for each in (error.start, error.end))
        raise NotationError(str(error), start, end) from error
    steps = ability.steps
    plain = [Ability(name=_NAME, steps=steps)]
    if is_standing(steps):
        plain.append(Ability(name=_NAME, kind=When.WHILE, targets=SELF, steps=steps))
    if not steps or ability not in plain or (ability.attack and ability.attack.range):
        raise InputError(
            "A row says only what happens, such as “spell 2d6 Fire” or “give Warded”. "
            "The caster chooses the range and the area, and they set the cost."
        )
    return steps


def steps_text(steps: tuple[Step, ...], words: Vocabulary) -> str:
    body = ability_body(Ability(name=_NAME, steps=steps), words) if steps else ""
    return body.removeprefix(f"{When.ACTION}, ")


def strengths_text(strengths: Iterable[Strength], words: Vocabulary) -> str:
    return "; ".join(f"{each.energy}: {steps_text(each.steps, words)}" for each in strengths)


def parts_text(spell: Spell) -> str:
    """Such as "Effect 2, Range 1"."""
    return ", ".join(f"{part.capitalize()} {n}" for part in PARTS if (n := getattr(spell, part)))


def duration_text(energy: int, rules: HouseRules) -> str:
    return counted(rounds_for(energy, rules), "Round") if energy else "An instant"


def distance_text(energy: int, rules: HouseRules) -> str:
    return f"{feet_for(energy, rules)} ft" if energy else "Within Reach"


def area_text(energy: int, shape: Shape, rules: HouseRules) -> str:
    area = area_for(energy, shape, rules)
    return f"{area.feet} ft {shape}" if area else "One creature"
