"""Reads Markdown, with Obsidian's links, callouts and remarks, into blocks."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode as Node

from fragments_desktop.markup.blocks import (
    Block,
    Blocks,
    Box,
    Code,
    Heading,
    Image,
    Item,
    Items,
    Kind,
    Look,
    Paragraph,
    Rule,
    Run,
    Runs,
    Table,
)
from fragments_desktop.markup.hiding import CLOSE, OPEN, Secret, hidden
from fragments_desktop.markup.inline import HELD, Inline
from fragments_desktop.markup.source import WIKI_LINK

_CALLOUT = re.compile(r"\s*\[! *([^]\n|]*)[^]\n]*\][+-]? *")
_READ_ALOUD = re.compile(r"read[-_ ]?aloud|quote|cite|read", re.I)
_TICK = re.compile(r"\[([ xX])\](?: +|$)")
_MARKED = re.compile(r"==(?=[^\s=])([^=\n]{0,2000}?[^\s=\\])==")
_TABLE_ROW = re.compile(r"^[ \t>]*\|.*", re.M)
_BLOCK_ID = re.compile(r" \^[a-z0-9]{6}$", re.M)  # Obsidian adds one to a line that is linked to.
_MASK = re.compile(f"{OPEN}{CLOSE}*")
_LEADING_REMARK = re.compile(rf"(?:[ \t>]*+{OPEN}[0-9]+{CLOSE})+(?=[ \t]*(?:>|#+ |[-*+] ))")

_Line = tuple[int, str]  # Its number in the typed text, and what is parsed.


def parse(text: str, plain: bool = False, skills: tuple[str, ...] = ()) -> Blocks:
    """Raw HTML stays text. `skills` are the names that can make a Check, as in "Sneak DC 18"."""
    return parse_with_lines(text, plain, skills)[0]


@lru_cache(maxsize=32)
def parse_with_lines(
    text: str, plain: bool, skills: tuple[str, ...]
) -> tuple[Blocks, tuple[int, ...]]:
    """And the line on which each block starts, from 0."""
    if plain:
        return ((Paragraph((Run(text),)),), (0,)) if text.strip() else ((), ())
    return _Reader(text, skills).read()


@cache
def _parser() -> MarkdownIt:
    # An indent is far more often a slip than a listing, and would switch off a secret's mark.
    parser = MarkdownIt("js-default", {"maxNesting": 40}).disable("code")
    parser.inline.ruler.before("link", "wiki_link", _wiki_link)
    parser.inline.ruler.before("emphasis", "marked", _marked)
    parser.block.ruler.at("reference", _reference)
    # No address is ever opened, so none needs refusing or encoding.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _reference(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A footnote or a callout of one word looks like the address of a link, and would vanish."""
    ours = state.src.startswith(("[^", "[!"), state.bMarks[line] + state.tShift[line])
    return not ours and reference(state, line, end, silent)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("wiki_link", "", 0).content = found[2]
        state.pos = found.end()
    return bool(found)


def _marked(state: StateInline, silent: bool) -> bool:
    found = _MARKED.match(state.src, state.pos, state.posMax)
    if not found or silent:
        return False
    limit = state.posMax
    state.pos, state.posMax = found.span(1)
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), limit
    return True


