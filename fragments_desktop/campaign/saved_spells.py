"""Saving a composed Spell under a name."""

from msgspec.structs import replace

from fragments_desktop.campaign.authoring import give_entries
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.rules.composing import id_of
from fragments_desktop.rules.entries import Spell, SpellEffect
from fragments_desktop.rules.library import Library


def with_saved_spell(campaign: Campaign, creature_id: str, choice: Spell, name: str) -> Campaign:
    """In the Library and on the caster's sheet, and at once in the fights that it is in.

    A Spell of that name that is the very same choice is given instead.
    """
    campaign, name = adopt(campaign, [creature_id]), " ".join(name.split())
    if not campaign.library.get(SpellEffect, choice.spell_effect):
        raise InputError(f"{choice.name} is no longer in the Library.")
    spell = campaign.library.named(Spell, name)
    if not (spell and spell.is_composed and id_of(spell) == id_of(choice)):
        spell = replace(choice, id=new_id(), name=name)
        campaign = put_entry(campaign, spell)
    if creature_id in campaign.creature_by_id:
        campaign = give_entries(campaign, [spell], [creature_id])
    return replace(campaign, fights=tuple(_taught(f, creature_id, spell) for f in campaign.fights))


def _taught(fight: Fight, creature_id: str, spell: Spell) -> Fight:
    combatants = tuple(
        replace(each, sheet=replace(each.sheet, spells=(*each.sheet.spells, spell.id)))
        if each.sheet.id == creature_id
        and spell.spell_effect in each.sheet.spell_effects
        and spell.id not in each.sheet.spells
        else each
        for each in fight.combatants
    )
    if combatants == fight.combatants:
        return fight
    library = Library(tuple(({spell.id: spell} | fight.library.by_id).values()))
    return replace(fight, combatants=combatants, library=library, replay=None)
