"""What `fragments forecast` prints, in words and as JSON."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.common.words import counted
from fragments_desktop.forecast.assumptions import (
    assumptions,
    ground_text,
    idle_text,
    not_simulated,
)
from fragments_desktop.forecast.day import DaySummary, LegSummary
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.summary import Chance, Risk, Summary
from fragments_desktop.forecast.tactics import Targets

_MOST_HARMS = 5
_FALLS = "Whole party falls"
_WIDTH = len(_FALLS) + 1
_PAUSES = {
    True: "Between fights the party Focuses, and heals with what it has.",
    False: "Between fights the party goes straight on, unless it rests.",
}


class Played(Struct, frozen=True):
    lineup: Lineup
    targets: Targets
    name: str = ""  # Of the encounter.
    map: str = ""  # The name of its map, even if that was set aside.

    def ground(self) -> dict[str, object]:
        layout = self.lineup.layout
        kind = "open" if self.lineup.apart else "map" if layout else "none"
        return {
            "kind": kind,
            "map": self.map if kind == "map" else None,
            "apart": self.lineup.apart or None,
            "feet": [layout.columns * layout.feet, layout.rows * layout.feet] if layout else None,
        }


def fight_json(summary: Summary, played: Played) -> str:
    return _dumped(_fight_keys(summary, summary.defeat, played))


def day_json(day: DaySummary, fights: Sequence[Played], rests: Collection[int], pause: bool) -> str:
    encounters = [
        {
            "name": leg.name,
            "rested": before in rests,
            "reached": leg.reached.value,
            "verdict_if_reached": leg.played.verdict if leg.played else None,
            **_fight_keys(leg.overall, leg.defeat, played),
        }
        for before, (leg, played) in enumerate(zip(day.legs, fights, strict=True))
    ]
    return _dumped(
        {
            "fights": day.days,
            **_chance_keys({"win": day.win, "defeat": day.defeat, "any_dead": day.any_dead}),
            "pause": pause,
            "targets": fights[0].targets,
            "items_used_between": _rounded(day.items_used),
            "encounters": encounters,
        }
    )


def _fight_keys(summary: Summary, defeat: Chance, played: Played) -> dict[str, object]:
    chances = {key: getattr(summary, key) for key in ("win", "any_down", "any_dead", "stalemate")}
    return {
        "fights": summary.fights,
        "verdict": summary.verdict,
        **_chance_keys({**chances, "defeat": defeat}),
        "mean_rounds": summary.mean_rounds,
        "hp_left": round(summary.hp_left, 6),
        "hp_histogram": summary.histogram,
        "party": _risk_keys(summary.risks),
        "allies": _risk_keys(summary.allies),
        "harms": [
            {"creature": harm.creature, "ability": harm.ability, "hp": round(harm.hp, 6)}
            for harm in summary.harms
        ],
        "energy_used": round(summary.energy_used, 6),
        "items_used": _rounded(summary.items_used),
        "ground": played.ground(),
        "targets": played.targets,
        "not_simulated": not_simulated(played.lineup),
        "left_out": played.lineup.left_out,
    }


def _risk_keys(risks: Iterable[Risk]) -> list[dict[str, object]]:
    return [
        {"name": r.name, "down": r.down.value, "dead": r.dead.value, "hp_left": r.hp_left}
        for r in risks
    ]


def _chance_keys(chances: Mapping[str, Chance]) -> dict[str, object]:
    margins = {key: round(chance.margin, 6) for key, chance in chances.items()}
    return {**{key: chance.value for key, chance in chances.items()}, "margins": margins}


def _rounded(items: Iterable[tuple[str, float]]) -> dict[str, float]:
    return {name: round(times, 6) for name, times in items}


def _dumped(report: Mapping[str, object]) -> str:
    return json.dumps(report, indent=2, ensure_ascii=False)


def fight_text(summary: Summary, played: Played) -> str:
    chances = {
        "Party wins": summary.win,
        _FALLS: summary.defeat,
        "A PC drops": summary.any_down,
        "A PC dies": summary.any_dead,
    }
    if summary.stalemate.times:
        chances["Stalemate"] = summary.stalemate
    risks = [*summary.risks, *(replace(r, name=f"{r.name} (Ally)") for r in summary.allies)]
    width = max(len(risk.name) for risk in risks)
    harms = [
        (f"{harm.creature}: {harm.ability}" if harm.creature else harm.ability, harm.hp)
        for harm in summary.harms[:_MOST_HARMS]
    ]
    lines = [
        f"{summary.verdict}. {summary.verdict.meaning}",
        *_left_out([played]),
        "",
        *_chance_lines(chances),
        f"{'Rounds':<{_WIDTH}}{summary.mean_rounds:>7.1f}",
        f"{'HP left':<{_WIDTH}}{summary.hp_left:>7.0%}",
        f"{'Energy used':<{_WIDTH}}{summary.energy_used:>7.0%}",
        "",
        f"{'':<{width}}  Drops   Dies  HP left",
        *(
            f"{risk.name:<{width}}  {risk.down!s:>5}  {risk.dead!s:>5}  {risk.hp_left:>7.0%}"
            for risk in risks
        ),
        *_amounts("HP that the PCs lose in a fight, to:", harms),
        *_amounts("Items used in a fight:", summary.items_used),
        "",
        ground_text(played.lineup, played.map),
        f"From {counted(summary.fights, 'fight')}, assuming:",
        *(f"  {sentence}" for sentence in assumptions(played.lineup, played.targets)),
    ]
    return "\n".join(lines)


def day_text(day: DaySummary, fights: Sequence[Played], rests: Collection[int], pause: bool) -> str:
    names = [f"{number}. {leg.name}" for number, leg in enumerate(day.legs, 1)]
    width = max(map(len, names))
    table = [f"{'':<{width}}  Reached    Won  {_FALLS}  If reached"]
    for number, (name, leg) in enumerate(zip(names, day.legs, strict=True), 1):
        table += [f"{name:<{width}}{_leg_cells(leg)}", *["   Rest"] * (number in rests)]
    lines = [
        f"The party gets through the day {day.win} of the time.",
        day.trouble,
        *_left_out(fights),
        "",
        *_chance_lines({"Gets through": day.win, _FALLS: day.defeat, "A PC dies": day.any_dead}),
        "",
        *table,
        *_amounts("Items used between a day's fights:", day.items_used),
        "",
        *dict.fromkeys(f"{each.name}: {ground_text(each.lineup, each.map)}" for each in fights),
        f"From {counted(day.days, 'day')}. {_PAUSES[pause]}",
    ]
    return "\n".join(lines)


def _leg_cells(leg: LegSummary) -> str:
    met = f"{leg.played.verdict}, leaving {leg.played.hp_left:.0%} HP" if leg.played else "-"
    return f"{leg.reached!s:>9}{leg.overall.win!s:>7}  {leg.defeat!s:>{len(_FALLS)}}  {met}"


def _left_out(fights: Sequence[Played]) -> list[str]:
    unplayed = {name: own for f in fights for name, own in not_simulated(f.lineup).items()}
    return [
        *filter(None, dict.fromkeys(idle_text(each.lineup) for each in fights)),
        *["Not simulated:"] * bool(unplayed),
        *(f"  {name}: {', '.join(abilities)}" for name, abilities in unplayed.items()),
    ]


def _chance_lines(chances: Mapping[str, Chance]) -> list[str]:
    return [f"{name:<{_WIDTH}}{c.value:>7.1%}  {c.margin_text}" for name, c in chances.items()]


def _amounts(heading: str, amounts: Sequence[tuple[str, float]]) -> list[str]:
    lines = [f"{amount:>7.1f}  {name}" for name, amount in amounts if amount >= 0.05]
    return ["", heading, *lines] if lines else []
