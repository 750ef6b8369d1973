"""What happens in a fight. The log holds these, and they are worded only when shown."""

from enum import StrEnum

from fragments_desktop.common.limits import Count, Label, Points, Text
from fragments_desktop.common.record import Record
from fragments_desktop.engine.combatant import Applied, Stance
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.effects import Protection
from fragments_desktop.rules.terms import Defense, Side
from fragments_desktop.rules.typed_dice import Thrown


class BaseEvent(Record, frozen=True, kw_only=True, tag_field="event"):
    id: Label = ""  # Given as it is logged.
    unit: Label = ""  # Whom it happens to.


class Result(BaseEvent, frozen=True, kw_only=True):
    """What the GM can change."""

    key: str = ""  # The same each time that its command is played.
    amount: Count = 0  # HP, or the face of a die.
    ruled: bool = False  # The amount is the GM's.


class D20(Record, frozen=True):
    total: Points
    faces: tuple[int, ...] = ()  # None if the total was typed.
    bonus: Points = 0
    advantage: int = 0  # Below 0 is Disadvantage.
    reasons: tuple[tuple[str, int], ...] = ()  # What the moment added, and by how much if it did.


class RoundBegan(BaseEvent, frozen=True, kw_only=True, tag="round"):
    round: Count


class TurnBegan(BaseEvent, frozen=True, kw_only=True, tag="turn"):
    pass


class Delayed(BaseEvent, frozen=True, kw_only=True, tag="delayed"):
    after: Label


class CountdownSet(BaseEvent, frozen=True, kw_only=True, tag="countdown"):
    text: Label
    rounds: Count
    shown: bool = False


class CountdownDue(BaseEvent, frozen=True, kw_only=True, tag="countdown_due"):
    text: Label


class CountdownStopped(BaseEvent, frozen=True, kw_only=True, tag="countdown_stopped"):
    text: Label


class Joined(BaseEvent, frozen=True, kw_only=True, tag="joined"):
    rolls: tuple[tuple[str, D20], ...]  # Each newcomer's id and Initiative.
    late: bool = False


class InitiativeSet(BaseEvent, frozen=True, kw_only=True, tag="initiative"):
    roll: D20


class Checked(BaseEvent, frozen=True, kw_only=True, tag="check"):
    skill: Label
    roll: D20
    dc: Count
    outcome: Outcome


class Arrived(BaseEvent, frozen=True, kw_only=True, tag="arrived"):
    pass


class Left(BaseEvent, frozen=True, kw_only=True, tag="left"):
    pass


class Fled(BaseEvent, frozen=True, kw_only=True, tag="fled"):
    pass


class SideChanged(BaseEvent, frozen=True, kw_only=True, tag="side"):
    side: Side


class Regarded(BaseEvent, frozen=True, kw_only=True, tag="regard"):
    other: Label
    stance: Stance


class Used(BaseEvent, frozen=True, kw_only=True, tag="used"):
    """An ability that makes no attack."""

    name: Label
    targets: tuple[str, ...] = ()
    entry: Label = ""
    cast: bool = False


class Attacked(Result, frozen=True, kw_only=True, tag="attack"):
    attacker: Label
    ability: str = ""
    name: Label
    outcome: Outcome
    roll: D20
    defense: Defense
    dc: Points
    called: bool = False  # The outcome is the GM's, whatever the d20 said.
    damage: tuple[Thrown, ...] = ()
    multiplier: int = 1
    protections: tuple[Protection, ...] = ()
    before: Points = 0  # Its HP.


class Harmed(Result, frozen=True, kw_only=True, tag="damage"):
    cause: str = ""  # An ability, or a condition with its value.
    fall: Count = 0  # Feet.
    damage: tuple[Thrown, ...] = ()
    protections: tuple[Protection, ...] = ()
    before: Points = 0


class Healed(Result, frozen=True, kw_only=True, tag="healing"):
    cause: str = ""
    healing: tuple[Thrown, ...] = ()
    dead: bool = False  # So it did nothing.


