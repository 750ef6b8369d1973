"""What a sheet should flag. Limits warn and never block: the GM's word wins."""

from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.entries import Feat, Spell
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.statistics import Statistics


def flags(stats: Statistics) -> list[str]:
    creature = stats.creature
    found = []
    if stats.overloaded:
        capacity = stats.carrying_capacity.total
        found.append(f"Carrying {stats.bulk:g} Bulk, over a capacity of {capacity}.")
    if (creature.spells or creature.spell_effects) and not stats.casts_spells:
        found.append("Has Spells, but no Feat that allows casting them.")
    known, allowed = len(creature.spell_effects), stats.spell_effects_allowed
    if stats.casts_spells and known > allowed:
        found.append(f"Knows {counted(known, 'Spell Effect')}, and its Feats allow {allowed}.")
    for spell in stats.library.pick(Spell, creature.spells):
        if (most := stats.spell_level) is not None and spell.level > most:
            found.append(f"{spell.name} is Level {spell.level}, and its Feats allow Level {most}.")
    for attack, giver in stats.extra_damage_left_out:
        found.append(f"{attack} leaves out Extra Damage ({giver}): too many dice for one roll.")
    if creature.gold < 0:
        found.append(f"Owes {-creature.gold:,} Gold.")
    # Last, as a short list can leave these to the Feats' own rows.
    return found + [
        f"{source.name}: {'; '.join(reasons)}."
        for source in stats.sources
        if isinstance(source.entry, Feat) and (reasons := unmet(source.entry, stats))
    ]


def lowered_scores(stats: Statistics) -> list[str]:
    """Each Attribute that counts for less than its score, and why. It breaks no limit."""
    found = []
    for attribute, number in stats.attributes.items():
        score = stats.creature.scores[attribute]
        if number.total < score and not number.overridden:
            causes = [
                line.source for line in number.lines if line.value < 0 and not line.suppressed
            ]
            found.append(f"{attribute} {score} counts as {number.total}: {listed(causes, most=3)}.")
    return found