class _Reader:
    """Remarks and secrets may cut across any other mark, so each is taken out before those are
    read, and a numbered token holds its place. A secret is then read as a text of its own.
    """

    def __init__(self, text: str, skills: Sequence[str]) -> None:
        text = text.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
        self._text = text.replace("\r\n", "\n").replace("\r", "\u2028")
        self._hidden = hidden(self._text)
        self._breaks = [found.start() for found in re.finditer("\n", self._text)]
        self._held: list[str] = []
        self._secrets: dict[str, Secret] = {}  # By their tokens.
        self._numbers: list[int] = []  # Of the lines that are being read.
        self._addresses: dict[str, object] = {}  # Those that the text defines for its links.
        self._inline = Inline(self._held, skills)

    def read(self) -> tuple[Blocks, tuple[int, ...]]:
        parts, lines, done = self._hidden, list[_Line](), self._hidden.start
        for secret in parts.secrets:
            lines += [*self._lines(done, secret.line - 1), *self._place_of(secret)]
            done = secret.end + 1
        found = self._read([*lines, *self._lines(done, len(self._text))])
        if parts.start:
            found.insert(0, (Paragraph((Run(parts.front, Look.REMARK),)), 0))
        return tuple(block for block, _ in found), tuple(line for _, line in found)

    def _read(self, lines: Sequence[_Line]) -> list[tuple[Block, int]]:
        outer, self._numbers = self._numbers, [number for number, _ in lines]
        text = _TABLE_ROW.sub(_with_links_whole, "\n".join(line for _, line in lines))
        found = [
            (block, self._numbers[node.map[0]] if node.map else 0)
            for node in Node(_parser().parse(_BLOCK_ID.sub("", text), self._addresses)).children
            for block in self._blocks([node])
        ]
        self._numbers = outer
        return found

    def _lines(self, start: int, end: int) -> Iterator[_Line]:
        for masked in self._hidden.masked[start:end].split("\n") if start <= end else ():
            line, first = masked, start
            if OPEN in masked:
                line = _MASK.sub(partial(self._hold_remark, start), masked)
                # It must not keep the mark that follows it from starting the line.
                if leading := _LEADING_REMARK.match(line):
                    remarks = "".join(found[0] for found in HELD.finditer(leading[0]))
                    line = HELD.sub("", leading[0]) + line[leading.end() :] + remarks
                first += max(0, masked.find("["))  # Which line a tick box is on matters.
            yield bisect_left(self._breaks, first), line
            start += len(masked) + 1

    def _hold_remark(self, line: int, mask: re.Match[str]) -> str:
        remark = self._text[line + mask.start() : line + mask.end()]
        return self._hold(re.sub(r"\A(?:%%|<!--)|(?:%%|-->)\Z", "", remark).strip())

    def _hold(self, words: str) -> str:
        """Where its token is read as part of a line, the words show as a remark."""
        self._held.append(words)
        return f"{OPEN}{len(self._held) - 1}{CLOSE}"

    def _place_of(self, secret: Secret) -> Iterator[_Line]:
        """Its token, as a paragraph in whatever list or box it is in."""
        token = self._hold(self._text[secret.start : secret.end])
        self._secrets[token] = secret
        lead = re.sub(r"[\u200b\ufeff]", "", self._text[secret.line : secret.lead])
        lead = re.sub(r"[^\S\t]", " ", lead)
        inside, number = re.sub(r"[^>\t]", " ", lead), bisect_left(self._breaks, secret.line)
        if secret.start > secret.lead:
            number, words = next(self._lines(secret.lead, secret.start))
            yield number, lead + words.rstrip("> \t\\")
            lead = inside
        if lead == inside:
            yield number, inside
        yield from ((number, lead + token), (number, inside))

    def _secret(self, secret: Secret) -> Box:
        quotes = re.compile(rf"(?:\s*>){{0,{secret.depth}}} ?")
        lines = [(n, quotes.sub("", line, 1)) for n, line in self._lines(secret.body, secret.end)]
        (title,) = _parser().parseInline(_BLOCK_ID.sub("", next(self._lines(*secret.title))[1]))
        blocks = tuple(block for block, _ in self._read(lines))
        return _titled(Kind.SECRET, self._inline.runs(title.children or ()), blocks)

    def _blocks(self, nodes: Sequence[Node]) -> Blocks:
        blocks: list[Block] = []
        for node in nodes:
            if node.type == "paragraph":
                secret = self._secrets.get(node.children[0].content)
                blocks += [self._secret(secret)] if secret else _paragraphs(self._runs(node))
            elif node.type == "blockquote":
                blocks += _boxed(self._blocks(node.children))
            elif node.type in ("bullet_list", "ordered_list"):
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                blocks.append(Items(tuple(map(self._item, node.children)), start))
            else:
                blocks.append(self._leaf(node))
        return tuple(blocks)

    def _leaf(self, node: Node) -> Block:
        if node.type == "heading":
            return Heading(int(node.tag[1]), self._runs(node))
        if node.type == "table":
            head, *rows = (row.children for part in node.children for row in part.children)
            return Table(
                tuple(map(self._runs, head)),
                tuple(tuple(map(self._runs, row)) for row in rows),
                tuple(str(c.attrs.get("style", "left")).removeprefix("text-align:") for c in head),
            )
        if node.type == "fence":
            return Code(self._inline.literal(node.content.rstrip("\n"), Look.CODE))
        return Rule() if node.type == "hr" else Paragraph(())

    def _item(self, node: Node) -> Item:
        blocks = self._blocks(node.children)
        first = node.children[0] if node.children else node
        typed = first.children[0].content if first.type == "paragraph" else ""
        if first.map and (tick := _TICK.match(typed)):
            match blocks:
                case (Paragraph(runs=(run, *others)), *rest) if mark := _TICK.match(run.text):
                    runs = (Run(run.text[mark.end() :], run.look), *others)
                    ticked, line = tick[1] != " ", self._numbers[first.map[0]]
                    return Item((*_paragraphs(runs), *rest), ticked, line)
        return Item(blocks)

    def _runs(self, node: Node) -> Runs:
        token = node.children[0].token
        return self._inline.runs(token.children or ()) if token else ()


