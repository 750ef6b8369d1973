"""The rules needed at the table, on one page, as the campaign's house rules have them."""

from collections.abc import Iterable
from itertools import product

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.words import counted, listed
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import Block, Face, Page, Style
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import Table, Tile, masthead, section, tiles
from fragments_desktop.printing.phrases import OURS, labelled, mechanics, named
from fragments_desktop.printing.text import paragraphs
from fragments_desktop.rules.checks import CRITICAL_MARGIN
from fragments_desktop.rules.dice import LEVEL, Dice, parse_dice
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.statistics import BASE_DEFENSE, FEET_PER_DEX
from fragments_desktop.rules.terms import AttackKind, DamageType, Size
from fragments_desktop.rules.vitals import INCAPACITATED_AT

_RULING = "‡"
_KEY = (
    f"{OURS} Starter content or house rule, not the published game's.   "
    f"{_RULING} This unofficial app's ruling.   The rest is published, in our words."
)
_SIZES = (9.5, 9, 8.5, 8, 7.5, 7)


def rules_card(campaign: Campaign, setup: PageSetup) -> list[Page]:
    """In the largest type that fits. A Library of too many conditions is left off."""
    rules = campaign.rules
    for conditions, size in product((campaign.library.all(Condition), []), _SIZES):
        flow = Flow(setup, "Rules card")
        flow.add([masthead("Rules card", "Rules at the table", "", flow.width)])
        flow.add([tiles(_figures(rules), flow.width)])
        flow.add(_Card(rules, flow.column_width(), size).blocks(conditions), columns=2)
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


class _Card:
    def __init__(self, rules: HouseRules, width: float, size: float) -> None:
        self._rules = rules
        self._width = width
        self._size = size

    def blocks(self, conditions: Iterable[Condition]) -> list[Block]:
        topics = {
            "Checks": self._checks(),
            "Turns": self._turns(),
            "Attacks": self._attacks(),
            "Damage": self._damage(),
            "Hit Points": self._hit_points(),
            "Energy and Spells": self._energy(),
            f"Sizes {OURS}": self._sizes(),
            "Conditions": self._conditions(conditions),
        }
        return [b for t, body in topics.items() for b in section(t, body, self._width, whole=150)]

    def _checks(self) -> list[Block]:
        skill = _roll(self._rules.skills_add_level, "the Skill's Attribute")
        return self._points(
            ("Success", "Meet or beat the DC. A natural 20 or 1 means nothing."),
            ("Opposed", "The other's total is the DC, so the initiator wins ties."),
            ("Advantage", "Each adds a d20; keep the best."),
            ("Disadvantage", f"Keep the worst. The two cancel one for one {_RULING}."),
            ("Stacking", "Bonuses stack. Of penalties with one Type, only the worst counts."),
            (f"Skill Check {OURS}", f"{skill}."),
        )

    def _turns(self) -> list[Block]:
        return self._points(
            ("Initiative", "d20 + Level + DEX. Settle ties at random."),
            ("Turn starts", "Poisoned and Bleeding deal their damage."),
            ("Move", f"One Action covers Speed: DEX × {FEET_PER_DEX} ft."),
        )

    def _attacks(self) -> list[Block]:
        rows = []
        for kind in AttackKind:
            rule = self._rules.attack_rule(kind)
            bonus = parse_dice(rule.damage_bonus)
            damage = "Dice" if bonus == Dice() else f"Dice + {bonus}"
            rows.append(
                (kind.title(), _roll(self._rules.attacks_add_level, rule.attribute), damage)
            )
        head = ("Kind", f"Roll {OURS}", f"Damage {OURS}")
        base = f"{BASE_DEFENSE} + Level"
        return self._table(head, (20, 40, 40), rows) + self._points(
            (f"DC {OURS}", "Physical Defense, unless the attack says Mental."),
            ("Defenses", f"Physical is {base} + DEX, up to the Armor's max DEX. "
             f"Mental is {base} + MND."),
            ("Range", "-1 beyond one Range Increment, -2 beyond two, and so on."),
        )  # fmt: skip

    def _damage(self) -> list[Block]:
        rules = self._rules
        return self._points(
            ("Types", f"{listed(list(DamageType))}."),
            ("Protections", "Resistance subtracts and Vulnerability adds. Several add up, those "
             "to All included. Immunity stops it all."),
            (f"Order {_RULING}", "Multiply a critical hit first. Resolve each type alone, and "
             "never below 0."),
            (f"Falling {OURS}", f"{rules.falling_dice} Physical per full {rules.falling_feet} ft."),
        )  # fmt: skip

    def _hit_points(self) -> list[Block]:
        rules = self._rules
        actions = counted(rules.incapacitated_actions, "Action")
        scar = f"{rules.scar_up_to} or less leaves a Scar" if rules.scar_up_to else "none scars"
        return self._points(
            ("Incapacitated", f"At {INCAPACITATED_AT} HP or less, with {actions} a Turn {OURS}."),
            ("Dead", "At minus max HP or less."),
            (f"Scars {OURS}", f"Roll a d{rules.incapacitation_die} on each drop: {scar}."),
            (f"Healing {_RULING}", "Adds to negative HP, and stops at the maximum."),
        )

    def _energy(self) -> list[Block]:
        return self._points(
            (f"Max Energy {_RULING}", f"Level + {self._rules.energy_attribute}."),
            ("Focus", f"An Action. It restores {self._rules.focus} Energy {OURS}."),
            ("Casting", "An Action, and it takes a Feat. Put Energy into Effect (at least 1), "
             "Duration, Range and Area. The largest is the Spell's Level; their sum is its "
             f"cost {_RULING}."),
            ("Magic items", "Anyone may spend Energy on one."),
        )  # fmt: skip

    def _sizes(self) -> list[Block]:
        sizes = [
            (size.value, f"{rule.space:g} ft", f"{rule.reach} ft")
            for size, rule in zip(Size, self._rules.sizes, strict=True)
        ]
        return self._table(("Size", "Space", "Reach"), (40, 30, 30), sizes)

    def _conditions(self, conditions: Iterable[Condition]) -> list[Block]:
        table, text = Table((26, 74), self._width, padding=1.2), Style(self._size - 0.5)
        rows = []
        for condition in sorted(conditions, key=lambda each: each.name.casefold()):
            ongoing = f"Its value in {condition.ongoing} damage a Turn." * bool(condition.ongoing)
            does = f"{ongoing} {mechanics(condition)}".strip() or condition.text
            rows += table.row([named(condition, Style(text.size, Face.STRONG)), [(does, text)]])
        return rows + self._points((f"Gained again {OURS}", f"{self._rules.reapplied}."))

    def _points(self, *points: tuple[str, str]) -> list[Block]:
        spans = (labelled(label, text, self._size) for label, text in points)
        return paragraphs(spans, self._width, gap=2.5, hang=8)

    def _table(
        self, head: tuple[str, ...], shares: tuple[int, ...], rows: Iterable[tuple[str, ...]]
    ) -> list[Block]:
        table = Table(shares, self._width, padding=1.2)
        styles = [Style(self._size, Face.STRONG), Style(self._size), Style(self._size)]
        cells = ([[span] for span in zip(row, styles, strict=True)] for row in rows)
        return table.under(head, (block for each in cells for block in table.row(each)))


def _roll(adds_level: bool, attribute: str) -> str:
    return " + ".join(["d20", *[LEVEL] * adds_level, attribute])
