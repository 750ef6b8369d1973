"""The forms of every kind of entry but Feats, and which kind has which form."""

from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_MODIFIER, MAX_POINTS, SPELL_LEVELS
from fragments_desktop.rules.abilities import Step
from fragments_desktop.rules.armor import armor_bonus, max_dex, with_armor_bonus, with_max_dex
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    GearCategory,
    Scar,
    Skill,
    SkillFeat,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.spell_notation import parse_steps, steps_text
from fragments_desktop.rules.spells import least_duration, strength_for
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Attribute, DamageType
from fragments_desktop.rules.usage import Shape
from fragments_desktop.ui.editors.entry_form import EntryForm
from fragments_desktop.ui.editors.feat_form import FeatForm
from fragments_desktop.ui.editors.notation_editors import AttacksEditor
from fragments_desktop.ui.editors.spell_figures import SpellFigures
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import MARGIN, STRETCH, column, frame, label, row
from fragments_desktop.ui.widgets.fields import CheckField, Choice, DecimalField, NumberField
from fragments_desktop.ui.widgets.folding import FoldingRow
from fragments_desktop.ui.widgets.forms import captioned, form
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.notation_field import NotationField

_NO_CAP = -1  # A max DEX of 0 is a cap, so "none" needs a value of its own.


class GearForm(EntryForm[Gear]):
    def mechanics(self) -> list[QWidget | QLayout]:
        category = self.part(Choice("Category", GearCategory), "category")
        bulk = self.part(DecimalField("Bulk", 0, MAX_MODIFIER), "bulk")
        price = self.part(NumberField("Price in Gold", 0, MAX_POINTS, digits=6), "price")
        energy = self.part(NumberField("Energy to use", 0, MAX_MODIFIER, blank="None"), "energy")
        basics = FoldingRow(row(category, bulk, STRETCH), row(price, energy, STRETCH))
        bonus = NumberField("Armor bonus", 0, MAX_MODIFIER, digits=4)
        self.fields.add(
            "effects",
            bonus,
            lambda gear: armor_bonus(gear.effects),
            lambda value: with_armor_bonus(self.entry.effects, value),
        )
        cap = NumberField("Max DEX", _NO_CAP, MAX_ATTRIBUTE, blank="None")
        self.fields.add(
            "effects",
            cap,
            lambda gear: _NO_CAP if (most := max_dex(gear.effects)) is None else most,
            lambda value: with_max_dex(self.entry.effects, None if value == _NO_CAP else value),
        )
        self._armor = frame(form([bonus, cap, STRETCH]))
        healing = self.part(_healing_field(), "healing")
        gives = (self.effects_part(), self.attacks_part(), self.abilities_part())
        return [basics, self._armor, *gives, healing]

    def show_value(self, entry: Gear) -> None:
        super().show_value(entry)
        self._armor.setVisible(entry.category is GearCategory.ARMOR)


class SpellEffectForm(EntryForm[SpellEffect]):
    def mechanics(self) -> list[QWidget | QLayout]:
        advice = (
            "Say what each amount of Energy in Effect does, or leave its row blank. A condition "
            "with no time lasts for the Duration. House Rules has the tables for Duration, Range "
            "and Area."
        )
        rows = (self._row(energy + 1) for energy in range(SPELL_LEVELS))
        return [label(advice, "muted", wrap=True), column(*rows, gap=3)]

    def _row(self, energy: int) -> QLayout:
        example = "Such as spell 2d6 Fire, Burning 1 or heal 1d6 + ESS" * (energy == 1)
        field = NotationField(f"Effect {energy}", self._read, example)
        self.fields.add(
            "strengths",
            field,
            lambda effect: steps_text(effect.steps_at(energy), self.vocabulary()),
            lambda steps: self.entry.with_steps(energy, steps).strengths,
        )
        caption = label(f"Effect {energy}", "muted")
        keep_width(caption, 60)
        return column(row(caption, (field, 1)), field.problem, gap=2)

    def _read(self, text: str) -> tuple[Step, ...]:
        return parse_steps(text, self.vocabulary())


