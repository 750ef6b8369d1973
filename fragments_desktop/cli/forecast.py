"""`fragments forecast`: plays a fight, or a day of them, many times and prints the odds."""

from argparse import Namespace

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.encounter import MAX_APART
from fragments_desktop.campaign.encounters import encounter_named
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt, unused_bestiary
from fragments_desktop.cli.forecast_report import Played, day_json, day_text, fight_json, fight_text
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.forecast.day import DayForecast, Leg
from fragments_desktop.forecast.lineup import encounter_lineup, named_lineup, on_open_ground
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign

MAX_FIGHTS = 1_000_000

_MOST_FIGHTS = 50  # In a day.


def run(arguments: Namespace) -> int:
    _check(arguments)
    campaign = load_campaign(arguments.file)
    print(_day(campaign, arguments) if arguments.day else _fight(campaign, arguments))
    return 0


def _check(arguments: Namespace) -> None:
    if not 1 <= arguments.fights <= MAX_FIGHTS:
        raise InputError(f"--fights must be from 1 to {MAX_FIGHTS:,}.")
    if not 0 <= (arguments.apart or 0) <= MAX_APART:
        raise InputError(f"--apart must be from 0 to {MAX_APART} feet.")
    sides, day = (arguments.party, arguments.foes), arguments.day or ()
    ways = (arguments.encounter is not None, bool(day), any(sides))
    if sum(ways) != 1 or any(sides) != all(sides):
        raise InputError("Give either --encounter, or --day, or both --party and --foes.")
    if not day and (arguments.no_pause or arguments.rest_after):
        raise InputError("--no-pause and --rest-after go with --day.")
    if len(day) > _MOST_FIGHTS:
        raise InputError(f"--day takes at most {_MOST_FIGHTS} encounters.")
    for number in arguments.rest_after or ():
        if not 1 <= number < len(day):
            raise InputError(f"--rest-after {number} is not between two of the day's fights.")


def _fight(campaign: Campaign, arguments: Namespace) -> str:
    if arguments.encounter is None:
        played = _named(campaign, arguments)
    else:
        played = _prepared(campaign, arguments.encounter, arguments)
    forecast = Forecast(played.lineup, played.targets, fights=arguments.fights, seed=arguments.seed)
    return (fight_json if arguments.json else fight_text)(forecast.finish(), played)


def _day(campaign: Campaign, arguments: Namespace) -> str:
    fights = [_prepared(campaign, name, arguments) for name in arguments.day]
    rests, pause = arguments.rest_after or (), not arguments.no_pause
    legs = [Leg(each.name, each.lineup, before in rests) for before, each in enumerate(fights)]
    day = DayForecast(
        legs, fights[0].targets, pause=pause, days=arguments.fights, seed=arguments.seed
    )
    return (day_json if arguments.json else day_text)(day.finish(), fights, rests, pause)


def _prepared(campaign: Campaign, name: str, arguments: Namespace) -> Played:
    encounter = encounter_named(campaign, name)
    own_map = find(campaign.maps, encounter.map)
    if arguments.apart is not None:
        encounter = replace(encounter, map="", apart=arguments.apart)
    lineup = encounter_lineup(campaign, encounter, current_hp=arguments.current_hp)
    return Played(
        lineup, Targets(arguments.targets), encounter.name, own_map.name if own_map else ""
    )


def _named(campaign: Campaign, arguments: Namespace) -> Played:
    known = replace(campaign, creatures=(*campaign.creatures, *unused_bestiary(campaign)))
    chosen = [
        (side, creature_named(known, name).id)
        for side, names in ((Side.PARTY, arguments.party), (Side.FOES, arguments.foes))
        for name in names
    ]
    campaign = adopt(campaign, (key for _, key in chosen))  # In memory only.
    creatures = [(campaign.creature_by_id[key], side) for side, key in chosen]
    lineup = named_lineup(campaign, creatures, current_hp=arguments.current_hp)
    return Played(on_open_ground(lineup, arguments.apart or 0), Targets(arguments.targets))
