"""The rules needed at the table, on one page, as the campaign's house rules have them."""

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.reference import Statement, Topic, topics
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import (
    ACCENT,
    Block,
    Face,
    Page,
    Style,
    Words,
    diamond,
)
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import Tile, masthead, section, tiles
from fragments_desktop.printing.phrases import OURS
from fragments_desktop.printing.text import paragraph
from fragments_desktop.rules.checks import CRITICAL_MARGIN
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Origin

# Each topic of the reference, and whether its rulings come up in play and not only on a sheet.
_TOPICS = {
    "checks": False,
    "advantage": True,
    "turns": True,
    "attacks": False,
    "damage": True,
    "hit-points": False,
    "conditions": True,
    "energy": True,
    "movement": False,
    "skills": False,
}
_RULING = "‡"
_SIGNS = {Origin.STARTER: OURS, Origin.RULING: _RULING}
_KEY = (
    f"{OURS} House rule, not the published game's.   {_RULING} This unofficial app's ruling where "
    "the game is unclear.   The rest is published, in our words."
)
_SIZES = (8.5, 8, 7.7, 7.4, 7.1, 6.8, 6.5, 6)
_INDENT = 7


def rules_card(campaign: Campaign, setup: PageSetup) -> list[Page]:
    """In the largest type that fits the page."""
    by_id = {topic.id: topic for topic in topics(campaign.rules)}
    for size in _SIZES:
        flow = Flow(setup, "Rules card")
        flow.add([masthead("Rules card", "Rules at the table", "", flow.width)])
        flow.add([tiles(_figures(campaign.rules), flow.width)])
        width = flow.column_width()
        flow.add([block for key in _TOPICS for block in _topic(by_id[key], size, width)], columns=2)
        if flow.page_count == 1:
            break
    return flow.pages(campaign.name, _KEY)


def _figures(rules: HouseRules) -> list[Tile]:
    return [
        Tile("Critical", f"+{CRITICAL_MARGIN}", "or more over the DC"),
        Tile("Critical hit", f"×{rules.critical_multiplier}", f"damage {OURS}"),
        Tile("Actions", str(rules.actions), f"each Turn {OURS}"),
        Tile("Reactions", str(rules.reactions), f"each Round {OURS}"),
        Tile("Focus", str(rules.focus), f"Energy {OURS}"),
    ]


def _topic(topic: Topic, size: float, width: float) -> list[Block]:
    wanted = (s for s in topic.statements if s.origin is not Origin.RULING or _TOPICS[topic.id])
    return section(topic.title, [b for s in wanted for b in _statement(s, size, width)], width)


def _statement(statement: Statement, size: float, width: float) -> list[Block]:
    lines = paragraph((statement.text, Style(size)), width=width - _INDENT, gap=size / 6)
    blocks = [replace(line, marks=(line.at(_INDENT, 0),)) for line in lines]
    sign = _SIGNS.get(statement.origin)
    bullet = (
        Words(0, size, sign + " ", Style(size, Face.STRONG, ACCENT))
        if sign
        else diamond(1.8, size * 0.66, 1.1)
    )
    return [replace(blocks[0], marks=(bullet, *blocks[0].marks)), *blocks[1:]]
