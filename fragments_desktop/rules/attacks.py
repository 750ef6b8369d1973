"""An attack as it is written down, before any creature's numbers go into it."""

from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import FEW, MAX_NAME, Amount, Expression, Id, Signed
from fragments_desktop.common.record import Record
from fragments_desktop.rules.dice import parse_dice, too_many
from fragments_desktop.rules.keys import Key
from fragments_desktop.rules.terms import AttackKind, DamageType, Defense
from fragments_desktop.rules.usage import Area, Limit


class DamagePart(Record, frozen=True):
    dice: Expression
    type: DamageType = DamageType.PHYSICAL

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class Infliction(Record, frozen=True):
    """A condition that a hit leaves on the target."""

    condition: Id
    value: Amount = 0
    rounds: Amount = 0  # 0 lasts until removed.


class Attack(Record, frozen=True):
    # A semicolon would end the attack in notation.
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"^[^;]*$")]
    kind: AttackKind
    damage: Annotated[tuple[DamagePart, ...], FEW] = ()
    # Feet: the Range Increment if ranged or thrown, a long weapon's Reach, or a Spell's range.
    range: Amount = 0
    defense: Defense = Defense.PHYSICAL
    energy: Amount = 0
    to_hit: Signed = 0
    inflicts: Annotated[tuple[Infliction, ...], FEW] = ()
    area: Area | None = None  # From a point within its range, or from the attacker if it has none.
    limit: Limit | None = None
    id: Key = ""

    def __post_init__(self) -> None:
        if len(self.damage) > 1:
            pools = (pool for part in self.damage for pool in parse_dice(part.dice).pools)
            if problem := too_many(pools):
                raise InputError(problem)


Attacks = Annotated[tuple[Attack, ...], FEW]
