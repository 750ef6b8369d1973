"""A stat block as Markdown, for notes, wikis and chats. It leaves out what players may not see."""

import re

from fragments_desktop.rules.features import Feature, features
from fragments_desktop.rules.notation_text import (
    conditions_text,
    named_gear,
    protections_text,
)
from fragments_desktop.rules.spell_text import known_text
from fragments_desktop.rules.statistics import Statistics

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]")


def stat_block_markdown(stats: Statistics) -> str:
    creature, library = stats.creature, stats.library
    figures = {
        "Max HP": stats.max_hp.total,
        "Physical Defense": stats.physical_defense.total,
        "Mental Defense": stats.mental_defense.total,
        "Max Energy": stats.max_energy.total,
        "Initiative": f"{stats.initiative.bonus.total:+}",
        "Speed": f"{stats.speed.total} ft",
    }
    attacks = [
        _item(
            f"{attack.name} {attack.check.bonus.total:+}",
            ", ".join(filter(None, (attack.damage_text, attack.range_text, *attack.riders))),
        )
        for attack in stats.attacks
    ]
    others = [_item(f"{each.name}.", _does(each, stats)) for each in features(stats)]
    facts = {
        "Protections": protections_text(stats.protections.effects),
        "Spell Effects": known_text(stats),
        "Conditions": conditions_text(creature, library),
        "Gear": ", ".join(name for _, _, name in named_gear(creature, library)),
        "Gold": f"{creature.gold:,}" * bool(creature.gold),
        "Notes": creature.notes,
    }
    # No table: chats do not draw them.
    blocks = [
        f"## {_plain(creature.name)}",
        f"*{_plain(' · '.join((creature.summary, *creature.tags)))}*",
        " · ".join(f"**{name}** {score.total}" for name, score in stats.attributes.items()),
        " · ".join(f"**{name}** {value}" for name, value in figures.items()),
        "\n".join(attacks + others),
        *(f"**{name}** {_plain(text)}" for name, text in facts.items() if text),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _does(feature: Feature, stats: Statistics) -> str:
    if feature.abilities:
        return ". ".join(filter(None, (feature.rules_text(stats), feature.description)))
    return feature.description or feature.rules_text(stats)


def _item(lead: str, text: str) -> str:
    return f"- **{_plain(lead)}** {_plain(text)}".rstrip()


def _plain(text: str) -> str:
    """On one line, so that nothing in it can start a list or a heading."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
