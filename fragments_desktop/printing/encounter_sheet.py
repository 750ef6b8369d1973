"""An encounter ready to run on paper: notes, difficulty, a tracker, stat blocks and its map."""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.loot import goods
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import Mustered, muster
from fragments_desktop.common.limits import MAX_LIST
from fragments_desktop.common.record import find
from fragments_desktop.common.words import capitalized, counted, listed, name_key
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.forecast.assumptions import (
    ground_text,
    idle_text,
    not_simulated,
    not_simulated_text,
)
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import FIGHTS
from fragments_desktop.forecast.shared import shared_forecast
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.map_tokens import add_gm_map
from fragments_desktop.printing.marks import (
    ACCENT,
    Block,
    Mark,
    Page,
    Shape,
    Words,
    box,
    rule,
)
from fragments_desktop.printing.note_pages import add_prose
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import (
    TILE_GAP,
    TILE_HEIGHT,
    Table,
    Tile,
    heading,
    masthead,
    section,
    tiles,
)
from fragments_desktop.printing.phrases import (
    GM_ONLY,
    KEY,
    OURS,
    bonus,
    boxes,
    dotted,
    figure,
    out_of,
)
from fragments_desktop.printing.stat_block import stat_block
from fragments_desktop.printing.text import (
    ASIDE,
    BODY,
    CAPTION,
    FINE,
    STRONG,
    centered,
    fitted,
    paragraphs,
)
from fragments_desktop.rules.notation_text import conditions_text
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.terms import Role, Side

_COLUMNS = ("Initiative", "Creature", "Physical", "Mental", "Energy", "HP", "HP now", "Conditions")
_SHARES = (10, 23, 7.5, 6.5, 7, 8, 21, 17)
_ROUNDS = 12
_STAT_BLOCK_LAYOUTS = ((2, 8), (2, 7), (3, 7))  # Columns and type size, the best first.
_VERDICT_WIDTH = 130
_TARGETS = {Targets.RANDOM: "with random targets", Targets.WEAKEST: "attacking the weakest first"}


def encounter_sheet(
    campaign: Campaign,
    encounter: Encounter,
    setup: PageSetup,
    inks: Inks,
    *,
    gm_notes: bool,
    targets: Targets,
    current_hp: bool,
) -> Generator[None, None, list[Page]]:
    """In steps, as it carries on the window's forecast."""
    flow = Flow(setup, encounter.name)
    rows = sorted(muster(campaign, encounter), key=lambda row: list(Side).index(row.member.side))
    flow.add(
        [masthead("Encounter", encounter.name, _outline(campaign, encounter, rows), flow.width)]
    )
    flow.add((yield from _difficulty(campaign, encounter, targets, current_hp, flow.width)))
    if encounter.notes.strip():
        flow.add([replace(heading("Notes", flow.width), height=9, keep=False)])
        yield from add_prose(campaign, encounter, flow)

    table, tracker = Table(_SHARES, flow.width, padding=3.4), []
    for row in _tracker_rows(campaign, rows, table):
        tracker += row
        yield
    tracker += table.row([[("", BODY)]], extras=_ticks(table))  # For a latecomer.
    body = section("Tracker", table.under(_COLUMNS, tracker), flow.width)
    flow.add([_tracker_heading(flow.width), *body[1:]])
    flow.add(_tempers(rows, flow.width))

    yield from _add_stat_blocks(campaign, rows, flow, gm_notes)
    if shown := find(campaign.maps, encounter.map):
        add_gm_map(campaign, encounter, shown, inks, flow)
    flow.add_pencil_lines()
    return flow.pages(dotted(GM_ONLY, campaign.name), KEY)


def _count(rows: Sequence[Mustered], side: Side) -> int:
    return sum(row.member.count for row in rows if row.member.side is side)


