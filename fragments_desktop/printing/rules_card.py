"""The rules needed at the table, on one page, as the campaign's house rules have them."""

import re
from collections.abc import Iterable
from itertools import chain

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.reference import Statement, attack_formulas, topics
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import Block, Face, Page, Style
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import Table, Tile, masthead, section, tiles
from fragments_desktop.printing.phrases import OURS, idle_abilities, labelled, mechanics, named
from fragments_desktop.printing.text import paragraphs
from fragments_desktop.rules.checks import CRITICAL_MARGIN
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import AttackKind, Origin, Size

_SIGNS = {Origin.PUBLISHED: "", Origin.RULING: "‡", Origin.STARTER: OURS}
_KEY = (
    f"{OURS} Starter content or house rule, not the published game's.   "
    f"{_SIGNS[Origin.RULING]} This unofficial app's ruling.   The rest is published, in our words."
)
_SIZES = (9.5, 9, 8.5, 8, 7.5, 7)


def rules_card(campaign: Campaign, setup: PageSetup) -> list[Page]:
    """In the largest type that fits one page. Only a long list of conditions runs on to more."""
    for size in _SIZES:
        flow = Flow(setup, "Rules card")
        flow.add([masthead("Rules card", "Rules at the table", "", flow.width)])
        flow.add([tiles(_figures(campaign.rules), flow.width)])
        flow.add(_Card(campaign, flow.column_width(), size).blocks(), columns=2)
        if flow.page_count == 1:
            break
    return flow.pages(campaign.name, _KEY)


def _figures(rules: HouseRules) -> list[Tile]:
    return [
        Tile("Actions", str(rules.actions), f"each Turn {OURS}"),
        Tile("Reactions", str(rules.reactions), f"each Round {OURS}"),
        Tile("Critical Success", f"+{CRITICAL_MARGIN}", "or more over the DC"),
        Tile("Critical hit", f"×{rules.critical_multiplier}", f"the damage total {OURS}"),
    ]


def _signed(statement: Statement) -> str:
    """Every sentence, as one paragraph can hold rules of all three kinds."""
    return re.sub(r"\.(?= |$)", f".{_SIGNS[statement.origin]}", statement.text)


class _Card:
    """Its sentences are the reference's, and its tables are the campaign's data."""

    def __init__(self, campaign: Campaign, width: float, size: float) -> None:
        self._rules = campaign.rules
        self._library = campaign.library
        self._statements = {topic.id: topic.statements for topic in topics(campaign.rules)}
        self._width = width
        self._size = size

    def blocks(self) -> list[Block]:
        bodies = {
            "Checks": self._points("checks", "advantage", "skills"),
            "Turns": self._points("turns", "movement", "encounters"),
            "Attacks": self._attacks() + self._points("attacks", "defenses"),
            "Damage": self._points("damage"),
            "Hit Points": self._points("hit-points"),
            "Energy and Spells": self._points("energy"),
            f"Sizes {OURS}": self._sizes(),
            "Conditions": self._conditions() + self._points("conditions"),
        }
        return [b for t, body in bodies.items() for b in section(t, body, self._width, whole=150)]

    def _points(self, *topic_ids: str) -> list[Block]:
        points: dict[str, list[str]] = {}
        for each in chain.from_iterable(self._statements[topic] for topic in topic_ids):
            if each.card_label:
                points.setdefault(each.card_label, []).append(_signed(each))
        spans = (labelled(f"{key}.", " ".join(texts), self._size) for key, texts in points.items())
        return paragraphs(spans, self._width, gap=2.5, hang=8)

    def _attacks(self) -> list[Block]:
        rows = [(kind.title(), *attack_formulas(self._rules, kind)) for kind in AttackKind]
        return self._table(("Kind", f"Roll {OURS}", f"Damage {OURS}"), (20, 40, 40), rows)

    def _sizes(self) -> list[Block]:
        sizes = [
            (size.value, f"{rule.space:g} ft", f"{rule.reach} ft")
            for size, rule in zip(Size, self._rules.sizes, strict=True)
        ]
        return self._table(("Size", "Space", "Reach"), (40, 30, 30), sizes)

    def _conditions(self) -> list[Block]:
        table, text = Table((26, 74), self._width, padding=1.2), Style(self._size - 0.5)
        rows = []
        for condition in sorted(
            self._library.all(Condition), key=lambda each: each.name.casefold()
        ):
            ongoing = f"Its value in {condition.ongoing} damage a Turn." * bool(condition.ongoing)
            abilities = idle_abilities(condition, self._library)
            words = condition.text * (not (ongoing or condition.effects or abilities))
            does = f"{ongoing} {mechanics(condition, self._library)} {abilities} {words}"
            rows += table.row([named(condition, Style(text.size, Face.STRONG)), [(does, text)]])
        return table.under(("Condition", "Effect"), rows)

    def _table(
        self, head: tuple[str, ...], shares: tuple[int, ...], rows: Iterable[tuple[str, ...]]
    ) -> list[Block]:
        table = Table(shares, self._width, padding=1.2)
        styles = [Style(self._size, Face.STRONG), Style(self._size), Style(self._size)]
        cells = ([[span] for span in zip(row, styles, strict=True)] for row in rows)
        return table.under(head, (block for each in cells for block in table.row(each)))
