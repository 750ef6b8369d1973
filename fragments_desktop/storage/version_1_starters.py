"""Gives the starter content of a format 1 file its abilities, where the GM never changed it.

Format 1 did not always mark an edit, so what is unchanged is known by a digest of how it shipped.
"""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fragments_desktop.campaign.starter import sample_campaign, starter_bestiary, starter_library
from fragments_desktop.campaign.transplant import transplanted
from fragments_desktop.common.record import find
from fragments_desktop.rules.abilities import AtHalfHp, When, Who
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry, Feat, Gear, Skill, SpellEffect
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import bound

# Only what has changed since, by id, once its names have been turned into ids.
_SHIPPED = {
    "condition-bleeding": "6c75455af92e540e",
    "condition-burning": "c3cfc56c2ba6cd63",
    "condition-grappled": "78bb00ec9049caaf",
    "condition-hidden": "58500db591cef483",
    "condition-poisoned": "01022b4488637a4d",
    "creature-bog-troll": "5bd896157be01b26",
    "creature-captain-ilka-rook": "abff2e8ecc111528",
    "creature-cave-bear": "b8f43cd7de484246",
    "creature-cinder-drake": "9040f588f853e427",
    "creature-deep-kraken": "5a0f2620b5a2e88e",
    "creature-dune-scorpion": "cfd321bc51a62d8e",
    "creature-dusk-panther": "9b926c0ba5089325",
    "creature-elder-oak": "a4cc579bfe1f0893",
    "creature-fen-hag": "76ea35467ebb8c0d",
    "creature-guild-assassin": "33b99ffe1f2f3056",
    "creature-hollow-king": "2b49711955a5da79",
    "creature-magma-colossus": "741cb04be7e64700",
    "creature-mire-crocodile": "8470bdb02c5aab9c",
    "creature-mourning-shade": "33309e255e6ffb01",
    "creature-oathless-knight": "d6cf5e63dc2d3e62",
    "creature-rime-stalker": "d97bd1e00b9be6ab",
    "creature-spark-hare": "f15fee8b82171990",
    "creature-storm-magus": "848207f7140d1b33",
    "creature-storm-roc": "d4a34628f17bf837",
    "creature-thunder-mammoth": "2c6faeb5de3b52f6",
    "creature-tunnel-wyrm": "ed2b3d15cea81c9e",
    "creature-tusked-boar": "58d0a0ecf4271498",
    "creature-winter-dragon": "362aa4d3d22a1afa",
    "feat-acid-resistance": "9524d944a73b4fd8",
    "feat-acidic-defense": "17831890b5f26a19",
    "feat-aether-stance": "54cbccc961b11c00",
    "feat-aether-surge": "d2f62c24ffdea40a",
    "feat-antimagic-aura": "d6bdf9d345747ab6",
    "feat-arcing-critical": "55dde2d394578f13",
    "feat-armor-training": "aa4e80531fe5c425",
    "feat-beast-companion-1": "7ee0ca0e0441a580",
    "feat-beast-companion-2": "159f5c5fdc70165a",
    "feat-beast-companion-3": "0b25647f1cfe6825",
    "feat-burrower": "b2c369af25bf8936",
    "feat-cold-resistance": "65dbecc58e01211d",
    "feat-electricity-resistance": "d2b0d02ca0a9d636",
    "feat-explosive-death": "d8c6ed6b738fcb7f",
    "feat-fire-resistance": "f1c93e4a41689470",
    "feat-flight": "5a782a227674e027",
    "feat-pack-hunter": "97def3cb599cc506",
    "feat-regeneration": "65bb21a3b3385540",
    "gear-antidote": "5dd4a2b63e03c393",
    "gear-bandages": "551f7f94e593b8c8",
    "gear-feather-charm": "99b3ce8582da1a32",
    "gear-lantern-of-truth": "d837546c9309351a",
    "skill-feat-chasm-leaper": "a9798daf4a2b155f",
    "skill-feat-cliff-hanger": "61a7a54cddda8cd4",
    "skill-feat-diver": "16b1ebd1db74124e",
    "skill-feat-field-medic": "2b3c5d7a52c856f0",
    "skill-feat-high-jumper": "b4ec8f7e1d8262d7",
    "skill-feat-mountain-guide": "e5754575d4c421a9",
    "spell-acid-spray": "0e32ed54bb4f748f",
    "spell-firestorm": "d17ff4bc754bf6dc",
    "spell-quicken": "a1708694ed8cdc9c",
    "spell-renewal": "3cba0c793afda93f",
    "spell-ward": "6a6337dd85156752",
}


