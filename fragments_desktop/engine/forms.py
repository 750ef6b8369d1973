"""A sheet under whatever bears on it just now. Alike creatures share theirs, across fights."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from fragments_desktop.engine.combatant import Applied
from fragments_desktop.rules.abilities import (
    SELF,
    Ability,
    Affect,
    AllyInReach,
    TargetHas,
    Trigger,
    UnlessHurt,
    When,
    Who,
)
from fragments_desktop.rules.composing import composed, sensible
from fragments_desktop.rules.creature import Sheet, Suffered
from fragments_desktop.rules.effects import Advantage
from fragments_desktop.rules.entries import Condition, Entry
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.ready_ability import CHOSEN_BY_ITS_OWNER, ReadyAbility, ready_abilities
from fragments_desktop.rules.sources import Source
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import AttackKind, DamageType, Stat
from fragments_desktop.rules.vitals import dead_at

AMBUSH = ReadyAbility(
    "ambush",
    Ability(
        name="Ambush", kind=When.WHILE, targets=SELF, steps=(Affect(Advantage(Stat.ATTACK.value)),)
    ),
)

_OF_ITS_OWN_BLOWS = (Trigger.HITTING, Trigger.CRITICAL, Trigger.ATTACKING)


class Abilities:
    """A form's abilities by id. A composed Spell is made when its id is first asked for."""

    def __init__(self, stats: Statistics[Sheet]) -> None:
        self._stats = stats
        self._composes = bool(stats.creature.spell_effects)
        self._listed = {ready.id: ready for ready in ready_abilities(stats)}
        self._known: dict[str, ReadyAbility | None] = dict(self._listed)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def items(self) -> Iterable[tuple[str, ReadyAbility]]:
        """Never a composed Spell, here or in `values`."""
        return self._listed.items()

    def values(self) -> Iterable[ReadyAbility]:
        return self._listed.values()

    def get(self, key: str) -> ReadyAbility | None:
        ready = self._known.get(key)
        if ready is None and key not in self._known:
            ready = self._known[key] = composed(self._stats, key) if self._composes else None
        return ready

    def __getitem__(self, key: str) -> ReadyAbility:
        ready = self.get(key)
        if ready is None:
            raise KeyError(key)
        return ready

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None


