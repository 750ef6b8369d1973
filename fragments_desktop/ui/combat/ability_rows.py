"""The acting creature's abilities as its list words them, each choice on a key."""

from collections.abc import Sequence

from msgspec import Struct

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.prospects import attack_of, chance_of
from fragments_desktop.engine.abilities import dice_of
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Heal
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility
from fragments_desktop.ui.combat.painting import percent

ABILITY_KEYS = "QWERTYUIOP"


class AbilityRow(Struct, frozen=True):
    id: str
    key: str
    name: str
    detail: str
    chance: str = ""


class Keys:
    """Those of one creature. An ability keeps its key while others come and go."""

    def __init__(self) -> None:
        self._given: dict[str, str] = {}

    def of(self, ids: Sequence[str]) -> dict[str, str]:
        held = {self._given[each]: each for each in reversed(ids) if each in self._given}
        keys = {each: key for key, each in held.items()}
        free = (key for key in ABILITY_KEYS if key not in held)
        keys |= zip([each for each in ids if each not in keys], free, strict=False)
        self._given |= keys
        return keys


def rows_of(fight: Fight, actor: Unit, target: Unit | None, keys: Keys) -> list[AbilityRow]:
    options = [ready for ready in actor.form.options if ready.id != FOCUS]
    given, rows = keys.of([ready.id for ready in options]), []
    for ready in options:
        name = ready.name + f" ×{actor.stock(ready.consumes)}" * bool(ready.consumes)
        detail, chance = f"{ready.energy} Energy · " * bool(ready.energy), ""
        detail += detail_of(actor, ready)
        if ready.attack:
            use = Use(actor.id, ready.id)
            attack = attack_of(fight, use, target.id if target else "")
            parts = (f"{attack.check.bonus.total:+}", attack.damage_text, attack.range_text)
            detail = " · ".join(filter(None, (*parts, *attack.riders)))
            chance = percent(chance_of(fight, use, target.id).success) if target else ""
        rows.append(AbilityRow(ready.id, given.get(ready.id, ""), name, detail, chance))
    if actor.energy < actor.form.max_energy:
        rows.append(AbilityRow(FOCUS, "F", "Focus", f"Restores {actor.stats.focus.total} Energy"))
    return rows


def detail_of(unit: Unit, ready: ReadyAbility) -> str:
    for step in ready.steps:
        if isinstance(step, Heal):
            return f"Heals {dice_of(unit, step)[0][0]}"
    return " ".join(ready.entry.text[:200].split()) if ready.entry else ""
