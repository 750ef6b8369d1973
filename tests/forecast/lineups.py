"""Small lineups, and the forecast's tactics played through the combat engine."""

from random import Random

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.combat.actions import actions_allowed, focus
from fragments_desktop.combat.allegiance import enemies, victor
from fragments_desktop.combat.strikes import Strike, odds_of, resolve
from fragments_desktop.combat.turns import next_turn
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.tactics import Targets, best_attack, worth
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.notation import parse_attacks
from tests.combat.table import campaign_of, row

# With this an attack always hits.
SURE = "Attack +100"


def armed(made, fights):
    """With attacks that may inflict any condition in the tests' Library, Dazed among them."""
    return replace(made, attacks=parse_attacks(fights, campaign_of().library.vocabulary))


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


class EnginePlayer:
    """Every roll, receipt, condition and Turn comes from the engine. Only the choices are ours."""

    def __init__(self, targets=Targets.RANDOM, seed=0):
        self.roller = random_roller(seed)
        self._random = Random(seed + 1)
        self._targets = targets
        self._worth = {}

    def finish(self, fight):
        while not victor(fight):
            me = fight.acting
            standing = me and fight.status(me) is Status.STANDING
            can_act = standing and me.actions_used < actions_allowed(fight, me)
            fight = (can_act and self._act(fight, me)) or next_turn(fight)
        return fight

    def _act(self, fight, me):
        if not (foes := enemies(fight, me)):
            return None
        if self._targets is Targets.WEAKEST:
            target = min(foes, key=lambda foe: foe.creature.hp)
        else:
            target = self._random.choice(foes)
        stats = fight.statistics(me)
        strikes = {
            attack: Strike(me.id, index, (target.id,)) for index, attack in enumerate(stats.attacks)
        }
        options = [(a, self._worth_of(fight, a, strike, target)) for a, strike in strikes.items()]
        best = best_attack(options, stats, me.creature.energy)
        if best is None:
            return None
        if best.energy > me.creature.energy:
            return focus(fight, me.id)
        return resolve(fight, strikes[best], self.roller)

    def _worth_of(self, fight, attack, strike, target):
        key = (attack, target.creature.id, target.creature.conditions, fight.round == 1)
        if key not in self._worth:
            odds = odds_of(fight, strike, target.id)
            figures = (float(odds.mean_hp_lost), float(odds.check.success))
            self._worth[key] = worth(attack, *figures, fight.statistics(target))
        return self._worth[key]


def verdict_of(campaign, encounter):
    return Forecast(encounter_lineup(campaign, encounter), fights=2_000).finish().verdict