def _with_links_whole(row: re.Match[str]) -> str:
    """The bar before a link's label would otherwise end the cell."""
    return WIKI_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])


def _boxed(blocks: Blocks) -> Blocks:
    """What a quotation with these blocks is."""
    if blocks and all(isinstance(each, Box) and each.kind is Kind.SECRET for each in blocks):
        return blocks
    match blocks:
        case (Paragraph(runs=(first, *others)), *rest) if mark := _callout(first):
            name = mark[1].strip()
            kind = Kind.READ_ALOUD if _READ_ALOUD.fullmatch(name) else Kind.ASIDE
            box = _titled(kind, (Run(first.text[mark.end() :], first.look), *others), tuple(rest))
            if kind is Kind.ASIDE and not box.title:
                return (Box(kind, (Run(name.capitalize()),), box.blocks),)
            return (box,)
    return (Box(Kind.READ_ALOUD, (), blocks),)


def _callout(run: Run) -> re.Match[str] | None:
    """A remark's words must not become a title."""
    return None if run.look & (Look.REMARK | Look.CODE) else _CALLOUT.match(run.text)


def _titled(kind: Kind, runs: Runs, rest: Blocks) -> Box:
    """Words beside the mark are a title, unless they are all that there is."""
    end = next((index for index, run in enumerate(runs) if run.text == "\n"), len(runs))
    blocks = (*_paragraphs(runs[end:]), *rest)
    if not blocks or any(isinstance(run.means, Image) for run in runs[:end]):
        return Box(kind, (), (*_paragraphs(runs), *rest))
    return Box(kind, _trimmed(runs[:end]), blocks)


def _paragraphs(runs: Runs) -> Iterator[Block]:
    """Each picture stands by itself."""
    for picture, group in groupby(runs, key=lambda run: isinstance(run.means, Image)):
        if picture:
            yield from (run.means for run in group if isinstance(run.means, Image))
        elif trimmed := _trimmed(tuple(group)):
            yield Paragraph(trimmed)


def _trimmed(runs: Runs) -> Runs:
    kept = [index for index, run in enumerate(runs) if run.text.strip(" \n")]
    return tuple(run for run in runs[kept[0] : kept[-1] + 1] if run.text) if kept else ()
