"""Moving Gold and items among the spoils, the stash and sheets. Nothing is made or lost."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.campaign.loot import Items, Pile, Spoils, Stash, goods
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST, MAX_POINTS, MAX_QUANTITY
from fragments_desktop.common.record import find, put, without
from fragments_desktop.rules.creature import Carried, Creature, Status
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.holdings import resale_price

GOLD = ""  # In place of an item's id.
# A holder's key is STASH, or one of these and then an id.
STASH, PILE, SHEET = "stash", "pile:", "sheet:"

Step = Callable[[Campaign], Campaign]


class Lot(Struct, frozen=True):
    """So much of one thing that a holder has."""

    holder: str
    item: str
    quantity: int


class Holder(Struct, frozen=True):
    key: str
    name: str
    gold: int
    gear: Items  # Less what has been used up in fights that are still open.
    remark: str = ""
    capacity: int | None = None  # Only a sheet has one.

    @property
    def lots(self) -> list[Lot]:
        amounts = [(GOLD, self.gold), *((each.id, each.quantity) for each in self.gear)]
        return [Lot(self.key, item, amount) for item, amount in amounts if amount > 0]

    def has(self, item: str) -> int:
        return next((lot.quantity for lot in self.lots if lot.item == item), 0)


def holder(campaign: Campaign, key: str) -> Holder:
    match record := _record(campaign, key):
        case Stash():
            return Holder(key, "Stash", record.gold, record.gear)
        case Pile():
            return Holder(key, record.name, record.gold, record.gear, record.source)
    used = [each for _, copy in in_fights(campaign, record.id) for each in copy.used]
    gear = tuple(
        replace(c, quantity=max(c.quantity - sum(u.times for u in used if u.id == c.id), 0))
        for c in record.gear
    )
    capacity = campaign.statistics(record).carrying_capacity.total
    return Holder(key, record.name, record.gold, gear, "dead" * record.dead, capacity)


def to_take(campaign: Campaign) -> list[Holder]:
    """The spoils that still hold something."""
    keys = [PILE + pile.id for pile in campaign.spoils.piles]
    keys += [SHEET + key for key in _fallen(campaign)]
    return [each for key in keys if (each := holder(campaign, key)).lots]


def takers(campaign: Campaign, guests: Iterable[str] = ()) -> list[Holder]:
    """The stash, the PCs, their companions, and then the creatures with those ids."""
    ids = dict.fromkeys((*_party(campaign), *guests))
    return [holder(campaign, key) for key in (STASH, *(SHEET + each for each in ids))]


def living_pcs(campaign: Campaign) -> list[str]:
    """Their holders' keys."""
    return [SHEET + pc.id for pc in campaign.party if not pc.dead]


def bulk(campaign: Campaign, lots: Iterable[Lot]) -> float:
    weighed = ((campaign.library.get(Gear, lot.item), lot.quantity) for lot in lots)
    return round(sum(gear.bulk * quantity for gear, quantity in weighed if gear), 3)


def load(campaign: Campaign, who: Holder, coming: Iterable[Lot] = ()) -> tuple[str, bool]:
    """Its Bulk in words, with what is `coming`, and whether that is too heavy."""
    total = bulk(campaign, (*who.lots, *(lot for lot in coming if lot.holder != who.key)))
    if who.capacity is None:
        return f"{total:,g} Bulk", False
    heavy = total > who.capacity
    return f"{total:,g} of {who.capacity} Bulk" + ": too heavy" * heavy, heavy


def words(campaign: Campaign, lots: Iterable[Lot]) -> list[str]:
    totals: dict[str, int] = {}
    for lot in lots:
        totals[lot.item] = totals.get(lot.item, 0) + lot.quantity
    gold = totals.pop(GOLD, 0)
    return goods(gold, tuple(Carried(*pair) for pair in totals.items()), campaign.library)


def gains(before: Campaign, after: Campaign, key: str) -> list[Lot]:
    old = holder(before, key)
    new = holder(after, key)
    more = [Lot(key, GOLD, new.gold - old.gold)]
    more += [Lot(key, each.id, each.quantity - old.has(each.id)) for each in new.gear]
    return [lot for lot in more if lot.quantity > 0]


def moved(campaign: Campaign, lots: Sequence[Lot], to: str) -> Campaign:
    """An item arrives unequipped, so that nobody's numbers rise unasked."""
    for lot in (lot for lot in lots if lot.holder != to):
        campaign = _changed(_taken(campaign, lot), to, lot.item, lot.quantity)
    return _tidied(campaign)


