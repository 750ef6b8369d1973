"""Searches for small changes, or fresh sets of foes, that get the verdict the GM wants."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.companions import kept_together
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.record import find
from fragments_desktop.forecast.dials import Change, Dial, Notches, dials, fresh_dial, pinned
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.trials import OutOfBudget, Trials
from fragments_desktop.forecast.verdict import SCALE, Verdict, gap_between
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role, Side

MOST_SUGGESTIONS = 4
_ENOUGH = 3  # With so many, it spends nothing on pairs of changes or on doubtful ones.
_POOL, _LEAST_POOL = 10, 3
_FRESH_TRIES = 40


class Suggestion(Struct, frozen=True):
    text: str
    encounter: Encounter  # It may name starter creatures that the campaign has yet to adopt.
    summary: Summary


class Tuning:
    """`changes` and `fresh` give steps to run, as a `Forecast` has; they fill `found`."""

    def __init__(
        self,
        campaign: Campaign,
        encounter: Encounter,
        wanted: Verdict,
        targets: Targets = Targets.RANDOM,
        *,
        current_hp: bool = False,
    ) -> None:
        self.found: list[Suggestion] = []
        self.already = False  # The encounter has the wanted verdict as it is.
        self._campaign = campaign
        self._encounter = encounter
        self._wanted = wanted
        self._current_hp = current_hp
        self._new_trials = partial(
            Trials, targets, on_ground=bool(encounter.map or encounter.apart)
        )
        self._trials = self._new_trials()
        self._doubtful: list[tuple[int, str, Change]] = []  # With the fights needed, and its key.
        self._fruitful: set[str] = set()  # The keys of dials that have given a suggestion.

    def changes(self, now: Verdict | None = None) -> Iterator[None]:
        """`now` is the verdict of its finished forecast, if it has one."""
        return self._search(self._changes(now))

    def fresh(self, creatures: Iterable[Creature], seed: int = 0) -> Iterator[None]:
        """Other foes for the same party, from `creatures`, which may be starter ones."""
        return self._search(self._fresh(creatures, Random(seed)))

    def _search(self, exploring: Iterator[None]) -> Iterator[None]:
        with suppress(OutOfBudget):
            yield from exploring
            yield from self._settle()

    def _settle(self) -> Iterator[None]:
        """Plays out those that lie near the line between two verdicts, the clearest first."""
        doubtful, self._doubtful = sorted(self._doubtful, key=lambda each: each[0]), []
        for _, key, change in doubtful:
            if len(self.found) < _ENOUGH and key not in self._fruitful:
                summary = yield from self._play(change.encounter, self._trials)
                if summary and summary.verdict is self._wanted and summary.sure:
                    self._offer(key, change, summary)

    def _offer(self, key: str, change: Change, summary: Summary) -> None:
        self._fruitful.add(key)
        if all(change.text != suggestion.text for suggestion in self.found):
            self.found.append(Suggestion(change.text, change.encounter, summary))

    def _changes(self, now: Verdict | None) -> Iterator[None]:
        if now is None:
            # Apart from the rest, so that knowing the verdict beforehand changes no suggestion.
            played = yield from self._play(self._encounter, self._new_trials())
            if played is None:
                return
            now = played.verdict
        gap = gap_between(now, self._wanted)
        self.already = not gap
        if self.already:
            return
        sign = _sign(gap)
        firsts = dials(self._campaign, self._encounter, sign)
        ends = yield from self._turn(firsts, sign, abs(gap) - 1)
        # Where one change falls short or goes too far, a second may make up the difference.
        for key, (change, gap) in sorted(ends.items(), key=lambda end: abs(end[1][1])):
            if len(self.found) < _ENOUGH:
                way = _sign(gap)
                seconds = {
                    other: _after(key, change, dial)
                    for other, dial in dials(self._campaign, change.encounter, way).items()
                    if _apart(key, other) and (way != sign or other not in self._fruitful)
                }
                yield from self._turn(seconds, way, abs(gap), most=len(self.found) + 1)

    def _fresh(self, creatures: Iterable[Creature], random: Random) -> Iterator[None]:
        old = pinned(self._campaign, self._encounter)
        members = tuple(m for m in old.members if m.side is not Side.FOES)
        bare = replace(old, members=members)
        foes_at = (m.places for m in old.members if m.side is Side.FOES and not m.absent)
        lair = next((places[0] for places in foes_at if places), None)
        yield
        party = encounter_lineup(self._campaign, bare).on(Side.PARTY)
        if not party:
            return
        level = sum(entrant.combatant.sheet.level for entrant in party) / len(party)
        aim = level + (SCALE.index(self._wanted) - 3) / 2
        friends = {member.creature for member in members}
        # An NPC whom the GM has made anything but hostile is no foe to pick at random.
        hostile = ("", *self._campaign.rules.wary_attitudes[:1])
        foes = [
            c
            for c in creatures
            if not (c.one_of_a_kind or c.id in self._campaign.companions)
            and c.attitude in hostile
            and c.id not in friends
            and (c.role is Role.MONSTER or not c.dead)
        ]
        yield
        foes.sort(key=lambda creature: abs(creature.level - aim) + 2 * random.random())
        pool = yield from self._take_on(foes[: 3 * _POOL], friends)
        tried = set[str]()
        for tries in range(_FRESH_TRIES if pool else 0):
            apt = pool[: _LEAST_POOL + 1 + tries // 2]  # Those of the fittest Levels come first.
            kinds = random.sample(apt, min(random.choice((1, 2, 2, 2, 3, 3)), len(apt)))
            kinds.sort(key=lambda creature: (-creature.level, creature.id))
            key = " ".join(creature.id for creature in kinds)
            if key not in tried and len(self.found) < MOST_SUGGESTIONS:
                tried.add(key)
                drawn = fresh_dial(self._campaign, bare, kinds, lair)
                dial = (each for each in drawn if _foes_of(each.encounter) != _foes_of(old))
                ends = yield from self._turn({key: dial}, 1, SCALE.index(self._wanted) - 1)
                # If even a horde falls far short, its least member is no use here.
                if key in ends and ends[key][1] > 1 and len(pool) > _LEAST_POOL:
                    pool.remove(kinds[-1])

    def _take_on(
        self, foes: Sequence[Creature], friends: set[str]
    ) -> Generator[None, None, list[Creature]]:
        """Those that can attack. Trials use a campaign of just these, as it may have thousands."""
        by_id = self._campaign.creature_by_id
        own = tuple(by_id[key] for key in (*friends, *(foe.id for foe in foes)) if key in by_id)
        whole = self._campaign
        trial = Campaign(creatures=own, maps=whole.maps, library=whole.library, rules=whole.rules)
        pool: list[Creature] = []
        for foe in foes:
            if len(pool) < _POOL:
                trial = adopt(trial, [foe.id])
                if trial.statistics(trial.creature_by_id[foe.id]).attacks:
                    pool.append(foe)
                yield
        self._campaign = trial
        return pool

    def _turn(
        self, by_key: dict[str, Dial], sign: int, gap: int, most: int = MOST_SUGGESTIONS
    ) -> Generator[None, None, dict[str, tuple[Change, int]]]:
        """Tries each dial once, and then goes on with whichever has come nearest.

        For each that found nothing, gives its nearest setting and the gap that is left.
        """
        waiting = {key: Notches(dial, gap) for key, dial in by_key.items()}
        ends: dict[str, tuple[Change, int]] = {}
        while waiting and len(self.found) < most:
            key = max(waiting, key=lambda key: waiting[key].promise)
            notches = waiting.pop(key)
            change = yield from notches.next()
            if change is None:
                continue
            # As applying it would.
            together = kept_together(self._campaign, self._encounter, change.encounter)
            change = replace(change, encounter=together)
            summary = yield from self._play(together, self._trials, self._wanted)
            if summary is None:
                notches.missed_by(-1)
            elif left := self._gap_left(summary, sign):
                notches.missed_by(left * sign)
                if key not in ends or abs(left) <= abs(ends[key][1]):
                    ends[key] = (change, left)
                if summary.verdict is self._wanted:
                    self._doubtful.append((self._trials.needed(summary), key, change))
            else:
                ends.pop(key, None)
                self._offer(key, change, summary)
                continue
            waiting[key] = notches
            if self._trials.running_low:
                yield from self._settle()
        return ends

    def _play(
        self, encounter: Encounter, trials: Trials, hope: Verdict | None = None
    ) -> Generator[None, None, Summary | None]:
        yield
        lineup = encounter_lineup(self._campaign, encounter, current_hp=self._current_hp)
        yield
        return None if lineup.problem else (yield from trials.play(lineup, hope))

    def _gap_left(self, summary: Summary, sign: int) -> int:
        """0 only if it is beyond doubt. If it could be off either way, it is off by `sign`."""
        if gap := gap_between(summary.verdict, self._wanted):
            return gap
        ways = {_sign(gap_between(each, self._wanted)) for each in summary.could_be(summary.fights)}
        return sign if sign in ways else sum(ways)


def _foes_of(encounter: Encounter) -> Counter[str]:
    foes = (m for m in encounter.members if m.side is Side.FOES and not m.absent)
    return Counter(member.creature for member in foes for _ in range(member.count))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _apart(first: str, second: str) -> bool:
    """Whether the first dial's words stay true after the second has been turned."""
    (what, _, row), (next_what, _, next_row) = first.partition(" "), second.partition(" ")
    same_row = row == next_row or "all" in (row, next_row)
    return not same_row or (what != next_what and (what, next_what) != ("hp", "level"))


def _after(key: str, first: Change, dial: Dial) -> Dial:
    """It stops short of leaving out the very foe that the first has changed."""
    row = key.partition(" ")[2]
    changed = find(first.encounter.members, row)
    for second in dial:
        if changed and not find(second.encounter.members, row):
            return
        yield Change(f"{first.text}; {second.text}", second.encounter)
