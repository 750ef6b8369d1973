"""The line that the GM types on the selected creatures: `12 fire`, `+8`, `prone for 2 rounds`."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.combat import conditions, health
from fragments_desktop.combat.conditions import Lasting
from fragments_desktop.combat.fight import Edge, Event, Fight, Happening
from fragments_desktop.combat.roster import set_initiative
from fragments_desktop.combat.typed_dice import read_typed
from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.common.words import listed, search_key
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import Dice, Roller, read_dice
from fragments_desktop.rules.entries import Condition, Entry
from fragments_desktop.rules.notation import parse_effects, read_damage_type
from fragments_desktop.rules.notation_text import condition_text
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import DamageType

T = TypeVar("T")

_WORD = r"[^\W\d_]+"
_ENERGY = "en|ene|ener|energ|energy"


class Step(Struct, frozen=True):
    text: str  # What it will do, for when the dice have yet to say how much.
    run: Callable[[Fight, Sequence[str], Roller], Fight]


def read_entry(text: str, fight: Fight) -> list[Step]:
    scanner, steps = Scanner(text), []
    while not scanner.done:
        steps.append(_step(scanner, fight))
        if not scanner.take("[;,]") and not scanner.done:
            scanner.fail("the end of the line, or a comma and more")
    return steps


def perform(fight: Fight, text: str, target_ids: Sequence[str], roller: Roller) -> Fight:
    steps = read_entry(text, fight)
    if steps and not target_ids:
        raise InputError("Select a creature first.")
    for step in steps:
        fight = step.run(fight, target_ids, roller)
    return fight


def preview(fight: Fight, text: str, target_ids: Sequence[str]) -> str:
    """What the line would do to the first target, receipt included."""
    rolled = False

    def roller(_sides: int) -> int:
        nonlocal rolled
        rolled = True
        return 1

    after = perform(replace(fight, log=()), text, target_ids[:1], roller)
    if rolled or not after.log:
        lines = [step.text for step in read_entry(text, fight)]
    else:
        lines = [_briefly(event, fight.get(target_ids[0]).name) for event in after.log]
        lines[0] = f"{fight.get(target_ids[0]).name}: {lines[0]}"
    others = f" · and {len(target_ids) - 1} more" if len(target_ids) > 1 else ""
    return " · ".join(lines).replace("\n", "; ") + others


def suggested_entry(entry: Entry, fight: Fight) -> str:
    """The conditions that an item's or Spell's text gives or ends, as a line to check."""
    parts = []
    for condition in conditions.offered(fight):
        name = re.escape(condition.name)
        if re.search(rf"\b[Ee]nds (?:\w+(?:,| and) )*{name}\b", entry.text):
            parts.append(f"-{condition.name}")
        elif given := re.search(rf"\bis ({name}(?: \d+)?(?: for \d+ Rounds?)?)\b", entry.text):
            parts.append(given[1])
    return ", ".join(parts)


def _briefly(event: Event, name: str) -> str:
    text = event.text.removeprefix(name).lstrip(": ")
    return f"{text} ({event.working})" if event.kind is Happening.HARM else text


def _step(scanner: Scanner, fight: Fight) -> Step:
    if scanner.take("="):
        hp = _signed(scanner, "the HP to set")
        return _each(f"Set HP to {hp}", lambda f, target, _: health.set_hp(f, target, hp))
    if scanner.take(r"(?:initiative|init|i)\s*(?=[0-9])"):
        total = scanner.number("the Initiative")
        return _each(f"Initiative {total}", lambda f, one, r: set_initiative(f, one, total, r))
    if scanner.word("falls?|falling"):
        return _fall(scanner, fight)
    if scanner.peek(r"[+-]?\s*d?[0-9]"):
        return _amount(scanner)
    if scanner.take("-") or scanner.word("no|end|remove"):
        return _removal(scanner, fight)
    return _condition(scanner, fight)


def _each(text: str, change: Callable[[Fight, str, Roller], Fight]) -> Step:
    def run(fight: Fight, target_ids: Sequence[str], roller: Roller) -> Fight:
        for target_id in target_ids:
            fight = change(fight, target_id, roller)
        return fight

    return Step(text, run)


def _signed(scanner: Scanner, expected: str) -> int:
    return (-1 if scanner.take("-") else 1) * scanner.number(expected, most=MAX_POINTS)


def _fall(scanner: Scanner, fight: Fight) -> Step:
    feet = scanner.number("the height in feet")
    scanner.word(r"ft\.?|feet")
    faces = scanner.take(r"[=0-9][0-9 ]*")
    typed = read_typed(faces[0] if faces else "")
    text = f"A fall of {feet} ft: {falling_damage(feet, fight.rules)} Physical"
    return Step(text, lambda f, ids, roller: health.fall(f, ids, feet, roller, typed))


def _amount(scanner: Scanner) -> Step:
    sign = scanner.take("[+-]")
    gain = bool(sign and sign[0] == "+")
    dice = read_dice(scanner)
    if not dice.pools and not dice.variables and scanner.word(_ENERGY):
        change = dice.flat if gain else -dice.flat
        return _each(f"{change:+} Energy", lambda f, one, _: health.change_energy(f, one, change))
    if gain:
        scanner.word("hp")
        return Step(f"Heal {dice}", lambda f, ids, roller: health.heal_all(f, ids, dice, roller))
    parts: list[tuple[Dice, DamageType]] = [(dice, _damage_type(scanner))]
    while scanner.word("plus") or scanner.take(r"\+|,(?=\s*d?[0-9]++(?!\s*en))"):
        parts.append((read_dice(scanner), _damage_type(scanner)))
    text = " plus ".join(f"{dice} {kind}" for dice, kind in parts)
    return Step(f"{text} damage", lambda f, ids, roller: health.harm_all(f, ids, parts, roller))


def _damage_type(scanner: Scanner) -> DamageType:
    """Its first letters will do, and P alone is Physical."""
    word = scanner.peek(_WORD)
    for kind in DamageType:
        if word and kind.lower().startswith(word[0].lower()):
            scanner.take(_WORD)
            return kind
    return DamageType.PHYSICAL if scanner.word("hp|damage") else read_damage_type(scanner)


def _removal(scanner: Scanner, fight: Fight) -> Step:
    known = {condition.name: condition for condition in fight.library.all(Condition)}
    condition = _named(scanner, known) or scanner.fail("a condition", known)
    return _each(
        f"End {condition.name}", lambda f, one, _: conditions.remove_condition(f, one, condition.id)
    )


def _condition(scanner: Scanner, fight: Fight) -> Step:
    known = {condition.name: condition for condition in conditions.offered(fight)}
    condition = _effect(scanner, fight) or _named(scanner, known)
    if condition is None:
        scanner.fail("damage, healing, a condition or an effect", known)
    has_value = scanner.peek(r"[0-9]++(?!\s*r)")
    value = scanner.number("the condition's value") if has_value else 0
    lasting = _lasting(scanner, fight)
    return _each(
        condition_text(condition.name, value),
        lambda f, one, _: conditions.apply_condition(f, one, condition, value, lasting),
    )


def _effect(scanner: Scanner, fight: Fight) -> Condition | None:
    pattern = r"[^;,]+?(?=\s+(?:for|until)\b|\s*[;,]|\s*$)"
    words = scanner.peek(pattern)
    try:
        effects = parse_effects(words[0], fight.library.vocabulary) if words else ()
    except NotationError:
        return None
    return conditions.ad_hoc(effects[0], fight) if effects and scanner.take(pattern) else None


def _lasting(scanner: Scanner, fight: Fight) -> Lasting:
    if scanner.word("for") or scanner.peek("[0-9]"):
        rounds = scanner.number("a number of Rounds", least=1)
        scanner.word("r|ro|rou|roun|rounds?")
        return Lasting(rounds)
    if not scanner.word("until") or scanner.word("removed"):
        return Lasting()
    scanner.word("the")
    edge = scanner.phrase({edge.value: edge for edge in Edge}) or scanner.fail("start or end")
    scanner.word("of")
    if edge is Edge.END and fight.turn and scanner.word("(?:this |the )?turn"):
        return Lasting(0, fight.turn, edge, this_turn=True)
    whose = conditions.SUFFERER
    if not scanner.word("its|their") and scanner.peek(r"(?!next\b|turn\b)[^;,]"):
        names = {combatant.name: combatant.id for combatant in fight.combatants}
        whose = _named(scanner, names) or scanner.fail("a creature in the fight", names)
        scanner.take("['’]s")
    scanner.word("next")
    scanner.word("turn")
    return Lasting(0, whose, edge)


def _named(scanner: Scanner, known: Mapping[str, T]) -> T | None:
    """A whole name, or the first letters of only one."""
    if (whole := scanner.phrase(known)) is not None:
        return whole
    word = scanner.peek(_WORD)
    if word is None:
        return None
    names = [name for name in known if search_key(name).startswith(search_key(word[0]))]
    if len(names) > 1:
        raise NotationError(f"“{word[0]}” could be {listed(names, 'or', 6)}.", *word.span())
    return known[names[0]] if names and scanner.take(_WORD) else None