class SpellForm(EntryForm[Spell]):
    def mechanics(self) -> list[QWidget | QLayout]:
        parts = row()
        for part, least in (("effect", 1), ("duration", 0), ("range", 0), ("area", 0)):
            field = NumberField(
                f"Energy in {part.capitalize()}", least, MAX_MODIFIER, digits=3, live=True
            )
            self.fields.add(part, field)
            parts.addWidget(captioned(field, part.capitalize()))
        self._figures = SpellFigures()
        parts.addStretch(1)
        cost = FoldingRow(parts, row(self._figures, STRETCH), shares=(1, 0))
        advice = "Put Energy into each part. The cost is their sum; the costliest sets the Level."
        attack = AttacksEditor(self.vocabulary, single=True)
        attack.new_row.field.setPlaceholderText("Such as Bolt: spell 30 ft 2d6 Fire")
        self.fields.add(
            "attack",
            attack,
            lambda spell: (spell.attack,) if spell.attack else (),
            lambda attacks: attacks[0] if attacks else None,
        )
        healing = self.part(_healing_field(), "healing")
        does = (captioned(attack), self.abilities_part(), healing)
        self._effect = Choice[str]("Spell Effect", text=self._effect_name)
        self._shape = self.fields.add("shape", Choice("Shape", Shape, str.capitalize))
        chosen = form([self.fields.add("spell_effect", self._effect), self._shape, STRETCH])
        self._follows = Message("muted")
        return [label(advice, "muted", wrap=True), cost, chosen, self._follows, *does]

    def _effect_name(self, key: str) -> str:
        return self.library().by_id[key].name if key else "None"

    def show_value(self, entry: Spell) -> None:
        library = self.library()
        effects = sorted(library.all(SpellEffect), key=lambda each: each.name.casefold())
        self._effect.set_values(["", *(each.id for each in effects)])
        super().show_value(entry)
        self._shape.set_shown(entry.is_composed and entry.area > 0)
        self._follows.say(_what_it_follows(entry, library) if entry.spell_effect else "")
        self._figures.show_figures(entry.cost, entry.level)


def _what_it_follows(spell: Spell, library: Library) -> str:
    effect = library.get(SpellEffect, spell.spell_effect)
    if not (effect and spell.is_composed):
        return "Its own lines below take the place of the Spell Effect’s table."
    strength = strength_for(effect, spell.effect)
    if strength is None:
        return f"{effect.name} does nothing with so little Energy in Effect."
    if spell.duration < least_duration(strength):
        return f"{effect.name} does nothing without a Duration."
    return f"From the table: {steps_text(strength.steps, library.vocabulary)}."


class SkillForm(EntryForm[Skill]):
    def mechanics(self) -> list[QWidget | QLayout]:
        attribute = Choice("Attribute", Attribute, lambda a: f"{ATTRIBUTE_NAMES[a]} ({a})")
        return [row(self.part(attribute, "attribute"), STRETCH)]


class ConditionForm(EntryForm[Condition]):
    def mechanics(self) -> list[QWidget | QLayout]:
        ongoing = Choice(
            "Damage each Turn",
            [None, *DamageType],
            lambda kind: f"Its value, as {kind} damage" if kind else "None",
        )
        ticks = row(gap=MARGIN)
        for field, text, tip in (
            ("hides", "Hides", "A foe or a neutral with it is off the player view"),
            ("holds", "Holds in place", "Its Speed is 0"),
            ("prone", "Lies prone", "Standing up is an Action, which ends it"),
        ):
            ticks.addWidget(self.fields.add(field, CheckField(text, tip=tip)))
        ticks.addStretch(1)
        gives = (self.effects_part(), self.abilities_part())
        return [row(self.part(ongoing, "ongoing"), STRETCH), ticks, *gives]


class ScarForm(EntryForm[Scar]):
    def mechanics(self) -> list[QWidget | QLayout]:
        return [self.effects_part(), self.abilities_part()]


def _healing_field() -> NotationField[str]:
    hint = "HP restored on use, such as 2d6 + Level"
    return NotationField("Healing", lambda t: str(parse_dice(t)) if t.strip() else "", hint)


FORMS: dict[type[Entry], type[EntryForm[Any]]] = {
    Feat: FeatForm,
    SkillFeat: FeatForm,
    Gear: GearForm,
    SpellEffect: SpellEffectForm,
    Spell: SpellForm,
    Skill: SkillForm,
    Condition: ConditionForm,
    Scar: ScarForm,
}
