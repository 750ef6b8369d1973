"""Searches for small changes, or fresh sets of foes, that get the verdict the GM wants."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.companions import kept_together
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.forecast.dials import Change, Dial, dials, fresh_dial, pinned
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.verdict import SCALE, Verdict
from fragments_desktop.rules.creature import Creature, Sheet
from fragments_desktop.rules.terms import Role, Side

MOST_SUGGESTIONS = 4


class _Pace(Struct, frozen=True):
    """Work is counted and never timed, so that any machine gives one answer.

    Its unit is about a microsecond of the compiled engine.
    """

    looks: tuple[int, ...]  # More fights for one that seems right, until it is beyond doubt.
    budget: int  # Of one search. The window runs two at once.
    setting_up: int  # For each creature of a candidate.
    round: int  # For each creature in each Round.


_IN_RANGE = _Pace(looks=(50, 150, 400, 1_000, 2_000), budget=1_000_000, setting_up=1_000, round=2)
_ON_GROUND = _Pace(looks=(24, 80, 200, 400), budget=2_100_000, setting_up=2_500, round=24)
_NEW_SHEET = 25_000  # Working out the odds of a foe that the search has not yet met.
# Of the budget. Fights with foes who are all new cost more than is counted.
_FRESH_SHARE = 0.6
_BATCH = 1_000  # Creatures, over all the fights that are played before they are paid for.
_POOL = 10
_FRESH_TRIES = 40


class Suggestion(Struct, frozen=True):
    text: str
    encounter: Encounter  # It may name starter creatures that the campaign has yet to adopt.
    summary: Summary


class _OutOfBudget(Exception):
    pass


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
        self._targets = targets
        self._current_hp = current_hp
        self._pace = _ON_GROUND if encounter.map or encounter.apart else _IN_RANGE
        self._budget: float = self._pace.budget
        self._met: set[Sheet] = set()
        self._fruitful: set[str] = set()  # The keys of dials that have given a suggestion.

    def changes(self, now: Verdict | None = None) -> Iterator[None]:
        """`now` is the verdict of its finished forecast, if it has one."""
        return _within_budget(self._changes(now))

    def fresh(self, creatures: Iterable[Creature], seed: int = 0) -> Iterator[None]:
        """Other foes for the same party, from `creatures`, which may be starter ones."""
        self._budget *= _FRESH_SHARE
        return _within_budget(self._fresh(creatures, Random(seed)))

    def _changes(self, now: Verdict | None) -> Iterator[None]:
        if now is None:
            played = yield from self._play(self._encounter)
            if played is None:
                return
            # So that knowing the verdict beforehand changes no suggestion.
            now, self._budget, self._met = played.verdict, self._pace.budget, set()
        sign = self._way_from(now)
        self.already = not sign
        if self.already:
            return
        ends = yield from self._turn(dials(self._campaign, self._encounter, sign), sign)
        aim = SCALE.index(self._wanted)
        # Where one change falls short or goes too far, a second may make up the difference.
        for key in sorted(ends, key=lambda key: abs(_rank(ends[key][1].verdict) - aim)):
            change, summary = ends[key]
            way = self._way_from(summary.verdict)
            if way and len(self.found) < MOST_SUGGESTIONS - 1:
                seconds = {
                    other: _after(change, dial)
                    for other, dial in dials(self._campaign, change.encounter, way).items()
                    if _apart(key, other) and (way != sign or other not in self._fruitful)
                }
                yield from self._turn(seconds, way, most=len(self.found) + 1)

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
        for _ in range(_FRESH_TRIES if pool else 0):
            if len(self.found) < MOST_SUGGESTIONS:
                dial = fresh_dial(self._campaign, bare, pool, lair, random)
                yield from self._turn({"": dial}, 1)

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
        self, by_key: dict[str, Dial], sign: int, most: int = MOST_SUGGESTIONS
    ) -> Generator[None, None, dict[str, tuple[Change, Summary]]]:
        """Turns each dial a notch in rotation, so that the smallest changes are found first.

        Gives the last setting of each dial that found nothing.
        """
        waiting, ends = deque(by_key.items()), {}
        while waiting and len(self.found) < most:
            key, dial = waiting.popleft()
            yield
            change = next(dial, None)
            if change is None:
                continue
            # As applying it would.
            together = kept_together(self._campaign, self._encounter, change.encounter)
            change = replace(change, encounter=together)
            summary = yield from self._play(together, hopeful=True)
            if summary is None:
                continue
            ends[key] = (change, summary)
            way = self._way_from(summary.verdict)
            if not way and summary.sure:
                del ends[key]
                self._fruitful.add(key)
                if all(change.text != suggestion.text for suggestion in self.found):
                    self.found.append(Suggestion(change.text, change.encounter, summary))
            elif way != -sign:
                waiting.append((key, dial))
        return ends

    def _play(
        self, encounter: Encounter, *, hopeful: bool = False
    ) -> Generator[None, None, Summary | None]:
        """If `hopeful`, it stops as soon as the verdict looks like another than the wanted one."""
        yield
        lineup = encounter_lineup(self._campaign, encounter, current_hp=self._current_hp)
        if lineup.problem:
            return None
        yield
        pace, size = self._pace, sum(entrant.count for entrant in lineup.entrants)
        new = {entrant.combatant.sheet for entrant in lineup.on(Side.FOES)} - self._met
        self._met |= new
        self._spend(pace.setting_up * size + _NEW_SHEET * len(new))
        forecast, rounds = Forecast(lineup, self._targets), 0.0
        for fights in pace.looks:
            while forecast.played < fights:
                # A crowd is paid for sooner, as it could use up the whole budget in one look.
                yield from forecast.steps_to(min(fights, forecast.played + _BATCH // size + 1))
                summary = forecast.summary()
                before, rounds = rounds, summary.mean_rounds * summary.fights
                self._spend(pace.round * size * (rounds - before))
            off = abs(_rank(summary.verdict) - _rank(self._wanted))
            # At the first look, the next verdict along may be only chance.
            first = fights == pace.looks[0]
            if (summary.sure and (off or not first)) or (hopeful and off > first):
                break
        return summary

    def _spend(self, work: float) -> None:
        self._budget -= work
        if self._budget < 0:
            raise _OutOfBudget

    def _way_from(self, verdict: Verdict) -> int:
        """1 if the wanted verdict is harder, -1 if it is easier, and 0 if this is it."""
        gap = _rank(self._wanted) - _rank(verdict)
        return (gap > 0) - (gap < 0)


def _rank(verdict: Verdict) -> int:
    # Weaker foes end a stalemate, so it counts as harder than anything.
    return SCALE.index(verdict) if verdict in SCALE else len(SCALE)


def _apart(first: str, second: str) -> bool:
    """Whether the first dial's words stay true after the second has been turned."""
    (what, _, row), (next_what, _, next_row) = first.partition(" "), second.partition(" ")
    same_row = row == next_row or "all" in (row, next_row)
    return not same_row or (what != next_what and (what, next_what) != ("hp", "level"))


def _after(first: Change, dial: Dial) -> Dial:
    return (Change(f"{first.text}; {second.text}", second.encounter) for second in dial)


def _within_budget(steps: Iterator[None]) -> Iterator[None]:
    try:
        yield from steps
    except _OutOfBudget:
        return
