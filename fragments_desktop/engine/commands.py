"""What the GM can tell a fight to do. They are records, so that one can be played again."""

from fragments_desktop.common.limits import (
    Amount,
    Count,
    Expression,
    Id,
    Label,
    Name,
    Points,
    Signed,
)
from fragments_desktop.common.record import Record
from fragments_desktop.engine.combatant import AbilityId, Applied, Combatant, Edge, Offer, Stance
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.attacks import DamagePart
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Carried, Ids, Spent, Suffered
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.layout import Point, Square
from fragments_desktop.rules.terms import Defense, Side
from fragments_desktop.rules.typed_dice import ROLLED, Typed


class Declared(Record, frozen=True, kw_only=True):
    """What the GM adds to one use of an ability."""

    advantage: Amount = 0
    disadvantage: Amount = 0
    modifier: Signed = 0
    distance: Amount = 0  # 0 is not given.
    defense: Defense | None = None  # None is the attack's own.
    to_hit: Typed = ROLLED
    dice: Typed = ROLLED  # For its first damage or healing.
    ruled: Outcome | None = None  # The GM's word, whatever the d20 says.


AS_IT_IS = Declared()


class Lasting(Record, frozen=True):
    """For `rounds`, or until an edge of a next Turn; with neither, until removed."""

    rounds: Amount = 0
    edge: Edge | None = None
    whose: Label = ""  # Blank is the sufferer's own.
    this_turn: bool = False  # If `whose` is acting, the end of the Turn in progress counts.


UNTIL_REMOVED = Lasting()


class Ruling(Record, frozen=True):
    """The GM's word on one result."""

    id: str  # The result's key.
    outcome: Outcome | None = None
    amount: Count | None = None


class _Command(Record, frozen=True, tag_field="command"):
    pass


class NextTurn(_Command, frozen=True, tag="next_turn"):
    pass


class GiveTurn(_Command, frozen=True, tag="give_turn"):
    unit: Id


class Use(_Command, frozen=True, tag="use"):
    unit: Id
    ability: AbilityId
    targets: Ids = ()
    declared: Declared = AS_IT_IS
    offer: Offer | None = None  # The one that it takes.
    aim: Point | None = None  # Of an area on a map. With no `targets`, they are whom it catches.


class Decline(_Command, frozen=True, tag="decline"):
    offer: Offer


class Hurt(_Command, frozen=True, tag="hurt"):
    """One roll, which each target's own protections then meet."""

    targets: Ids
    damage: tuple[DamagePart, ...]


class Fall(_Command, frozen=True, tag="fall"):
    targets: Ids
    feet: Amount
    dice: Typed = ROLLED


class Restore(_Command, frozen=True, tag="heal"):
    targets: Ids
    dice: Expression


class SetHp(_Command, frozen=True, tag="set_hp"):
    targets: Ids
    hp: Points


class ChangeEnergy(_Command, frozen=True, tag="energy"):
    targets: Ids
    change: Points


class Apply(_Command, frozen=True, tag="apply"):
    """A condition, or else an effect."""

    targets: Ids
    condition: Label = ""
    value: Amount = 0
    lasting: Lasting = UNTIL_REMOVED
    effect: Effect | None = None


class Lift(_Command, frozen=True, tag="lift"):
    """Every application of a condition, or else just the one."""

    targets: Ids
    condition: Label = ""
    applied: Applied | None = None


class Mark(_Command, frozen=True, tag="mark"):
    """It takes the place of a marker with the same words."""

    targets: Ids
    text: Name
    shown: bool = False
    lasting: Lasting | None = None  # None keeps that one's time, or else is until removed.


class SetCountdown(_Command, frozen=True, tag="countdown"):
    text: Name
    rounds: Amount
    shown: bool = False


class StopCountdown(_Command, frozen=True, tag="stop_countdown"):
    text: Name


class Delay(_Command, frozen=True, tag="delay"):
    unit: Id
    after: Id


class Ready(_Command, frozen=True, tag="ready"):
    unit: Id
    trigger: Label = ""


class Tick(_Command, frozen=True, tag="tick"):
    unit: Id
    ability: AbilityId
    holds: bool


