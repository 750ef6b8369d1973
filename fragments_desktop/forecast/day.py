"""Plays several encounters in a row, with the party carried from each to the next."""

from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Purpose
from fragments_desktop.campaign.nights import still_to_play
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.camp import Camp
from fragments_desktop.forecast.lineup import Lineup, encounter_lineup
from fragments_desktop.forecast.running import FIGHTS
from fragments_desktop.forecast.simulation import Simulation, warm_up
from fragments_desktop.forecast.summary import HP_BANDS, Chance, Risk, Summary
from fragments_desktop.forecast.tactics import Targets


class Leg(Struct, frozen=True):
    """One fight of a day."""

    name: str
    lineup: Lineup
    rested: bool = False  # Just before it.


class LegSummary(Struct, frozen=True):
    """Its chances are over all the days played."""

    name: str
    days: int
    heroes: tuple[str, ...]
    played: Summary | None  # Of the days on which the party got this far, if there were any.

    @property
    def reached(self) -> Chance:
        return Chance(self.played.fights if self.played else 0, self.days)

    @property
    def defeat(self) -> Chance:
        """That the whole party falls in this very fight."""
        return Chance(self.played.defeat.times if self.played else 0, self.days)

    @property
    def ends_here(self) -> Chance:
        """In a defeat or a stalemate."""
        return Chance(self.reached.times - self.overall.win.times, self.days)

    @property
    def overall(self) -> Summary:
        """A day that never got this far counts as not won, and as leaving no HP."""
        played, share = self.played or _unplayed(self.heroes), self.reached.value

        def of_days(chance: Chance) -> Chance:
            return Chance(chance.times, self.days)

        def over_days(risk: Risk) -> Risk:
            return Risk(risk.name, of_days(risk.down), of_days(risk.dead), risk.hp_left * share)

        none_left, *bands = (band * share for band in played.histogram)
        return replace(
            played,
            fights=self.days,
            win=of_days(played.win),
            stalemate=of_days(played.stalemate),
            any_down=of_days(played.any_down),
            any_dead=of_days(played.any_dead),
            hp_left=played.hp_left * share,
            histogram=(none_left + (1 - share), *bands),
            risks=tuple(map(over_days, played.risks)),
            allies=tuple(map(over_days, played.allies)),
        )


class DaySummary(Struct, frozen=True, kw_only=True):
    days: int
    any_dead: Chance  # At any time of the day.
    legs: tuple[LegSummary, ...]
    items_used: tuple[tuple[str, float], ...]  # Between the fights: a name, and how many a day.

    @property
    def win(self) -> Chance:
        """That the party gets through all of it."""
        return self.legs[-1].overall.win

    @property
    def defeat(self) -> Chance:
        return Chance(sum(leg.defeat.times for leg in self.legs), self.days)

    @property
    def trouble(self) -> str:
        """Says where it goes wrong."""
        number, worst = max(enumerate(self.legs, 1), key=lambda each: each[1].ends_here.times)
        if not worst.ends_here.times:
            return "The party got through every day that was played."
        how = "the whole party falls"
        if worst.defeat.times < worst.ends_here.times:
            how = f"{how}, or nobody wins," if worst.defeat.times else "nobody wins"
        return (
            f"It most often goes wrong in fight {number}, {worst.name}, "
            f"where {how} on {worst.ends_here} of days."
        )


def legs_of(campaign: Campaign, night: Night, *, current_hp: bool = False) -> Iterator[Leg]:
    """Those of its encounters that are still to be fought."""
    rested = False
    for part in still_to_play(campaign, night.parts):
        if part.purpose is Purpose.ENCOUNTER and (
            encounter := find(campaign.encounters, part.subject)
        ):
            lineup = encounter_lineup(campaign, encounter, current_hp=current_hp)
            yield Leg(encounter.name, lineup, rested)
            rested = False
        rested = rested or part.purpose is Purpose.REST


class DayForecast:
    """As with a `Forecast`, the answer never depends on the slices."""

    def __init__(
        self,
        legs: Sequence[Leg],
        targets: Targets = Targets.RANDOM,
        *,
        pause: bool = True,
        days: int = FIGHTS,
        seed: int = 0,
    ) -> None:
        if not legs:
            raise InputError("A day needs at least one encounter.")
        for leg in legs:
            if leg.lineup.problem:
                raise InputError(f"“{leg.name}” cannot be played. {leg.lineup.problem}")
        self.days = days
        self.played = 0
        self._legs = legs
        self._pause = pause
        self._simulations: list[Simulation] = []
        self._camp: Camp | None = None
        self._deaths = 0
        self.steps = self._steps(targets, Stream(seed))

    def _steps(self, targets: Targets, stream: Stream) -> Iterator[None]:
        for leg in self._legs:
            yield from warm_up(leg.lineup)
            self._simulations.append(Simulation(leg.lineup, targets, stream))
            yield
        camp = self._camp = Camp([each.battle for each in self._simulations], stream)
        for _ in range(self.days):
            yield from self._day(camp)
            self.played += 1
            yield

    def _day(self, camp: Camp) -> Iterator[None]:
        camp.reset()
        died = False
        for number, (leg, simulation) in enumerate(zip(self._legs, self._simulations, strict=True)):
            simulation.battle.reset()
            if number:
                camp.come_back(number - 1)
            if leg.rested:
                camp.rest()
            if leg.rested or (number and self._pause):
                yield from camp.pause(number)
            if number or leg.rested:
                camp.set_out(number)
            living = [hero for hero in simulation.heroes if not hero.dead]
            yield from simulation.fight()
            died = died or any(hero.dead for hero in living)
            if not simulation.won:
                break
        self._deaths += died

    def between_days(self) -> Iterator[bool]:
        """Its steps, each with whether a day has just ended, so that `summary` can be read."""
        played = self.played
        for _ in self.steps:
            yield self.played > played
            played = self.played

    def summary(self) -> DaySummary:
        """Of the days so far, just as one has ended."""
        assert self._camp is not None
        days, names = self.played, self._legs[0].lineup.library.by_id
        return DaySummary(
            days=days,
            any_dead=Chance(self._deaths, days),
            legs=tuple(
                LegSummary(
                    leg.name,
                    days,
                    tuple(hero.name for hero in simulation.heroes),
                    simulation.tally.summary() if simulation.tally.fights else None,
                )
                for leg, simulation in zip(self._legs, self._simulations, strict=True)
            ),
            items_used=tuple(
                (names[key].name, times / days)
                for key, times in self._camp.items_used.most_common()
            ),
        )

    def finish(self) -> DaySummary:
        deque(self.steps, maxlen=0)
        return self.summary()


def _unplayed(heroes: Sequence[str]) -> Summary:
    never = Chance(0, 1)
    return Summary(
        fights=1,
        win=never,
        stalemate=never,
        any_down=never,
        any_dead=never,
        mean_rounds=0.0,
        usual_rounds=(0, 0),
        hp_left=0.0,
        hp_lost=0.0,
        histogram=(1.0,) + (0.0,) * HP_BANDS,
        risks=tuple(Risk(name, never, never, 0.0) for name in heroes),
    )