def unchanged(creatures: Iterable[Creature]) -> dict[str, Creature]:
    """By id, the starter creatures that have something to gain. Wounds are not changes."""
    return {c.id: c for c in creatures if c.id in _SHIPPED and _is_as_shipped(c)}


def with_abilities(
    library: Library,
    creatures: Iterable[Creature],
    originals: dict[str, Creature],
    fighting: bool = False,
) -> tuple[Library, tuple[Creature, ...]]:
    """`creatures` are those of `unchanged`, copies of them, and others, which stay as they are.

    The Library also gains any condition or Skill that it lacks and that a new ability mentions.
    """
    old = tuple(creatures)
    gains: list[Creature | Entry] = [
        _todays_entry(entry)
        for entry in library.entries
        if entry.id in _SHIPPED and _entry_digest(entry) == _SHIPPED[entry.id]
    ]
    # Without what they hold, so that only what their abilities mention comes along.
    gains += (
        replace(_todays(key), feats=(), spells=(), spell_effects=(), gear=(), effects=())
        for key in dict.fromkeys(creature.id for creature in old)
        if key in originals
    )
    gains = [each for each in gains if not (fighting and _moves_numbers(each))]
    if not gains:
        return library, old
    fitted, needed = transplanted(gains, starter_library(), library)
    entries = library.by_id | {entry.id: entry for entry in needed}
    sheets = {each.id: each for each in fitted if isinstance(each, Creature)}
    for entry in fitted:
        if isinstance(entry, Feat) and isinstance(was := entries[entry.id], Feat):
            entries[entry.id] = replace(entry, requires=was.requires)
        elif not isinstance(entry, Creature):
            entries[entry.id] = entry
    return Library(tuple(entries.values())), tuple(
        replace(each, attacks=sheets[each.id].attacks, abilities=sheets[each.id].abilities)
        if each.id in sheets and each.attacks == originals[each.id].attacks
        else each
        for each in old
    )


def _moves_numbers(holder: Creature | Entry) -> bool:
    """Whether a running fight would show other numbers at once, as it would under a new aura."""
    return not isinstance(holder, Skill | SpellEffect) and any(
        each.kind is When.WHILE and (each.targets.who is Who.ALL or AtHalfHp() in each.only_if)
        for each in holder.abilities
    )


def _todays_entry(entry: Entry) -> Entry:
    today = starter_library().by_id[entry.id]
    return replace(today, requires=()) if isinstance(today, Feat) else today


def _todays(creature_id: str) -> Creature:
    return find(starter_bestiary(), creature_id) or sample_campaign().creature_by_id[creature_id]


def _is_as_shipped(creature: Creature) -> bool:
    """It may have used up consumables, but not gained any."""
    stock = {carried.id: carried.quantity for carried in _todays(creature.id).gear}
    gained = any(carried.quantity > stock.get(carried.id, 0) for carried in creature.gear)
    return not gained and _creature_digest(creature) == _SHIPPED[creature.id]


def _creature_digest(creature: Creature) -> str:
    spendable = {gear.id for gear in starter_library().all(Gear) if gear.consumable}
    gear = tuple(carried for carried in creature.gear if carried.id not in spendable)
    return _digest(replace(creature.sheet(), conditions=(), gear=gear))


def _entry_digest(entry: Entry) -> str:
    """A prerequisite counts the same whether or not the file has it."""
    return _digest(bound(entry, starter_library()) if isinstance(entry, Feat) else entry)


def _digest(record: object) -> str:
    return blake2b(msgspec.json.encode(record, order="sorted"), digest_size=8).hexdigest()
