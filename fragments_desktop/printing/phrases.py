"""How numbers and Library entries are worded on every kind of page."""

from fragments_desktop.printing.marks import ACCENT, Face, Style
from fragments_desktop.printing.text import ASIDE, Span
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.dice import LEVEL, spaced
from fragments_desktop.rules.effects import Protection
from fragments_desktop.rules.entries import Entry, Gear, Skill, Spell
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.overrides import named_overrides
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Origin

_MOST_LETTERS = 16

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
    if sum(len(line.source) + 4 for line in extras) > _MOST_LETTERS:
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


def mechanics(entry: Entry, library: Library) -> str:
    """What an entry does that is not among the attacks."""
    facts = []
    if isinstance(entry, Spell):
        parts = (
            ("Effect", entry.effect),
            ("Duration", entry.duration),
            ("Range", entry.range),
            ("Area", entry.area),
        )
        split = ", ".join(f"{part} {energy}" for part, energy in parts if energy)
        facts.append(f"{entry.cost} Energy ({split}); Level {entry.level}")
    elif not isinstance(entry, Skill):
        facts.append(effects_text(entry.effects, library.vocabulary))
    if isinstance(entry, Spell | Gear) and entry.healing:
        facts.append(f"Heals {entry.healing}")
    if isinstance(entry, Gear) and entry.energy:
        facts.append(f"{entry.energy} Energy")
    return "; ".join(filter(None, facts)) + "." * any(facts)


def described(entry: Entry, library: Library, size: float, name: str = "") -> list[Span]:
    return [
        *named(entry, Style(size, Face.STRONG), name),
        (mechanics(entry, library), Style(size, Face.ITALIC, ACCENT)),
        (entry.text, Style(size)),
    ]


def labelled(label: str, text: str, size: float) -> list[Span]:
    return [(label, Style(size, Face.STRONG)), (text, Style(size))] if text.strip() else []


def innate(stats: Statistics) -> str:
    """Its own effects, less the protections, which are added up with those from elsewhere."""
    own = (effect for effect in stats.creature.effects if not isinstance(effect, Protection))
    return effects_text(own, stats.library.vocabulary)


def overrides(stats: Statistics, *, reasons: bool = False) -> str:
    """A reason is the GM's, like the GM notes."""
    return "; ".join(
        f"{name} {each.value}" + f" ({each.reason})" * bool(reasons and each.reason)
        for each, name in named_overrides(stats.creature, stats.library)
    )


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