class Tally(_Command, frozen=True, tag="count"):
    """Actions or Reactions that were spent on something else, or are given back."""

    targets: Ids
    actions: Signed = 0
    reactions: Signed = 0


class RollTable(_Command, frozen=True, tag="table"):
    unit: Id
    face: Count | None = None
    scar: Label = ""  # Blank picks one at random.
    for_drop: bool = False  # If so, and the drop is taken back, so is this.


class SkillCheck(_Command, frozen=True, tag="check"):
    unit: Id
    skill: Name
    dc: Amount
    typed: Typed = ROLLED


class WaiveTable(_Command, frozen=True, tag="waive_table"):
    unit: Id


class Join(_Command, frozen=True, tag="join"):
    newcomers: tuple[Combatant, ...]
    around: Square | None = None  # Where those with no place gather. Otherwise, near their side.


class Leave(_Command, frozen=True, tag="leave"):
    targets: Ids


class BringIn(_Command, frozen=True, tag="bring_in"):
    targets: Ids


class SetInitiative(_Command, frozen=True, tag="initiative"):
    targets: Ids
    typed: Typed = ROLLED  # A total, or the d20 that was kept.


class Reorder(_Command, frozen=True, tag="reorder"):
    targets: Ids
    before: Count  # An index in the order.


class Hide(_Command, frozen=True, tag="hide"):
    targets: Ids
    hidden: bool


class Rename(_Command, frozen=True, tag="rename"):
    unit: Id
    name: Name


class ChangeSide(_Command, frozen=True, tag="side"):
    targets: Ids
    side: Side


class SetStance(_Command, frozen=True, tag="stance"):
    targets: Ids
    other: Id
    stance: Stance


class Amend(_Command, frozen=True, tag="amend"):
    """Puts an older result right, as far as that can be done without playing it again."""

    unit: Id
    hp: Points
    revive: bool = False
    undrop: bool = False
    scar: Label = ""


class FollowSheet(_Command, frozen=True, tag="sheet"):
    """What has just changed on the creature's own sheet."""

    unit: Id
    hp: Points = 0
    energy: Points = 0
    dead: bool | None = None
    set_to: Points = 0  # Its HP, if it has died or been raised.
    gained: tuple[Suffered, ...] = ()
    lost: Ids = ()
    gear: tuple[Carried, ...] = ()  # New quantities.
    spent: tuple[Spent, ...] = ()  # Further uses a day.
    regained: tuple[Spent, ...] = ()


class Move(_Command, frozen=True, tag="move"):
    """By the best way through each of the stops, of which the last is where it ends."""

    unit: Id
    stops: tuple[Square, ...]


class Put(_Command, frozen=True, tag="put"):
    """Anywhere, and for nothing."""

    unit: Id
    square: Square


class SetDoor(_Command, frozen=True, tag="door"):
    door: Count  # Its index among the layout's walls.
    open: bool
    unit: Label = ""  # Who spends an Action on it. Blank is the GM.


class Reveal(_Command, frozen=True, tag="reveal"):
    squares: tuple[Square, ...]
    cover: bool = False


class SetFog(_Command, frozen=True, tag="fog", kw_only=True):
    """None leaves that setting as it is."""

    fog: Fog | None = None
    shown: bool | None = None  # Whether the map is on the player view.
    held: bool | None = None  # Whether changes are held back from it.


OnMap = Move | Put | SetDoor | Reveal | SetFog
# These do the same to each of their targets.
OnEach = (
    SetHp
    | ChangeEnergy
    | Apply
    | Lift
    | Mark
    | Tally
    | BringIn
    | SetInitiative
    | Hide
    | ChangeSide
    | SetStance
)
Command = (
    NextTurn
    | GiveTurn
    | Delay
    | Ready
    | SetCountdown
    | StopCountdown
    | Use
    | Decline
    | Hurt
    | Fall
    | Restore
    | Tick
    | RollTable
    | SkillCheck
    | WaiveTable
    | Join
    | Leave
    | Reorder
    | Rename
    | Amend
    | FollowSheet
    | OnMap
    | OnEach
)
