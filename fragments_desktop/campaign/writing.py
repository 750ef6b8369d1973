"""Changes the text of a note, an encounter, a creature or a fight, all in the same way."""

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.links import Holder, with_prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import put_note
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_TEXT
from fragments_desktop.common.record import find
from fragments_desktop.rules.creature import Creature


def written(campaign: Campaign, holder: Holder, text: str, plain: bool) -> Campaign:
    """A starter creature, or an encounter that is still a draft, joins the campaign."""
    if len(text) > MAX_TEXT:
        raise InputError(f"A text holds {MAX_TEXT:,} characters at most. Start another note.")
    plain = plain and bool(text)
    if isinstance(holder, Note):
        note = find(campaign.notes, holder.id) or holder
        return put_note(campaign, with_prose(note, text, plain))
    if isinstance(holder, Encounter):
        encounter = find(campaign.encounters, holder.id) or holder
        return put_encounter(campaign, with_prose(encounter, text, plain))
    if isinstance(holder, Creature):
        campaign = adopt(campaign, [holder.id])
        return put_creature(campaign, with_prose(campaign.creature_by_id[holder.id], text, plain))
    return put_fight(campaign, with_prose(find(campaign.fights, holder.id) or holder, text, plain))
