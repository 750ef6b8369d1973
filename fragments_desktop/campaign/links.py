"""What a link in a text leads to, and which texts link to a thing."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Attachment, Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.search import Keys
from fragments_desktop.campaign.starter import starter_bestiary, unused_bestiary
from fragments_desktop.common.record import find
from fragments_desktop.common.words import name_key
from fragments_desktop.markup.blocks import Blocks, Image, Link, lines_of, words
from fragments_desktop.markup.source import Written, written_links
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry, Skill
from fragments_desktop.rules.library import Library

Target = Note | Creature | Encounter | Map | Entry
Holder = Note | Creature | Encounter | Fight
H = TypeVar("H", bound=Holder)
F = TypeVar("F", Note, Attachment)

# In the order in which they are tried. A link may name one, as in `[[map:The Mill]]`.
KINDS = ("note", "creature", "encounter", "map", "entry")
# A link or a file's name cannot hold these, so a name means the same without them.
_UNWRITABLE = re.compile(r'[][|#^:*?"<>\\/\n]|%%')


class Prose(Struct, frozen=True):
    """A note's text, an encounter's or a fight's notes, or a creature's GM notes."""

    text: str = ""
    plain: bool = False
    folder: str = ""  # Where its links are looked for first.

    @classmethod
    def of(cls, holder: Holder) -> "Prose":
        if isinstance(holder, Note):
            return cls(holder.text, holder.plain, holder.folder)
        text = holder.gm_notes if isinstance(holder, Creature) else holder.notes
        return cls(text, holder.plain_notes)

    def blocks(self, campaign: Campaign) -> Blocks:
        """As the GM reads it. Players get `for_players` of this."""
        return self.read(campaign.library)[0]

    def read(self, library: Library) -> tuple[Blocks, tuple[int, ...]]:
        """Its blocks, and the line of the text on which each starts."""
        if not self.text:
            return (), ()
        from fragments_desktop.markup.parsing import parse_with_lines

        skills = tuple(skill.name for skill in library.all(Skill))
        return parse_with_lines(self.text, self.plain, skills)

    def gist(self, library: Library) -> str:
        """Its words without their marks, for the GM."""
        return "\n".join(map(words, lines_of(self.read(library)[0])))


def with_prose(holder: H, text: str, plain: bool) -> H:
    """The other way from `Prose.of`."""
    if isinstance(holder, Note):
        return replace(holder, text=text, plain=plain)
    field = "gm_notes" if isinstance(holder, Creature) else "notes"
    return replace(holder, **{field: text}, plain_notes=plain)


@lru_cache(maxsize=1 << 16)  # A rename indexes every name, before and after.
def link_key(name: str) -> str:
    return name_key(_UNWRITABLE.sub(" ", name))


_NO_NAMES = Keys[Target](lambda target: link_key(target.name))


def kind_of(target: Target) -> str:
    kinds = {Note: "note", Creature: "creature", Encounter: "encounter", Map: "map"}
    return kinds.get(type(target), "entry")


def is_same(found: Target | None, target: Target) -> bool:
    """In whatever version of the campaign. Things of two kinds may share an id."""
    return found is not None and (type(found), found.id) == (type(target), target.id)


def links_in(holder: Holder) -> Sequence[Written]:
    if isinstance(holder, Note):
        return holder.links
    prose = Prose.of(holder)
    return () if prose.plain else tuple(written_links(prose.text))


def linking(campaign: Campaign) -> Iterator[Holder]:
    """All whose text may hold a link."""
    yield from (note for note in campaign.notes if "[" in note.text)
    yield from (encounter for encounter in campaign.encounters if "[" in encounter.notes)
    yield from (creature for creature in campaign.creatures if "[" in creature.gm_notes)
    yield from (fight for fight in campaign.fights if "[" in fight.notes)


class Links:
    """Of one campaign. Each kind is indexed when it is first needed."""

    def __init__(self, campaign: Campaign, attachments: Sequence[Attachment] = ()) -> None:
        self.campaign = campaign
        self._files = attachments or campaign.attachments
        self._keyed: dict[str, Keys[Target]] = {}
        self._earlier: dict[str, Keys[Target]] = {}

    def carried_to(self, campaign: Campaign) -> "Links":
        """Of another version of the campaign, which indexes only what has changed."""
        links = Links(campaign)
        links._earlier = self._earlier | self._keyed
        return links

    def target(self, link: Link, folder: str = "") -> Target | None:
        """None for a broken link, and for one that has only a heading, which is of its own text."""
        name = link.name.strip()
        kind, colon, rest = name.partition(":")
        if colon and kind in KINDS and (found := self._named(kind, rest, folder)):
            return found
        found_in_turn = (self._named(kind, name, folder) for kind in KINDS)
        return next(filter(None, found_in_turn), None) or self._starter(name)

    def attachment(self, image: Image, folder: str = "") -> Attachment | None:
        named = self._attachments.get(link_key(posixpath.basename(image.source)), [])
        return _nearest(named, image.source, folder)

    def picture(self, image: Image, folder: str = "") -> Picture | None:
        attachment = self.attachment(image, folder)
        return find(self.campaign.pictures, attachment.picture) if attachment else None

    def name_for(self, target: Target, folder: str = "") -> str:
        """The shortest name that leads to it from that folder."""
        name = " ".join(re.sub(r"[][|#^\n]|%%", " ", target.name).split())
        found = self.target(Link(name), folder)
        if found is None or is_same(found, target):
            return name
        if not isinstance(target, Note):
            return f"{kind_of(target)}:{name}"
        path = f"{target.folder}/{name}"
        # The vault that holds `folder` may have a note at the same path of its own.
        return path if is_same(self.target(Link(path), folder), target) else f"/{path}"

    def link_to(self, target: Target, folder: str = "") -> str:
        """Markdown that leads to it and reads as its name."""
        name = self.name_for(target, folder)
        return f"[[{name}|{name}]]" if name == target.name and "/" in name else f"[[{name}]]"

    def mentions(self, target: Target) -> list[Holder]:
        """The notes, encounters and creatures whose text links to it."""
        ending = link_key(target.name)

        def leads_there(means: Link | Image, folder: str) -> bool:
            if not isinstance(means, Link) or ending not in link_key(means.name):
                return False
            return is_same(self.target(means, folder), target)

        return [
            holder
            for holder in linking(self.campaign)
            if holder.id != target.id
            and not isinstance(holder, Fight)
            and any(leads_there(w.means, getattr(holder, "folder", "")) for w in links_in(holder))
        ]

    def things(self, kind: str) -> Sequence[Target]:
        campaign = self.campaign
        if kind == "starter":
            return unused_bestiary(campaign)
        of_each = campaign.notes, campaign.creatures, campaign.encounters, campaign.maps
        return (*of_each, campaign.library.entries)[KINDS.index(kind)]

    def _named(self, kind: str, name: str, folder: str) -> Target | None:
        if kind == "note":
            name = name if self._alike(kind, name) else re.sub(r"(?i)\.md$", "", name)
            notes = self._alike(kind, posixpath.basename(name))
            if found := _nearest([n for n in notes if isinstance(n, Note)], name, folder):
                return found
        alike = self._alike(kind, name)
        return next((each for each in alike if each.name == name), alike[0] if alike else None)

    def _starter(self, name: str) -> Creature | None:
        key = link_key(name)
        named = (each for each in starter_bestiary() if link_key(each.name) == key)
        return next((each for each in named if each.id not in self.campaign.creature_by_id), None)

    def _alike(self, kind: str, name: str) -> list[Target]:
        if kind not in self._keyed:
            earlier = self._earlier.pop(kind, _NO_NAMES)
            self._keyed[kind] = earlier.of(self.things(kind))
        things, keys = self._keyed[kind].things, self._keyed[kind].texts
        key, at = link_key(name), -1
        # A rename needs two of these for a few names, and a scan costs less than an index would.
        return [things[at := keys.index(key, at + 1)] for _ in range(keys.count(key))]

    @cached_property
    def _attachments(self) -> dict[str, list[Attachment]]:
        index: dict[str, list[Attachment]] = {}
        for attachment in self._files:
            index.setdefault(link_key(attachment.name), []).append(attachment)
        return index


def _nearest(named: Sequence[F], path: str, folder: str) -> F | None:
    """Of those with the path's last name: the one at that path from here, from this folder's
    outermost, or from the top. Failing that, one in any folder, and best of the same vault."""
    if len(named) < 2 and "/" not in path:
        return named[0] if named else None

    def key(text: str) -> str:
        return "/".join(map(link_key, filter(None, text.split("/"))))

    stated, name = posixpath.split(path)
    top = folder.partition("/")[0]  # A second vault is imported into a folder of its own.
    relative = posixpath.normpath(posixpath.join("/", folder, stated))
    exact_first = sorted(named, key=lambda each: (each.name != name, each.folder.count("/")))
    from_the_top: list[str] = [stated] if stated else []  # A bare name tries its own vault first.
    for wanted in map(key, (relative, f"{top}/{stated}", *from_the_top)):
        if found := [each for each in exact_first if key(each.folder) == wanted]:
            return found[0]
    ending = f"/{key(stated)}" if stated else ""
    fitting = [each for each in exact_first if f"/{key(each.folder)}".endswith(ending)]

    def distance(each: F) -> tuple[bool, ...]:
        own = bool(top) and each.vault == top
        return not own, bool(each.vault), bool(each.folder), each.folder.partition("/")[0] != top

    return min(fitting, key=distance, default=None)
