"""The top of a character sheet: name, portrait, Attributes and boxed statistics."""

from msgspec import Struct

from fragments_desktop.printing.marks import (
    ACCENT,
    OUTLINE,
    Block,
    Mark,
    Picture,
    Placed,
    Shape,
    Words,
    diamond,
    plate,
    rule,
)
from fragments_desktop.printing.painting import decoded
from fragments_desktop.printing.parts import TILE_GAP, TILE_HEIGHT, Tile, masthead, tiles
from fragments_desktop.printing.phrases import OURS, bonus, dotted, figure, is_ours, working
from fragments_desktop.printing.text import ASIDE, CAPTION, FINE, centered, fitted
from fragments_desktop.rules.creature import INCAPACITATED_AT
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.statistics import (
    BASE_DEFENSE,
    BASE_HP_PER_LEVEL,
    FEET_PER_DEX,
    Statistics,
)
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Role, Stat
from fragments_desktop.rules.vitals import dead_at

_STEP = TILE_HEIGHT + TILE_GAP
_ATTRIBUTE_WIDTH = 96
_PORTRAIT_WIDTH = 118
_MAXIMUM_WIDTH = 138
_PIP = 11.5


class _Top(Struct, frozen=True):
    name: str
    subtitle: str
    attributes: list[Tile]
    hp: Tile
    dead_at: str
    energy: Tile
    pips: int
    focus: str
    rows: tuple[list[Tile], list[Tile]]
    portrait: bytes | None  # Empty is a frame to draw in.


def sheet_top(stats: Statistics, owner: str, width: float) -> Block:
    """`owner` is the name of the creature whose companion it is, if any."""
    creature, initiative = stats.creature, stats.initiative
    attributes = []
    for attribute, score in stats.attributes.items():
        base = creature.scores[attribute]
        note = ATTRIBUTE_NAMES[attribute] + f", score {base}" * (score.total != base)
        attributes.append(Tile(attribute.value, figure(score), note))
    hp, energy, physical, mental = (
        Tile(number.name, figure(number), working(number))
        for number in (stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense)
    )
    roll = "".join(initiative.advantage_words) or working(initiative.bonus)
    top = _Top(
        creature.name,
        dotted(
            creature.summary + f" {OURS}" * is_ours(creature),
            f"Companion of {owner}" if owner else creature.role * (creature.role is not Role.PC),
            creature.player and f"Played by {creature.player}",
        ),
        attributes,
        hp,
        str(dead_at(stats.max_hp.total)),
        energy,
        stats.max_energy.total,
        figure(stats.focus),
        (
            [physical, mental, Tile(Stat.INITIATIVE.value, bonus(initiative), roll)],
            [
                Tile(Stat.SPEED.value, figure(stats.speed, " ft"), "per Action"),
                Tile(
                    Stat.REACH.value, figure(stats.reach, " ft"), f"Space {stats.space:g} ft {OURS}"
                ),
                *_turn_tiles(figure(stats.actions), figure(stats.reactions)),
            ],
        ),
        None if decoded(creature.portrait).isNull() else creature.portrait,
    )
    return _drawn(top, width)


def blank_top(rules: HouseRules, width: float) -> Block:
    """With each formula where its working would be."""
    top = _Top(
        "",
        "Level ______ Size ______________ Type ______________ Player __________________",
        [Tile(attribute.value, note=name) for attribute, name in ATTRIBUTE_NAMES.items()],
        Tile(Stat.MAX_HP.value, note=f"Level × ({BASE_HP_PER_LEVEL} + STR)"),
        "minus Max HP",
        Tile(Stat.MAX_ENERGY.value, note=f"Level + {rules.energy_attribute}"),
        0,
        str(rules.focus),
        (
            [
                Tile(Stat.PHYSICAL_DEFENSE.value, note=f"{BASE_DEFENSE} + Level + DEX"),
                Tile(Stat.MENTAL_DEFENSE.value, note=f"{BASE_DEFENSE} + Level + MND"),
                Tile(Stat.INITIATIVE.value, note="Level + DEX"),
            ],
            [
                Tile(Stat.SPEED.value, note=f"DEX × {FEET_PER_DEX} ft"),
                Tile(Stat.REACH.value, note=f"by Size {OURS}"),
                *_turn_tiles("", ""),
            ],
        ),
        b"",
    )
    return _drawn(top, width)


def _turn_tiles(actions: str, reactions: str) -> list[Tile]:
    return [
        Tile(Stat.ACTIONS.value, actions, f"each Turn {OURS}"),
        Tile(Stat.REACTIONS.value, reactions, f"each Round {OURS}"),
    ]


def _drawn(top: _Top, width: float) -> Block:
    beside = width if top.portrait is None else width - _PORTRAIT_WIDTH - TILE_GAP
    head = masthead("Character sheet", top.name, top.subtitle, beside)
    y, left = head.height + 9, _ATTRIBUTE_WIDTH + 2 * TILE_GAP
    marks: list[Mark] = [head.at(0, 0)]
    marks += [
        tile.block(_ATTRIBUTE_WIDTH, bold=True).at(0, y + index * _STEP)
        for index, tile in enumerate(top.attributes)
    ]
    hp_width = (beside - left + TILE_GAP) * (2 / 3 if top.portrait is None else 0.56) - TILE_GAP
    energy_x = left + hp_width + TILE_GAP
    thresholds = f"Incapacitated at {INCAPACITATED_AT} · Dead at {top.dead_at}"
    focus = f"Focus restores {top.focus} {OURS}"
    marks.append(Placed(left, y, _pool(top.hp, thresholds, hp_width)))
    marks.append(Placed(energy_x, y, _pool(top.energy, focus, beside - energy_x, top.pips)))
    marks += [
        tiles(row, width - left).at(left, y + index * _STEP)
        for index, row in enumerate(top.rows, start=2)
    ]
    if top.portrait is not None:
        height = y + _STEP + TILE_HEIGHT
        frame = plate(_PORTRAIT_WIDTH, height, ACCENT)
        caption = centered(_PORTRAIT_WIDTH / 2, height - 6, "Portrait", FINE)
        inside = Picture(frame.points, top.portrait) if top.portrait else caption
        marks.append(Placed(width - _PORTRAIT_WIDTH, 0, (inside, frame)))
    return Block(y + 4 * _STEP - TILE_GAP, tuple(marks))


def _pool(tile: Tile, footnote: str, width: float, pips: int = 0) -> tuple[Mark, ...]:
    """A maximum, with room to keep the current value in pencil: pips to cross off, if they fit."""
    height = _STEP + TILE_HEIGHT
    floor = height - 16
    wide = width > 1.6 * _MAXIMUM_WIDTH
    marks: list[Mark] = [plate(width, height), *tile.words(_MAXIMUM_WIDTH if wide else width)]
    in_row = min(int((width - 16) // _PIP), 10)
    if 0 < pips <= 2 * in_row:
        top = floor - (21 if pips > in_row else 14)
        marks += [
            diamond(13 + index % in_row * _PIP, top + index // in_row * 13, 4.6, OUTLINE, "")
            for index in range(pips)
        ]
    elif wide:
        x = _MAXIMUM_WIDTH + TILE_GAP / 2
        marks += [Shape(((x, 7), (x, floor))), Words(x + 8, 14, "Current", CAPTION)]
    else:
        marks.append(Words(8, floor - 5, "Current", CAPTION))
    marks.append(rule(8, width - 8, floor))
    return (*marks, Words(8, height - 6, footnote, fitted(footnote, ASIDE, width - 16)))
