"""Everything on the players' screen, as one value."""

from msgspec import Struct

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.player_map import PlayerMap, player_map
from fragments_desktop.campaign.player_view import PlayerView, player_view
from fragments_desktop.common.record import find


class PlayerScreen(Struct, frozen=True):
    view: PlayerView = PlayerView()
    map: PlayerMap | None = None
    picture: Picture | None = None
    portraits: dict[str, bytes] = {}  # Of those in the order, by the id of the sheet.

    def gives_away(self, before: "PlayerScreen") -> bool:
        """Whether it shows a creature or some ground that `before` did not."""
        if self.map and not (before.map and self.map.revealed <= before.map.revealed):
            return True
        return not {seen.name for seen in self.view.order} <= {s.name for s in before.view.order}


def player_screen(campaign: Campaign, fight: Fight) -> PlayerScreen:
    view, shown = player_view(fight), player_map(fight)
    backdrop = shown.map.backdrop if shown else None
    sheets = (campaign.creature_by_id.get(seen.sheet) for seen in view.order)
    return PlayerScreen(
        view,
        shown,
        find(campaign.pictures, backdrop.picture) if backdrop else None,
        {sheet.id: sheet.portrait for sheet in sheets if sheet and sheet.portrait},
    )
