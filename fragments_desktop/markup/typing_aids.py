"""What an editor's keys do to the lines of a Markdown text."""

import re

from fragments_desktop.markup.hiding import hidden

_LEAD = re.compile(
    r"(?P<quotes>(?:[ \t]*> ?)*)(?P<indent>[ \t]*)"
    r"(?:(?P<mark>[-*+]|(?P<number>\d{1,8})[.)]) +(?P<tick>\[[ xX]\](?: |$))?)?"
)
_TICK = re.compile(r"\[[ xX]\]")
_INDENT = "    "


def _lead(line: str) -> re.Match[str]:
    found = _LEAD.match(line)
    assert found
    return found


def is_item(line: str) -> bool:
    return bool(_lead(line)["mark"])


def continued(head: str) -> str:
    """How the next line starts, when Enter is pressed after `head`."""
    lead = _lead(head)
    if not (mark := lead["mark"]):
        return lead["quotes"] + lead["indent"]
    if lead["number"]:
        mark = f"{int(lead['number']) + 1}{mark[-1]}"
    return f"{lead['quotes']}{lead['indent']}{mark} " + "[ ] " * bool(lead["tick"])


def ended(line: str) -> str | None:
    """What Enter makes of an item or a quoted line with nothing in it. None for any other."""
    lead = _lead(line)
    if lead.end() < len(line) or not (lead["mark"] or lead["quotes"]):
        return None
    if lead["mark"] and lead["indent"]:
        return indented(line, -1)
    # The blank line keeps what is typed next from joining the list or the box.
    return lead["quotes"] if lead["mark"] and lead["quotes"] else "\n"


def indented(line: str, step: int) -> str:
    lead = _lead(line)
    indent = lead["indent"].expandtabs(len(_INDENT))
    indent = indent + _INDENT if step > 0 else indent[: -len(_INDENT)]
    rest = line[lead.end("indent") :]
    if step > 0 and lead["number"]:  # Only a list that starts at 1 can break into an item.
        rest = "1" + line[lead.end("number") :]
    return lead["quotes"] + indent + rest


def tick_turned(line: str) -> str:
    """Gives it a tick box, or ticks or clears the one that it has."""
    lead = _lead(line)
    if tick := lead["tick"]:
        return (
            line[: lead.start("tick")] + ("[x] " if tick[1] == " " else "[ ] ") + line[lead.end() :]
        )
    return lead[0] + "- " * (not lead["mark"]) + "[ ] " + line[lead.end() :]


def with_tick(text: str, line: int, ticked: bool) -> str:
    """`line` is an `Item`'s."""
    found = _TICK.search(hidden(text).masked, len(text) - len(text.split("\n", line)[-1]))
    return (
        f"{text[: found.start()]}[{'x' if ticked else ' '}]{text[found.end() :]}" if found else text
    )


def boxed(kind: str, text: str) -> str:
    return "\n".join(f"> {line}" for line in (f"[!{kind}]", *text.split("\n")))


def quotes_of(line: str) -> str:
    """What a new line must start with to stay in this one's box."""
    return _lead(line)["quotes"]