class Form:
    def __init__(
        self,
        sheet: Sheet,
        library: Library,
        rules: HouseRules,
        passing: tuple[Source, ...] = (),
        boons: tuple[ReadyAbility, ...] = (),
    ) -> None:
        """`boons` are the auras and the like that are in force."""
        in_force = (Source(boon.name, boon.ability.effects) for boon in boons)
        self.stats: Statistics[Sheet] = Statistics(sheet, library, rules, (*passing, *in_force))
        self.boons = boons
        self._passing = passing
        self._with: dict[tuple[ReadyAbility, ...], Form] = {}
        self._losses: dict[tuple[int, DamageType], int] = {}
        self.max_hp = self.stats.max_hp.total
        self.dead_at = dead_at(self.max_hp)
        self.max_energy = self.stats.max_energy.total
        self.actions = self.stats.actions.total
        self.reactions = self.stats.reactions.total
        self.speed = self.stats.speed.total
        self.flies = self.stats.passes_freely
        self.focus = self.stats.focus.total
        melee = [each.feet for each in self.stats.attacks if each.attack.kind is AttackKind.MELEE]
        self.reach = max([self.stats.reach.total, *melee])  # With its longest weapon.

        self.abilities = Abilities(self.stats)
        self.options: list[ReadyAbility] = []  # Its choices, with a few composed Spells.
        self.triggers: dict[Trigger, list[ReadyAbility]] = {}
        self.auras: list[ReadyAbility] = []
        self.holding: list[ReadyAbility] = []  # Effects that depend on how it stands itself.
        self.aimed: list[ReadyAbility] = []  # Effects that depend on its target.
        self.recharging: list[ReadyAbility] = []
        self.minds_types = False
        for ready in self.abilities.values():
            self._sort(ready)
        self.guards = Trigger.ENEMY_LEAVES in self.triggers
        self.answers_blows = Trigger.HIT in self.triggers or Trigger.MISSED in self.triggers
        self.follows_blows = not self.triggers.keys().isdisjoint(_OF_ITS_OWN_BLOWS)
        self.ends_turns = Trigger.TURN_END in self.triggers
        if sheet.spell_effects:
            self.options += [self.abilities[key] for key in sensible(self.stats)]
        # Whether a change to its HP can change its own numbers, or others'.
        self.watchful = bool(self.holding) or any(aura.ability.only_if for aura in self.auras)
        self.alert = self.watchful or self.minds_types or Trigger.HURT in self.triggers
        # Whether the start of its Turn is more than a count of Actions.
        self.lively = (
            self.minds_types or bool(self.recharging) or Trigger.TURN_START in self.triggers
        )

    def _sort(self, ready: ReadyAbility) -> None:
        ability = ready.ability
        if ability.trigger:
            self.triggers.setdefault(ability.trigger, []).append(ready)
        elif ability.kind in CHOSEN_BY_ITS_OWNER:
            self.options.append(ready)
        elif ability.effects and ability.targets.who is Who.ALL:
            self.auras.append(_aura(ready.id, ability, ready.entry))
        elif any(isinstance(each, AllyInReach | TargetHas) for each in ability.only_if):
            self.aimed.append(ready)
        elif ability.effects:
            self.holding.append(ready)
        if ability.limit and ability.limit.recharge:
            self.recharging.append(ready)
        self.minds_types |= any(isinstance(each, UnlessHurt) for each in ability.only_if)

    def plus(self, boons: tuple[ReadyAbility, ...]) -> Form:
        form = self._with.get(boons)
        if form is None:
            stats = self.stats
            form = Form(
                stats.creature, stats.library, stats.rules, self._passing, self.boons + boons
            )
            self._with[boons] = form
        return form

    def loses(self, amount: int, kind: DamageType) -> int:
        """The HP that so much damage takes."""
        lost = self._losses.get((amount, kind))
        if lost is None:
            lost = self._losses[amount, kind] = self.stats.protections.against(amount, kind).total
        return lost


class Forms:
    """Those of one sheet, by its conditions and passing effects."""

    def __init__(self, sheet: Sheet, library: Library, rules: HouseRules) -> None:
        self.plain = Form(sheet, library, rules)
        self._known: dict[tuple[object, ...], Form] = {(): self.plain}
        self._telling = _telling(library)
        self.quantities = {carried.id: carried.quantity for carried in sheet.gear}

    def under(self, applied: tuple[Applied, ...]) -> Form:
        if not len(applied):
            return self.plain
        key: tuple[object, ...] = ()
        for each in applied:
            if each.effect is not None:
                key += ((each.source, each.effect),)
            elif each.condition in self._telling and each.condition not in key:
                key += (each.condition,)
        form = self._known.get(key)
        if form is None:
            stats = self.plain.stats
            conditions = tuple(Suffered(each) for each in key if isinstance(each, str))
            passing = tuple(
                Source(each.source or "Ruling", (each.effect,))
                for each in applied
                if each.effect is not None
            )
            sheet = replace(stats.creature, conditions=conditions)
            form = self._known[key] = Form(sheet, stats.library, stats.rules, passing)
        return form


# Each keeps all the forms that it has taken, so more would cost much memory.
@lru_cache(maxsize=160)
def forms_of(sheet: Sheet, library: Library, rules: HouseRules) -> Forms:
    return Forms(sheet, library, rules)


@lru_cache(maxsize=256)
def _aura(key: str, ability: Ability, entry: Entry | None) -> ReadyAbility:
    """The very same one after any change to its owner, or those in it would pile up forms."""
    return ReadyAbility(key, ability, entry)


@lru_cache(maxsize=8)
def _telling(library: Library) -> frozenset[str]:
    """The conditions that change a form. Those that only deal damage do not."""
    conditions = library.all(Condition)
    return frozenset(c.id for c in conditions if c.effects or c.abilities or c.holds or c.prone)
