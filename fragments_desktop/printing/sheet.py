"""The character sheet. It is for a player's eyes, so it never reads `gm_notes`."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import OUTLINE, Block, Face, Page, Style, stacked, together
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import (
    PENCIL_LINE,
    Cell,
    Table,
    pencil_lines,
    section,
)
from fragments_desktop.printing.phrases import (
    KEY,
    OURS,
    bonus,
    damage,
    described,
    dotted,
    figure,
    innate,
    innate_ability,
    labelled,
    protections,
    riders,
)
from fragments_desktop.printing.sheet_top import blank_top, sheet_top
from fragments_desktop.printing.spell_tables import spell_tables
from fragments_desktop.printing.text import BODY, FINE, STRONG, paragraphs
from fragments_desktop.rules.entries import Entry, Feat, Scar, Skill, SkillFeat, Spell
from fragments_desktop.rules.features import own_abilities
from fragments_desktop.rules.notation_text import (
    named_conditions,
    named_gear,
)
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Attribute

_ATTACK_COLUMNS = ("Attack", f"To hit {OURS}", f"Damage {OURS}", "Range", "Notes")
_ATTACK_SHARES = (22, 8, 29, 14, 27)
_GEAR_COLUMNS = ("Item", "Bulk")
_GEAR_SHARES = (88, 12)
_SPARE_GEAR_ROWS = 3
# Sizes of type, each with its spare rows of gear.
_TIGHTER = ((8, 3), (7.5, 3), (7.5, 2), (7.5, 1))
_HANG = 8


def character_sheet(stats: Statistics, campaign: Campaign, setup: PageSetup) -> list[Page]:
    """In slightly smaller type, if that keeps all but a caster's tables to one page."""
    owner = campaign.creature_by_id.get(stats.creature.owner)
    filled = partial(_filled, stats, owner.name if owner else "", setup)
    flow = filled(BODY.size, _SPARE_GEAR_ROWS)
    if flow.page_count == 2:
        smaller = (filled(*each) for each in _TIGHTER)
        flow = next((each for each in smaller if each.page_count == 1), flow)
    flow.add(spell_tables(stats, flow.width))
    flow.add_pencil_lines()
    return flow.pages(campaign.name, KEY, stats.creature.id)