def shares(gold: int, sharers: Sequence[str]) -> dict[str, int]:
    """Even shares. The first get the odd coins, so that none is lost."""
    each, odd = divmod(gold, len(sharers)) if sharers else (0, 0)
    return {sharer: each + (index < odd) for index, sharer in enumerate(sharers)}


def split(campaign: Campaign, purses: Sequence[Lot], gold: int, sharers: Sequence[str]) -> Campaign:
    """Shares out so much Gold, which is taken from each of the purses in turn."""
    if not sharers:
        raise InputError("Choose who shares the Gold.")
    owed = gold
    for purse in purses:
        part = min(purse.quantity, owed)
        campaign, owed = _taken(campaign, replace(purse, quantity=part)), owed - part
    if owed:
        raise InputError(f"There is only {gold - owed:,} Gold to split.")
    for sharer, share in shares(gold, sharers).items():
        campaign = _changed(campaign, sharer, GOLD, share)
    return _tidied(campaign)


def price(campaign: Campaign, lots: Iterable[Lot]) -> int:
    """What they sell for, by the house rule."""
    priced = ((campaign.library.get(Gear, lot.item), lot.quantity) for lot in lots)
    return sum(resale_price(gear, campaign.rules, quantity) for gear, quantity in priced if gear)


def sold(campaign: Campaign, lots: Sequence[Lot]) -> Campaign:
    """A sheet keeps the Gold for its own things. That for spoils goes to the stash."""
    fallen = {SHEET + key for key in campaign.spoils.fallen if key not in _party(campaign)}
    for lot in (lot for lot in lots if lot.item != GOLD):
        seller = STASH if lot.holder in fallen or lot.holder.startswith(PILE) else lot.holder
        campaign = _changed(_taken(campaign, lot), seller, GOLD, price(campaign, [lot]))
    return _tidied(campaign)


def left_behind(campaign: Campaign) -> Campaign:
    """With no spoils. A fallen NPC's sheet keeps what it has."""
    return replace(campaign, spoils=Spoils())


def _party(campaign: Campaign) -> list[str]:
    companions = (each for pc in campaign.party for each in campaign.companions.get(pc.id, ()))
    return [each.id for each in (*campaign.party, *companions)]


def _fallen(campaign: Campaign) -> list[str]:
    """One who is on their feet again is nobody's to rob."""
    sheets, party = map(campaign.creature_by_id.get, campaign.spoils.fallen), _party(campaign)
    return [c.id for c in sheets if c and c.status is not Status.STANDING and c.id not in party]


def _record(campaign: Campaign, key: str) -> Stash | Pile | Creature:
    if key == STASH:
        return campaign.stash
    if key.startswith(PILE) and (pile := find(campaign.spoils.piles, key.removeprefix(PILE))):
        return pile
    if key.startswith(SHEET) and (sheet := campaign.creature_by_id.get(key.removeprefix(SHEET))):
        return sheet
    raise InputError("That is no longer there.")


def _taken(campaign: Campaign, lot: Lot) -> Campaign:
    giver = holder(campaign, lot.holder)
    if not 0 <= lot.quantity <= giver.has(lot.item):
        what = "".join(words(campaign, [lot])) or "that"
        raise InputError(f"{giver.name} does not have {what}.")
    return _changed(campaign, lot.holder, lot.item, -lot.quantity)


def _changed(campaign: Campaign, key: str, item: str, by: int) -> Campaign:
    record = _record(campaign, key)
    name = "The stash" if isinstance(record, Stash) else record.name
    if item == GOLD:
        if record.gold + by > MAX_POINTS:
            raise InputError(f"{name} can hold at most {MAX_POINTS:,} Gold.")
        record = replace(record, gold=record.gold + by)
    else:
        old = find(record.gear, item) or Carried(item, 0)
        new = replace(old, quantity=old.quantity + by)
        if new.quantity > MAX_QUANTITY:
            what = campaign.library.by_id[item].name
            raise InputError(f"{name} can hold at most {MAX_QUANTITY:,} of {what}.")
        gear = put(record.gear, new) if new.quantity else without(record.gear, [item])
        if len(gear) > MAX_LIST:
            raise InputError(f"{name} can hold at most {MAX_LIST:,} kinds of item.")
        record = replace(record, gear=gear)
    if isinstance(record, Stash):
        return replace(campaign, stash=record)
    if isinstance(record, Pile):
        piles = put(campaign.spoils.piles, record)
        return replace(campaign, spoils=replace(campaign.spoils, piles=piles))
    return put_creature(campaign, record)


def _tidied(campaign: Campaign) -> Campaign:
    piles = tuple(pile for pile in campaign.spoils.piles if pile.gold or pile.gear)
    return replace(campaign, spoils=replace(campaign.spoils, piles=piles))