def _outline(campaign: Campaign, encounter: Encounter, rows: Sequence[Mustered]) -> str:
    reward = goods(encounter.reward, encounter.reward_items, campaign.library)
    neutrals = _count(rows, Side.NEUTRAL)
    return dotted(
        f"Party of {_count(rows, Side.PARTY)} against {counted(_count(rows, Side.FOES), 'foe')}",
        counted(neutrals, "neutral") * bool(neutrals),
        f"Reward {listed(reward, most=MAX_LIST)}" * bool(reward),
        f"Ambush by the {str(encounter.ambush).lower()}: Advantage on attacks in Round 1 {OURS}"
        * bool(encounter.ambush),
    )


def _difficulty(
    campaign: Campaign, encounter: Encounter, targets: Targets, current_hp: bool, width: float
) -> Generator[None, None, list[Block]]:
    lineup = encounter_lineup(campaign, encounter, current_hp=current_hp)
    if lineup.problem:
        dead = lineup.left_out * (lineup.left_out not in lineup.problem)
        why = f"No difficulty is given. {lineup.problem} {dead}"
        return paragraphs([[(why, ASIDE)]], width, gap=6)
    forecast = shared_forecast(lineup, targets, FIGHTS)
    yield from forecast.until_sure()
    summary = forecast.summary()
    verdict = Tile("Difficulty", summary.verdict.value, f"our forecast {OURS}")
    chances = [
        Tile("Win", str(summary.win), "the party"),
        Tile("Defeat", str(summary.defeat), "whole party falls"),
        Tile("Down", str(summary.any_down), "any PC"),
        Tile("Dead", str(summary.any_dead), "any PC"),
        Tile("Rounds", f"{summary.mean_rounds:.1f}", "on average"),
    ]
    left = _VERDICT_WIDTH + TILE_GAP
    marks = (
        *verdict.block(_VERDICT_WIDTH, bold=True).marks,
        tiles(chances, width - left).at(left, 0),
    )
    ground = find(campaign.maps, encounter.map)
    shown = (summary.win, summary.defeat, summary.any_down, summary.any_dead)
    widest = max(shown, key=lambda chance: chance.margin)
    basis = (
        f"{ground_text(lineup, ground.name if ground else '')} "
        f"From {summary.fights:,} simulated fights, "
        f"starting on {'current' if current_hp else 'full'} HP, {_TARGETS[targets]}. "
        f"Each chance is good to {widest.margin_text}."
    )
    left_out = [(idle_text(lineup), STRONG), (not_simulated_text(not_simulated(lineup), 40), BODY)]
    return [
        Block(TILE_HEIGHT, marks, gap=9),
        *paragraphs([[(summary.verdict.meaning, BODY), (basis, ASIDE)], left_out], width),
    ]


def _tracker_heading(width: float) -> Block:
    """With a box to cross off for each Round."""
    left = width - _ROUNDS * 16 - 24
    top = heading("Tracker", left - 6)
    marks: list[Mark] = [*top.marks, Words(left, 10.5, "Round", CAPTION)]
    for number in range(1, _ROUNDS + 1):
        x = left + 11 + number * 16
        marks += [box(x, 1, 13, 13), centered(x + 6.5, 9.8, str(number), FINE)]
    return Block(top.height + 2, tuple(marks), top.gap, keep=True)


def _ticks(table: Table) -> list[Mark]:
    """A box for the Initiative rolled, and a stroke before each space for a pencil."""
    strokes = (Shape(((x - 3, 3), (x - 3, 15))) for x in table.edges[-3:-1])
    return [box(0, 2.5, 21, 13), *strokes]


def _names(rows: Sequence[Mustered]) -> list[list[str]]:
    """For each row, numbered as a fight in the app would number them."""
    alike: Counter[str] = Counter()
    for row in rows:
        alike[name_key(row.creature.name)] += row.member.count
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        name, key = row.creature.name, name_key(row.creature.name)
        numbers = range(seen[key] + 1, seen[key] + row.member.count + 1)
        seen[key] += row.member.count
        names.append([f"{name} {number}" if alike[key] > 1 else name for number in numbers])
    return names


