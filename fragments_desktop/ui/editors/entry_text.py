"""A Library entry in words, for lists, previews and tooltips."""

from html import escape

from fragments_desktop.rules.ability_text import ability_text
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    Scar,
    Skill,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import attack_text, attacks_text, effects_text
from fragments_desktop.rules.prerequisites import prerequisites_text
from fragments_desktop.rules.spell_notation import parts_text, steps_text

_MOST_TEXT = 1_500


def summary(entry: Entry, library: Library) -> str:
    """One line of its mechanics; empty if it is reminder text alone."""
    texts = [text for _, text in _mechanics(entry, library)]
    return f"From {texts[0]}" if texts and isinstance(entry, SpellEffect) else " · ".join(texts)


def details_html(entry: Entry, library: Library) -> str:
    """All of it, escaped. A very long description is cut, as a tooltip cannot scroll."""
    facts = _mechanics(entry, library)
    if isinstance(entry, Feat) and (needs := prerequisites_text(entry, library)):
        facts.insert(0, ("Needs", needs))
    paragraphs = [
        f"<b>{escape(entry.name)}</b><br>{_kind_text(entry)} · {entry.origin_label}",
        "<br>".join(f"<b>{title}:</b> {escape(text)}" for title, text in facts),
        escape(entry.text[:_MOST_TEXT]).replace("\n", "<br>")
        + "…" * (len(entry.text) > _MOST_TEXT),
    ]
    return "<qt>" + "".join(f"<p>{each}</p>" for each in paragraphs if each) + "</qt>"


def _kind_text(entry: Entry) -> str:
    if isinstance(entry, Feat):
        return f"{entry.feat_list} {entry.noun}"
    return f"Gear, {entry.category}" if isinstance(entry, Gear) else entry.noun


def _mechanics(entry: Entry, library: Library) -> list[tuple[str, str]]:
    facts, words = [], library.vocabulary
    if isinstance(entry, Skill):
        facts.append(("Attribute", entry.attribute.value))
    if isinstance(entry, Condition) and entry.ongoing:
        facts.append(("Ongoing", f"{entry.ongoing} damage each Turn"))
    if isinstance(entry, Condition):
        marks = {"Hides": entry.hides, "Holds in place": entry.holds, "Lies prone": entry.prone}
        facts.append(("Also", ", ".join(word for word, ticked in marks.items() if ticked)))
    if isinstance(entry, Spell):
        facts.append(("Casting", f"Level {entry.level}, {entry.cost} Energy"))
        if entry.is_composed and (effect := library.get(SpellEffect, entry.spell_effect)):
            shape = f" ({entry.shape})" * bool(entry.area)
            facts.append(("Spell Effect", f"{effect.name}: {parts_text(entry)}{shape}"))
        facts.append(("Attack", attack_text(entry.attack, words) if entry.attack else ""))
    if isinstance(entry, Feat | Gear | Condition | Scar):
        facts.append(("Effects", effects_text(entry.effects, words)))
    if isinstance(entry, Feat | Gear):
        facts.append(("Attacks", attacks_text(entry.attacks, words)))
    if isinstance(entry, SpellEffect):
        facts += [(f"Effect {s.energy}", steps_text(s.steps, words)) for s in entry.strengths]
    elif not isinstance(entry, Skill):
        facts += [("Ability", ability_text(each, words)) for each in entry.abilities]
    if isinstance(entry, Gear | Spell) and entry.healing:
        facts.append(("On use", f"Heals {entry.healing}"))
    if isinstance(entry, Gear):
        facts.append(("Each use", f"{entry.energy} Energy" if entry.energy else ""))
        facts.append(("Bulk and price", f"{entry.bulk:g} Bulk, {entry.price:,} Gold"))
    return [(title, text) for title, text in facts if text]
