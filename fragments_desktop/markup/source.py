"""Markdown as it is typed: finding and changing its parts with no need to parse the whole."""

import re
from collections.abc import Iterator

from msgspec import Struct

from fragments_desktop.markup.blocks import Image, Link

MARKDOWN = (".md", ".markdown")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".svg", ".bmp", ".avif")
WIKI_LINK = re.compile(r"(!?)\[\[([^][\n]+)\]\]")
FENCED = (  # A listing, from the start of its first line. One in a box ends with that.
    r"(?:[ \t]|[-*+] |\d{1,9}[.)] )*+(?P<boxed>>)?(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"
    r"(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$(?s:.*?)"
    r"(?:^(?(boxed)[ \t>]*+|[ \t]*+)(?P=fence)[`~]*+[ \t]*+$"
    r"|(?(boxed)(?=\n(?![ \t]*+>))|(?!))|\Z)"
)

_CODE = rf"^{FENCED}|(?P<ticks>`++)[^\n]{{1,500}}?(?<!`)(?P=ticks)(?!`)"
_LINKS = re.compile(
    rf"{_CODE}|\\.|(?P<wiki>!?)\[\[(?P<inside>[^][\n]+)\]\]"
    r"|(?P<bang>!?)\[(?P<label>[^][\n]*)\]\("
    r"(?P<to><[^<>\n]*>|(?:[^()\s]|\([^()\s]*\))++)(?: \"[^\"\n]*\")?\)",
    re.M,
)
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.I)  # A single letter is a Windows drive.


class Written(Struct, frozen=True):
    """A link or a picture, and where in the text it names its target."""

    means: Link | Image
    start: int
    end: int
    wiki: bool


def written_links(text: str) -> Iterator[Written]:
    if "[[" in text or "](" in text:
        for found in _LINKS.finditer(text):
            if inside := found["inside"]:
                start, name = found.start("inside"), re.split(r"\\?\||#", inside)[0]
                yield Written(wiki_link(inside)[0], start, start + len(name), wiki=True)
            elif found["to"] and (
                means := plain_link(found["to"].strip("<>"), bool(found["bang"]))
            ):
                yield Written(means, *found.span("to"), wiki=False)


def wiki_link(inside: str) -> tuple[Link | Image, str]:
    """What is between the brackets of `[[Name#Heading|label]]` means, and how it reads."""
    target, _, label = (part.strip() for part in inside.replace("\\|", "|").partition("|"))
    name, _, heading = (part.strip() for part in target.partition("#"))
    if name.lower().endswith(PICTURE_SUFFIXES):
        picture = image(name, label)
        return picture, picture.caption
    shown = re.sub(r"^(?:note|creature|encounter|map|entry):(?=\S)", "", name)
    # A slash with a space beside it is part of a name, and no folder's end.
    shown = re.split(r"(?<=\S)/(?=\S)", shown)[-1].removesuffix(".md")
    return Link(name, heading), label or " › ".join(filter(None, (shown, heading)))


def plain_link(address: str, picture: bool, label: str = "") -> Link | Image | None:
    """What `[label](address)` means. None if it leads out of the campaign."""
    from mdurl import decode

    if _OUTSIDE.match(address):
        return None
    name, _, heading = (decode(part, exclude="") for part in address.partition("#"))
    if picture or name.lower().endswith(PICTURE_SUFFIXES):
        return image(name, label)
    return Link(name, heading)


def image(source: str, label: str) -> Image:
    """The label may end with a width, as in "The mill|300"."""
    sized = re.fullmatch(r"(?:(.*)\|)?\s*(\d{1,4})(?:x\d+)?", label)
    caption, width = (sized[1] or "", int(sized[2])) if sized else (label, 0)
    # Editors put the file's name there, which is no caption and may tell too much.
    return Image(source, "" if caption.lower().endswith(PICTURE_SUFFIXES) else caption, width)
