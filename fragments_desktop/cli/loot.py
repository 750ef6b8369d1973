"""What `show` does for encounters and the stash."""

import json
from argparse import Namespace
from typing import Any

from fragments_desktop.campaign.encounters import encounter_named
from fragments_desktop.campaign.loot import Items, goods
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_TEXT
from fragments_desktop.common.words import shortened
from fragments_desktop.storage.campaign_file import load_campaign


def show_loot(arguments: Namespace) -> int:
    """The keys are public: add to them, but never rename or remove one."""
    campaign, facts = load_campaign(arguments.file), object()
    if arguments.kind == "stash":
        if arguments.names:
            raise InputError("There is one stash, so it takes no name.")
        stash = campaign.stash
        facts = {"gold": stash.gold, "items": _items(campaign, stash.gear)}
        lines = goods(stash.gold, stash.gear, campaign.library) or ["The stash is empty."]
    else:
        named = [encounter_named(campaign, name) for name in arguments.names]
        chosen = named or campaign.encounters
        facts = [
            {
                "name": each.name,
                "fought": each.fought,
                "reward": each.reward,
                "reward_items": _items(campaign, each.reward_items),
            }
            for each in chosen
        ]
        lines = [
            f"{each.name}{' (fought)' * each.fought}: "
            + (", ".join(goods(each.reward, each.reward_items, campaign.library)) or "no reward")
            for each in chosen
        ] or ["This campaign has no encounters yet."]
    if arguments.json:
        print(json.dumps(facts, indent=2, ensure_ascii=False))
    else:
        print("\n".join(shortened(line, MAX_TEXT) for line in lines))
    return 0


def _items(campaign: Campaign, items: Items) -> list[dict[str, Any]]:
    entries = campaign.library.by_id
    return [{"name": entries[each.id].name, "quantity": each.quantity} for each in items]
