"""The line that the GM types on the selected creatures: `12 fire`, `+8`, `prone for 2 rounds`."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.hazards import INITIATIVE, hazard_of
from fragments_desktop.campaign.log_text import applied_text, countdown_text, line_of
from fragments_desktop.campaign.play import play
from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_POINTS
from fragments_desktop.common.words import listed, search_key
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.combatant import Edge
from fragments_desktop.engine.commands import Lasting
from fragments_desktop.engine.countdowns import running
from fragments_desktop.engine.events import Event, Gained, Tone
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.waiting import could_wait_for
from fragments_desktop.rules.attacks import DamagePart
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import Roller, read_dice
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.notation import parse_effects, read_damage_type
from fragments_desktop.rules.notation_text import condition_text, effect_text
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.typed_dice import Typed, read_typed

T = TypeVar("T")

_WORD = r"[^\W\d_]+"
_ROUNDS = "r|ro|rou|roun|rounds?"
_COUNTDOWN = rf"([^;,]+?)\s+in\s+(?=[0-9]+\s*(?:{_ROUNDS})?\s*(?:[;,]|$))"
_MARKER = r"[^;,]+?(?=\s+(?:for\s+[0-9]|until\s+(?:the\s+)?(?:start|end|removed)\b)|\s*[;,]|\s*$)"
_ENERGY = "en|ene|ener|energ|energy"


Targets = tuple[str, ...]


class _Order(Struct, frozen=True):
    text: str  # What it will do, for when the dice have yet to say how much.
    commands: Sequence[c.Command]
    aimed: bool = True  # At the selected creatures.


def perform(fight: Fight, text: str, target_ids: Sequence[str], roller: Roller) -> Fight:
    orders = _read(text, fight, tuple(target_ids))
    if any(order.aimed for order in orders) and not target_ids:
        raise InputError("Select a creature first.")
    return play(fight, [command for order in orders for command in order.commands], roller)


def preview(fight: Fight, text: str, target_ids: Sequence[str]) -> str:
    """What the line would do to the first target, receipt included."""
    rolled = False

    def roller(_sides: int) -> int:
        nonlocal rolled
        rolled = True
        return 1

    after = perform(replace(fight, log=()), text, target_ids[:1], roller)
    orders = _read(text, fight, tuple(target_ids))
    if not all(order.aimed for order in orders):
        return " · ".join(order.text for order in orders)
    if rolled or not after.log:
        lines = [order.text for order in orders]
    else:
        name = fight.names[target_ids[0]]
        lines = [_briefly(after, event, name) for event in after.log]
        lines[0] = f"{name}: {lines[0]}"
    others = f" · and {len(target_ids) - 1} more" if len(target_ids) > 1 else ""
    return " · ".join(lines).replace("\n", "; ") + others


def _read(text: str, fight: Fight, targets: Targets) -> list[_Order]:
    scanner, orders = Scanner(text), []
    while not scanner.done:
        orders.append(_order(scanner, fight, targets))
        if not scanner.take("[;,]") and not scanner.done:
            scanner.fail("the end of the line, or a comma and more")
    return orders


def _briefly(fight: Fight, event: Event, name: str) -> str:
    line = line_of(fight, event)
    marks = isinstance(event, Gained) and event.applied.marker
    text = line.text.removeprefix(f"{name}: ").removeprefix(f"{name} ")
    return f"{text} ({line.working})" if marks or line.tone is Tone.HARM else text


def _order(scanner: Scanner, fight: Fight, targets: Targets) -> _Order:
    if order := _free_words(scanner, fight, targets):
        return order
    if scanner.take("="):
        hp = _signed(scanner, "the HP to set", MAX_POINTS)
        return _Order(f"Set HP to {hp}", [c.SetHp(targets, hp)])
    if scanner.take(r"(?:init|i)\s*(?=-?\s*[0-9])|initiative\s*(?=[0-9])"):
        total = _signed(scanner, "the Initiative", MAX_MODIFIER)
        return _Order(f"Initiative {total}", [c.SetInitiative(targets, Typed((total,), True))])
    if scanner.word("falls?|falling"):
        return _fall(scanner, fight, targets)
    if scanner.peek(r"[+-]?\s*(?:d?[0-9]|d%)"):
        return _amount(scanner, targets)
    if scanner.take("-") or scanner.word("no|end|remove"):
        return _removal(scanner, fight, targets)
    return _condition(scanner, fight, targets)


def _free_words(scanner: Scanner, fight: Fight, targets: Targets) -> _Order | None:
    """A marker, a countdown, a hazard, Delay or Ready. The name of a condition comes first."""
    conditions, start = fight.library.vocabulary.conditions, scanner.position
    is_condition = scanner.phrase(conditions) is not None and not scanner.peek(_COUNTDOWN)
    scanner.position = start
    begun = scanner.peek(rf"({_WORD})\s*(?:$|[;,]|[0-9]+\s*(?:$|[;,]|for\b)|(?:for|until)\b)")
    start_of_one = begun and any(search_key(n).startswith(search_key(begun[1])) for n in conditions)
    if is_condition or start_of_one:
        return None
    if scanner.word("delay"):
        return _delay(scanner, fight)
    if scanner.word("ready"):
        actor, trigger = _actor(fight), _words(scanner, "[^;,]+")
        text = f"{actor.name} spends an Action to be Ready {trigger}"
        return _Order(text.strip(), [c.Ready(actor.id, trigger)], False)
    if scanner.peek(r"hide\s+[^\s;,]") and scanner.word("hide"):
        return _showing(scanner, fight, targets, False)
    shown = scanner.word("show")
    secrecy = "shown to the players" if shown else "secret"
    if scanner.word("hazard"):
        return _hazard(scanner, fight, targets, shown)
    if scanner.word("mark|marker"):
        text = _words(scanner, _MARKER) or scanner.fail("the marker’s words")
        command = c.Mark(targets, text, shown, _lasting(scanner, fight))
        return _Order(f"Marker “{text}”, {secrecy}", [command])
    if scanner.word("countdown") or scanner.peek(_COUNTDOWN):
        found = scanner.take(_COUNTDOWN) or scanner.fail("words such as “roof falls in 3 Rounds”")
        text = scanner.as_typed(*found.span(1))
        rounds = scanner.number("a number of Rounds", least=1)
        scanner.word(_ROUNDS)
        words = f"Countdown: {countdown_text(text, rounds)}, {secrecy}"
        return _Order(words, [c.SetCountdown(text, rounds, shown)], False)
    return _showing(scanner, fight, targets, True) if shown else None


def _words(scanner: Scanner, pattern: str) -> str:
    found = scanner.take(pattern)
    return scanner.as_typed(*found.span()) if found else ""


def _actor(fight: Fight) -> Unit:
    if fight.battle.acting is None:
        raise InputError("It is nobody’s Turn yet.")
    return fight.battle.acting


def _delay(scanner: Scanner, fight: Fight) -> _Order:
    actor = _actor(fight)
    after = could_wait_for(fight.battle, actor)[0]
    scanner.word("until")
    if scanner.word("after") or scanner.peek("[^;,]"):
        names = {unit.name: unit for unit in fight.battle.units}
        after = _named(scanner, names) or scanner.fail("a creature in the fight", names)
    text = f"{actor.name} Delays until after {after.name}"
    return _Order(text, [c.Delay(actor.id, after.id)], False)


def _hazard(scanner: Scanner, fight: Fight, targets: Targets, shown: bool) -> _Order:
    """Its abilities have commas of their own, so they take the rest of the line."""
    initiative = scanner.number("its Initiative") if scanner.peek(r"[0-9]+\s") else INITIATIVE
    # The blanks keep a mistake's place in the line.
    written = " " * scanner.position + scanner.original[scanner.position :]
    scanner.take("(?s).+")
    hazard = hazard_of(fight, written, initiative, shown)
    near = fight.unit(targets[0]).record.place if targets else None
    text = f"Hazard “{hazard.name}” at Initiative {initiative}, {'shown' if shown else 'unseen'}"
    return _Order(text, [c.Join((hazard,), near)], False)


def _showing(scanner: Scanner, fight: Fight, targets: Targets, shown: bool) -> _Order:
    """Of a countdown, or of a marker that the selected creatures have."""
    known: dict[str, list[c.Command]] = {
        each.id: [c.SetCountdown(each.id, left, shown)]
        for each, left in running(fight, fight.round)
    }
    for unit in map(fight.unit, targets):
        for marker in filter(None, (each.marker for each in unit.applied)):
            known.setdefault(marker, []).append(c.Mark((unit.id,), marker, shown))
    name = _named(scanner, {name: name for name in known})
    name = name or scanner.fail("a countdown, or a marker of the selected creature", known)
    text = f"Show “{name}” to the players" if shown else f"Hide “{name}” from the players"
    return _Order(text, known[name], False)


def _signed(scanner: Scanner, expected: str, most: int) -> int:
    return (-1 if scanner.take("-") else 1) * scanner.number(expected, most=most)


def _fall(scanner: Scanner, fight: Fight, targets: Targets) -> _Order:
    feet = scanner.number("the height in feet")
    scanner.word(r"ft\.?|feet")
    faces = scanner.take(r"[=0-9][0-9 ]*")
    text = f"A fall of {feet} ft: {falling_damage(feet, fight.rules)} Physical"
    return _Order(text, [c.Fall(targets, feet, read_typed(faces[0] if faces else ""))])


def _amount(scanner: Scanner, targets: Targets) -> _Order:
    sign = scanner.take("[+-]")
    gain = bool(sign and sign[0] == "+")
    dice = read_dice(scanner)
    if not dice.pools and not dice.variables and scanner.word(_ENERGY):
        change = dice.flat if gain else -dice.flat
        return _Order(f"{change:+} Energy", [c.ChangeEnergy(targets, change)])
    if gain:
        scanner.word("hp")
        return _Order(f"Heal {dice}", [c.Restore(targets, str(dice))])
    parts = [DamagePart(str(dice), _damage_type(scanner))]
    while scanner.word("plus") or scanner.take(r"\+|,(?=\s*d?[0-9]++(?!\s*en))"):
        parts.append(DamagePart(str(read_dice(scanner)), _damage_type(scanner)))
    text = " plus ".join(f"{part.dice} {part.type}" for part in parts)
    return _Order(f"{text} damage", [c.Hurt(targets, tuple(parts))])


def _damage_type(scanner: Scanner) -> DamageType:
    """Its first letters will do, and P alone is Physical."""
    word = scanner.peek(_WORD)
    for kind in DamageType:
        if word and kind.lower().startswith(word[0].lower()):
            scanner.take(_WORD)
            return kind
    return DamageType.PHYSICAL if scanner.word("hp|damage") else read_damage_type(scanner)


def _removal(scanner: Scanner, fight: Fight, targets: Targets) -> _Order:
    """Of a condition, a marker, a countdown, or the oldest application of an effect."""
    known: dict[str, list[c.Command]] = {
        name: [c.Lift(targets, key)] for name, key in fight.library.vocabulary.conditions.items()
    }
    for unit in map(fight.unit, targets):
        bare = {applied_text(fight, a): a for a in reversed(unit.applied) if not a.condition}
        for name, applied in bare.items():
            known.setdefault(name, []).append(c.Lift((unit.id,), applied=applied))
    due = {each.id: c.StopCountdown(each.id) for each, _ in running(fight, fight.round)}
    names = {name: name for name in (*known, *due)}
    name = _named(scanner, names) or scanner.fail("a condition", names)
    if name not in known:
        return _Order(f"Stop the countdown “{name}”", [due[name]], False)
    return _Order(f"End {name}", known[name])


def _condition(scanner: Scanner, fight: Fight, targets: Targets) -> _Order:
    words = fight.library.vocabulary
    if (effect := _effect(scanner, fight)) is not None:
        command = c.Apply(targets, lasting=_lasting(scanner, fight), effect=effect)
        return _Order(effect_text(effect, words), [command])
    key = _named(scanner, words.conditions)
    if key is None:
        scanner.fail("damage, healing, a condition or an effect", words.conditions)
    value = scanner.number("the condition's value") if scanner.peek(r"[0-9]++(?!\s*r)") else 0
    command = c.Apply(targets, key, value, _lasting(scanner, fight))
    return _Order(condition_text(words.name(key), value), [command])


def _effect(scanner: Scanner, fight: Fight) -> Effect | None:
    pattern = r"[^;,]+?(?=\s+(?:for|until)\b|\s*[;,]|\s*$)"
    words = scanner.peek(pattern)
    if words is None or any(
        search_key(name) == search_key(words[0]) for name in fight.library.vocabulary.conditions
    ):
        return None
    try:
        effects = parse_effects(words[0], fight.library.vocabulary)
    except NotationError:
        return None
    return effects[0] if effects and scanner.take(pattern) else None


def _lasting(scanner: Scanner, fight: Fight) -> Lasting:
    if scanner.word("for") or scanner.peek("[0-9]"):
        rounds = scanner.number("a number of Rounds", least=1)
        scanner.word(_ROUNDS)
        return Lasting(rounds)
    if not scanner.word("until") or scanner.word("removed"):
        return Lasting()
    scanner.word("the")
    edge = scanner.phrase({edge.value: edge for edge in Edge}) or scanner.fail("start or end")
    scanner.word("of")
    if edge is Edge.END and fight.turn and scanner.word("(?:this |the )?turn"):
        return Lasting(0, edge, fight.turn, this_turn=True)
    whose = ""
    if not scanner.word("its|their") and scanner.peek(r"(?!next\b|turn\b)[^;,]"):
        names = {combatant.name: combatant.id for combatant in fight.combatants}
        whose = _named(scanner, names) or scanner.fail("a creature in the fight", names)
        scanner.take("['’]s")
    scanner.word("next")
    scanner.word("turn")
    return Lasting(0, edge, whose)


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
