"""Reads abilities. After the name come parts between commas, in any order but that of the steps."""

import re
from typing import Any, NoReturn

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.rules.abilities import (
    MAX_ABILITIES,
    MAX_PARTS,
    MAX_REMINDER,
    ONE_IN_REACH,
    OTHER,
    SELF,
    Ability,
    Affect,
    AllyInReach,
    Among,
    AtHalfHp,
    Circumstance,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    Proviso,
    Push,
    Remind,
    Step,
    TargetHas,
    Targets,
    Trigger,
    UnlessHurt,
    When,
    Who,
    strike,
)
from fragments_desktop.rules.ability_words import (
    ALLY_IN_REACH,
    HALF_HP,
    TARGET_HAS,
    TRIGGERS,
    is_standing,
    mistyped,
    mistyped_trigger,
    usual_targets,
)
from fragments_desktop.rules.dice import read_dice
from fragments_desktop.rules.notation import (
    AREA,
    DAMAGE_TYPES,
    EFFECT_WORDS,
    KINDS,
    LIMIT,
    Vocabulary,
    bracketed,
    effect_if_any,
    read_area,
    read_attack,
    read_damage,
    read_entries,
    read_feet,
    read_infliction,
    read_limit,
    read_rounds,
)
from fragments_desktop.rules.scanner import Scanner, closest
from fragments_desktop.rules.terms import DamageType

_ONE = {"creature": Among.ANYONE, "target": Among.ANYONE, "Ally": Among.ALLIES}
_ONE |= {"Enemy": Among.ENEMIES, "foe": Among.ENEMIES}
_MANY = {"creatures": Among.ANYONE, "targets": Among.ANYONE, "Allies": Among.ALLIES}
_MANY |= {"Enemies": Among.ENEMIES, "foes": Among.ENEMIES}
_NOUNS = _ONE | _MANY
_NOUN = rf"(?:{'|'.join(_NOUNS)})\b"
_SIDE_ALONE = rf"(?:only\s+)?({_NOUN})(?:\s+only)?(?=\s*(?:[,;)]|$))"
_KIND = "|".join(KINDS)
_TYPE = "|".join(DAMAGE_TYPES)
_ENERGY = r"(?:costs?\s+)?(?=[0-9]+\s*energy\b)"
# Without quotation marks it runs to the end of the ability, short of any costs there.
_REMINDER = (
    r"[^;]*?(?=(?:,\s*(?:[0-9]+\s*energy|recharge\s*[0-9][-+\s0-9]*"
    r"|(?:[0-9]+|once|twice)\s*(?:a|per|/)\s*(?:Round|fight|day))\s*){0,2}(?:;|$))"
)
_UNITS = ("Energy", "Actions")
_WHOM = ("attacker", "target", "itself", "all", "another", "Enemies", "Allies")
_PARTS = (
    *("Action", "Free", "Reaction", "when", "while", "unless", "aura", "within", "recharge"),
    *("heal", "give", "end", "restore", "drain", "push", "remind", *KINDS, *_WHOM, *EFFECT_WORDS),
)


def parse_abilities(text: str, vocabulary: Vocabulary) -> tuple[Ability, ...]:
    return read_entries(text, lambda scanner: _Reader(scanner, vocabulary).read(), MAX_ABILITIES)


