"""Where spoils come from: a fight's reward and fallen foes, or what the GM lays out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import with_gains_and_losses
from fragments_desktop.campaign.loot import Items, Pile, Spoils
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST, MAX_NAME, MAX_POINTS, MAX_QUANTITY
from fragments_desktop.common.record import find, new_id, put
from fragments_desktop.rules.creature import Carried, Sheet, Status
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.terms import Side

REWARD = "Reward"


def spoils_of(campaign: Campaign, fight: Fight) -> Spoils:
    """The reward, and what the fallen foes had left. Those who fled took theirs along."""
    foes = (c for c in (*fight.combatants, *fight.departed) if c.side is Side.FOES)
    fallen = [c for c in foes if c.status is not Status.STANDING and not c.hazard]
    people = [c for c in fallen if c.individual and c.sheet.id in campaign.creature_by_id]
    copies: dict[tuple[str, str], list[Sheet]] = {}
    for each in (c for c in fallen if not find(people, c.id)):
        sheet = with_gains_and_losses(each.sheet, each)
        copies.setdefault((sheet.id, sheet.name), []).append(sheet)
    piles = [_pile(campaign, _reward_id(fight), REWARD, fight.reward, fight.reward_items)]
    for sheets in copies.values():
        for alike in _batches(sheets):
            name = sheets[0].name[: MAX_NAME - 8] + f" ×{len(alike)}" * (len(alike) > 1)
            gold = sum(max(sheet.gold, 0) for sheet in alike)
            gear = tuple(each for sheet in alike for each in sheet.gear)
            piles.append(_pile(campaign, f"{fight.id[:40]}-{len(piles)}", name, gold, gear))
    return Spoils(
        piles=tuple(replace(p, source=fight.name) for p in piles if p.gold or p.gear),
        fallen=tuple(each.sheet.id for each in people),
    )


def with_spoils(campaign: Campaign, newer: Spoils) -> Campaign:
    """Ahead of those that it has."""
    older = campaign.spoils
    piles = (*newer.piles, *(pile for pile in older.piles if not find(newer.piles, pile.id)))
    if len(piles) > MAX_LIST:
        raise InputError(
            f"The spoils can hold at most {MAX_LIST:,} piles. In Campaign > Loot and Stash, "
            "stash the old ones or leave them behind."
        )
    fallen = dict.fromkeys((*newer.fallen, *older.fallen))
    kept = tuple(key for key in fallen if key in campaign.creature_by_id)
    latest = newer if newer.recap else older
    return replace(campaign, spoils=replace(latest, piles=piles, fallen=kept[:MAX_LIST]))


def unclaimed(campaign: Campaign, fight: Fight) -> list[looting.Lot]:
    """What is still in the pile of that fight's reward."""
    key = _reward_id(fight)
    there = find(campaign.spoils.piles, key)
    return looting.holder(campaign, looting.PILE + key).lots if there else []


def handed_out(campaign: Campaign, fight: Fight, sharers: Sequence[str]) -> Campaign:
    """The reward's Gold is split and its items are stashed. What finds no room stays."""
    for lot in unclaimed(campaign, fight):
        with suppress(InputError):
            if lot.item == looting.GOLD and sharers:
                campaign = looting.split(campaign, [lot], lot.quantity, sharers)
            else:
                campaign = looting.moved(campaign, [lot], looting.STASH)
    return campaign


def reward_pile(campaign: Campaign, encounter: Encounter) -> Pile:
    pile = _pile(campaign, new_id(), REWARD, encounter.reward, encounter.reward_items)
    return replace(pile, source=encounter.name)


def monster_pile(campaign: Campaign, sheet: Sheet) -> Pile:
    """What one copy of it carries. Its sheet is the pattern for many, and keeps all."""
    return _pile(campaign, new_id(), sheet.name, max(sheet.gold, 0), sheet.gear)


def found_pile(campaign: Campaign, items: Sequence[str], quantity: int) -> Pile:
    """So many of each, of which one may be Gold."""
    gear = tuple(Carried(key, quantity) for key in items if key != looting.GOLD)
    if gear and quantity > MAX_QUANTITY:
        raise InputError(f"A pile can hold at most {MAX_QUANTITY:,} of one item.")
    if len(gear) > MAX_LIST:
        raise InputError(f"A pile can hold at most {MAX_LIST:,} kinds of item.")
    return _pile(campaign, new_id(), "Found", quantity * (looting.GOLD in items), gear)


def laid_out(campaign: Campaign, piles: Sequence[Pile], won: Iterable[str] = ()) -> Campaign:
    """With more spoils. The encounters whose rewards they are count as fought."""
    filled = tuple(pile for pile in piles if pile.gold or pile.gear)
    return marked_fought(with_spoils(campaign, Spoils(piles=filled)), won)


def marked_fought(campaign: Campaign, ids: Iterable[str]) -> Campaign:
    for key in ids:
        if (encounter := find(campaign.encounters, key)) and not encounter.fought:
            marked = put(campaign.encounters, replace(encounter, fought=True))
            campaign = replace(campaign, encounters=marked)
    return campaign


def _reward_id(fight: Fight) -> str:
    return f"{fight.id[:40]}-reward"


def _batches(sheets: Sequence[Sheet]) -> Iterator[Sequence[Sheet]]:
    """As many to a pile as its limits are sure to allow."""
    gold = max(sheet.gold for sheet in sheets)
    quantity = max((each.quantity for sheet in sheets for each in sheet.gear), default=0)
    size = min(MAX_POINTS // max(gold, 1), MAX_QUANTITY // max(quantity, 1))
    return (sheets[start : start + size] for start in range(0, len(sheets), size))


def _pile(campaign: Campaign, key: str, name: str, gold: int, gear: Items) -> Pile:
    """A fight has its own copies of entries, so the Library may have lost one since."""
    totals: dict[str, int] = {}
    for each in gear:
        if each.quantity and campaign.library.get(Gear, each.id):
            totals[each.id] = totals.get(each.id, 0) + each.quantity
    return Pile(id=key, name=name, gold=gold, gear=tuple(Carried(*p) for p in totals.items()))