class HpSet(BaseEvent, frozen=True, kw_only=True, tag="hp"):
    hp: Points
    before: Points
    by_sheet: bool = False


class EnergyChanged(BaseEvent, frozen=True, kw_only=True, tag="energy"):
    wanted: Points
    change: Points
    left: Count
    most: Count
    cause: str = ""
    drained: bool = False  # It was taken, and not spent.


class StatusChanged(BaseEvent, frozen=True, kw_only=True, tag="status"):
    status: Status


class Gained(BaseEvent, frozen=True, kw_only=True, tag="gained"):
    applied: Applied
    rounds: Count = 0  # If it lasts for some.
    again: bool = False  # It had just this application already.


class Ended(BaseEvent, frozen=True, kw_only=True, tag="ended"):
    applied: Applied
    left: Count | None = None  # The condition's value, if another application keeps it on.


class TableRolled(Result, frozen=True, kw_only=True, tag="table"):
    sides: Count
    scarring: bool = False
    scar: Label = ""  # Blank if the Library had no new one.


class Recharged(Result, frozen=True, kw_only=True, tag="recharge"):
    name: Label
    needed: Count


class Pushed(BaseEvent, frozen=True, kw_only=True, tag="pushed"):
    by: Label
    feet: Count


class PushedBack(BaseEvent, frozen=True, kw_only=True, tag="pushed_back"):
    """On a map, where the push has been made."""

    by: Label
    feet: Count
    wanted: Count


class Breach(StrEnum):
    """A rule that a move or the use of a door breaks."""

    HELD = "held"
    WALL = "wall"
    ENEMY = "enemy"
    CROWDED = "crowded"
    ACTIONS = "actions"
    OUT_OF_TURN = "out of turn"
    LOCKED = "locked"
    FAR = "far"


class Moved(BaseEvent, frozen=True, kw_only=True, tag="moved"):
    feet: Count
    actions: Count = 0
    breaches: tuple[Breach, ...] = ()


class Placed(BaseEvent, frozen=True, kw_only=True, tag="placed"):
    pass


class DoorSet(BaseEvent, frozen=True, kw_only=True, tag="door"):
    open: bool
    breaches: tuple[Breach, ...] = ()


class Revealed(BaseEvent, frozen=True, kw_only=True, tag="revealed"):
    squares: Count
    covered: bool = False


class FogSet(BaseEvent, frozen=True, kw_only=True, tag="fog"):
    """One of the three has changed."""

    fog: Fog | None = None
    shown: bool | None = None
    held: bool | None = None


class Reminded(BaseEvent, frozen=True, kw_only=True, tag="reminder"):
    name: Label
    text: Text


class Unscarred(BaseEvent, frozen=True, kw_only=True, tag="unscarred"):
    scar: Label


class Refreshed(BaseEvent, frozen=True, kw_only=True, tag="refreshed"):
    pass


class Tone(StrEnum):
    NOTE = "note"
    ROUND = "round"
    TURN = "turn"
    MISS = "miss"
    HARM = "harm"
    HEALING = "healing"
    DROP = "drop"
    REMINDER = "reminder"


class Told(Result, frozen=True, kw_only=True, tag="text"):
    """A line from a log of format 1, which was prose."""

    text: Text
    working: Text = ""
    tone: Tone = Tone.NOTE


Event = (
    RoundBegan
    | TurnBegan
    | Delayed
    | CountdownSet
    | CountdownDue
    | CountdownStopped
    | Joined
    | InitiativeSet
    | Checked
    | Arrived
    | Left
    | Fled
    | SideChanged
    | Regarded
    | Used
    | Attacked
    | Harmed
    | Healed
    | HpSet
    | EnergyChanged
    | StatusChanged
    | Gained
    | Ended
    | TableRolled
    | Recharged
    | Pushed
    | PushedBack
    | Moved
    | Placed
    | DoorSet
    | Revealed
    | FogSet
    | Reminded
    | Unscarred
    | Refreshed
    | Told
)
