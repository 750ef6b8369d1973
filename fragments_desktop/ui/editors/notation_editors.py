"""The editors of effects, attacks and abilities. Each loads its form when that is opened."""

from collections.abc import Iterable

from fragments_desktop.common.limits import MAX_LIST
from fragments_desktop.rules.abilities import MAX_ABILITIES, Ability
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.ui.editors.item_form import ItemForm
from fragments_desktop.ui.editors.list_editor import ListEditor
from fragments_desktop.ui.editors.rows_editor import RowsEditor


class EffectsEditor(ListEditor[Effect]):
    noun = "effect"
    title = "Effects"
    example = "STR +1; Resist Fire 5; Advantage Climb"
    form_height = 240

    def read(self, text: str) -> tuple[Effect, ...]:
        return parse_effects(text, self.vocabulary())

    def write(self, items: Iterable[Effect]) -> str:
        return effects_text(items, self.vocabulary())

    def make_form(self) -> ItemForm[Effect]:
        from fragments_desktop.ui.editors.effect_form import EffectForm

        return EffectForm(self.vocabulary())


class AttacksEditor(RowsEditor[Attack]):
    noun = "attack"
    title = "Attacks"
    example = "Bite: melee 1d6, Poisoned 2"
    form_height = 330
    most = MAX_LIST

    def read(self, text: str) -> tuple[Attack, ...]:
        return parse_attacks(text, self.vocabulary())

    def write(self, items: Iterable[Attack]) -> str:
        return attacks_text(items, self.vocabulary())

    def make_form(self) -> ItemForm[Attack]:
        from fragments_desktop.ui.editors.attack_form import AttackForm

        return AttackForm(self.vocabulary())


class AbilitiesEditor(RowsEditor[Ability]):
    noun = "ability"
    title = "Abilities"
    example = "Acid Blood: when hit, 1d6 Acid to the attacker"
    form_height = 420
    most = MAX_ABILITIES

    def read(self, text: str) -> tuple[Ability, ...]:
        return parse_abilities(text, self.vocabulary())

    def write(self, items: Iterable[Ability]) -> str:
        return abilities_text(items, self.vocabulary())

    def make_form(self) -> ItemForm[Ability]:
        from fragments_desktop.ui.editors.ability_form import AbilityForm

        return AbilityForm(self.vocabulary())
