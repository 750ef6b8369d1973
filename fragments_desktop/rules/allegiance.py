"""Who is whose Enemy or Ally."""

from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.house_rules import PUBLISHED_ALLY_ATTITUDES
from fragments_desktop.rules.terms import Role, Side


def natural_side(creature: Creature) -> Side:
    """Where a creature stands unless the GM says otherwise."""
    friendly = creature.role is Role.NPC and creature.attitude in PUBLISHED_ALLY_ATTITUDES
    return Side.PARTY if creature.role is Role.PC or friendly else Side.FOES


def opposing(side: Side) -> Side:
    """Neutrals oppose nobody, so their side stays the same."""
    return {Side.PARTY: Side.FOES, Side.FOES: Side.PARTY}.get(side, side)
