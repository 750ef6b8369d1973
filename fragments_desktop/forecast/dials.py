"""The ways to make an encounter harder or easier. Each gives ever larger changes."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import MAX_COUNT, Encounter, Member
from fragments_desktop.campaign.encounters import (
    recounted,
    with_creature,
    with_member,
)
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import Mustered, muster
from fragments_desktop.common.limits import MAX_LEVEL, MAX_MODIFIER
from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role, Side

_MORE = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_LEVELS = (1, 2, 3, 4, 5, 6, 8)
_HP_PERCENT = {1: (25, 50, 75, 100, 150), -1: (-20, -35, -50, -65)}
_MOST_ROWS = 4
_MOST_FRESH_FOES = 14


class Change(Struct, frozen=True):
    text: str
    encounter: Encounter


Dial = Iterator[Change]


def dials(campaign: Campaign, encounter: Encounter, sign: int) -> dict[str, Dial]:
    """Harder if `sign` is 1 and easier if -1, by a key for what each one changes."""
    foes = [row for row in muster(campaign, encounter) if row.member.side is Side.FOES]
    chief = sorted(foes, key=lambda row: (-row.creature.level, -row.member.count))[:_MOST_ROWS]
    found = {}
    for row in chief:
        key, alone = row.member.id, len(foes) == 1
        found[f"count {key}"] = _counts(encounter, row, sign, alone)
        found[f"level {key}"] = _levels(encounter, row, sign)
    if len(foes) > 1:
        found["level all"] = _all_levels(encounter, foes, sign)
    for row in chief[:2]:
        max_hp = campaign.statistics(row.creature).max_hp.total
        found[f"hp {row.member.id}"] = _hit_points(encounter, row, sign, max_hp)
        if sign < 0 and len(foes) > 1:
            found[f"late {row.member.id}"] = _late(encounter, row)
    found["ambush"] = _ambush(encounter, sign)
    return found


def fresh_dial(encounter: Encounter, pool: Sequence[Creature], random: Random) -> Dial:
    """Ever more foes of up to three kinds: a leader, and then the lesser ones in turn."""
    kinds = random.sample(pool, min(random.choice((1, 2, 2, 2, 3, 3)), len(pool)))
    kinds.sort(key=lambda creature: -creature.level)
    # There is only one of a named NPC.
    many = [creature for creature in kinds[1:] or kinds if creature.role is Role.MONSTER]
    counts: dict[str, int] = {}
    for number, creature in enumerate([*kinds, *many * _MOST_FRESH_FOES][:_MOST_FRESH_FOES], 1):
        encounter, _ = with_creature(encounter, creature, Side.FOES)
        counts[creature.name] = counts.get(creature.name, 0) + 1
        if number >= len(kinds):
            names = [f"{name} ×{n}" if n > 1 else name for name, n in counts.items()]
            yield Change(listed(names), encounter)


def _counts(encounter: Encounter, row: Mustered, sign: int, alone: bool) -> Dial:
    name, count = row.creature.name, row.member.count
    for step in _MORE:
        wanted = count + sign * step
        if not alone <= wanted <= MAX_COUNT or (sign > 0 and row.individual):
            return
        if not wanted:
            text = f"Leave out {name}"
        elif step == 1:
            text = f"One more {name}" if sign > 0 else f"One {name} fewer"
        else:
            text = f"{name} ×{wanted} in place of ×{count}"
        yield Change(text, recounted(encounter, [row.member.id], sign * step))


def _levelled(member: Member, step: int) -> Member:
    return replace(member, level_change=member.level_change + step)


def _levels(encounter: Encounter, row: Mustered, sign: int) -> Dial:
    for step in _LEVELS:
        if 1 <= (level := row.creature.level + sign * step) <= MAX_LEVEL:
            changed = with_member(encounter, _levelled(row.member, sign * step))
            yield Change(f"{row.creature.name} at Level {level}", changed)


def _all_levels(encounter: Encounter, foes: Sequence[Mustered], sign: int) -> Dial:
    for step in _LEVELS:
        if all(1 <= row.creature.level + sign * step <= MAX_LEVEL for row in foes):
            changed = encounter
            for row in foes:
                changed = with_member(changed, _levelled(row.member, sign * step))
            way = "higher" if sign > 0 else "lower"
            yield Change(f"Every foe {counted(step, 'Level')} {way}", changed)


def _hit_points(encounter: Encounter, row: Mustered, sign: int, max_hp: int) -> Dial:
    for percent in _HP_PERCENT[sign]:
        step = round(max_hp * percent / 100)
        if step and max_hp + step > 0 and abs(row.member.hp_change + step) <= MAX_MODIFIER:
            member = replace(row.member, hp_change=row.member.hp_change + step)
            text = f"{row.creature.name} with {max_hp + step} HP"
            yield Change(text, with_member(encounter, member))


def _late(encounter: Encounter, row: Mustered) -> Dial:
    for arrives in (2, 3) if row.member.arrives == 1 else ():
        changed = with_member(encounter, replace(row.member, arrives=arrives))
        yield Change(f"{row.creature.name} from Round {arrives}", changed)


def _ambush(encounter: Encounter, sign: int) -> Dial:
    side = Side.FOES if sign > 0 else Side.PARTY
    if encounter.ambush is None:
        text = "Ambush by the foes" if sign > 0 else "Ambush by the party"
        yield Change(text, replace(encounter, ambush=side))
    elif encounter.ambush is not side:
        yield Change("No ambush", replace(encounter, ambush=None))
