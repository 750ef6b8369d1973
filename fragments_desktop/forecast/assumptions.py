"""What a forecast takes for granted, and what it leaves out."""

from collections.abc import Iterator, Mapping, Sequence

from fragments_desktop.campaign.authoring import original_of
from fragments_desktop.common.words import listed, shortened
from fragments_desktop.engine.forms import Form, forms_of
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import MAX_ROUNDS
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.abilities import Circumstance, Harm, Remind, When
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    Scar,
    Skill,
    SkillFeat,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.references import STATISTICS, referred_to
from fragments_desktop.rules.terms import Origin

_TARGETS = {
    Targets.RANDOM: "A creature attacks a random Enemy",
    Targets.WEAKEST: "A creature attacks the Enemy with least HP",
}
_ON_A_MAP = (
    "Creatures move, open unlocked doors and step back to shoot, and know where everyone is.",
    "An area is laid so that it catches no Ally.",
)


def ground_text(lineup: Lineup, map_name: str) -> str:
    """Where it is played. `map_name` is that of the encounter's map, even if that is set aside."""
    layout, named = lineup.layout, f"map “{shortened(map_name, 40)}”"
    if layout and not lineup.apart:
        which = "fight’s map" if lineup.underway else named
        return f"Played on the {which}, from where the tokens stand."
    aside = f" The {named} is set aside." * bool(map_name)
    if layout is None:
        return f"Played with no map, and everyone in range.{aside}"
    size = f"{layout.columns * layout.feet} by {layout.rows * layout.feet} ft"
    return f"Played on open ground of {size}, the sides {lineup.apart} ft apart.{aside}"


def assumptions(lineup: Lineup, targets: Targets) -> list[str]:
    return [
        "Each Action is the attack, healing or other ability that is worth most, or Focus.",
        _TARGETS[targets] + (", of those that it can get at soonest." if lineup.layout else "."),
        *(_ON_A_MAP if lineup.layout else ["Everyone is in range, and an area catches no Ally."]),
        "Every useful Reaction is taken, and nobody attacks the fallen.",
        "Foes flee only if their row has a temper.",
        "Energy, uses, consumables, conditions and protections count.",
        f"It ends when a side has nobody standing, or as a stalemate after {MAX_ROUNDS} Rounds.",
    ]


def idle_text(lineup: Lineup) -> str:
    """Says who is left out for being dead, and who sways the odds by having no attack."""
    unarmed = {
        combatant.sheet.name: None
        for combatant in (entrant.combatant for entrant in lineup.entrants)
        if not (combatant.dead or combatant.sheet.attacks or combatant.sheet.spell_effects)
        and not _can_hurt(forms_of(combatant.sheet, lineup.library, lineup.rules).plain)
    }
    has = "has" if len(unarmed) == 1 else "have"
    text = f"{listed([*unarmed], most=4)} {has} no attack." if unarmed else ""
    return f"{lineup.left_out} {text}".strip()


def _can_hurt(form: Form) -> bool:
    return any(
        ready.attack or any(isinstance(step, Harm) for step in ready.steps)
        for ready in form.abilities.values()
    )


def not_simulated(lineup: Lineup) -> dict[str, list[str]]:
    """Abilities that could sway the fight but play no part, by the name of their creature."""
    found: dict[str, dict[str, None]] = {}
    for entrant in lineup.entrants:
        combatant = entrant.combatant
        if combatant.dead and not combatant.hazard:
            continue
        form = forms_of(combatant.sheet, lineup.library, lineup.rules).under(combatant.applied)
        for ability in _left_out(form):
            found.setdefault(combatant.sheet.name, {})[ability] = None
    return {name: list(abilities) for name, abilities in found.items()}


def not_simulated_text(found: Mapping[str, Sequence[str]], most: int = 8) -> str:
    """The sentence that goes beside a verdict. Empty if everything is played."""
    owners: dict[str, list[str]] = {}
    for creature, abilities in found.items():
        for ability in abilities:
            owners.setdefault(ability, []).append(creature)
    named = [f"{ability} ({listed(names, most=2)})" for ability, names in owners.items()]
    return f"Not simulated: {listed(named, most=most)}." if named else ""


def _left_out(form: Form) -> Iterator[str]:
    library = form.stats.library
    for ready in dict.fromkeys((*form.abilities.values(), *form.options)):
        if not isinstance(ready.entry, SkillFeat) and _needs_the_gm(ready):
            yield ready.name
        for given in referred_to(ready.ability, library):
            if isinstance(given, Condition) and _in_words(given):
                yield f"{_in_words(given)} from {ready.name}"
    for entry in (source.entry for source in form.stats.sources):
        if entry and (words := _in_words(entry)):
            yield words


def _needs_the_gm(ready: ReadyAbility) -> bool:
    ability = ready.ability
    if any(isinstance(step, Remind) for step in ability.steps) or not ability.steps:
        return True
    if ability.kind is When.REACTION and ability.trigger is None:
        return True
    on_skills = [
        getattr(effect, "target", "Attack") not in STATISTICS for effect in ability.effects
    ]
    for_a_fight = on_skills.count(True) < len(ability.steps)
    return for_a_fight and any(isinstance(each, Circumstance) for each in ability.only_if)


def _in_words(entry: Entry) -> str:
    """Names it, if all or some of what it does may be only in its description."""
    if isinstance(entry, SkillFeat | Skill | SpellEffect):
        return ""
    if not any(getattr(entry, field, None) for field in _MECHANICS):
        # An item or a Spell like that is among its abilities, as one with no steps.
        return entry.name if isinstance(entry, Feat | Condition | Scar) else ""
    return f"the text of {entry.name}" if entry.text and not _says_no_more(entry) else ""


def _says_no_more(entry: Feat | Gear | Spell | Condition | Scar) -> bool:
    """Our own descriptions add nothing to the data, but nobody can tell that of the GM's."""
    ours = original_of(entry)
    if not isinstance(ours, type(entry)) or (ours.abilities and not entry.abilities):
        return False
    return entry.origin is not Origin.CUSTOM or ours.text == entry.text


_MECHANICS = (
    *("effects", "attacks", "attack", "abilities", "healing", "spell_effect"),
    *("ongoing", "hides", "holds", "prone"),
)