def blank_sheet(campaign: Campaign, setup: PageSetup) -> list[Page]:
    flow = Flow(setup, "Character sheet")
    width = flow.column_width()
    flow.add([blank_top(campaign.rules, flow.width)])
    attacks, gear = Table(_ATTACK_SHARES, flow.width), Table(_GEAR_SHARES, width)
    flow.add(section("Attacks", attacks.under(_ATTACK_COLUMNS, attacks.pencil_rows(4)), flow.width))
    skills = sorted(campaign.library.all(Skill), key=lambda skill: skill.name.casefold())
    left = _skill_grid([([(s.name, BODY), (s.attribute, FINE)], []) for s in skills], width)
    room = flow.room - 12

    def lines_left(blocks: Sequence[Block], headings: int) -> int:
        return max(int((room - stacked(blocks).height - 25 * headings) // PENCIL_LINE), 4)

    spare = lines_left(left, 2)
    left += section("Feats and Skill Feats", pencil_lines(spare - spare // 3, width), width)
    left += section("Spells", pencil_lines(spare // 3, width), width)
    rows = [_purse("", width), *gear.under(_GEAR_COLUMNS, gear.pencil_rows(7))]
    right = section("Gear", rows, width, "Bulk _____ of _____")
    right += section("Scars and protections", pencil_lines(2, width), width)
    right += section("Story", pencil_lines(lines_left(right, 1), width), width)
    flow.add(together(left, room) + together(right, room), columns=2)
    return flow.pages(campaign.name, KEY)


def _filled(stats: Statistics, owner: str, setup: PageSetup, size: float, spare: int) -> Flow:
    creature = stats.creature
    flow = Flow(setup, creature.name, _recap(stats))
    width, abilities = flow.column_width(), own_abilities(stats)
    own = (innate_ability(each, stats, size) for each in abilities if each.entry is None)

    def entries(kind: type[Entry], ids: Iterable[str]) -> list[Block]:
        spans = (
            described(entry, stats, abilities, size) for entry in stats.library.pick(kind, ids)
        )
        return section(kind.plural, paragraphs(spans, width, hang=_HANG), width)

    flow.add([sheet_top(stats, owner, flow.width)])
    flow.add(_attacks(stats, flow.width, size))
    body = [
        *_skills(stats, width, size),
        *_effects(stats, abilities, width, size),
        *section("Abilities", paragraphs(own, width, hang=_HANG), width),
        *entries(Feat, creature.feats),
        *entries(SkillFeat, creature.feats),
        *entries(Spell, creature.spells),
        *entries(Scar, creature.scars),
        *_gear(stats, abilities, width, size, spare),
        *_story(stats, width, size),
    ]
    flow.add(body, columns=2)
    return flow


def _recap(stats: Statistics) -> str:
    """For later pages, and for readers and tools that cannot follow the boxes."""
    defenses = (stats.physical_defense, stats.mental_defense)
    numbers = (*stats.attributes.values(), stats.max_hp, stats.max_energy, *defenses)
    return dotted(
        *(f"{number.name} {figure(number)}" for number in numbers),
        f"Initiative {bonus(stats.initiative)}",
        f"Speed {figure(stats.speed, ' ft')}",
    )


def _attacks(stats: Statistics, width: float, size: float) -> list[Block]:
    table, number = Table(_ATTACK_SHARES, width, padding=2), Style(size + 1.5, Face.STRONG)
    rows = []
    for attack in stats.attacks:
        rows += table.row(
            [
                [(attack.name, STRONG)],
                [(bonus(attack.check), number)],
                [(damage(attack), number)],
                [(attack.range_text, BODY)],
                [(riders(attack), BODY)],
            ]
        )
    rows = rows or table.pencil_rows(2)
    note = f"A critical hit is damage × {stats.rules.critical_multiplier} {OURS}"
    return section("Attacks", table.under(_ATTACK_COLUMNS, rows), width, note)


def _skills(stats: Statistics, width: float, size: float) -> list[Block]:
    cells: list[tuple[Cell, Cell]] = []
    for name, check in stats.skills.items():
        used = next(line.source for line in check.bonus.lines if line.source in [*Attribute])
        advantage = [(words, FINE) for words in check.advantage_words]
        number = [(bonus(check), Style(size, Face.STRONG)), (used, FINE)]
        cells.append(([(name, Style(size)), *advantage], number))
    return _skill_grid(cells, width)


def _skill_grid(skills: Sequence[tuple[Cell, Cell]], width: float) -> list[Block]:
    """Two to a row, reading down."""
    table = Table((35, 17, 31, 17), width, padding=1.6)
    half = (len(skills) + 1) // 2
    rows = []
    for index in range(half):
        rows += table.row([cell for pair in skills[index::half] for cell in pair])
    return section("Skills", rows, width, f"d20 + bonus {OURS}", whole=250)


def _effects(
    stats: Statistics, abilities: Sequence[ReadyAbility], width: float, size: float
) -> list[Block]:
    conditions = named_conditions(stats.creature, stats.library)
    spans = [
        labelled("Protections", protections(stats), size),
        labelled("Innate", innate(stats), size),
        *(described(condition, stats, abilities, size, name) for condition, name in conditions),
    ]
    return section("Effects", paragraphs(spans, width, hang=_HANG), width)


def _gear(
    stats: Statistics, abilities: Sequence[ReadyAbility], width: float, size: float, spare: int
) -> list[Block]:
    table = Table(_GEAR_SHARES, width, padding=1.8)
    rows = []
    for carried, gear, name in named_gear(stats.creature, stats.library):
        name += " (not equipped)" * (gear.equippable and not carried.equipped)
        bulk = f"{round(gear.bulk * carried.quantity, 3):g}"
        about = described(gear, stats, abilities, size - 0.5, name)
        rows += table.row([about, [(bulk, Style(size - 0.5))]])
    load = f"Bulk {stats.bulk:g} of {figure(stats.carrying_capacity)}"
    rows = table.under(_GEAR_COLUMNS, rows + table.pencil_rows(spare))
    body = [_purse(f"{stats.creature.gold:,}", width), *rows]
    return section("Gear", body, width, load + ", overloaded" * stats.overloaded)


def _purse(gold: str, width: float) -> Block:
    """With the rest of its line free, to keep the count in pencil."""
    line = Table((1,), width, padding=5).row([[("Gold", STRONG), (gold, BODY)]], color=OUTLINE)
    return replace(stacked(line), keep=True)


def _story(stats: Statistics, width: float, size: float) -> list[Block]:
    creature = stats.creature
    spans = [
        labelled("Personality", creature.personality, size),
        labelled("Backstory", creature.backstory, size),
        labelled("Notes", creature.notes, size),
    ]
    return section("Story", paragraphs(spans, width), width)
