"""How two versions of a creature, an encounter, a map or an entry differ, in words."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.map import Map
from fragments_desktop.common.words import counted
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.layout import Barrier, Ground, Layout
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import attacks_text, condition_text, effects_text
from fragments_desktop.rules.overrides import named_overrides
from fragments_desktop.rules.prerequisites import requires_text
from fragments_desktop.rules.spell_notation import strengths_text

Shared = Creature | Encounter | Map | Entry

_TITLES = {
    "hp": "HP",
    "owner": "Companion of",
    "gm_notes": "GM notes",
    "plain_notes": "Notes are plain text",
    "scores": "Attributes",
    "text": "Description",
    "requires": "Needs",
    "minimums": "Needs",
    "feat_list": "List",
    "strengths": "Table",
    "spell_effect": "Spell Effect",
    "spell_effects": "Spell Effects",
    "backdrop": "Picture",
    "apart": "Distance",
    "spent": "Spent today",
    "hides": "Hides from players",
    "holds": "Holds in place",
}


class Difference(Struct, frozen=True):
    title: str
    mine: str
    theirs: str


def differences(
    mine: Shared, theirs: Shared, names: Mapping[str, str], library: Library
) -> list[Difference]:
    """`names` gives the name for each id that either refers to."""
    return [
        Difference(
            _TITLES.get(field, field.replace("_", " ").capitalize()),
            _words(mine, field, names, library),
            _words(theirs, field, names, library),
        )
        for field, value in asdict(mine).items()
        if field != "id" and _essence(field, value) != _essence(field, getattr(theirs, field))
    ]


def _essence(field: str, value: Any) -> object:
    return [asdict(member) | {"id": ""} for member in value] if field == "members" else value


def _words(record: Any, field: str, names: Mapping[str, str], library: Library) -> str:
    value, words = getattr(record, field), library.vocabulary
    match field:
        case "effects":
            return effects_text(value, words)
        case "attacks":
            return attacks_text(value, words)
        case "abilities":
            return abilities_text(value, words)
        case "spent":
            parts = [counted(sum(each.times for each in value), "use")] * bool(value)
        case "attack":
            return attacks_text([value] if value else [], words)
        case "requires":
            return requires_text(value, library)
        case "portrait":
            return f"A picture of {len(value):,} bytes" if value else ""
        case "strengths":
            return strengths_text(value, words)
        case "map" | "owner" | "spell_effect":
            return names.get(value, "")
        case "apart":
            return f"{value} ft" if value else "Everyone in range"
        case "layout":
            return _layout(value)
        case "backdrop" if value:
            return (
                f"Picture {value.picture[:6]}, {value.width:g} × {value.height:g} squares "
                f"from ({value.left:g}, {value.top:g})"
            )
        case "labels":
            parts = [each.text for each in value]
        case "scores":
            parts = [f"{name} {score}" for name, score in asdict(value).items()]
        case "minimums":
            parts = [f"{each.attribute} {each.score}" for each in value]
        case "feats" | "spells" | "spell_effects" | "scars":
            parts = [names[key] for key in value]
        case "gear" | "reward_items":
            parts = [
                f"{names[each.id]} ×{each.quantity}" + " (equipped)" * each.equipped
                for each in value
            ]
        case "conditions":
            parts = [condition_text(names[each.id], each.value) for each in value]
        case "overrides":
            parts = [
                f"{name} = {each.value} {each.reason}".strip()
                for each, name in named_overrides(record, library)
            ]
        case "members":
            parts = [_member(each, names) for each in value]
        case "tags":
            parts = list(value)
        case _ if isinstance(value, bool):
            return "Yes" if value else "No"
        case _:
            return "" if value is None else str(value)
    return ", ".join(parts)


def _layout(layout: Layout) -> str:
    kinds = Counter(wall.kind for wall in layout.walls)
    ground = Counter("".join(layout.ground))
    parts = [f"{layout.columns} × {layout.rows} squares of {layout.feet} ft"]
    parts += [counted(kinds[kind], kind.value) for kind in Barrier if kinds[kind]]
    parts += [f"{ground[each]:,} {each.name.lower()}" for each in Ground if ground[each]]
    return ", ".join(parts)


def _member(member: Member, names: Mapping[str, str]) -> str:
    notes = [
        member.side.value,
        f"Level {member.level_change:+}" * bool(member.level_change),
        f"HP {member.hp_change:+}" * bool(member.hp_change),
        f"from Round {member.arrives}" * (member.arrives > 1),
        "absent" * member.absent,
        " ".join(f"at {column + 1}/{row + 1}" for column, row in member.places),
        "hidden" * member.hidden,
        member.temper.value * member.flees,
    ]
    name = member.name or names[member.creature]
    return f"{name} ×{member.count} ({', '.join(filter(None, notes))})"
