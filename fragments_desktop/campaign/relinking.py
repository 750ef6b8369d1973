"""Keeps links leading where they did when things are renamed or moved."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.links import (
    KINDS,
    H,
    Holder,
    Links,
    Prose,
    Target,
    is_same,
    kind_of,
    link_key,
    linking,
    links_in,
    with_prose,
)
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import starter_bestiary
from fragments_desktop.markup.blocks import Image, Link
from fragments_desktop.markup.source import Written


def with_links_kept(before: Campaign, after: Campaign, known: Links | None = None) -> Campaign:
    """`after`, with links rewritten in each text that the edit itself left alone.

    `known` is of any version of the campaign, and spares indexing what they have in common.
    """
    old = known.carried_to(before) if known else Links(before)
    new = old.carried_to(after)
    moves = [move for kind in KINDS for move in _moves(old.things(kind), new.things(kind))]
    moves += _renamed_starters(before, after)
    if not moves:
        return after
    names = {link_key(thing.name) for move in moves for thing in move}
    moved = {(kind_of(now), now.id): now for _, now in moves}
    was = {(type(holder), holder.id): holder for holder in linking(before)}

    def rewritten(written: Written, folder_was: str, folder: str) -> str | None:
        means = written.means
        if isinstance(means, Image):
            shown = old.attachment(means, folder_was) if folder != folder_was else None
            if not shown or shown == new.attachment(means, folder):
                return None
            return "/" * (shown != new.attachment(Image(shown.path), folder)) + shown.path
        if folder == folder_was and names.isdisjoint(_endings(means)):
            return None
        if target := old.target(means, folder_was):
            target = moved.get((kind_of(target), target.id), target)
            if not is_same(new.target(means, folder), target):
                return new.name_for(target, folder) + ".md" * (not written.wiki)
        return None

    texts: dict[tuple[type, str], str] = {}
    for holder in linking(after):
        prose, earlier = Prose.of(holder), was.get((type(holder), holder.id))
        if earlier and _is_left_alone(earlier, holder):
            text, folder_was = prose.text, getattr(earlier, "folder", "")
            for written in reversed(links_in(holder)):
                if name := rewritten(written, folder_was, prose.folder):
                    name = name if written.wiki else _address(name, written.means)
                    text = text[: written.start] + name + text[written.end :]
            if text != prose.text:
                texts[type(holder), holder.id] = text

    def kept(holders: tuple[H, ...]) -> tuple[H, ...]:
        if not holders or type(holders[0]) not in {kind for kind, _ in texts}:
            return holders
        return tuple(
            with_prose(each, texts[key], plain=False)
            if (key := (type(each), each.id)) in texts
            else each
            for each in holders
        )

    return replace(
        after,
        notes=kept(after.notes),
        creatures=kept(after.creatures),
        encounters=kept(after.encounters),
        fights=kept(after.fights),
    )


def _is_left_alone(old: Holder, new: Holder) -> bool:
    """What an import has just read anew means what it meant in its folder."""
    same_file = getattr(old, "file", None) == getattr(new, "file", None)
    return same_file and Prose.of(old).text == Prose.of(new).text


def _moves(before: Sequence[Target], after: Sequence[Target]) -> Iterator[tuple[Target, Target]]:
    if before is after:
        return
    if len(before) == len(after):
        changed = [pair for pair in zip(before, after, strict=True) if pair[0] is not pair[1]]
        before, after = [old for old, _ in changed], [new for _, new in changed]
    by_id = {thing.id: thing for thing in before}
    for new in after:
        old = by_id.get(new.id, new)
        if old is not new and getattr(old, "path", old.name) != getattr(new, "path", new.name):
            yield old, new


def _renamed_starters(before: Campaign, after: Campaign) -> list[tuple[Target, Target]]:
    """A starter creature joins the campaign with its first edit, which may be to its name."""
    new = after.creatures[-1] if len(after.creatures) == len(before.creatures) + 1 else None
    if not (new and new.id.startswith("creature-") and any(linking(before))):
        return []
    return [(old, new) for old in starter_bestiary() if old.id == new.id and old.name != new.name]


def _endings(link: Link) -> set[str]:
    """The keys of all names that it might mean."""
    name = link.name.removesuffix(".md")
    return set(map(link_key, (link.name, name, name.partition(":")[2], name.rpartition("/")[2])))


def _address(name: str, means: Link | Image) -> str:
    heading = f"#{means.heading}" if isinstance(means, Link) and means.heading else ""
    return "".join(f"%{ord(c):02X}" if c in " %():<>" else c for c in name + heading)
