"""A creature with known numbers, and some abilities to give it."""

from tests.cases import abilities, creature

RIPOSTE = "Riposte: Reaction when missed by melee, melee 1d4"
REGROWTH = "Regrowth: at Turn start, heal 8, unless hurt by Fire or Acid"
LAST_GASP = "Last Gasp: when Incapacitated, 6d6 Fire to all within 10 ft"
BREATH = "Breath: spell cone 30 ft 2d6 Fire, recharge 5"


def fighter(name, text="", **more):
    """It has 30 HP, 7 Energy and a Defense of 17, and adds 7 to hit and to damage."""
    fights = "Sword: melee 1d6; Bow: ranged 30 ft 1d6; Knife: thrown 10 ft 1d4"
    return creature(name, level=2, fights=fights, abilities=abilities(text), **more)
