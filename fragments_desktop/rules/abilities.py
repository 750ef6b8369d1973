"""An ability: whatever a creature does, or has happen, beyond its numbers.

It says when, at what cost, only if what, on whom, and in which steps. How abilities are written and
timed is our ruling. Nothing is ever read out of a name or a description.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME, Amount, Expression, Id, Positive, Signed
from fragments_desktop.common.record import Record
from fragments_desktop.rules.attacks import Attack, DamagePart
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.keys import Key
from fragments_desktop.rules.terms import AttackKind, DamageType
from fragments_desktop.rules.usage import Area, Limit

MAX_ABILITIES = 200
MAX_PARTS = 20
MAX_REMINDER = 500
# A semicolon would end the ability in notation.
Phrase = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"^[^;]*$")]
_SOME = Meta(max_length=MAX_PARTS)


class When(StrEnum):
    ACTION = "Action"
    FREE = "Free Action"
    REACTION = "Reaction"  # To its trigger; with none, whenever the GM says.
    AUTOMATIC = "automatic"  # On its trigger.
    WHILE = "while"  # Its effects hold while its provisos do. On others, it is an aura.


class Trigger(StrEnum):
    TURN_START = "at Turn start"
    TURN_END = "at Turn end"
    HIT = "when hit"
    MISSED = "when missed"
    HURT = "when hurt"
    ATTACKING = "on an attack"
    HITTING = "on a hit"
    CRITICAL = "on a critical hit"
    INCAPACITATED = "when Incapacitated"
    FOCUS = "on Focus"
    CASTING = "on Casting"
    ENEMY_LEAVES = "when an Enemy leaves Reach"


# These come of an attack, and can be narrowed to one kind of it.
OF_ATTACKS = (Trigger.HIT, Trigger.MISSED, Trigger.ATTACKING, Trigger.HITTING, Trigger.CRITICAL)
# These have another creature in them: the attacker, the target, or the one who leaves.
WITH_ANOTHER = (*OF_ATTACKS, Trigger.HURT, Trigger.INCAPACITATED, Trigger.ENEMY_LEAVES)


class _Proviso(Record, frozen=True, tag_field="if"):
    pass


class AtHalfHp(_Proviso, frozen=True, tag="at_half_hp"):
    pass


class UnlessHurt(_Proviso, frozen=True, tag="unless_hurt"):
    """By HP really lost to one of these since its previous Turn started."""

    types: Annotated[tuple[DamageType, ...], Meta(min_length=1, max_length=len(DamageType))]


class AllyInReach(_Proviso, frozen=True, tag="ally_in_reach"):
    """Of the target."""


class TargetHas(_Proviso, frozen=True, tag="target_has"):
    condition: Id


class Circumstance(_Proviso, frozen=True, tag="circumstance"):
    """Only the GM can tell, such as "over a drop"."""

    text: Phrase


Proviso = AtHalfHp | UnlessHurt | AllyInReach | TargetHas | Circumstance


class Who(StrEnum):
    SELF = "self"
    OTHER = "other"  # The other creature of its trigger.
    CHOSEN = "chosen"  # Up to `count` within `feet`, or within Reach if that is 0.
    ANOTHER = "another"  # Likewise, but never its owner or the trigger's other; measured from that.
    ALL = "all"  # Everyone else within `feet`.
    AREA = "area"  # From a point within `feet`, or from its owner if that is 0.


class Among(StrEnum):
    ANYONE = "anyone"
    ALLIES = "Allies"
    ENEMIES = "Enemies"


class Targets(Record, frozen=True):
    who: Who
    among: Among = Among.ANYONE
    feet: Amount = 0
    count: Positive = 1
    area: Area | None = None

    def __post_init__(self) -> None:
        if (self.who is Who.AREA) != (self.area is not None):
            raise InputError("An area, and only an area, has a shape.")
        # What does not apply is dropped, so that two that mean the same are equal.
        if self.who in (Who.SELF, Who.OTHER):
            force_setattr(self, "among", Among.ANYONE)
            force_setattr(self, "feet", 0)
        if self.who not in (Who.CHOSEN, Who.ANOTHER):
            force_setattr(self, "count", 1)


class _Step(Record, frozen=True, tag_field="step"):
    pass


class Strike(_Step, frozen=True, tag="attack"):
    """It comes first, and the steps after it are for those whom it hits.

    The attack's name, Energy, limit and area are the ability's, whatever it says itself.
    """

    attack: Attack


class Harm(_Step, frozen=True, tag="damage"):
    """No d20, no bonus and no critical hit."""

    damage: Annotated[tuple[DamagePart, ...], Meta(min_length=1, max_length=MAX_PARTS)]


class Heal(_Step, frozen=True, tag="heal"):
    dice: Expression

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class Give(_Step, frozen=True, tag="give"):
    condition: Id
    value: Amount = 0
    rounds: Amount = 0  # 0 lasts until removed, here and in `Affect`.


class End(_Step, frozen=True, tag="end"):
    condition: Id


class Affect(_Step, frozen=True, tag="effect"):
    effect: Effect
    rounds: Amount = 0


class Energize(_Step, frozen=True, tag="energy"):
    change: Signed  # Below 0 drains.


class Focus(_Step, frozen=True, tag="focus"):
    pass


class Push(_Step, frozen=True, tag="push"):
    feet: Positive


class Remind(_Step, frozen=True, tag="remind"):
    """For what no other step can say."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_REMINDER, pattern=r"^[^;]*$")]


