"""A whole NPC at a moment's notice, built from the campaign's own Library."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from fragments_desktop.campaign.authoring import original_of
from fragments_desktop.campaign.creatures import free_name
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter_files import Table, read_table
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.common.record import new_id
from fragments_desktop.rules.abilities import SELF, When
from fragments_desktop.rules.creation import rolled_scores
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.effects import Companion
from fragments_desktop.rules.entries import (
    Entry,
    Feat,
    Gear,
    GearCategory,
    SkillFeat,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.growth import feat_allowance
from fragments_desktop.rules.holdings import given
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import parse_attacks
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.vitals import restored

T = TypeVar("T")

# It takes the best of a few, not of all, so that NPCs differ and a huge Library stays quick.
_SHORTLIST = 4
_MOST_SPELLS = 4
# Keeps a sheet readable whatever the Level and the house rules.
_MOST_FEATS = 30


def random_npc(campaign: Campaign, level: int, roller: Roller) -> Creature:
    """An unhurt Human who breaks no limit. It is not added to the campaign."""
    if not 0 <= level <= MAX_LEVEL:
        raise InputError(f"A Level is from 0 to {MAX_LEVEL}.")
    parts = _parts()
    name = f"{_pick(parts['given_names'], roller)} {_pick(parts['family_names'], roller)}"
    npc = Creature(
        id=new_id(),
        name=free_name(campaign, name),
        role=Role.NPC,
        level=level,
        scores=rolled_scores(roller),
        hp=0,
        energy=0,
        gold=roller(10) * (level + 1),
        # The mildest attitude that does not make it an Ally.
        attitude="".join(campaign.rules.wary_attitudes[-1:]),
        personality=_pick(parts["personalities"], roller),
    )
    stats = Statistics(npc, _everyday(campaign), campaign.rules)
    stats = _with_best(stats, GearCategory.WEAPON, _threat, roller)
    stats = _with_best(stats, GearCategory.ARMOR, lambda s: s.physical_defense.total, roller)
    for pool in (Feat, SkillFeat):
        stats = _with_feats(stats, pool, roller)
    stats = _with_spells(stats, roller)
    if not _threat(stats):
        fists = parse_attacks(parts["unarmed"], campaign.library.vocabulary)
        stats = campaign.statistics(replace(stats.creature, attacks=fists))
    return restored(stats)


def _everyday(campaign: Campaign) -> Library:
    """Less what would make a passer-by a boss, and what the GM made for a particular creature."""
    held = {key for creature in campaign.creatures for key in creature.entry_ids()}
    held -= {key for pc in campaign.party for key in pc.entry_ids()}

    def special(entry: Entry) -> bool:
        if isinstance(entry, Feat | Gear | Spell) and entry.id in held and not original_of(entry):
            return True
        if not isinstance(entry, Feat):
            return False
        return any(isinstance(effect, Companion) for effect in entry.effects) or any(
            each.kind in (When.AUTOMATIC, When.WHILE) and each.targets != SELF
            for each in entry.abilities
        )

    return Library(tuple(entry for entry in campaign.library.entries if not special(entry)))


@cache
def _parts() -> Table:
    return read_table("npcs")


def _pick(options: Sequence[T], roller: Roller) -> T:
    return options[roller(len(options)) - 1]


def _drawn(options: Iterable[T], roller: Roller) -> Iterable[T]:
    """In random order, rolling only for those that are taken."""
    remaining = list(options)
    while remaining:
        yield remaining.pop(roller(len(remaining)) - 1)


def _with(stats: Statistics, entry: Entry) -> Statistics | None:
    """None if the sheet would be flagged."""
    creature = given(stats.creature, entry, stats.library, stats.rules)
    after = Statistics(creature, stats.library, stats.rules)
    return None if flags(after) else after


def _threat(stats: Statistics) -> Fraction:
    """The mean damage of its best attack against someone like itself."""
    return max((stats.odds_against(a).mean_hp_lost for a in stats.attacks), default=Fraction(0))


def _with_best(
    stats: Statistics,
    category: GearCategory,
    merit: Callable[[Statistics], Fraction | int],
    roller: Roller,
) -> Statistics:
    """With the best of a few items that it could afford and carry, unless none is a gain."""
    means = stats.rules.starting_gold * (1 + stats.creature.level**2) // 4
    stock = (g for g in stats.library.all(Gear) if g.category is category and g.price <= means)
    options = [stats]
    for gear in _drawn(stock, roller):
        if after := _with(stats, gear):
            options.append(after)
        if len(options) > _SHORTLIST:
            break
    return max(options, key=merit)


def _with_feats(stats: Statistics, pool: type[Feat], roller: Roller) -> Statistics:
    feats = stats.library.all(pool)
    for _ in range(min(feat_allowance(stats.creature.level, pool, stats.rules), _MOST_FEATS)):
        options = []
        for feat in _drawn(feats, roller):
            legal = feat.id not in stats.creature.feats and not unmet(feat, stats)
            if legal and (after := _with(stats, feat)):
                options.append(after)
            # Skill Feats do nothing in a fight, so the first will do.
            if len(options) == (1 if pool is SkillFeat else 2):
                break
        if not options:
            break
        stats = max(options, key=_threat) if len(options) > 1 else options[0]
    return stats


def _with_spells(stats: Statistics, roller: Roller) -> Statistics:
    if not stats.casts_spells:
        return stats
    for effect in _drawn(stats.library.all(SpellEffect), roller):
        if len(stats.creature.spell_effects) >= min(stats.spell_effects_allowed, _MOST_FEATS):
            break
        stats = _with(stats, effect) or stats
    level, energy = max(stats.creature.level, 1), stats.max_energy.total
    castable = (s for s in stats.library.all(Spell) if s.level <= level and s.cost <= energy)
    for spell in _drawn(castable, roller):
        stats = _with(stats, spell) or stats
        if len(stats.creature.spells) > min(level, _MOST_SPELLS - 1):
            break
    return stats
