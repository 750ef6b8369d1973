"""The tokens of an encounter's creatures, and of a fight's."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import condition_texts
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import muster
from fragments_desktop.campaign.player_view import is_concealed
from fragments_desktop.common.record import find
from fragments_desktop.common.words import name_key
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.layout import Layout
from fragments_desktop.rules.space.grid import span_of
from fragments_desktop.rules.terms import Side


class Cast(Struct, frozen=True):
    """The tokens of one row of an encounter, not yet placed."""

    member: Member
    creature: Creature
    tokens: list[Token]


def casts_of(campaign: Campaign, encounter: Encounter) -> Iterator[Cast]:
    """Numbered as the encounter sheet's tracker numbers them."""
    rows = sorted(muster(campaign, encounter), key=lambda row: list(Side).index(row.member.side))
    alike = Counter(name_key(row.creature.name) for row in rows for _ in range(row.member.count))
    seen: Counter[str] = Counter()
    shown = find(campaign.maps, encounter.map)
    feet = (shown.layout if shown else Layout(columns=1, rows=1)).feet
    for row in rows:
        creature, member, key = row.creature, row.member, name_key(row.creature.name)
        token = Token(
            id=member.id,
            name=creature.name,
            at=(0, 0),
            span=span_of(creature.size, campaign.rules, feet),
            side=member.side,
            size=creature.size,
            portrait=creature.portrait,
        )
        numbers = range(seen[key] + 1, seen[key] + member.count + 1)
        seen[key] += member.count
        yield Cast(member, creature, [replace(token, number=n * (alike[key] > 1)) for n in numbers])


def token_of(campaign: Campaign, fight: Fight, unit: Unit) -> Token:
    record, sheet = unit.record, campaign.creature_by_id.get(unit.record.sheet.id)
    assert record.place is not None
    return Token(
        id=unit.id,
        name=record.stem,
        at=record.place,
        span=unit.span,
        side=unit.side,
        size=record.sheet.size,
        number=record.number * (record.name != record.stem),
        portrait=sheet.portrait if sheet else b"",
        health=None if unit.hazard else max(unit.hp, 0) / unit.form.max_hp,
        conditions=tuple(condition_texts(fight, unit)) if unit.applied else (),
        acting=unit.id == fight.turn,
        hidden=is_concealed(fight.battle, unit),
        fallen=not (unit.up or unit.hazard),
    )
