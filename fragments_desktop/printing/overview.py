"""The party side by side, for the GM's screen. Players may glimpse it, so it has no GM notes."""

from collections.abc import Callable, Sequence
from math import ceil

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.marks import Block, Face, Page, Style
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import Cell, Table, masthead, section
from fragments_desktop.printing.phrases import (
    GM_ONLY,
    KEY,
    OURS,
    bonus,
    check_text,
    damage,
    dotted,
    figure,
    out_of,
)
from fragments_desktop.printing.text import ASIDE, CAPTION, Span, one_line
from fragments_desktop.rules.entries import Entry, Feat, Scar, Spell
from fragments_desktop.rules.features import own_abilities
from fragments_desktop.rules.notation_text import (
    conditions_text,
    protections_text,
)
from fragments_desktop.rules.spell_text import known_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Stat

_MOST_COLUMNS = 6
_NAME = Style(11, Face.DISPLAY)
_LABEL = Style(7.5, Face.STRONG, CAPTION.color)
_BIG = Style(12, Face.STRONG)
_TEXT = Style(8)
_BEST = Style(8, Face.STRONG)
_LIST = Style(7.5)
_LEAD = Style(7.5, Face.STRONG)


def party_overview(campaign: Campaign, setup: PageSetup) -> list[Page]:
    party = [campaign.statistics(creature) for creature in campaign.party]
    if not party:
        raise InputError("There is no party overview yet, as the campaign has no PCs.")
    flow = Flow(setup, "The party")
    gold = sum(stats.creature.gold for stats in party)
    outline = dotted(campaign.name, counted(len(party), "PC"), f"{gold:,} Gold in all")
    flow.add([masthead("Party overview", "The party", outline, flow.width)])
    each = ceil(len(party) / ceil(len(party) / _MOST_COLUMNS))
    for start in range(0, len(party), each):
        if start:
            flow.new_page()
        flow.add(_table(party[start : start + each], party, flow.width))
    flow.add_pencil_lines()
    return flow.pages(dotted(GM_ONLY, campaign.name), KEY)


def _table(shown: Sequence[Statistics], party: Sequence[Statistics], width: float) -> list[Block]:
    table = Table((76, *[(width - 76) / len(shown)] * len(shown)), width, padding=2.2)
    rows: list[Block] = []

    def add(label: str, text: Callable[[Statistics], str], style: Style = _TEXT) -> None:
        if any(texts := [text(stats) for stats in shown]):
            rows.extend(table.row([[(label, _LABEL)], *([(each, style)] for each in texts)]))

    add("Player", lambda s: s.creature.player)
    add("Level", lambda s: f"{s.creature.level} ({s.creature.size} {s.creature.type})")
    add("HP", lambda s: out_of(s.creature.hp, s.max_hp), _BIG)
    add(Stat.PHYSICAL_DEFENSE, lambda s: figure(s.physical_defense), _BIG)
    add(Stat.MENTAL_DEFENSE, lambda s: figure(s.mental_defense), _BIG)
    add("Energy", lambda s: out_of(s.creature.energy, s.max_energy), _BIG)
    add(Stat.INITIATIVE, lambda s: check_text(s.initiative))
    add(Stat.SPEED, lambda s: figure(s.speed, " ft"))
    add("Attributes", _attributes)
    add("Protections", lambda s: protections_text(s.protections.effects), _LIST)
    add("Conditions", lambda s: conditions_text(s.creature, s.library), _LIST)
    rows += table.row([[("Attacks", _LABEL)], *map(_attacks, shown)])
    add("Abilities", _innate_abilities, _LIST)
    add("Feats", lambda s: _names(s, Feat), _LIST)
    add("Spell Effects", known_text, _LIST)
    add("Spells", lambda s: _names(s, Spell), _LIST)
    add("Scars", lambda s: _names(s, Scar), _LIST)
    add("Gold", lambda s: f"{s.creature.gold:,}")
    add("Bulk", lambda s: f"{s.bulk:g} of {figure(s.carrying_capacity)}")

    skills = []
    for skill in shown[0].skills:
        bonuses = {stats.skills[skill].bonus.total for stats in party}
        checks = (stats.skills[skill] for stats in shown)
        cells = [
            [(check_text(check), _BEST), ("best", ASIDE)]
            if check.bonus.total == max(bonuses) and len(bonuses) > 1
            else [(check_text(check), _TEXT)]
            for check in checks
        ]
        skills += table.row([[(skill, _LABEL)], *cells])
    names: list[Cell] = [[], *([(one_line(stats.creature.name), _NAME)] for stats in shown)]
    heading = section("Skills", skills, width, f"House-rule bonuses {OURS}")
    return table.under_cells(names, rows + heading, gap=6)


def _attributes(stats: Statistics) -> str:
    scores = [f"{name} {figure(score)}" for name, score in stats.attributes.items()]
    return ", ".join(scores[:2]) + "\n" + ", ".join(scores[2:])


def _attacks(stats: Statistics) -> Cell:
    spans: list[Span] = []
    for attack in stats.attacks:
        name = "\n" * bool(spans) + f"{attack.name} {bonus(attack.check)}"
        spans += [(name, _LEAD), (damage(attack), _LIST)]
    return spans


def _innate_abilities(stats: Statistics) -> str:
    return ", ".join(each.name for each in own_abilities(stats) if each.entry is None)


def _names(stats: Statistics, kind: type[Entry]) -> str:
    return ", ".join(source.name for source in stats.sources if isinstance(source.entry, kind))