class _Reader:
    """Of one ability."""

    def __init__(self, scanner: Scanner, words: Vocabulary) -> None:
        self.scanner = scanner
        self.words = words
        self.said: dict[str, Any] = {}  # What can be said only once.
        self.provisos: list[Proviso] = []
        self.steps: list[Step] = []
        self.start = self.part_start = scanner.position
        self.while_at: int | None = None  # Where what follows a “while” or a “when” starts.
        self.circumstance_end = -1  # Of the last one without quotation marks.

    def read(self) -> Ability:
        scanner = self.scanner
        name = self._name()
        while True:
            self.part_start = scanner.position
            if not self._effect():
                opened = scanner.peek(r"\(")
                bracketed(scanner, lambda _: self._part())
                if opened:
                    self._reach()
            if scanner.take(r"\.?\s*(?=;|$)"):
                break
            parted = scanner.take(",")
            joined = not self.words.starts_modifier(scanner) and scanner.word("and then|and|then")
            if not (parted or joined or scanner.peek(r"\(|(?:if|unless|while)\b")):
                scanner.fail("a comma, or a semicolon before the next ability", ("within", "for"))
        try:
            return self._ability(name)
        except NotationError:
            raise
        except InputError as error:
            raise NotationError(str(error), self.start, scanner.position) from error

    def _name(self) -> str:
        scanner = self.scanner
        name = scanner.quoted() if scanner.peek(r'["“][^;]*?["”]\s*:') else None
        if name is None and (found := scanner.take("[^;:]+(?=:)")):
            name = scanner.as_typed(*found.span())
        if name is None or not scanner.take(":"):
            scanner.fail("a name and a colon, as in Mend: heal 2d6")
        if not 0 < len(name) <= MAX_NAME:
            self._refuse(f"An ability's name has 1 to {MAX_NAME} characters.")
        return name

    def _effect(self) -> bool:
        effect = effect_if_any(self.scanner, self.words)
        if effect:
            self._add(Affect(effect, read_rounds(self.scanner)))
        return effect is not None

    def _part(self) -> None:
        """Only in parentheses can it start like a change to a Skill, and there it is none."""
        scanner = self.scanner
        if not self.words.starts_modifier(scanner) and self._effect():
            return
        if self._timing() or self._cost() or self._proviso() or self._reach():
            return
        if step := self._step():
            self._add(step)
        elif scanner.peek("[^;,]+:") and self.steps:
            scanner.fail("a semicolon, not a comma, before the next ability")
        elif scanner.word("at Turn"):
            scanner.fail("“start” or “end”", ("start", "end"))
        elif scanner.phrase(self.words.targets):
            scanner.fail("+ or - and a number")
        else:
            expected = "a step such as “heal 2d6”, a trigger, an effect or a cost"
            if scanner.text[self.circumstance_end : scanner.position].strip() == ",":
                expected += " (a circumstance with a comma in it goes in quotation marks)"
            self._refuse_mistyped_trigger(scanner.position)
            steps = (*_PARTS, *self.words.conditions)
            # A change to a Skill has a sign, so “hael 8” is nearer to heal than to Helm.
            unsigned = scanner.peek(r"(\S+)\s+d?[0-9]")
            sure = unsigned and closest(unsigned[1], steps)
            scanner.fail(expected, steps if sure else (*steps, *self.words.targets))

    def _refuse_mistyped_trigger(self, start: int) -> None:
        end = start + len(re.split(r"[,;(0-9]", self.scanner.text[start:], maxsplit=1)[0].rstrip())
        text = self.scanner.as_typed(start, end)
        if len(text) <= MAX_NAME and (meant := mistyped_trigger(text)):
            exact = meant.lower() == text.lower()
            hint = "Put a comma before it." if exact else f"Did you mean {meant}?"
            raise NotationError(f"Cannot read “{text}”. {hint}", start, end)

    def _timing(self) -> bool:
        scanner = self.scanner
        if scanner.word("(?:as )?(?:a )?Free Actions?|Free(?=\\s*,)"):
            self._say("kind", When.FREE)
        elif scanner.word("(?:as )?(?:a )?Reactions?"):
            self._say("kind", When.REACTION)
            self._trigger()
        elif scanner.peek(r"(?:as\s+)?(?:an\s+|[0-9]+\s*)?Actions?\b"):
            scanner.word("as")
            scanner.word("an")
            count = scanner.number("a number of Actions", 1) if scanner.peek("[0-9]") else 1
            scanner.word("Actions?")
            self._say("kind", When.ACTION)
            self._say("actions", count)
        elif scanner.word("always"):
            self._say("kind", When.WHILE)
        elif scanner.word("aura(?: of)?"):
            feet = read_feet(scanner)
            self._say("kind", When.WHILE)
            self._say("targets", Targets(Who.ALL, feet=feet))
        else:
            return self._trigger()
        return True

    def _trigger(self) -> bool:
        scanner, start = self.scanner, self.scanner.position
        trigger = next((each for each, words in TRIGGERS.items() if scanner.word(words)), None)
        if trigger is None:
            return False
        self._say("trigger", trigger)
        if within := re.search(_KIND, scanner.text[start : scanner.position].lower()):
            self._say("by", KINDS[within[0]])
        elif scanner.word("(?:by|with|in)(?: an?)?"):
            kind = scanner.phrase(KINDS) or scanner.fail("melee, ranged, thrown or spell", KINDS)
            scanner.word("attacks?")
            self._say("by", kind)
        return True

    def _cost(self) -> bool:
        scanner = self.scanner
        if scanner.take(_ENERGY):
            energy = scanner.number("the Energy it costs")
            scanner.word("Energy")
            self._say("energy", energy)
        elif scanner.peek(LIMIT):
            self._say("limit", read_limit(scanner))
        else:
            return False
        return True

    def _proviso(self) -> bool:
        scanner = self.scanner
        if scanner.word("unless"):
            scanner.require("(?:hurt|damaged) by", "hurt by")
            self.provisos.append(UnlessHurt(self._damage_types()))
        elif lead := scanner.take(r"(?:only\s+)?(?:(while|when)|if)\b"):
            if lead[1] and self.while_at is None:
                self.while_at = scanner.position
            self.provisos.append(self._set_proviso() or self._circumstance())
            while scanner.take(r"and\s+(?=at\s+half|an\s+Ally|the\s+target)"):
                self.provisos.append(self._set_proviso() or self._circumstance())
        else:
            return False
        if len(self.provisos) > MAX_PARTS:
            self._refuse(f"An ability can depend on at most {MAX_PARTS} things.")
        return True

    def _damage_types(self) -> tuple[DamageType, ...]:
        scanner = self.scanner
        types: list[DamageType] = []
        more = rf",?\s*or\b|(?:,|and\b)(?=\s*(?:{_TYPE})\s*(?:[,;]|or\b|$))"
        while not types or scanner.take(more):
            types.append(scanner.phrase(DAMAGE_TYPES) or scanner.fail("a damage type", DamageType))
        scanner.word("damage")
        return tuple(dict.fromkeys(types) if len(types) > len(DamageType) else types)

    def _set_proviso(self) -> Proviso | None:
        if self.scanner.word(HALF_HP):
            return AtHalfHp()
        if self.scanner.word(ALLY_IN_REACH):
            return AllyInReach()
        return TargetHas(self._condition()) if self.scanner.word(TARGET_HAS) else None

    def _circumstance(self) -> Circumstance:
        scanner = self.scanner
        text = scanner.quoted()
        if text is None:
            found = scanner.take(r"(?:[^;,()]|\([^;()]*\))+") or scanner.fail("a circumstance")
            text, self.circumstance_end = scanner.as_typed(*found.span()), found.end()
            if len(text) <= MAX_NAME and (meant := mistyped(text)):
                raise NotationError(
                    f"Cannot read “{text}”. Did you mean {meant}? "
                    "If it is a circumstance, put it in quotation marks.",
                    *found.span(),
                )
        if not 0 < len(text) <= MAX_NAME:
            self._refuse(f"A circumstance has 1 to {MAX_NAME} characters.")
        return Circumstance(text)

    def _step(self) -> Step | None:
        scanner = self.scanner
        if scanner.peek(rf"(?:{_KIND})\b(?!\s+attack)"):
            attack = read_attack(scanner, self.words, "Attack")
            if self.steps:
                self._refuse("An attack is an ability's first step, and it has only one.")
            for field in ("energy", "limit", "area"):
                if value := getattr(attack, field):
                    self._say(field, value)
            return strike(attack)
        if scanner.word("(?:heals?|regains?)(?! [0-9]+ Energy)"):
            dice = read_dice(scanner)
            scanner.word("HP|hit points")
            return Heal(str(dice))
        if scanner.word("gives?|gains?"):
            if (condition := scanner.phrase(self.words.conditions)) is None:
                if effect := effect_if_any(scanner, self.words):
                    return Affect(effect, read_rounds(scanner))
                condition = self._condition()
            return self._give(condition)
        if scanner.word("ends?|removes?|cures?"):
            return End(self._condition())
        if verb := scanner.take(r"(?:(drain)|restore|regain)s?\b"):
            change = scanner.number("an amount of Energy")
            scanner.require("Energy")
            return Energize(-change if verb[1] else change)
        if scanner.word("Focus"):
            return Focus()
        if scanner.word("push(?:es)?"):
            return Push(read_feet(scanner, least=1))
        if scanner.word("remind(?:er)?(?: the GM)?"):
            return self._reminder()
        if (unit := scanner.peek(r"[0-9]+\s*([a-z]+)")) and closest(unit[1], _UNITS):
            scanner.take("[0-9]+")
            scanner.fail("Energy, Actions or a damage type", _UNITS)
        if scanner.word("deals?") or scanner.peek(r"[0-9]|d[0-9%]"):
            damage = read_damage(scanner)
            if len(damage) > MAX_PARTS:
                self._refuse(f"Damage has at most {MAX_PARTS} parts.")
            return Harm(damage)
        condition = scanner.phrase(self.words.conditions)
        return self._give(condition) if condition else None

    def _give(self, condition: str) -> Give:
        given = read_infliction(self.scanner, condition)
        return Give(condition, given.value, given.rounds)

    def _condition(self) -> str:
        conditions = self.words.conditions
        return self.scanner.phrase(conditions) or self.scanner.fail("a condition", conditions)

    def _reminder(self) -> Remind:
        scanner = self.scanner
        scanner.take(":")
        text = scanner.quoted()
        if text is None and (found := scanner.take(_REMINDER)):
            text = scanner.as_typed(*found.span())
        if not text or len(text) > MAX_REMINDER:
            self._refuse(f"A reminder has 1 to {MAX_REMINDER} characters.")
        return Remind(text)

    def _add(self, step: Step) -> None:
        """With whom it reaches, and then how long it lasts, if those follow."""
        if len(self.steps) == MAX_PARTS:
            self._refuse(f"An ability has at most {MAX_PARTS} steps.")
        self.part_start = self.scanner.position
        if self._reach() and isinstance(step, Give | Affect) and not step.rounds:
            step = replace(step, rounds=read_rounds(self.scanner))
        self.steps.append(step)

    def _reach(self) -> bool:
        scanner, start = self.scanner, self.scanner.position
        led = scanner.word("to|on|for|from|against")
        if not led and (alone := scanner.take(_SIDE_ALONE)):
            self._say("among", Scanner(alone[1]).phrase(_NOUNS))
        elif targets := self._targets():
            self._say("targets", targets)
        elif led:
            self._refuse_mistyped_trigger(start)
            scanner.word("the|an?")
            scanner.fail("whom it reaches, as in “the attacker” or “Enemies within 10 ft”", _WHOM)
        elif scanner.peek(r"within\b"):
            self._say("feet", self._within())
        else:
            return False
        return True

    def _targets(self) -> Targets | None:
        scanner = self.scanner
        if scanner.word("(?:it|your|one|my)?self(?: only)?|(?:its|the) owner"):
            return SELF
        if scanner.word(f"(?:the|that) (?:attacker|other creature|{_NOUN})|attacker"):
            return OTHER
        if scanner.peek(rf"(?:an?|one|another|(?:up\s+to\s+)?[0-9]+)\s+(?:other\s+)?{_NOUN}"):
            scanner.word("up to|an?|one")
            count = scanner.number("a number of creatures", 1) if scanner.peek("[0-9]") else 1
            who = Who.ANOTHER if scanner.word("(?:an)?other") else Who.CHOSEN
            return Targets(who, scanner.phrase(_NOUNS) or Among.ANYONE, self._within(), count)
        everyone = scanner.word("everyone(?: else)?|every|each|all(?: others?)?")
        among = scanner.phrase(_NOUNS if everyone else _MANY)
        inside = scanner.word("in an?")
        if inside or scanner.peek(AREA):
            area = read_area(scanner) or scanner.fail("an area, as in “a 15 ft cone”")
            return Targets(Who.AREA, among or Among.ANYONE, self._within(), area=area)
        if not (everyone or among):
            return None
        if not scanner.peek(r"(?:with)?in\b"):
            scanner.fail("how far it reaches, as in “within 10 ft”", ("within",))
        return Targets(Who.ALL, among or Among.ANYONE, self._within())

    def _within(self) -> int:
        if self.scanner.word("(?:with)?in Reach") or not self.scanner.word("within"):
            return 0
        return read_feet(self.scanner)

    def _say(self, what: str, value: object) -> None:
        if self.said.setdefault(what, value) != value:
            self._refuse(
                "All the steps of an ability reach the same creatures. Write two abilities."
                if what == "targets"
                else f"“{self._this_part()}” contradicts an earlier part of the ability."
            )

    def _this_part(self) -> str:
        return self.scanner.as_typed(self.part_start, self.scanner.position)[:60]

    def _refuse(self, message: str) -> NoReturn:
        raise NotationError(message, self.part_start, self.scanner.position)

    def _ability(self, name: str) -> Ability:
        said, steps = self.said, tuple(self.steps)
        kind, trigger = said.get("kind") or self._implied_kind(), said.get("trigger")
        targets = said.get("targets")
        if "area" in said:
            if targets:
                raise InputError("An attack on an area is against all who are in it.")
            targets = Targets(Who.AREA, area=said["area"])
        if targets == OTHER and trigger is None and kind is not When.WHILE:
            targets = ONE_IN_REACH
        if targets is None and ("among" in said or "feet" in said):
            targets = Targets(Who.ALL if kind is When.WHILE else Who.CHOSEN)
        targets = targets or usual_targets(kind, trigger, steps)
        if targets is None:
            raise InputError(
                "All the steps of an ability reach the same creatures. "
                "Say whom, as in “to the target”, or write two abilities."
            )
        among, feet = said.get("among", targets.among), said.get("feet", targets.feet)
        if targets in (SELF, OTHER) and (feet or among is not Among.ANYONE):
            raise InputError("One creature that is already named has no range or side.")
        return Ability(
            name=name,
            kind=kind,
            only_if=tuple(self.provisos),
            targets=Targets(targets.who, among, feet, targets.count, targets.area),
            steps=steps,
            **{f: said[f] for f in ("trigger", "by", "actions", "energy", "limit") if f in said},
        )

    def _implied_kind(self) -> When:
        if "trigger" in self.said:
            return When.AUTOMATIC
        if self.while_at is None:
            return When.WHILE if is_standing(self.steps) and not self.said else When.ACTION
        if is_standing(self.steps) or all(isinstance(step, Remind) for step in self.steps):
            return When.WHILE
        self.scanner.position = self.while_at
        return self.scanner.fail(
            "a trigger such as “when hit”, since only an effect holds while something does. "
            "For a choice, start with “Action” or “Reaction”",
            (each.removeprefix("when ") for each in Trigger),
        )
