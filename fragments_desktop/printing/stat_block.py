"""A creature in a few lines, for the GM."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.markup.blocks import Look, Paragraph, Run
from fragments_desktop.printing.marks import (
    ACCENT,
    WASH,
    Block,
    Face,
    Mark,
    Style,
    Words,
    box,
    rule,
    stacked,
    together,
)
from fragments_desktop.printing.note_pages import typesetter
from fragments_desktop.printing.phrases import (
    OURS,
    ability_spans,
    bonus,
    check_text,
    damage,
    described,
    dotted,
    figure,
    innate,
    innate_ability,
    is_basic,
    is_ours,
    labelled,
    named,
    overrides,
    protections,
    riders,
)
from fragments_desktop.printing.text import (
    ASIDE,
    CAPTION,
    Span,
    fitted,
    flush_right,
    lines_of,
    one_line,
    paragraphs,
    width_of,
)
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Condition, Spell
from fragments_desktop.rules.features import Feature, features
from fragments_desktop.rules.notation_text import (
    named_conditions,
    named_gear,
)
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.spell_text import known_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role, Stat

_TALLEST_PICTURE = 150
_LEAD = Style(8, Face.STRONG)
_NAME = Style(13.5, Face.DISPLAY)
_LEVEL = Style(9, Face.STRONG, ACCENT)
_FIGURE_EDGES = (0.02, 0.2, 0.5, 0.77, 1)  # As shares of the width.
_FIGURE = Style(10, Face.STRONG)


def stat_block(
    stats: Statistics,
    campaign: Campaign,
    width: float,
    column_height: float,
    *,
    gm_notes: bool,
    remark: str = "",
    size: float = 8,
) -> list[Block]:
    """It stays in one column unless it is taller. A PC's never has GM notes."""
    creature = stats.creature

    def lines(*texts: list[Span]) -> list[Block]:
        return paragraphs(texts, width, gap=size - 6.5, hang=8)

    def group(*texts: list[Span], then: Sequence[Block] = ()) -> list[Block]:
        blocks = [*lines(*texts), *then]
        return [Block(1, (rule(0, width, 0),), gap=3, keep=True), *blocks] if blocks else []

    lead = partial(labelled, size=size)
    listed = features(stats)
    abilities = [ability for each in listed for ability in each.abilities]
    for_gm = gm_notes and creature.role is not Role.PC
    gear = [name for _, _, name in named_gear(creature, stats.library)]
    conditions = named_conditions(creature, stats.library)
    body = [
        *lines(
            _movement(stats, size),
            lead("Protections", protections(stats)),
            lead("Skills", _skills(stats)),
        ),
        *group(*(_attack(attack, size) for attack in stats.attacks)),
        *group(
            *(_feature(f, stats, size) for f in listed if not isinstance(f.entry, Condition)),
            *(described(each, stats, abilities, size, name) for each, name in conditions),
            lead("Spell Effects", known_text(stats)),
            lead("Innate", innate(stats)),
            lead("Gear", ", ".join(gear + [f"{creature.gold:,} Gold"] * bool(creature.gold))),
            lead("GM overrides", overrides(stats, reasons=for_gm)),
        ),
        *group(
            lead("Personality", creature.personality),
            lead("Notes", creature.notes),
            then=_gm_notes(campaign, creature, width, size) if for_gm else (),
        ),
    ]
    again = stacked(lines_of([(one_line(creature.name), _LEAD), ("continued", ASIDE)], width))
    return together(
        [*_head(stats, width, remark), *(replace(b, resume=again) for b in body)], column_height
    )


def _gm_notes(campaign: Campaign, creature: Creature, width: float, size: float) -> list[Block]:
    if not creature.gm_notes.strip():
        return []
    blocks, lead = Prose.of(creature).blocks(campaign), Run("GM notes ", Look.BOLD)
    match blocks:
        case (Paragraph(runs=runs), *rest):
            blocks = (Paragraph((lead, *runs)), *rest)
        case _:
            blocks = (Paragraph((lead,)), *blocks)
    setter = replace(typesetter(campaign, creature, size, _TALLEST_PICTURE), hang=8)
    first, *others = setter.set(blocks, width)
    return [replace(first, gap=size - 6.5), *others]


