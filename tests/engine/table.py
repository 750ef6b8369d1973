"""Small fights in a known order, for the engine's tests. A combatant is found by its name."""

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.engine.commands import Declared, NextTurn, Use
from fragments_desktop.engine.conditions import values
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.dice import random_roller, typed_roller
from fragments_desktop.rules.entries import Condition, Gear, GearCategory, Scar, Spell
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.typed_dice import read_typed
from tests.cases import LIBRARY, attacks, creature, effects

PRONE = Condition(id="prone", name="Prone", prone=True, effects=effects("Disadvantage on Attack"))
LIMP = Scar(id="limp", name="Limp", effects=effects("Speed -5"))
POTION = Gear(id="potion", name="Potion", category=GearCategory.CONSUMABLE, healing="2d6+4")
BOMB = Gear(
    id="bomb",
    name="Bomb",
    category=GearCategory.CONSUMABLE,
    attacks=attacks("Bomb: thrown 15 ft 2d6 Fire, Bleeding 2 for 2 Rounds"),
)
STONE = Gear(id="stone", name="Stone", category=GearCategory.MAGIC_ITEM, energy=3, healing="Level")
MEND = Spell(id="mend", name="Mend", effect=2, healing="1d6 + ESS")
ENTRIES = (LIMP, POTION, BOMB, STONE, MEND)


def dice(*faces):
    """Fails the test if more dice than these are rolled."""
    return typed_roller(faces)


def pc(name, **more):
    return creature(name, role=Role.PC, **more)


def campaign_of(*creatures):
    return put_creatures(Campaign(library=Library(LIBRARY.entries + ENTRIES)), creatures)


def row(made, **more):
    return Member(**{"id": made.id, "side": natural_side(made), **more}, creature=made.id)


def started(campaign, *rows, **more):
    """In Round 0, with rolled Initiative. Without rows, everyone in the campaign fights."""
    members = rows or tuple(map(row, campaign.creatures))
    encounter = Encounter(id="test", name="Test", members=members, **more)
    return start_fight(campaign, encounter, random_roller(1))


def in_order(fight, *names):
    """On the first Turn, with Initiatives of 100, 90, 80 and so on."""
    for index, name in enumerate(names):
        fight = typed(fight, name, f"init {100 - 10 * index}")
    return turns(fight, 1)


def fight_of(*creatures, **more):
    return in_order(started(campaign_of(*creatures), **more), *(c.name for c in creatures))


def abc():
    return fight_of(pc("A"), creature("B"), creature("C"))


def who(fight, name):
    [found] = [combatant for combatant in fight.combatants if combatant.name == name]
    return found


def id_of(fight, name):
    return who(fight, name).id


def ids(fight, *names):
    return tuple(id_of(fight, name) for name in names)


def unit(fight, name):
    """In play, with its statistics and abilities."""
    return fight.unit(id_of(fight, name))


def hp(fight, name):
    return who(fight, name).hp


def order(fight):
    return [combatant.name for combatant in fight.combatants]


def marker(fight):
    return fight.round, fight.acting.name


def conditions(fight, name):
    return values(fight.battle, unit(fight, name))


def log(fight):
    return [line_of(fight, event).text for event in fight.log]


def last_line(fight):
    return line_of(fight, fight.log[-1])


def do(fight, command, *faces):
    return play(fight, [command], dice(*faces))


def typed(fight, name, text, *faces):
    """The GM types a line on that creature."""
    return perform(fight, text, ids(fight, name), dice(*faces))


def ability_id(fight, name, ability):
    return next(
        key for key, each in unit(fight, name).form.abilities.items() if each.name == ability
    )


def use_of(fight, name, ability, *targets, to_hit="", damage="", **more):
    """The command. `to_hit` and `damage` are typed dice, and `more` is the rest of `Declared`."""
    declared = Declared(to_hit=read_typed(to_hit), dice=read_typed(damage), **more)
    return Use(id_of(fight, name), ability_id(fight, name, ability), ids(fight, *targets), declared)


def use(fight, name, ability, *targets, faces=(), **more):
    return do(fight, use_of(fight, name, ability, *targets, **more), *faces)


def turns(fight, count, *faces):
    roller = dice(*faces)
    for _ in range(count):
        fight = play(fight, [NextTurn()], roller)
    return fight


def with_rules(fight, **changes):
    return replace(fight, rules=replace(fight.rules, **changes))
