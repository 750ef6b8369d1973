"""The forms of gear, Spells, Skills, conditions and Scars, and which kind has which form."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_MODIFIER, MAX_POINTS
from fragments_desktop.rules.armor import armor_bonus, max_dex, with_armor_bonus, with_max_dex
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
)
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Attribute, DamageType
from fragments_desktop.ui.editors.attack_form import AttacksEditor
from fragments_desktop.ui.editors.entry_form import EntryForm
from fragments_desktop.ui.editors.feat_form import FeatForm
from fragments_desktop.ui.editors.form_fields import (
    BlankableField,
    CheckField,
    DecimalField,
    optional_dice_field,
)
from fragments_desktop.ui.widgets.basics import MARGIN, STRETCH, frame, label, row
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.labels import captioned

_NO_CAP = -1  # A max DEX of 0 is a cap, so "none" needs a value of its own.
_HEALING = "HP restored on use, such as 2d6 + Level"


class GearForm(EntryForm[Gear]):
    def mechanics(self) -> list[QWidget | QLayout]:
        basics = row(
            self.part(Choice("Category", GearCategory), "category"),
            self.part(DecimalField("Bulk", 0, MAX_MODIFIER), "bulk"),
            self.part(NumberField("Price in Gold", 0, MAX_POINTS, digits=6), "price"),
            self.part(BlankableField("Energy to use", 0, MAX_MODIFIER), "energy"),
            STRETCH,
        )
        bonus = NumberField("Armor bonus", 0, MAX_MODIFIER, digits=4)
        self.bind(
            bonus,
            "effects",
            lambda gear: armor_bonus(gear.effects),
            lambda value: with_armor_bonus(self.entry.effects, value),
        )
        cap = BlankableField("Max DEX", _NO_CAP, MAX_ATTRIBUTE)
        self.bind(
            cap,
            "effects",
            lambda gear: _NO_CAP if (most := max_dex(gear.effects)) is None else most,
            lambda value: with_max_dex(self.entry.effects, None if value == _NO_CAP else value),
        )
        self._armor = frame(
            row(captioned(bonus, "Armor bonus"), captioned(cap, "Max DEX"), STRETCH)
        )
        healing = self.part(optional_dice_field("Healing", _HEALING), "healing")
        gives = (self.effects_part(), self.attacks_part(), self.abilities_part())
        return [basics, self._armor, *gives, healing]

    def show_value(self, entry: Gear) -> None:
        super().show_value(entry)
        self._armor.setVisible(entry.category is GearCategory.ARMOR)


class SpellForm(EntryForm[Spell]):
    def mechanics(self) -> list[QWidget | QLayout]:
        parts = row()
        for part, least in (("effect", 1), ("duration", 0), ("range", 0), ("area", 0)):
            field = NumberField(f"Energy in {part.capitalize()}", least, MAX_MODIFIER, digits=3)
            field.setKeyboardTracking(True)
            self.bind(field, part)
            parts.addWidget(captioned(field, part.capitalize()))
        self._cost, self._level = label(look="figure"), label(look="figure")
        parts.addStretch(1)
        for caption, figure in (("Energy cost", self._cost), ("Spell Level", self._level)):
            figure.setAccessibleName(caption)
            figure.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            parts.addSpacing(MARGIN // 2)
            parts.addWidget(captioned(figure, caption))
        advice = "Put Energy into each part. The cost is their sum; the costliest sets the Level."
        attack = AttacksEditor(self.vocabulary, single=True)
        attack.new_row.field.setPlaceholderText("Such as Bolt: spell 30 ft 2d6 Fire")
        self.bind(
            attack,
            "attack",
            lambda spell: (spell.attack,) if spell.attack else (),
            lambda attacks: attacks[0] if attacks else None,
        )
        healing = self.part(optional_dice_field("Healing", _HEALING), "healing")
        does = (captioned(attack), self.abilities_part(), healing)
        return [label(advice, "muted", wrap=True), parts, *does]

    def show_value(self, entry: Spell) -> None:
        super().show_value(entry)
        for figure, value in ((self._cost, entry.cost), (self._level, entry.level)):
            figure.setNum(value)
            figure.setAccessibleDescription(figure.text())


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
            tick = CheckField(text)
            tick.setToolTip(tip)
            self.bind(tick, field)
            ticks.addWidget(tick)
        ticks.addStretch(1)
        gives = (self.effects_part(), self.abilities_part())
        return [row(self.part(ongoing, "ongoing"), STRETCH), ticks, *gives]


class ScarForm(EntryForm[Scar]):
    def mechanics(self) -> list[QWidget | QLayout]:
        return [self.effects_part(), self.abilities_part()]


FORMS: dict[type[Entry], type[EntryForm[Any]]] = {
    Feat: FeatForm,
    SkillFeat: FeatForm,
    Gear: GearForm,
    Spell: SpellForm,
    Skill: SkillForm,
    Condition: ConditionForm,
    Scar: ScarForm,
}
