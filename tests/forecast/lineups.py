"""Small lineups for the forecast's tests."""

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.tactics import Targets
from tests.cases import abilities, creature
from tests.engine.table import campaign_of, row

# With this an attack always hits.
SURE = "Attack +100"
FIRST = f"{SURE}; Initiative +100"


def encounter_of(*rows, **more):
    return Encounter(id="test", name="Test", members=rows, **more)


def certain(*creatures, rules=None, rows=(), **more):
    """A lineup in which critical hits change nothing."""

    campaign = campaign_of(*creatures)
    changes = {"critical_multiplier": 1, **(rules or {})}
    campaign = replace(campaign, rules=replace(campaign.rules, **changes))
    encounter = encounter_of(*(rows or map(row, creatures)), **more)
    return encounter_lineup(campaign, encounter, current_hp=True)


def played(lineup, fights=200, targets=Targets.RANDOM, seed=0):
    return Forecast(lineup, targets, fights=fights, seed=seed).finish()


def verdict_of(campaign, encounter):
    return Forecast(encounter_lineup(campaign, encounter), fights=2_000).finish().verdict


def able(made, text):
    return replace(made, abilities=abilities(text))


def foe(hp):
    return creature("Foe", has=f"Max HP {hp - 15:+}")
