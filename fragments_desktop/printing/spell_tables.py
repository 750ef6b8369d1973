"""The tables on a caster's sheet, from which its player composes Spells on paper."""

from fragments_desktop.printing.marks import Block
from fragments_desktop.printing.parts import Cell, Table, section
from fragments_desktop.printing.phrases import OURS, named
from fragments_desktop.printing.text import ASIDE, BODY, STRONG, paragraphs
from fragments_desktop.rules.spell_text import composing_tables
from fragments_desktop.rules.statistics import Statistics

_COLUMNS = ("Energy", "Duration", "Range", "Area")
_SHARES = (9, 20, 20, 51)
_GAP = 8


def spell_tables(stats: Statistics, width: float) -> list[Block]:
    """Nothing for one who knows no Spell Effect."""
    if not stats.spell_effects:
        return []
    tables = composing_tables(stats)
    blocks = paragraphs([[(tables.advice, BODY)]], width)

    def add(table: Table, head: list[Cell], rows: list[tuple[str, ...]]) -> None:
        cells = ([[(energy, STRONG)], *([(each, BODY)] for each in rest)] for energy, *rest in rows)
        blocks.extend(table.under_cells(head, (b for row in cells for b in table.row(row)), _GAP))

    for effect, rows in tables.effects:
        title = [*named(effect, STRONG), (effect.text, ASIDE)]
        add(Table((_SHARES[0], sum(_SHARES[1:])), width), [[("Effect", STRONG)], title], rows)
    add(Table(_SHARES, width), [[(name, STRONG)] for name in _COLUMNS], tables.others)
    return section("Composing a Spell", blocks, width, f"Starter tables {OURS}", whole=400)
