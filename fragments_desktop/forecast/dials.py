"""The ways to make an encounter harder or easier. Each gives ever larger changes."""

from collections import Counter
from collections.abc import Collection, Generator, Iterator, Sequence
from itertools import chain, cycle, islice

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import MAX_COUNT, Encounter, Member
from fragments_desktop.campaign.encounters import (
    recounted,
    with_creature,
    with_member,
)
from fragments_desktop.campaign.gathering import gathered
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import Mustered, muster
from fragments_desktop.campaign.placing import placed
from fragments_desktop.campaign.starts import grid_for, starts
from fragments_desktop.common.limits import MAX_LEVEL, MAX_MODIFIER
from fragments_desktop.common.words import counted, listed, name_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.space.sight import region
from fragments_desktop.rules.terms import Role, Side

_MORE = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_LEVELS = (1, 2, 3, 4, 5, 6, 8)
_HP_PERCENT = {1: (25, 50, 75, 100, 150), -1: (-20, -35, -50, -65)}
_BOSS_TAG = "boss"
_MOST_ROWS = 4
_FRESH_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 17, 20)


class Change(Struct, frozen=True):
    text: str
    encounter: Encounter


Dial = Iterator[Change]


class Notches:
    """Closes in on the setting of one dial that gives the wanted verdict."""

    def __init__(self, dial: Dial, stride: int) -> None:
        self._dial, self._stride = dial, max(stride, 1)
        self._changes: list[Change] = []
        self._short, self._at = -1, -1  # The last that is known to fall short, and the one tried.
        self._far: int | None = None  # The first that is known to go too far.
        self._gaps = Counter[int]()
        self._tries = 0
        self.promise = 0  # The higher, the sooner it should be turned again.

    def next(self) -> Generator[None, None, Change | None]:
        """In steps, as placing foes on a map is slow."""
        if self._far is None:
            for change in islice(self._dial, self._stride):
                self._changes.append(change)
                yield
            self._at = len(self._changes) - 1
        else:
            self._at = (self._short + self._far) // 2
        return self._changes[self._at] if self._at > self._short else None

    def missed_by(self, gap: int) -> None:
        """It fell short by so many verdicts. Below 0, it went too far."""
        self._tries += 1
        self.promise = -self._tries - 3 * max(gap, 1)
        if gap < 0:
            self._far = self._at
        else:
            # The longer that it gets no nearer, the longer the stride.
            self._short, self._stride = self._at, gap + self._gaps[gap] // 2
            self._gaps[gap] += 1


def dials(campaign: Campaign, encounter: Encounter, sign: int) -> dict[str, Dial]:
    """Harder if `sign` is 1 and easier if -1, by a key for what each one changes."""
    foes = [row for row in muster(campaign, encounter) if row.member.side is Side.FOES]
    chief = sorted(foes, key=lambda row: (-row.creature.level, -row.member.count))[:_MOST_ROWS]
    found = {}
    for row in chief:
        key, alone = row.member.id, len(foes) == 1
        found[f"count {key}"] = _counts(campaign, encounter, row, sign, alone)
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


def fresh_dial(
    campaign: Campaign, bare: Encounter, kinds: Sequence[Creature], at: Square | None
) -> Dial:
    """Ever more foes of those kinds: the first leads, and the others are added in turn.

    On a map they gather `at` that square, if one is given.
    """
    many = [creature for creature in kinds[1:] or kinds if not _is_unique(creature)]
    encounter, counts, added = bare, Counter[str](), list[tuple[str, int]]()
    for number, creature in enumerate(islice(chain(kinds, cycle(many)), _FRESH_COUNTS[-1]), 1):
        encounter, row = with_creature(encounter, creature, Side.FOES)
        added.append((row, sum(other == row for other, _ in added)))
        counts[creature.name] += 1
        if number >= len(kinds) and number in _FRESH_COUNTS:
            staged = gathered(campaign, encounter, added, at) if at else encounter
            if not _have_room(campaign, staged, added, at):
                # A larger creature may not fit where a smaller one stood.
                staged = pinned(campaign, encounter)
                if not _have_room(campaign, staged, added):
                    return
            names = [f"{name} ×{n}" if n > 1 else name for name, n in counts.items()]
            yield Change(listed(names), staged)


def pinned(campaign: Campaign, encounter: Encounter) -> Encounter:
    """So that on a map nobody makes way for a newcomer."""
    return placed(campaign, encounter, {}) if grid_for(campaign, encounter) else encounter


def _is_unique(creature: Creature) -> bool:
    return creature.role is not Role.MONSTER or _BOSS_TAG in map(name_key, creature.tags)


def _have_room(
    campaign: Campaign,
    encounter: Encounter,
    new: Collection[tuple[str, int]],
    lair: Square | None = None,
) -> bool:
    """Whether each has a space of its own on any map, and a way to another creature or `lair`."""
    grid = grid_for(campaign, encounter)
    if grid is None:
        return True
    everyone = [
        ((each.member.id, each.number) in new, grid.index(each.square, each.span), each.span)
        for each in starts(campaign, encounter)
    ]
    taken = Counter(square for _, at, span in everyone for square in grid.space(at, span))
    ways, reached = grid.unbarred(), set[int]()
    known = [at for is_new, at, _ in everyone if not is_new]
    for at in [*known, grid.index(lair)] if lair else known:
        if at not in reached:
            reached.update(region(ways, at))
    return all(
        grid.fits(at, span) and at in reached and all(taken[s] == 1 for s in grid.space(at, span))
        for is_new, at, span in everyone
        if is_new
    )


def _counts(
    campaign: Campaign, encounter: Encounter, row: Mustered, sign: int, alone: bool
) -> Dial:
    name, count = row.creature.name, row.member.count
    if sign > 0:
        if _is_unique(row.creature) or (row.member.name and count == 1):
            return
        encounter = pinned(campaign, encounter)
    for step in _MORE:
        wanted = count + sign * step
        if not alone <= wanted <= MAX_COUNT:
            return
        changed = recounted(encounter, [row.member.id], sign * step)
        new = [(row.member.id, number) for number in range(count, wanted)]
        if new and not _have_room(campaign, changed, new):
            return
        if not wanted:
            text = f"Leave out {name}"
        elif step == 1:
            text = f"One more {name}" if sign > 0 else f"One {name} fewer"
        else:
            text = f"{name} ×{wanted} in place of ×{count}"
        yield Change(text, changed)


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
