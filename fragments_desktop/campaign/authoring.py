"""What the GM does with entries: make, copy, change, give out, delete and restore them."""

from collections.abc import Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.campaign.transplant import transplanted
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import new_id
from fragments_desktop.common.words import unused_name
from fragments_desktop.rules.entries import Condition, Entry, Gear, Skill
from fragments_desktop.rules.holdings import given
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import rekeyed
from fragments_desktop.rules.terms import Origin


def new_entry(library: Library, kind: type[Entry], name: str = "") -> Entry:
    """A blank one, not yet in the Library. With no name it gets a free one."""
    name = " ".join(name.split())[:MAX_NAME]
    return kind(id=new_id(), name=name or _free_name(library, kind, f"New {kind.noun}"))


def duplicate_entry(library: Library, entry: Entry) -> Entry:
    """A copy of a condition that ends itself ends the copy."""
    own_id = new_id()
    copy = rekeyed(_custom(entry), lambda _, key: own_id if key == entry.id else key)
    return replace(copy, id=own_id, name=_free_name(library, type(entry), entry.name))


def as_revised(entry: Entry) -> Entry:
    """A changed entry is no longer the game's or ours, unless it was changed back."""
    original = original_of(entry)
    return original if original and _custom(original) == _custom(entry) else _custom(entry)


def original_of(entry: Entry) -> Entry | None:
    """The entry as the app ships it, if it came with the app."""
    return starter_library().get(type(entry), entry.id)


def missing_starters(library: Library) -> list[Entry]:
    """Those that the Library has neither by id nor by name."""
    return [
        entry
        for entry in starter_library().entries
        if entry.id not in library.by_id and not library.named(type(entry), entry.name)
    ]


def restore_starters(campaign: Campaign, originals: Sequence[Entry]) -> Campaign:
    """Puts entries back as shipped, with any deleted entry that they refer to."""
    fitted, needed = transplanted(originals, starter_library(), campaign.library)
    return put_entries(campaign, [*needed, *fitted])


def give_entries(campaign: Campaign, entries: Sequence[Entry], ids: Sequence[str]) -> Campaign:
    """To each of the creatures. Whoever has one already keeps it; only gear adds up."""
    creatures = []
    for creature in (campaign.creature_by_id[creature_id] for creature_id in ids):
        held = set(creature.entry_ids())
        for entry in entries:
            if isinstance(entry, Gear) or entry.id not in held:
                creature = given(creature, entry, campaign.library, campaign.rules)
        creatures.append(creature)
    return put_creatures(campaign, creatures)


def _custom(entry: Entry) -> Entry:
    return replace(entry, origin=Origin.CUSTOM, starter_values=False)


def _free_name(library: Library, kind: type[Entry], name: str) -> str:
    if kind not in (Skill, Condition):
        return unused_name(name, (entry.name for entry in library.all(kind)))
    # These names may hold no digit, as notation would read it as a value.
    stem, count = name[: MAX_NAME - 40], 0
    while library.named(kind, name):
        count += 1
        name = f"{stem} {_letters(count)}"
    return name


def _letters(number: int) -> str:
    """1 is B, the second of its name; after Z come AA, AB and so on."""
    rest, last = divmod(number, 26)
    return (_letters(rest - 1) if rest else "") + chr(ord("A") + last)
