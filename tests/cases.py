"""The exact cases in tests/data, and a small campaign that does not depend on starter content."""

import csv
import json
from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature, put_creatures
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.entries import Condition, Skill
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Attribute, CreatureType, DamageType, Role, Size
from fragments_desktop.rules.vitals import restored

DATA = Path(__file__).parent / "data"
CASES = json.loads((DATA / "cases.json").read_text(encoding="utf-8"))

LIBRARY = Library(
    (
        Skill(id="climb", name="Climb", attribute=Attribute.STR),
        Skill(id="intimidate", name="Intimidate", attribute=Attribute.ESS),
        Skill(id="sneak", name="Sneak", attribute=Attribute.DEX),
        Condition(id="poisoned", name="Poisoned", ongoing=DamageType.POISON),
        Condition(id="bleeding", name="Bleeding", ongoing=DamageType.BLEED),
        Condition(
            id="dazed",
            name="Dazed",
            effects=(Modifier("Actions", -1), Modifier("Physical Defense", -2)),
        ),
    )
)
WORDS = LIBRARY.vocabulary


def effects(text):
    return parse_effects(text, WORDS)


def attacks(text):
    return parse_attacks(text, WORDS)


def abilities(text):
    return parse_abilities(text, WORDS)


def creature(name="Test", *, level=1, scores=(5, 5, 5, 5), has="", fights="", **fields):
    """An unhurt creature whose id is its name. `has` and `fights` are notation."""
    made = Creature(
        **{"id": name, "hp": 0, "energy": 0, **fields},
        name=name,
        level=level,
        scores=Scores(*scores),
        effects=effects(has),
        attacks=attacks(fights),
    )
    return made if "hp" in fields else restored(statistics(made))


def statistics(made, *entries, **house_rules):
    return Statistics(made, Library(LIBRARY.entries + entries), HouseRules(**house_rules))


def cases_campaign():
    """The creatures that cases.json speaks of."""
    with (DATA / "creatures.csv").open(encoding="utf-8", newline="") as file:
        creatures = [
            creature(
                row["Name"],
                level=int(row["Level"]),
                scores=[int(row[attribute]) for attribute in Attribute],
                has=row["Effects"],
                fights=row["Attacks"],
                role=Role(row["Role"]),
                type=CreatureType(row["Type"]),
                size=Size(row["Size"]),
                gold=int(row["Gold"]),
                tags=tuple(tag.strip() for tag in row["Tags"].split(";") if tag),
                notes=row["Notes"],
            )
            for row in csv.DictReader(file)
        ]
    return put_creatures(Campaign(name="Cases", library=LIBRARY), creatures)


def named(campaign, name):
    return campaign.statistics(creature_named(campaign, name))


def changed(campaign, who, **fields):
    return put_creature(campaign, replace(creature_named(campaign, who), **fields))


def required_names(feat, library):
    """Its prerequisites by name. One that the Library has must be stored by id."""
    waiting = [key for group in feat.requires for key in group if key not in library.by_id]
    assert not any(library.prerequisite(feat, name) for name in waiting)
    return tuple(
        tuple(key if key in waiting else library.by_id[key].name for key in group)
        for group in feat.requires
    )


def no_hp_lost(odds):
    """The chance of it, from an attack's odds."""
    hits = ((odds.check.plain_success, odds.on_hit), (odds.check.critical, odds.on_critical))
    return 1 - sum(chance * lost.at_least(1) for chance, lost in hits)
