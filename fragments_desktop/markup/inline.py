"""Turns the inline tokens of one paragraph, heading or cell into runs."""

import re
from collections.abc import Iterator, Mapping, Sequence

from markdown_it.token import Token

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import name_key
from fragments_desktop.markup.blocks import Address, CheckCall, Image, Link, Look, Run, Runs
from fragments_desktop.markup.hiding import CLOSE, OPEN
from fragments_desktop.markup.source import plain_link, wiki_link
from fragments_desktop.rules.dice import Dice, parse_dice

# Stands for a remark or a secret while the text is parsed.
HELD = re.compile(f"{OPEN}([0-9]+){CLOSE}")

_LOOKS = {"strong": Look.BOLD, "em": Look.ITALIC, "s": Look.STRUCK, "mark": Look.MARKED}
_POOL = r"(?:[0-9]*d|[0-9]+D)(?:[0-9]+|%)(?:(?:k[hl]?|d[hl])[0-9]*)?"
_TERM = rf"(?: ?[+−-] ?|–)(?:{_POOL}|[0-9]+)(?![\w%]|[.,][0-9])"
_DICE = rf"(?<![\w/])(?P<dice>{_POOL}(?:{_TERM})*)(?![\w/])"


class Inline:
    def __init__(self, remarks: Sequence[str], skills: Sequence[str]) -> None:
        self._remarks = remarks
        self._skills: Mapping[str, str] = {name_key(skill): skill for skill in skills}
        names = "|".join(map(re.escape, sorted(skills, key=len, reverse=True))) or "(?!)"
        self._rolls = re.compile(
            rf"{_DICE}|\b(?i:(?P<skill>{names})(?: Check)?,? \(?DC ?(?P<dc>[0-9]{{1,3}})"
            rf"|DC ?(?P<dc_first>[0-9]{{1,3}}) (?P<skill_last>{names}))\b"
        )

    def runs(self, tokens: Sequence[Token]) -> Runs:
        found: list[Run] = []
        looks: list[Look] = [Look.PLAIN]
        link: Link | Image | Address | None = None
        for token in tokens:
            look, content = looks[-1], token.content
            if token.tag in _LOOKS:
                looks.append(look | _LOOKS[token.tag]) if token.nesting > 0 else looks.pop()
            elif token.type == "link_open":
                address = HELD.sub("", str(token.attrs["href"]))
                link = plain_link(address, picture=False) or Address(address)
            elif token.type == "link_close":
                link = None
            elif token.type == "wiki_link":
                means, label = wiki_link(HELD.sub("", content))
                found.append(Run(label, look, means))
                found += self.literal("".join(m[0] for m in HELD.finditer(content)), look)
            elif token.type == "image":
                address, label = HELD.sub("", str(token.attrs["src"])), HELD.sub("", content)
                picture = plain_link(address, picture=True, label=label)
                caption = picture.caption if isinstance(picture, Image) else label or address
                found.append(Run(caption, look, picture or Address(address)))
            elif token.type in ("softbreak", "hardbreak"):
                found.append(Run("\n", look))
            else:
                look |= Look.CODE if token.type == "code_inline" else Look.PLAIN
                for run in self.literal(content, look):
                    found += [Run(run.text, run.look, link)] if link else self._rolled(run)
        return tuple(found)

    def literal(self, text: str, look: Look = Look.PLAIN) -> Runs:
        """Text with no marks in it but those of remarks."""
        return tuple(
            Run(self._remarks[int(part)], look | Look.REMARK) if index % 2 else Run(part, look)
            for index, part in enumerate(HELD.split(text))
            if part
        )

    def _rolled(self, run: Run) -> Iterator[Run]:
        """Cut so that each roll is a run of its own."""
        text, done = run.text, 0
        for found in self._rolls.finditer(text) if re.search("[0-9%]", text) else ():
            if means := self._roll(found):
                end = found.end() + ("(" in found[0] and text.startswith(")", found.end()))
                yield from [Run(text[done : found.start()], run.look)] * (found.start() > done)
                yield Run(text[found.start() : end], run.look, means)
                done = end
        yield from [Run(text[done:], run.look)] * (done < len(text))

    def _roll(self, found: re.Match[str]) -> Dice | CheckCall | None:
        if found["dice"]:
            try:
                return parse_dice(re.sub("[−–]", "-", found["dice"].lower()))
            except InputError:
                return None
        skill = self._skills.get(name_key(found["skill"] or found["skill_last"]))
        return CheckCall(skill, int(found["dc"] or found["dc_first"])) if skill else None
