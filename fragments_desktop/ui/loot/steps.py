"""What the loot dialog can do. Each step is data, so that recovery can keep those that wait."""

from msgspec import Struct

from fragments_desktop.campaign import looting, spoils
from fragments_desktop.campaign.loot import Pile
from fragments_desktop.campaign.looting import Lot
from fragments_desktop.campaign.model import Campaign


class Give(Struct, frozen=True, tag=True):
    lots: list[Lot]
    to: str

    def __call__(self, campaign: Campaign) -> Campaign:
        return looting.moved(campaign, self.lots, self.to)


class Sell(Struct, frozen=True, tag=True):
    lots: list[Lot]

    def __call__(self, campaign: Campaign) -> Campaign:
        return looting.sold(campaign, self.lots)


class Split(Struct, frozen=True, tag=True):
    purses: list[Lot]
    gold: int
    sharers: list[str]

    def __call__(self, campaign: Campaign) -> Campaign:
        return looting.split(campaign, self.purses, self.gold, self.sharers)


class LeaveBehind(Struct, frozen=True, tag=True):
    def __call__(self, campaign: Campaign) -> Campaign:
        return looting.left_behind(campaign)


class LayOut(Struct, frozen=True, tag=True):
    piles: list[Pile]
    won: list[str]

    def __call__(self, campaign: Campaign) -> Campaign:
        return spoils.laid_out(campaign, self.piles, self.won)


LootStep = Give | Sell | Split | LeaveBehind | LayOut
