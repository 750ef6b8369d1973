"""The character sheet. It is for a player's eyes, so it never reads `gm_notes`."""

from collections.abc import Iterable, Sequence

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import Block, Face, Page, Style, stacked, together
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import (
    PENCIL_LINE,
    Cell,
    Table,
    heading,
    pencil_lines,
    section,
)
from fragments_desktop.printing.phrases import (
    KEY,
    OURS,
    bonus,
    conditions,
    damage,
    described,
    dotted,
    figure,
    mechanics,
    named,
    overrides,
)
from fragments_desktop.printing.sheet_top import blank_top, sheet_top
from fragments_desktop.printing.text import ASIDE, BODY, FINE, STRONG, paragraph
from fragments_desktop.rules.entries import Entry, Feat, Gear, Scar, Skill, SkillFeat, Spell
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Attribute

_ATTACK_COLUMNS = ("Attack", "To hit", "Damage", "Range", "Notes")
_ATTACK_SHARES = (25, 9, 23, 15, 28)
_GEAR_COLUMNS = ("Item", "Bulk")
_GEAR_SHARES = (87, 13)
_NUMBER = Style(10, Face.STRONG)
_HANG = 8
# A list that is no taller than this is not worth cutting in two.
_SHORT = 150


def character_sheet(stats: Statistics, campaign_name: str, setup: PageSetup) -> list[Page]:
    creature = stats.creature
    flow = Flow(setup, creature.name)
    width = flow.column_width()

    def entries(kind: type[Entry], ids: Iterable[str]) -> list[Block]:
        spans = (described(entry, BODY.size) for entry in stats.library.pick(kind, ids))
        blocks = [b for each in spans for b in paragraph(*each, width=width, hang=_HANG)]
        return section(kind.plural, blocks, width)

    flow.add([sheet_top(stats, flow.width)])
    flow.add(_attacks(stats, flow.width))
    body = [
        *_skills(stats, width),
        *_effects(stats, width),
        *entries(Feat, creature.feats),
        *entries(SkillFeat, creature.feats),
        *entries(Spell, creature.spells),
        *entries(Scar, creature.scars),
        *together(_gear(stats, width), _SHORT),
        *_story(stats, width),
    ]
    flow.add(body, columns=2)
    _fill_with_lines(flow, "At the table")
    return flow.pages(campaign_name, KEY, creature.id)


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
    purse = "Gold ________   Bulk _____ of _____"
    right = section("Gear", gear.under(_GEAR_COLUMNS, gear.pencil_rows(8)), width, purse)
    right += section("Scars and protections", pencil_lines(2, width), width)
    right += section("Story", pencil_lines(lines_left(right, 1), width), width)
    flow.add(together(left, room) + together(right, room), columns=2)
    return flow.pages(campaign.name, KEY)


def _attacks(stats: Statistics, width: float) -> list[Block]:
    table = Table(_ATTACK_SHARES, width)
    rows = []
    for attack in stats.attacks:
        rows += table.row(
            [
                [(attack.name, STRONG)],
                [(bonus(attack.check), _NUMBER)],
                [(damage(attack), _NUMBER)],
                [(attack.range_text, BODY)],
                [(", ".join(attack.riders), BODY)],
            ]
        )
    rows = rows or table.pencil_rows(2)
    note = f"A critical hit deals damage × {stats.rules.critical_multiplier} {OURS}"
    return section("Attacks", table.under(_ATTACK_COLUMNS, rows), width, note)


def _skills(stats: Statistics, width: float) -> list[Block]:
    cells: list[tuple[Cell, Cell]] = []
    for name, check in stats.skills.items():
        used = next(line.source for line in check.bonus.lines if line.source in [*Attribute])
        advantage = [(words, ASIDE) for words in check.advantage_words]
        cells.append(([(name, BODY), *advantage], [(bonus(check), STRONG), (used, FINE)]))
    return _skill_grid(cells, width)


def _skill_grid(skills: Sequence[tuple[Cell, Cell]], width: float) -> list[Block]:
    """Two to a row, reading down."""
    table = Table((31, 21, 31, 19), width, padding=1.8)
    half = (len(skills) + 1) // 2
    rows = []
    for index in range(half):
        rows += table.row([cell for pair in skills[index::half] for cell in pair])
    return together(section("Skills", rows, width, f"House-rule bonuses {OURS}"), 2 * _SHORT)


def _effects(stats: Statistics, width: float) -> list[Block]:
    protections = effects_text(stats.protections.effects)
    innate = effects_text(stats.creature.effects)
    blocks = []
    for label, text in (
        ("Protections", protections),
        ("Innate", innate if innate != protections else ""),
        ("GM overrides", overrides(stats.creature)),
    ):
        if text:
            blocks += paragraph((label, STRONG), (text, BODY), width=width, hang=_HANG)
    for condition, name in conditions(stats):
        blocks += paragraph(*described(condition, BODY.size, name), width=width, hang=_HANG)
    return section("Effects", blocks, width)


def _gear(stats: Statistics, width: float) -> list[Block]:
    table = Table(_GEAR_SHARES, width, padding=2)
    rows = []
    for carried in stats.creature.gear:
        if gear := stats.library.get(Gear, carried.id):
            name = gear.name + f" ×{carried.quantity}" * (carried.quantity != 1)
            state = "Not equipped." * (gear.equippable and not carried.equipped)
            item = [
                *named(gear, STRONG, name),
                (state, Style(ASIDE.size, Face.STRONG)),
                (gear.text, Style(ASIDE.size)),
                (mechanics(gear), Style(ASIDE.size, Face.ITALIC, ASIDE.color)),
            ]
            rows += table.row([item, [(f"{gear.bulk * carried.quantity:g}", BODY)]])
    load = f"Bulk {stats.bulk:g} of {figure(stats.carrying_capacity)}"
    note = dotted(f"Gold {stats.creature.gold:,}", load + ", overloaded" * stats.overloaded)
    return section("Gear", table.under(_GEAR_COLUMNS, rows or table.pencil_rows(3)), width, note)


def _story(stats: Statistics, width: float) -> list[Block]:
    creature = stats.creature
    blocks = []
    for label, text in (
        ("Personality", creature.personality),
        ("Backstory", creature.backstory),
        ("Notes", creature.notes),
    ):
        if text.strip():
            blocks += paragraph((label, STRONG), (text, BODY), width=width)
    return section("Story", blocks, width)


def _fill_with_lines(flow: Flow, title: str) -> None:
    top = heading(title, flow.width)
    count = int((flow.room - top.gap - top.height) // PENCIL_LINE)
    if count >= 2:
        flow.add([top, *pencil_lines(count, flow.width)])
