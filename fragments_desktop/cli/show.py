"""`fragments show FILE [NAME...] [--json]`."""

import json
from argparse import Namespace
from typing import Any

from fragments_desktop.campaign.companions import companion_flags
from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.entries import Feat, Scar, SkillFeat, Spell, SpellEffect
from fragments_desktop.rules.features import own_abilities
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.notation_text import (
    named_conditions,
    named_gear,
    protection_text,
)
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.storage.campaign_file import load_campaign

_LISTS = {
    "protections": "Protections",
    "feats": "Feats",
    "skill_feats": "Skill Feats",
    "spell_effects": "Spell Effects",
    "spells": "Spells",
    "gear": "Gear",
    "conditions": "Conditions",
    "scars": "Scars",
    "companions": "Companions",
    "flags": "Flagged",
}


def run(arguments: Namespace) -> int:
    if arguments.kind == "maps":
        from fragments_desktop.cli.maps import show_maps

        return show_maps(arguments)
    if arguments.kind in ("encounters", "stash"):
        from fragments_desktop.cli.loot import show_loot

        return show_loot(arguments)
    campaign = load_campaign(arguments.file)
    creatures = [creature_named(campaign, name) for name in arguments.names] or campaign.creatures
    facts = [_facts(campaign, campaign.statistics(creature)) for creature in creatures]
    if arguments.json:
        print(json.dumps(facts, indent=2, ensure_ascii=False))
    else:
        print("\n\n".join(map(_text, facts)) or "This campaign has no creatures yet.")
    return 0


def _facts(campaign: Campaign, stats: Statistics) -> dict[str, Any]:
    """These keys are public: add to them, but never rename or remove one."""
    creature, library = stats.creature, stats.library
    return {
        "name": creature.name,
        "role": creature.role,
        "type": creature.type,
        "size": creature.size,
        "level": creature.level,
        "attributes": {name: score.total for name, score in stats.attributes.items()},
        "hp": creature.hp,
        "max_hp": stats.max_hp.total,
        "status": creature.status,
        "energy": creature.energy,
        "max_energy": stats.max_energy.total,
        "physical_defense": stats.physical_defense.total,
        "mental_defense": stats.mental_defense.total,
        "speed": stats.speed.total,
        "carrying_capacity": stats.carrying_capacity.total,
        "initiative": stats.initiative.bonus.total,
        "reach": stats.reach.total,
        "actions": stats.actions.total,
        "reactions": stats.reactions.total,
        "focus": stats.focus.total,
        "bulk": stats.bulk,
        "gold": creature.gold,
        "attacks": [
            {
                "name": attack.name,
                "bonus": attack.check.bonus.total,
                "damage": attack.damage_text,
                "range": attack.range_text,
                "riders": attack.riders,
            }
            for attack in stats.attacks
        ],
        "abilities": [
            {
                "name": each.name,
                "text": ready_ability_body(each, stats),
                "source": each.entry.name if each.entry else "",
            }
            for each in own_abilities(stats)
        ],
        "skills": {name: check.bonus.total for name, check in stats.skills.items()},
        "protections": [protection_text(effect) for effect in stats.protections.effects],
        "feats": [feat.name for feat in library.pick(Feat, creature.feats)],
        "skill_feats": [feat.name for feat in library.pick(SkillFeat, creature.feats)],
        "spells": [spell.name for spell in library.pick(Spell, creature.spells)],
        "spell_effects": [each.name for each in library.pick(SpellEffect, creature.spell_effects)],
        "gear": [name for _, _, name in named_gear(creature, library)],
        "conditions": [name for _, name in named_conditions(creature, library)],
        "scars": [scar.name for scar in library.pick(Scar, creature.scars)],
        "tags": creature.tags,
        "notes": creature.notes,
        "owner": getattr(campaign.creature_by_id.get(creature.owner), "name", ""),
        "companions": [each.name for each in campaign.companions.get(creature.id, ())],
        "flags": companion_flags(campaign, creature) + flags(stats),
    }


def _text(facts: dict[str, Any]) -> str:
    lines = [
        "{name} ({role}, Level {level} {size} {type})".format_map(facts),
        "  ".join(f"{name} {score}" for name, score in facts["attributes"].items()),
        "HP {hp}/{max_hp}  Energy {energy}/{max_energy}  Physical Defense {physical_defense}"
        "  Mental Defense {mental_defense}".format_map(facts),
        "Initiative {initiative:+}  Speed {speed} ft  Bulk {bulk:g}/{carrying_capacity}"
        "  Gold {gold}".format_map(facts),
    ]
    for attack in facts["attacks"]:
        details = filter(None, (attack["damage"], attack["range"], *attack["riders"]))
        lines.append(f"{attack['name']} {attack['bonus']:+}: {', '.join(details)}")
    lines += ["{name}: {text}".format_map(each) for each in facts["abilities"]]
    lines += [f"{title}: {'; '.join(facts[key])}" for key, title in _LISTS.items() if facts[key]]
    # Control characters in a name would otherwise drive the terminal.
    return "\n  ".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
