"""Derives every number on a sheet, each with its working. Nothing here is ever stored."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Generic

from msgspec.structs import asdict, replace

from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.breakdown import Breakdown, Line, NumberKey
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.creature import Creature, Sheet
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import LEVEL, Dice, parse_dice, too_many
from fragments_desktop.rules.effects import (
    Advantage,
    Burrowing,
    Disadvantage,
    ExtraDamage,
    Flying,
    MaxDex,
    Modifier,
    SkillAttribute,
    Spellcasting,
)
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Gear,
    GearCategory,
    Skill,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.keys import keys_of, numbered
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import riders
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack, ReadyDamage
from fragments_desktop.rules.sources import Source, sources_of
from fragments_desktop.rules.terms import AttackKind, Attribute, Defense, Size, Stat

BASE_DEFENSE = 10
BASE_HP_PER_LEVEL = 10
FEET_PER_DEX = 5

_SCORES = frozenset(Attribute)
_SIZE_STEPS = {size: index - list(Size).index(Size.MEDIUM) for index, size in enumerate(Size)}
_ATTACK_STATS = {
    AttackKind.MELEE: Stat.MELEE_ATTACK,
    AttackKind.RANGED: Stat.RANGED_ATTACK,
    AttackKind.THROWN: Stat.RANGED_ATTACK,
    AttackKind.SPELL: Stat.SPELL_ATTACK,
}


if TYPE_CHECKING:  # Python 3.11 has no default for a type variable.
    from typing_extensions import TypeVar

    S_co = TypeVar("S_co", bound=Sheet, covariant=True, default=Creature)
else:
    from typing import TypeVar

    S_co = TypeVar("S_co", bound=Sheet, covariant=True)


class Statistics(Generic[S_co]):
    """One pass sorts a creature's effects by target; each number is worked out when first read."""

    def __init__(
        self, creature: S_co, library: Library, rules: HouseRules, passing: Iterable[Source] = ()
    ) -> None:
        """It reads the sheet alone, never the vitals. `passing` is what a fight adds."""
        self.creature = creature
        self.library = library
        self.rules = rules
        self.sources = (*sources_of(creature, library, rules), *passing)
        self._effects = [(s.name, effect) for s in self.sources for effect in s.effects]
        self._overrides = {override.key: override for override in creature.overrides}
        self._modifiers: defaultdict[str, list[Line]] = defaultdict(list)
        self._advantage: list[str] = []
        self._disadvantage: list[str] = []
        for source, effect in self._effects:
            if isinstance(effect, Modifier):
                self._modifiers[effect.target].append(self._line(source, effect))
            elif isinstance(effect, Advantage):
                self._advantage.append(effect.target)
            elif isinstance(effect, Disadvantage):
                self._disadvantage.append(effect.target)
        self._level = Line(LEVEL, creature.level)

    # Attributes

    @cached_property
    def uncapped_attributes(self) -> dict[Attribute, Breakdown]:
        """Before any max DEX, which is how Feat prerequisites see them (ruling)."""
        return {attribute: self._overridden(self._score(attribute)) for attribute in Attribute}

    @cached_property
    def attributes(self) -> dict[Attribute, Breakdown]:
        caps = [(e.value, source) for source, e in self._effects if isinstance(e, MaxDex)]
        if not caps:
            return self.uncapped_attributes
        cap, source = min(caps)
        dex = self._score(Attribute.DEX)
        if dex.total > cap:
            dex = dex.moved_to(cap, f"Max DEX {cap} ({source})")
        return self.uncapped_attributes | {Attribute.DEX: self._overridden(dex)}

    @cached_property
    def variables(self) -> dict[str, int]:
        """What Level and the Attributes stand for in this creature's dice expressions."""
        changed = self._modifiers.keys() | {key[0] for key in self._overrides}
        if changed.isdisjoint(_SCORES) and not any(isinstance(e, MaxDex) for _, e in self._effects):
            # Most creatures, and four breakdowns are half the cost of reading Max HP.
            return {LEVEL: self.creature.level, **asdict(self.creature.scores)}
        scores = {attribute.value: score.total for attribute, score in self.attributes.items()}
        return {LEVEL: self.creature.level, **scores}

    # Statistics

    @cached_property
    def max_hp(self) -> Breakdown:
        level, strength = self.creature.level, self.variables[Attribute.STR]
        label = f"Level {level} × ({BASE_HP_PER_LEVEL} + STR {strength})"
        base = Line(label, level * (BASE_HP_PER_LEVEL + strength))
        return self._statistic(Stat.MAX_HP, base, least=1)

    @cached_property
    def max_energy(self) -> Breakdown:
        attribute = self._attribute(self.rules.energy_attribute)
        return self._statistic(Stat.MAX_ENERGY, self._level, attribute, least=0)

    @cached_property
    def physical_defense(self) -> Breakdown:
        return self._defense(Stat.PHYSICAL_DEFENSE, Attribute.DEX)

    @cached_property
    def mental_defense(self) -> Breakdown:
        return self._defense(Stat.MENTAL_DEFENSE, Attribute.MND)

    def defense(self, defense: Defense) -> Breakdown:
        return self.mental_defense if defense is Defense.MENTAL else self.physical_defense

    @cached_property
    def speed(self) -> Breakdown:
        dex = self.variables[Attribute.DEX]
        base = Line(f"DEX {dex} × {FEET_PER_DEX} ft", dex * FEET_PER_DEX)
        speed = self._modified(Stat.SPEED.value, [base])
        for source in self.sources:
            if isinstance(source.entry, Condition) and source.entry.holds and speed.total > 0:
                speed = speed.moved_to(0, source.name)
        return self._overridden(speed.at_least(0)).at_least(0)

    @cached_property
    def carrying_capacity(self) -> Breakdown:
        strength, steps = self._attribute(Attribute.STR), _SIZE_STEPS[self.creature.size]
        lines = [strength]
        if steps:
            factor = 2 ** abs(steps)
            scaled = strength.value * factor if steps > 0 else strength.value // factor
            label = f"{self.creature.size}: {'×' if steps > 0 else '÷'} {factor}"
            lines.append(Line(label, scaled - strength.value))
        return self._statistic(Stat.CARRYING_CAPACITY, *lines, least=0)

    @cached_property
    def initiative(self) -> Check:
        return self._check(Stat.INITIATIVE.value, [self._level, self._attribute(Attribute.DEX)])

    @cached_property
    def reach(self) -> Breakdown:
        size = self.creature.size
        base = Line(f"{size} Size", self.rules.size_rule(size).reach)
        return self._statistic(Stat.REACH, base, least=0)

    @cached_property
    def actions(self) -> Breakdown:
        return self._statistic(Stat.ACTIONS, Line("House rule", self.rules.actions), least=0)

    @cached_property
    def reactions(self) -> Breakdown:
        return self._statistic(Stat.REACTIONS, Line("House rule", self.rules.reactions), least=0)

    @cached_property
    def focus(self) -> Breakdown:
        """The Energy that one Focus Action restores."""
        return self._statistic(Stat.FOCUS, Line("House rule", self.rules.focus), least=0)

    @property
    def space(self) -> float:
        return self.rules.size_rule(self.creature.size).space

    @cached_property
    def protections(self) -> Protections:
        return Protections.of(effect for _, effect in self._effects)

    @cached_property
    def bulk(self) -> float:
        """Of all its gear. Rounded, as tenths do not add up exactly in binary."""
        weights = (
            gear.bulk * carried.quantity
            for carried in self.creature.gear
            if (gear := self.library.get(Gear, carried.id))
        )
        return round(sum(weights), 3)

    @property
    def overloaded(self) -> bool:
        return self.bulk > self.carrying_capacity.total

    @property
    def casts_spells(self) -> bool:
        return any(isinstance(effect, Spellcasting) for _, effect in self._effects)

    @cached_property
    def spell_level(self) -> int | None:
        """The highest that it may Cast. None if nothing that it has sets one."""
        levels = (e.level for _, e in self._effects if isinstance(e, Spellcasting))
        return max(levels, default=0) or None

    @property
    def spell_cost_change(self) -> int:
        return self._modified(Stat.SPELL_COST.value, ()).total

    @cached_property
    def spell_effects_allowed(self) -> int:
        base = Line("House rule", self.rules.starting_spell_effects * self.casts_spells)
        return self._statistic(Stat.SPELL_EFFECTS, base, least=0).total

    @cached_property
    def spell_effects(self) -> list[SpellEffect]:
        """Those that it knows, and whose tables have a row."""
        known = self.library.pick(SpellEffect, self.creature.spell_effects)
        return [each for each in known if each.strengths]

    @property
    def passes_freely(self) -> bool:
        """Over or under difficult ground and other creatures."""
        return any(isinstance(effect, Flying | Burrowing) for _, effect in self._effects)

    @cached_property
    def in_armor(self) -> bool:
        """A max DEX counts, so that Armor written as a bare effect does too."""
        return any(
            (isinstance(source.entry, Gear) and source.entry.category is GearCategory.ARMOR)
            or (source.entry is None and any(isinstance(e, MaxDex) for e in source.effects))
            for source in self.sources
        )

    # Skills and attacks

    @cached_property
    def skills(self) -> dict[str, Check]:
        """By name, in alphabetical order."""
        skills = sorted(self.library.all(Skill), key=lambda skill: skill.name.casefold())
        return {skill.name: self._skill(skill) for skill in skills}

    @cached_property
    def attacks(self) -> tuple[ReadyAttack, ...]:
        given = [
            (attack, source, key)
            for source in self.sources
            if source.attacks
            for attack, key in zip(source.attacks, keys_of(source.attacks), strict=True)
        ]
        names = numbered(attack.name for attack, _, _ in given)
        return tuple(self.ready(*each, name) for each, name in zip(given, names, strict=True))

    def odds_against(self, attack: ReadyAttack) -> AttackOdds:
        """Of another creature's attack on this one."""
        return attack.odds(self.defense(attack.attack.defense).total, self.protections)

    def energy_cost(self, own: int, entry: Entry | None) -> int:
        """Of an attack or an Action that `entry` gives, and that asks for `own` itself."""
        if isinstance(entry, Spell):
            return max(entry.cost + self.spell_cost_change, 0)
        return own or (entry.energy if isinstance(entry, Gear) else 0)

    def _skill(self, skill: Skill) -> Check:
        others = [
            effect.attribute
            for _, effect in self._effects
            if isinstance(effect, SkillAttribute) and effect.target == skill.id
        ]
        attribute = max([skill.attribute, *others], key=self.variables.__getitem__)
        base = [self._level] * self.rules.skills_add_level + [self._attribute(attribute)]
        return self._check(skill.name, base, (skill.id, "", ""))

    def ready(self, attack: Attack, source: Source, key: str, name: str) -> ReadyAttack:
        rule = self.rules.attack_rule(attack.kind)
        base = [self._level] * self.rules.attacks_add_level + [self._attribute(rule.attribute)]
        if attack.to_hit:
            base.append(Line(attack.name, attack.to_hit))
        targets = (Stat.ATTACK, _ATTACK_STATS[attack.kind])
        check = self._check(f"{name} attack", base, (Stat.ATTACK.value, source.id, key), targets)

        energy = self.energy_cost(attack.energy, source.entry)
        melee = attack.kind is AttackKind.MELEE
        feet = max(attack.range, self.reach.total) if melee else attack.range
        if isinstance(spell := source.entry, Spell) and spell.is_composed and not attack.area:
            feet = feet or max(self.reach.total, 1)  # 0 would be any distance.
        damage = self._damage(attack, name, (Stat.DAMAGE.value, source.id, key))
        multiplier = self.rules.critical_multiplier
        extras = (*riders(attack, energy, self.library.vocabulary), *check.advantage_words)
        return ReadyAttack(
            attack, source.entry, check, damage, energy, feet, multiplier, extras, key
        )

    def _damage(self, attack: Attack, name: str, key: NumberKey) -> tuple[ReadyDamage, ...]:
        parts = [(attack.name, part.dice, part.type) for part in attack.damage]
        parts += [(s, e.dice, e.type) for s, e in self._extra_damage(attack)[0]]
        damage: list[ReadyDamage] = []
        for source, text, kind in parts:
            dice = parse_dice(text)
            lines = self._flat_lines(dice, source)
            if damage:
                bonus = Breakdown(f"{source} {kind} damage", tuple(lines))
            else:
                house = parse_dice(self.rules.attack_rule(attack.kind).damage_bonus)
                lines += self._flat_lines(house, "House rule")
                bonus = self._overridden(self._modified(f"{name} damage", lines, key))
            damage.append(ReadyDamage(dice.pools, bonus, kind))
        return tuple(damage)

    @property
    def extra_damage_left_out(self) -> list[tuple[str, str]]:
        """Each attack's name with a source of Extra Damage that has too many dice to join it."""
        pairs = (
            (attack.name, name)
            for source in self.sources
            for attack in source.attacks
            for name in self._extra_damage(attack)[1]
        )
        return list(dict.fromkeys(pairs))

    def _extra_damage(self, attack: Attack) -> tuple[list[tuple[str, ExtraDamage]], list[str]]:
        """What joins the attack, and the sources left out to keep it within the dice limits."""
        extras = [(s, e) for s, e in self._effects if isinstance(e, ExtraDamage)]
        if not (extras and attack.damage) or attack.kind is AttackKind.SPELL:
            return [], []
        pools = [pool for part in attack.damage for pool in parse_dice(part.dice).pools]
        joined, left_out = [], []
        for source, extra in extras:
            more = [*pools, *parse_dice(extra.dice).pools]
            if too_many(more):
                left_out.append(source)
            else:
                pools = more
                joined.append((source, extra))
        return joined, left_out

    # Building blocks

    def _line(self, source: str, modifier: Modifier) -> Line:
        value = modifier.value
        if modifier.per_level:
            source, value = f"{source}, {value:+} per Level", value * self.creature.level
        suppressed = "only in Armor" if modifier.in_armor and not self.in_armor else ""
        return Line(source, value, modifier.type, suppressed)

    def _flat_lines(self, dice: Dice, source: str) -> list[Line]:
        lines = [Line(name, sign * self.variables[name]) for sign, name in dice.variables]
        return [*lines, Line(source, dice.flat)] if dice.flat else lines

    def _score(self, attribute: Attribute) -> Breakdown:
        base = Line("Score", self.creature.scores[attribute])
        return self._modified(attribute.value, [base]).at_least(0)

    def _attribute(self, attribute: Attribute) -> Line:
        return Line(attribute.value, self.variables[attribute])

    def _defense(self, stat: Stat, attribute: Attribute) -> Breakdown:
        base = Line("Base", BASE_DEFENSE)
        return self._statistic(stat, base, self._level, self._attribute(attribute))

    def _statistic(self, stat: Stat, *base: Line, least: int | None = None) -> Breakdown:
        number = self._modified(stat.value, base)
        if least is None:
            return self._overridden(number)
        return self._overridden(number.at_least(least)).at_least(least)

    def _check(
        self,
        name: str,
        base: Iterable[Line],
        key: NumberKey | None = None,
        targets: tuple[str, ...] = (),
    ) -> Check:
        bonus = self._modified(name, base, key, targets)
        targets = targets or bonus.key[:1]
        return Check(
            self._overridden(bonus),
            sum(target in targets for target in self._advantage),
            sum(target in targets for target in self._disadvantage),
        )

    def _modified(
        self,
        name: str,
        base: Iterable[Line],
        key: NumberKey | None = None,
        targets: tuple[str, ...] = (),
    ) -> Breakdown:
        """With the modifiers of `targets`, or else of the statistic that it is."""
        key = key or (name, "", "")
        modifiers = (line for each in targets or key[:1] for line in self._modifiers.get(each, ()))
        return Breakdown.stacked(name, (*base, *modifiers), key)

    def _overridden(self, number: Breakdown) -> Breakdown:
        override = self._overrides.get(number.key)
        if override is None:
            return number
        source = f"GM override: {override.reason}" if override.reason else "GM override"
        return replace(number.moved_to(override.value, source), overridden=True)