def _tempers(rows: Sequence[Mustered], width: float) -> list[Block]:
    """Under the tracker, whose rows have no room for them."""
    who: dict[str, list[str]] = {}
    for row, names in zip(rows, _names(rows), strict=True):
        if row.member.flees:
            last = f"–{names[-1].rpartition(' ')[2]}" * (len(names) > 1)
            who.setdefault(row.member.temper.value, []).append(names[0] + last)
    words = [
        run
        for temper, names in who.items()
        for run in ((f"{capitalized(temper)}:", STRONG), (f"{', '.join(names)}.", BODY))
    ]
    return paragraphs([words], width, gap=4) if words else []


def _tracker_rows(
    campaign: Campaign, rows: Sequence[Mustered], table: Table
) -> Iterator[list[Block]]:
    last_side: Side | None = None
    for row, names in zip(rows, _names(rows), strict=True):
        creature, member = row.creature, row.member
        stats = campaign.statistics(creature)
        side = {Side.PARTY: "PC" if creature.role is Role.PC else "Ally", Side.NEUTRAL: "Neutral"}
        late = f"arrives in Round {member.arrives}" * (member.arrives > 1)
        notes = ("dead" * creature.dead, "hidden" * member.hidden, late)
        aside = dotted(side.get(member.side, ""), *notes, *stats.initiative.advantage_words)
        roll = Words(25, 12, bonus(stats.initiative), fitted(bonus(stats.initiative), BODY, 24))
        # Several share one stat block, so each needs boxes of its own.
        limited = ready_abilities(stats) if names != [creature.name] else ()
        uses = [f"{a.name} {ticks}" for a in limited if (ticks := boxes(a.ability.limit))]
        for name in names:
            new_side, last_side = last_side not in (None, member.side), member.side
            border = [rule(0, table.width, 0, ACCENT, 1)] * new_side
            cells = [
                [],
                [(name, STRONG), (aside, ASIDE)],
                [(figure(stats.physical_defense), BODY)],
                [(figure(stats.mental_defense), BODY)],
                [(out_of(creature.energy, stats.max_energy), BODY)],
                [(out_of(creature.hp, stats.max_hp), STRONG)],
                [],
                [(dotted(conditions_text(stats.creature, stats.library), *uses), ASIDE)],
            ]
            yield table.row(cells, extras=[*border, *_ticks(table), roll])


def _add_stat_blocks(
    campaign: Campaign, rows: Sequence[Mustered], flow: Flow, gm_notes: bool
) -> Iterator[None]:
    """Under the tracker if they can be made to fit, or else all together from the next page."""
    kinds = [(campaign.statistics(k[0].creature), _remark(campaign, k)) for k in _kinds(rows)]
    tries = []
    for columns, size in _STAT_BLOCK_LAYOUTS:
        blocks, room = [], (flow.column_width(columns), flow.column_height)
        for stats, remark in kinds:
            blocks += stat_block(
                stats, campaign, *room, gm_notes=gm_notes, remark=remark, size=size
            )
            yield
        if flow.holds(blocks, columns):
            flow.add(blocks, columns)
            return
        tries.append((blocks, columns))
    flow.add_pencil_lines()
    flow.new_page()
    flow.add(*tries[0])


def _kinds(rows: Sequence[Mustered]) -> list[list[Mustered]]:
    """Rows with the same numbers share a stat block. Foes come first, and PCs have sheets."""
    kinds: dict[tuple[str, int, int], list[Mustered]] = {}
    for row in sorted(rows, key=lambda row: row.member.side is not Side.FOES):
        member = row.member
        if row.creature.role is not Role.PC or member.side is not Side.PARTY:
            key = (member.creature, member.level_change, member.hp_change)
            kinds.setdefault(key, []).append(row)
    return list(kinds.values())


def _remark(campaign: Campaign, kind: Sequence[Mustered]) -> str:
    member, name = kind[0].member, kind[0].creature.name
    count = sum(row.member.count for row in kind)
    names = (campaign.creature_by_id[member.creature].name, *(row.creature.name for row in kind))
    others = [other for other in dict.fromkeys(names) if other != name]
    return dotted(
        f"×{count}" * (count > 1),
        f"also {', '.join(others)}" * bool(others),
        f"Level {member.level_change:+}" * bool(member.level_change),
        f"HP {member.hp_change:+}" * bool(member.hp_change),
    )
