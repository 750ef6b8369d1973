"""`fragments forecast`: plays a fight many times and prints the odds."""

import json
from argparse import Namespace

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.encounters import encounter_named
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt, unused_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.forecast.assumptions import assumptions, not_simulated
from fragments_desktop.forecast.lineup import Lineup, encounter_lineup, named_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign

MAX_FIGHTS = 1_000_000


def run(arguments: Namespace) -> int:
    if not 1 <= arguments.fights <= MAX_FIGHTS:
        raise InputError(f"--fights must be from 1 to {MAX_FIGHTS:,}.")
    sides = (arguments.party, arguments.foes)
    if any(sides) if arguments.encounter is not None else not all(sides):
        raise InputError("Give either --encounter, or both --party and --foes.")
    campaign = load_campaign(arguments.file)
    if arguments.encounter is None:
        lineup = _named_lineup(campaign, arguments)
    else:
        encounter = encounter_named(campaign, arguments.encounter)
        lineup = encounter_lineup(campaign, encounter, current_hp=arguments.current_hp)
    targets = Targets(arguments.targets)
    summary = Forecast(lineup, targets, fights=arguments.fights, seed=arguments.seed).finish()
    print((_json if arguments.json else _text)(summary, lineup, targets))
    return 0


def _named_lineup(campaign: Campaign, arguments: Namespace) -> Lineup:
    known = replace(campaign, creatures=(*campaign.creatures, *unused_bestiary(campaign)))
    chosen = [
        (side, creature_named(known, name).id)
        for side, names in ((Side.PARTY, arguments.party), (Side.FOES, arguments.foes))
        for name in names
    ]
    campaign = adopt(campaign, (key for _, key in chosen))  # In memory only.
    creatures = [(campaign.creature_by_id[key], side) for side, key in chosen]
    return named_lineup(campaign, creatures, current_hp=arguments.current_hp)


def _json(summary: Summary, lineup: Lineup, targets: Targets) -> str:
    chances = {key: getattr(summary, key) for key in ("win", "any_down", "any_dead", "stalemate")}
    report = {
        "fights": summary.fights,
        "verdict": summary.verdict,
        **{key: chance.value for key, chance in chances.items()},
        "margins": {key: round(chance.margin, 6) for key, chance in chances.items()},
        "mean_rounds": summary.mean_rounds,
        "hp_left": round(summary.hp_left, 6),
        "hp_histogram": summary.histogram,
        "party": [
            {"name": r.name, "down": r.down.value, "dead": r.dead.value, "hp_left": r.hp_left}
            for r in summary.risks
        ],
        "targets": targets,
        "not_simulated": not_simulated(lineup),
        "left_out": lineup.left_out,
    }
    return json.dumps(report, indent=2, ensure_ascii=False)


def _text(summary: Summary, lineup: Lineup, targets: Targets) -> str:
    chances = {"Party wins": summary.win, "A PC drops": summary.any_down}
    chances["A PC dies"] = summary.any_dead
    if summary.stalemate.times:
        chances["Stalemate"] = summary.stalemate
    width = max(len(risk.name) for risk in summary.risks)
    unplayed = not_simulated(lineup)
    lines = [
        f"{summary.verdict}. {summary.verdict.meaning}",
        *filter(None, [lineup.left_out]),
        *["Not simulated:"] * bool(unplayed),
        *(f"  {name}: {', '.join(abilities)}" for name, abilities in unplayed.items()),
        "",
        *(
            f"{name:<11}{chance.value:>7.1%}  {chance.margin_text}"
            for name, chance in chances.items()
        ),
        f"{'Rounds':<11}{summary.mean_rounds:>7.1f}",
        f"{'HP left':<11}{summary.hp_left:>7.0%}",
        "",
        f"{'':<{width}}  Drops   Dies  HP left",
        *(
            f"{risk.name:<{width}}  {risk.down!s:>5}  {risk.dead!s:>5}  {risk.hp_left:>7.0%}"
            for risk in summary.risks
        ),
        "",
        f"From {counted(summary.fights, 'fight')}, assuming:",
        *(f"  {sentence}" for sentence in assumptions(targets)),
    ]
    return "\n".join(lines)