def _head(stats: Statistics, width: float, remark: str) -> list[Block]:
    creature = stats.creature
    level = flush_right(width, _NAME.size, f"Level {creature.level}", _LEVEL)
    title = one_line(creature.name)
    name = stacked(
        lines_of(
            [(title, fitted(title, _NAME, level.x - 8, least=11))], level.x - 8, size=_NAME.size
        )
    )
    role = dotted(creature.role.value * (creature.role is not Role.MONSTER), creature.attitude)
    kind = dotted(
        remark,
        f"{creature.size} {creature.type}",
        role,
        ", ".join(creature.tags),
        f"Starter\N{NO-BREAK SPACE}{OURS}" * is_ours(creature),
    )
    under = rule(0, width, name.height, ACCENT, 1)
    vitals = [
        ("HP", figure(stats.max_hp)),
        ("Physical", figure(stats.physical_defense)),
        ("Mental", figure(stats.mental_defense)),
        ("Energy", figure(stats.max_energy)),
    ]
    scores = [(attribute.value, figure(score)) for attribute, score in stats.attributes.items()]
    return [
        Block(name.height + 2.5, (*name.marks, level, under), gap=15, keep=True),
        *lines_of([(kind, ASIDE)], width),
        Block(16, (box(0, 0, width, 16, WASH), *_figures(vitals, width, _FIGURE, 11.6)), 2.5, True),
        Block(15, (*_figures(scores, width, _LEAD, 10), rule(0, width, 14)), keep=True),
    ]


def _figures(pairs: list[tuple[str, str]], width: float, style: Style, y: float) -> list[Mark]:
    marks: list[Mark] = []
    for (start, end), (label, value) in zip(pairwise(_FIGURE_EDGES), pairs, strict=True):
        x, offset = start * width, width_of(label, CAPTION) + 2.5
        fitting = fitted(value, style, end * width - x - offset - 2)
        marks += [Words(x, y, label + " ", CAPTION), Words(x + offset, y, value + " ", fitting)]
    return marks


def _movement(stats: Statistics, size: float) -> list[Span]:
    pairs = [
        (Stat.INITIATIVE, check_text(stats.initiative)),
        (Stat.SPEED, figure(stats.speed, " ft")),
        (Stat.ACTIONS, figure(stats.actions)),
        (Stat.REACTIONS, figure(stats.reactions)),
    ]
    ends = [","] * (len(pairs) - 1) + [""]
    return [
        span
        for (stat, text), end in zip(pairs, ends, strict=True)
        for span in labelled(stat.value, text + end, size)
    ]


def _skills(stats: Statistics) -> str:
    """Only those that are more than the usual sum."""
    return ", ".join(
        f"{name} {check_text(check)}"
        for name, check in stats.skills.items()
        if check.net_advantage or not all(map(is_basic, check.bonus.lines))
    )


def _feature(feature: Feature, stats: Statistics, size: float) -> list[Span]:
    entry, abilities = feature.entry, feature.abilities
    if entry is None:
        return innate_ability(abilities[0], stats, size)
    if isinstance(entry, Spell) and entry.attack and is_ours(entry) and not abilities:
        return []  # It is among the attacks.
    if feature.whole_entry:
        return described(entry, stats, abilities, size, text=feature.description)
    return named(entry, Style(size, Face.STRONG)) + ability_spans(
        abilities, stats, size, entry.name
    )


def _attack(attack: ReadyAttack, size: float) -> list[Span]:
    details = ", ".join(filter(None, (damage(attack), attack.range_text, riders(attack))))
    lead, *rest = labelled(f"{attack.name} {bonus(attack.check)}", details, size)
    return [
        lead,
        (OURS * (isinstance(attack.entry, Spell) and is_ours(attack.entry)), ASIDE),
        *rest,
    ]
