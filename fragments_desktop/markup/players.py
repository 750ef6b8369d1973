"""What players may see of a text. Their screen and their paper show only what this gives."""

from collections.abc import Iterator

from msgspec.structs import replace

from fragments_desktop.markup.blocks import (
    Block,
    Blocks,
    Box,
    Code,
    Heading,
    Image,
    Items,
    Kind,
    Look,
    Paragraph,
    Rule,
    Run,
    Runs,
    Table,
)


def for_players(blocks: Blocks) -> Blocks:
    """Without secrets, remarks, what links lead to, and any gap that would tell of them."""
    return tuple(shown for block in blocks for shown in _shown(block))


def _shown(block: Block) -> Iterator[Block]:
    match block:
        case Heading() | Paragraph() | Code():
            if runs := _runs(block.runs):
                yield replace(block, runs=runs)
        case Items():
            items = (replace(item, blocks=for_players(item.blocks)) for item in block.items)
            if kept := tuple(item for item in items if item.blocks):
                yield replace(block, items=kept)
        case Table():
            head, *rows = (tuple(map(_runs, row)) for row in (block.head, *block.rows))
            yield replace(block, head=head, rows=tuple(filter(any, rows)))
        case Box() if block.kind is not Kind.SECRET:
            box = Box(block.kind, _runs(block.title), for_players(block.blocks))
            if box.blocks or (box.title and not block.blocks):
                yield box
        case Image() | Rule():
            yield block


def _runs(runs: Runs) -> Runs:
    kept: list[Run] = []
    after_remark = False
    for run in runs:
        if Look.REMARK in run.look:
            after_remark = True
            continue
        text, before = run.text, kept[-1].text[-1:] if kept else "\n"
        if after_remark and before.isspace():
            text = text.lstrip(" \n" if before == "\n" else " ")
        if text or isinstance(run.means, Image):
            after_remark = False
            kept.append(Run(text, run.look, run.means if isinstance(run.means, Image) else None))
    while kept and not (kept[-1].text.strip() or kept[-1].means):
        kept.pop()
    return tuple(kept)
