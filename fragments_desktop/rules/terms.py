"""The game's fixed vocabulary. Each value is the word shown on screen and saved in files."""

from enum import StrEnum


class Origin(StrEnum):
    """Whose rule or entry something is."""

    PUBLISHED = "Published"
    RULING = "Ruling"
    STARTER = "Starter"
    CUSTOM = "Custom"


class Role(StrEnum):
    PC = "PC"
    NPC = "NPC"
    MONSTER = "Monster"


class CreatureType(StrEnum):
    HUMAN = "Human"
    BEAST = "Beast"
    MAGICAL = "Magical Creature"


class FeatList(StrEnum):
    COMMON = "Common"
    HUMAN = "Human"
    BEAST = "Beast"


class Size(StrEnum):
    DIMINUTIVE = "Diminutive"
    TINY = "Tiny"
    SMALL = "Small"
    MEDIUM = "Medium"
    LARGE = "Large"
    HUGE = "Huge"
    GARGANTUAN = "Gargantuan"


class Attribute(StrEnum):
    STR = "STR"
    DEX = "DEX"
    ESS = "ESS"
    MND = "MND"


ATTRIBUTE_NAMES = {
    Attribute.STR: "Strength",
    Attribute.DEX: "Dexterity",
    Attribute.ESS: "Essence",
    Attribute.MND: "Mind",
}


class Stat(StrEnum):
    """What a modifier can change, besides an Attribute or a Skill."""

    MAX_HP = "Max HP"
    MAX_ENERGY = "Max Energy"
    PHYSICAL_DEFENSE = "Physical Defense"
    MENTAL_DEFENSE = "Mental Defense"
    SPEED = "Speed"
    CARRYING_CAPACITY = "Carrying Capacity"
    INITIATIVE = "Initiative"
    REACH = "Reach"
    FOCUS = "Focus"
    ACTIONS = "Actions"
    REACTIONS = "Reactions"
    ATTACK = "Attack"
    MELEE_ATTACK = "Melee Attack"
    RANGED_ATTACK = "Ranged Attack"
    SPELL_ATTACK = "Spell Attack"
    DAMAGE = "Damage"
    SPELL_COST = "Spell Cost"
    SPELL_EFFECTS = "Spell Effects"  # How many it may know.


# The statistics that are rolled with a d20, and so can have Advantage.
ROLLED_STATS = (
    Stat.ATTACK,
    Stat.MELEE_ATTACK,
    Stat.RANGED_ATTACK,
    Stat.SPELL_ATTACK,
    Stat.INITIATIVE,
)


class DamageType(StrEnum):
    PHYSICAL = "Physical"
    ACID = "Acid"
    COLD = "Cold"
    ELECTRIC = "Electric"
    FIRE = "Fire"
    POISON = "Poison"
    BLEED = "Bleed"


class AttackKind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    THROWN = "thrown"
    SPELL = "spell"


class Defense(StrEnum):
    PHYSICAL = "Physical"
    MENTAL = "Mental"


class Side(StrEnum):
    PARTY = "Party"
    FOES = "Foes"
    NEUTRAL = "Neutral"
