"""The acting creature's abilities as its list words them, each choice on a key."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.prospects import chance_of
from fragments_desktop.engine.abilities import against
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.reach import can_reach
from fragments_desktop.engine.triggers import applies, can_pay, uses_left
from fragments_desktop.engine.turns import reactions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import AllyInReach, Circumstance, TargetHas, When, Who
from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility
from fragments_desktop.rules.spell_text import known_text
from fragments_desktop.ui.widgets.painting import percent

ABILITY_KEYS = "QWERTYUIOP"
COMPOSE = "compose"


_HOLDS, _NOT_NOW = "Holds", "Not now"


class AbilityRow(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    detail: str
    ability: str = ""  # What choosing the row uses or ticks, if anything.
    key: str = ""
    cost: str = ""
    chance: str = ""
    state: str = ""  # Of a quiet one.
    quiet: bool = False  # It is no choice of the creature's just now.
    live: bool = True  # It can be paid for, or it holds.
    far: bool = False  # It cannot reach the selected creature on the map.
    ticked: bool | None = None  # For a circumstance.


class Keys:
    """Those of one creature. An ability keeps its key while others come and go."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._given.values()

    def of(self, ids: Sequence[str]) -> dict[str, str]:
        held = {self._given[each]: each for each in reversed(ids) if each in self._given}
        keys = {each: key for key, each in held.items()}
        free = (key for key in ABILITY_KEYS if key not in held)
        keys |= zip([each for each in ids if each not in keys], free, strict=False)
        self._given |= keys
        return keys


def rows_of(fight: Fight, actor: Unit, target: Unit | None, keys: Keys) -> list[AbilityRow]:
    """Its choices, its circumstances, the rest of its abilities, and the auras that reach it."""
    own = [ready for ready in actor.form.abilities.values() if ready.id != FOCUS]
    choices = [ready for ready in own if ready in actor.form.options]
    if actor.id != fight.turn:
        choices += [r for r in own if r.ability.trigger and r.ability.kind is When.REACTION]
    ticks = {f"tick {r.id}": r for r in own if _has(r, Circumstance)}
    given = keys.of([*(ready.id for ready in choices), *ticks])
    rows = [_choice(fight, actor, ready, target, given.get(ready.id, "")) for ready in choices]
    if known := known_text(actor.stats):
        name = "Compose a Spell"
        rows.insert(0, AbilityRow(id=COMPOSE, ability=COMPOSE, key="⇧C", name=name, detail=known))
    if actor.energy < actor.form.max_energy:
        restores = f"Restores {actor.stats.focus.total} Energy"
        rows.append(AbilityRow(id=FOCUS, ability=FOCUS, key="F", name="Focus", detail=restores))
    for row_id, ready in ticks.items():
        ticked, row = ready.id in actor.record.ticked, _quiet(fight, actor, ready, target)
        key = given.get(row_id, "")
        rows.append(replace(row, id=row_id, ability=ready.id, key=key, ticked=ticked))
    rest = (ready for ready in own if ready not in choices and ready not in ticks.values())
    rows += [_quiet(fight, actor, ready, target) for ready in rest]
    auras = {b.name: b for b in actor.form.boons if b.ability.targets.who is Who.ALL}
    for name, aura in auras.items():
        detail = f"Another’s aura: {effects_text(aura.ability.effects, fight.library.vocabulary)}"
        rows.append(
            AbilityRow(id=f"aura {name}", name=name, detail=detail, state=_HOLDS, quiet=True)
        )
    return rows


@lru_cache(maxsize=256)
def detail_of(form: Form, ready: ReadyAbility) -> str:
    """Without its Energy, which is shown where it cannot be cut off."""
    if ready.attack and ready.ability.is_attack:
        attack = ready.attack
        area = ready.ability.targets.area
        reach = f"{area.shape} {area.feet} ft" if area else attack.range_text
        riders = (each for each in attack.riders if each != f"{ready.energy} Energy")
        parts = (f"{attack.check.bonus.total:+}", attack.damage_text, reach, *riders)
        return " · ".join(filter(None, parts))
    if not ready.ability.steps and ready.entry:
        return " ".join(ready.entry.text[:300].split())
    free = ReadyAbility(ready.id, ready.ability, ready.entry, 0, ready.attack)
    return ready_ability_body(free, form.stats)


def _choice(
    fight: Fight, unit: Unit, ready: ReadyAbility, target: Unit | None, key: str
) -> AbilityRow:
    aimed, chance = ready, ""
    if ready.attack and target:
        aimed, _ = against(fight.battle, unit, ready, target)
        chance = percent(chance_of(fight, Use(unit.id, ready.id), target.id).success)
    return AbilityRow(
        id=ready.id,
        ability=ready.id,
        key=key,
        name=ready.name + f" ×{unit.stock(ready.consumes)}" * bool(ready.consumes),
        detail=detail_of(unit.form, aimed),
        cost=_cost(unit, ready),
        chance=chance,
        live=can_pay(unit, ready),
        far=bool(chance and target and unit.board and not can_reach(unit, ready, target)),
    )


def _quiet(fight: Fight, unit: Unit, ready: ReadyAbility, target: Unit | None) -> AbilityRow:
    kind, holding = ready.ability.kind, ready.ability.kind is When.WHILE
    own_target = holding and ready.ability.targets.who is Who.SELF and target is not None
    if _has(ready, AllyInReach, TargetHas) and not own_target:
        state = ""  # It depends on a creature that is not known yet.
    elif (
        not (applies(fight.battle, unit, ready, target) and can_pay(unit, ready))
        or (not (unit.up or unit.hazard) and ready not in unit.form.boons)
        or (kind is When.REACTION and unit.reactions_used >= reactions_allowed(unit))
    ):
        state = _NOT_NOW
    else:
        state = _HOLDS if holding else "Automatic" if kind is When.AUTOMATIC else "Ready"
    return AbilityRow(
        id=ready.id,
        ability="" if holding else ready.id,
        name=ready.name,
        detail=detail_of(unit.form, ready),
        cost=_cost(unit, ready) if ready.costs else "",
        state=state,
        quiet=True,
        live=state not in ("", _NOT_NOW),
    )


def _has(ready: ReadyAbility, *provisos: type) -> bool:
    return any(isinstance(each, provisos) for each in ready.ability.only_if)


def _cost(unit: Unit, ready: ReadyAbility) -> str:
    """Whatever it takes besides one Action."""
    kind, limit, left = ready.ability.kind, ready.ability.limit, uses_left(unit, ready)
    parts = [f"{ready.energy} Energy"] * bool(ready.energy)
    parts += [kind.value] if kind in (When.FREE, When.REACTION) else []
    parts += [f"{ready.actions} Actions"] * (ready.actions > 1)
    if limit and limit.recharge:
        parts.append(
            f"ready, recharge {limit.recharge}" if left else f"back on a {limit.recharge}+"
        )
    elif limit:
        parts.append(f"{left} of {limit.uses} left")
    return " · ".join(parts)
