"""From plain text to Markdown and back."""

import re

_MARKS = re.compile(
    r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)="
    r"|^[-+#>=]|(?<=\s)[#^](?=\S)|^(?P<number>\d+)(?=[.)](?:\s|$))|^(?P<indent>[ \t]+)(?=\S)",
    re.M,
)

_CLINGING = re.compile(r"!?\[\[|\]\]|\[![^]\n]*\]|\[[ xX]\]|%%|<!--|-->|==|~~|[*`]")
_APART = re.compile(r"\|[-|: ]*|(?<!\S)[->#]+(?!\S)")


def escaped(text: str) -> str:
    """Markdown that reads as this plain text."""

    def escape(found: re.Match[str]) -> str:
        if found["indent"]:
            return "&nbsp;" * len(found[0].expandtabs(4))
        return found[0] + "\\" if found["number"] else "\\" + found[0]

    return _MARKS.sub(escape, text)


def unmarked(text: str) -> str:
    """Roughly its words, for a count or an excerpt. It is quick, and takes any part of a text."""
    return _APART.sub(" ", _CLINGING.sub("", text))


def reads_as_typed(text: str) -> bool:
    """Whether it is the same as plain text and as Markdown."""
    return not _MARKS.search(text) and "\n\n\n" not in text
