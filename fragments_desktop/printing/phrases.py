"""How numbers and Library entries are worded on every kind of page."""

from collections.abc import Iterable, Mapping, Sequence

from fragments_desktop.common.words import capitalized
from fragments_desktop.printing.marks import ACCENT, Face, Style
from fragments_desktop.printing.text import ASIDE, Span
from fragments_desktop.rules.ability_text import abilities_text, resolved_ability, resolved_effect
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.dice import LEVEL, spaced
from fragments_desktop.rules.effects import (
    Advantage,
    Disadvantage,
    Effect,
    ExtraDamage,
    MaxDex,
    Modifier,
    Protection,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.entries import Condition, Entry, Gear, Skill, Spell, SpellEffect
from fragments_desktop.rules.features import ability_line
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import effect_text
from fragments_desktop.rules.overrides import named_overrides
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.sources import INNATE
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Origin, Stat
from fragments_desktop.rules.usage import Limit, Period

_MOST_LETTERS = 16
_MOST_BOXES = 10
# Nobody walks so fast, so a penalty of this much is a way to write that it cannot move.
_STOPPED = -100
# A stat block has no figure that these go into.
_NO_FIGURE = (Stat.FOCUS, Stat.CARRYING_CAPACITY, Stat.SPELL_COST, Stat.REACH)

GM_ONLY = "For the GM"
OURS = "†"
KEY = (
    f"{OURS} Starter content or house rule: this unofficial app's, not the published game's.   "
    "* GM override."
)


def figure(number: Breakdown, unit: str = "") -> str:
    return f"{number.total}{unit}" + "*" * number.overridden


def out_of(current: int, most: Breakdown) -> str:
    """The maximum alone, if none of it is spent."""
    return figure(most) if current >= most.total else f"{current}/{figure(most)}"


def bonus(check: Check) -> str:
    return f"{check.bonus.total:+}" + "*" * check.bonus.overridden


def check_text(check: Check) -> str:
    return " ".join((bonus(check), *check.advantage_words))


def damage(attack: ReadyAttack) -> str:
    return attack.damage_text + "*" * any(part.bonus.overridden for part in attack.damage)


def working(number: Breakdown) -> str:
    """How a number comes about, in the few words that a box on a sheet has room for."""
    if number.overridden:
        return "GM override"
    first, *rest = (line for line in number.lines if not line.suppressed)
    basic = [line for line in rest if is_basic(line)]
    extras = [line for line in rest if not is_basic(line)]
    unnamed = any(line.source.startswith(INNATE) for line in extras)
    if unnamed or sum(len(line.source) + 4 for line in extras) > _MOST_LETTERS:
        extras = [Line("other", sum(line.value for line in extras))]
    start = f"{first.value} {first.source}" if is_basic(first) else first.source
    start = str(first.value) if first.source == "Base" else start
    return start + "".join(f"{spaced(line.value)} {line.source}" for line in basic + extras)


def is_basic(line: Line) -> bool:
    return line.source == LEVEL or line.source in ATTRIBUTE_NAMES


def is_ours(thing: Entry | Creature) -> bool:
    starter_values = not isinstance(thing, Creature) and thing.starter_values
    return starter_values or thing.origin in (Origin.STARTER, Origin.RULING)


def named(entry: Entry, style: Style, name: str = "") -> list[Span]:
    return [(name or entry.name, style), (OURS * is_ours(entry), ASIDE)]


def boxes(limit: Limit | None) -> str:
    """One to tick for each use. What returns every Round is not worth a pencil."""
    if limit is None or limit.per is Period.ROUND:
        return ""
    return "□" * limit.most if limit.most <= _MOST_BOXES else "used ____"


def riders(attack: ReadyAttack) -> str:
    return f"{', '.join(attack.riders)} {boxes(attack.attack.limit)}".strip()


def effects_in_words(
    effects: Iterable[Effect], library: Library, values: Mapping[str, int] | None = None
) -> str:
    """As a player would say them, with the creature's numbers if `values` has them."""

    def words(effect: Effect) -> str:
        match effect:
            case Modifier(Stat.SPEED, value, False, False) if value <= _STOPPED:
                return "Speed 0"
            case Modifier(Stat.SPEED | Stat.REACH as stat, value, False, False, ""):
                return f"{stat} {value:+} ft"
            case Advantage(target):
                return f"Advantage on {library.vocabulary.name(target)}"
            case Disadvantage(target):
                return f"Disadvantage on {library.vocabulary.name(target)}"
            case Spellcasting(level) if level:
                return f"Spells up to Level {level}"
            case Vulnerability(kind, value):
                return f"Vulnerable {kind or 'All'} {value}"
        shown = resolved_effect(effect, values) if values else effect
        return effect_text(shown, library.vocabulary)

    return "; ".join(map(words, effects))


def mechanics(
    entry: Entry,
    library: Library,
    abilities: Sequence[ReadyAbility] = (),
    values: Mapping[str, int] | None = None,
) -> str:
    """What an entry does that is not among the attacks, and that `abilities` do not say."""
    facts, priced = [], any(each.energy for each in abilities)
    if isinstance(entry, Spell):
        parts = (
            ("Effect", entry.effect),
            ("Duration", entry.duration),
            ("Range", entry.range),
            ("Area", entry.area),
        )
        split = ", ".join(f"{part} {energy}" for part, energy in parts if energy)
        level = f"Level {entry.level}"
        facts.append(f"{level} ({split})" if priced else f"{entry.cost} Energy ({split}); {level}")
    elif not isinstance(entry, Skill | SpellEffect):
        facts.append(effects_in_words(entry.effects, library, values))
    if isinstance(entry, Condition):
        facts += ["Speed 0" * entry.holds, "Standing up is an Action" * entry.prone]
        facts.append("Unseen" * entry.hides)
    if isinstance(entry, Gear) and entry.energy and not priced:
        facts.append(f"{entry.energy} Energy")
    return "; ".join(filter(None, facts)) + "." * any(facts)


def idle_abilities(
    entry: Gear | Condition,
    library: Library,
    ready: Sequence[ReadyAbility] = (),
    values: Mapping[str, int] | None = None,
) -> str:
    """Those that are not `ready`, as of gear that is put away."""
    names = {each.name for each in ready}
    idle = [each for each in entry.abilities if each.name not in names]
    idle = [resolved_ability(each, values) for each in idle] if values else idle
    text = abilities_text(idle, library.vocabulary).removeprefix(f"{entry.name}: ")
    return capitalized(text) + "." * bool(text)


def ability_spans(
    abilities: Sequence[ReadyAbility], stats: Statistics, size: float, under: str
) -> list[Span]:
    spans: list[Span] = []
    for each in abilities:
        spans.append((boxes(each.ability.limit), Style(size)))
        line = ability_line(each, stats, under)
        line = capitalized(line) if each.name == under else line
        spans.append((line + "." * (line[-2:] != ".”"), Style(size, Face.ITALIC, ACCENT)))
    return spans


def innate_ability(ready: ReadyAbility, stats: Statistics, size: float) -> list[Span]:
    lead = [(ready.name, Style(size, Face.STRONG)), (OURS * is_ours(stats.creature), ASIDE)]
    return lead + ability_spans([ready], stats, size, ready.name)


def described(
    entry: Entry,
    stats: Statistics,
    abilities: Sequence[ReadyAbility],
    size: float,
    name: str = "",
    text: str | None = None,
) -> list[Span]:
    """With those of the creature's `abilities` that it gives. `text` replaces its own."""
    given = [each for each in abilities if each.entry is entry]
    facts = mechanics(entry, stats.library, given, stats.variables)
    if isinstance(entry, Gear) and all(source.entry is not entry for source in stats.sources):
        facts += f" {idle_abilities(entry, stats.library, given, stats.variables)}"
    return [
        *named(entry, Style(size, Face.STRONG), name),
        (facts, Style(size, Face.ITALIC, ACCENT)),
        *ability_spans(given, stats, size, entry.name),
        (entry.text if text is None else text, Style(size)),
    ]


def labelled(label: str, text: str, size: float) -> list[Span]:
    return [(label, Style(size, Face.STRONG)), (text, Style(size))] if text.strip() else []


def innate(stats: Statistics) -> str:
    """Its own effects, less those that the page's figures and protections already count."""
    own = (
        effect
        for effect in stats.creature.effects
        if not isinstance(effect, Protection | MaxDex | ExtraDamage | SkillAttribute)
        and not (isinstance(effect, Modifier) and effect.target not in _NO_FIGURE)
    )
    return effects_in_words(own, stats.library)


def protections(stats: Statistics) -> str:
    return effects_in_words(stats.protections.effects, stats.library)


def overrides(stats: Statistics, *, reasons: bool) -> str:
    """A reason is the GM's, like the GM notes."""
    return "; ".join(
        f"{name} {each.value}" + f" ({each.reason})" * bool(reasons and each.reason)
        for each, name in named_overrides(stats.creature, stats.library)
    )


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