Step = Strike | Harm | Heal | Give | End | Affect | Energize | Focus | Push | Remind

SELF = Targets(Who.SELF)
OTHER = Targets(Who.OTHER)
ONE_IN_REACH = Targets(Who.CHOSEN)


class Ability(Record, frozen=True, kw_only=True):
    name: Phrase
    kind: When = When.ACTION
    trigger: Trigger | None = None
    by: AttackKind | None = None  # Narrows the trigger. Ranged takes in thrown.
    actions: Positive = 1  # If it is an Action.
    energy: Amount = 0
    limit: Limit | None = None
    only_if: Annotated[tuple[Proviso, ...], _SOME] = ()
    targets: Targets = ONE_IN_REACH
    steps: Annotated[tuple[Step, ...], _SOME] = ()
    id: Key = ""

    def __post_init__(self) -> None:
        if problem := _problem(self):
            raise InputError(problem)
        if self.kind is not When.ACTION:
            force_setattr(self, "actions", 1)

    @property
    def attack(self) -> Attack | None:
        """That of its first step, if it has one, with the ability's name, cost and area."""
        first = self.steps[0] if self.steps else None
        if not isinstance(first, Strike):
            return None
        own = {"name": self.name, "energy": self.energy, "limit": self.limit, "id": self.id}
        return replace(first.attack, area=self.targets.area, **own)

    @property
    def is_attack(self) -> bool:
        """Whether it is no more than a line under Attacks would be."""
        return (attack := self.attack) is not None and of_attack(attack) == self

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(step.effect for step in self.steps if isinstance(step, Affect))


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES)]


def of_attack(attack: Attack) -> Ability:
    """To the engine an attack is an ability like any other."""
    who = Who.AREA if attack.area else Who.CHOSEN
    return Ability(
        name=attack.name,
        energy=attack.energy,
        limit=attack.limit,
        targets=Targets(who, area=attack.area),
        steps=(strike(attack),),
        id=attack.id,
    )


def strike(attack: Attack) -> Strike:
    """Without what the ability says for it. Its range stays, and is the ability's."""
    return Strike(replace(attack, name="Attack", energy=0, limit=None, area=None, id=""))


def _problem(ability: Ability) -> str:
    kind, trigger, who = ability.kind, ability.trigger, ability.targets.who
    if kind is When.AUTOMATIC and trigger is None:
        return "An automatic ability needs a trigger, such as “at Turn start”."
    if trigger and kind not in (When.AUTOMATIC, When.REACTION):
        return "Only a Reaction or an automatic ability has a trigger."
    if ability.by and trigger not in OF_ATTACKS:
        return f"Only a hit or a miss can be by {ability.by}."
    if who is Who.OTHER and trigger not in WITH_ANOTHER:
        return "There is no attacker or target at that moment. Say whom it reaches."
    if any(isinstance(step, Strike) for step in ability.steps[1:]):
        return "An attack is an ability's first step, and it has only one."
    if kind is not When.WHILE:
        return ""
    if any(not isinstance(s, Affect | Remind) or getattr(s, "rounds", 0) for s in ability.steps):
        return "An aura, or what holds while something does, has only effects and reminders."
    if ability.energy or ability.limit:
        return "An aura, or what holds while something does, has no cost."
    return "" if who in (Who.SELF, Who.ALL) else "Write “aura” to reach other creatures."
