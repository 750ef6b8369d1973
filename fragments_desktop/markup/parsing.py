"""Reads Markdown, with Obsidian's links, callouts and remarks, into blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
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
from fragments_desktop.markup.inline import CLOSE, OPEN, Inline
from fragments_desktop.markup.secrets import with_secrets_quoted
from fragments_desktop.markup.source import FRONT_MATTER, SECRET, WIKI_LINK, remarks

_CALLOUT = re.compile(r"\s*\[! *([^]\n|]*)[^]\n]*\][+-]? *")
_READ_ALOUD = re.compile(r"read[-_ ]?aloud|quote|cite|read", re.I)
_TICK = re.compile(r"\[([ xX])\](?: +|$)")
_MARKED = re.compile(r"==(?=[^\s=])([^=\n]{0,2000}?[^\s=\\])==")
_TABLE_ROW = re.compile(r"^[ \t>]*\|.*", re.M)
_BLOCK_ID = re.compile(r" \^[a-z0-9]{6}$", re.M)  # Obsidian adds one to a line that is linked to.
_BLOCK_MARK = re.compile(r"[ \t]*(?:>|#+ |[-*+] )")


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
    def __init__(self, text: str, skills: Sequence[str]) -> None:
        text = text.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
        text = text.replace("\r\n", "\n").replace("\r", "\u2028")
        front = FRONT_MATTER.match(text)
        self._front = (Paragraph((Run(front[1], Look.REMARK),)),) if front else ()
        self._remarks: list[str] = []
        # For each line that is parsed, its number in the text.
        self._lines = [front[0].count("\n") if front else 0]
        self._text = self._without_remarks(text[front.end() :] if front else text)
        self._text = _TABLE_ROW.sub(_with_links_whole, self._text)
        self._text = _BLOCK_ID.sub("", self._text)
        if SECRET.search(self._text):
            quoted = list(with_secrets_quoted(self._text.split("\n")))
            self._lines = [self._lines[index] for index, _ in quoted]
            self._text = "\n".join(line for _, line in quoted)
        self._inline = Inline(self._remarks, skills)

    def read(self) -> tuple[Blocks, tuple[int, ...]]:
        found: list[tuple[Block, int]] = [(block, 0) for block in self._front]
        for node in Node(_parser().parse(self._text)).children:
            line = self._lines[node.map[0]] if node.map else 0
            found += [(block, line) for block in self._blocks([node])]
        return tuple(block for block, _ in found), tuple(line for _, line in found)

    def _without_remarks(self, text: str) -> str:
        """A remark may cut across any other mark, so each is taken out before they are read."""
        parts, done, line, waiting = [], 0, self._lines[0], ""
        for start, end in (*remarks(text), (len(text), len(text))):
            part = text[done:start]
            if waiting and "\n" in part:
                part, waiting = part.replace("\n", waiting + "\n", 1), ""
            self._lines += range(line + 1, line + 1 + part.count("\n"))
            line += text.count("\n", done, end)
            parts.append(part)
            if start < end:
                inside = re.sub(r"\A(?:%%|<!--)|(?:%%|-->)\Z", "", text[start:end]).strip()
                held = f"{OPEN}{len(self._remarks)}{CLOSE}"
                self._remarks.append(inside)
                # It must not keep the mark that follows it from starting the line.
                if _BLOCK_MARK.match(text, end) and not part.rpartition("\n")[2].strip("> \t"):
                    waiting += held
                else:
                    parts.append(held)
            done = end
        return "".join(parts) + waiting

    def _blocks(self, nodes: Sequence[Node], quoted: bool = False) -> Blocks:
        """A secret's mark is honoured wherever it stands, and hides the rest of its quotation."""
        blocks: list[Block] = []
        for index, node in enumerate(nodes):
            if node.type == "paragraph":
                before, after = _cut_at_secret(self._runs(node))
                blocks += _paragraphs(before)
                if after is not None:
                    rest = self._blocks(nodes[index + 1 :]) if quoted else ()
                    blocks.append(_titled(Kind.SECRET, after, rest))
                    if quoted:
                        break
            elif not node.children or node.type in ("heading", "table"):
                block = self._leaf(node)
                if SECRET.search(self._source(node)):
                    rest = self._blocks(nodes[index + 1 :]) if quoted else ()
                    blocks.append(Box(Kind.SECRET, (), (block, *rest)))
                    if quoted:
                        break
                else:
                    blocks.append(block)
            elif node.type == "blockquote":
                blocks.append(self._box(node))
            else:
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                blocks.append(Items(tuple(map(self._item, node.children)), start))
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

    def _box(self, node: Node) -> Block:
        blocks = self._blocks(node.children, quoted=True)
        match blocks:
            case (Box(kind=Kind.SECRET) as secret,):
                return secret
            case (Paragraph(runs=(first, *others)), *rest) if mark := _CALLOUT.match(first.text):
                name = mark[1].strip()
                kind = Kind.READ_ALOUD if _READ_ALOUD.fullmatch(name) else Kind.ASIDE
                runs = (Run(first.text[mark.end() :], first.look), *others)
                box = _titled(kind, runs, tuple(rest))
                if kind is Kind.ASIDE and not box.title:
                    return Box(kind, (Run(name.capitalize()),), box.blocks)
                return box
        return Box(Kind.READ_ALOUD, (), blocks)

    def _item(self, node: Node) -> Item:
        blocks = self._blocks(node.children, quoted=True)
        first = node.children[0] if node.children else node
        if first.type == "paragraph" and first.map and (tick := _TICK.match(self._source(first))):
            match blocks:
                case (Paragraph(runs=(run, *others)), *rest) if mark := _TICK.match(run.text):
                    runs = (Run(run.text[mark.end() :], run.look), *others)
                    ticked, line = tick[1] != " ", self._lines[first.map[0]]
                    return Item((*_paragraphs(runs), *rest), ticked, line)
        return Item(blocks)

    def _runs(self, node: Node) -> Runs:
        token = node.children[0].token
        return self._inline.runs(token.children or ()) if token else ()

    def _source(self, node: Node) -> str:
        if node.type == "fence":
            # Obsidian's Admonition plugin writes a callout as code in the language "ad-secret".
            return f"[!{node.info.strip().removeprefix('ad-')}]{node.info}{node.content}"
        return "\n".join(each.content for each in node.walk() if each.type == "inline")


def _with_links_whole(row: re.Match[str]) -> str:
    """The bar before a link's label would otherwise end the cell."""
    return WIKI_LINK.sub(lambda link: re.sub(r"(?<!\\)\|", r"\\|", link[0]), row[0])


def _cut_at_secret(runs: Runs) -> tuple[Runs, Runs | None]:
    for index, run in enumerate(runs):
        if not run.look & (Look.REMARK | Look.CODE) and (mark := SECRET.search(run.text)):
            before, after = run.text[: mark.start()].rstrip("> \t"), run.text[mark.end() :]
            return (*runs[:index], Run(before, run.look)), (
                Run(after, run.look),
                *runs[index + 1 :],
            )
    return runs, None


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
