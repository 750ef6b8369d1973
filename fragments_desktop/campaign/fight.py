"""A fight as the campaign stores it. It has its own copies of sheets, entries and house rules."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from fragments_desktop.campaign.loot import Items
from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.common.limits import FEW, Count, Id, Label, Name, Price, Text
from fragments_desktop.common.record import Record, find
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import Command, Ruling
from fragments_desktop.engine.events import Event
from fragments_desktop.engine.state import State
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library

if TYPE_CHECKING:  # The engine is loaded with the first fight, and not for every campaign.
    from fragments_desktop.engine.battle import Battle
    from fragments_desktop.engine.unit import Unit

MAX_LOG = 5_000


class Replay(Record, frozen=True, kw_only=True):
    """The latest commands, with all that it takes to play them again."""

    before: State
    first: Count = 0  # The number of its first command.
    commands: Annotated[tuple[Command, ...], FEW] = ()
    faces: tuple[tuple[str, tuple[int, ...]], ...] = ()  # Of every die, by the key of its roll.
    rulings: tuple[Ruling, ...] = ()
    round: Count = 0  # Where the marker was at its last result.
    turn: Label = ""


class Fight(State, frozen=True, kw_only=True, dict=True):
    id: Id
    name: Name
    encounter: Label = ""  # The id of the one that it started from, which may be gone.
    notes: Text = ""
    plain_notes: bool = False  # They read as they were typed, and are not Markdown.
    reward: Price = 0
    reward_items: Items = ()  # Of the campaign's Library. One deleted since counts for nothing.
    # Of its map, whose layout is in `scene`.
    backdrop: Backdrop | None = None
    labels: Annotated[tuple[MapLabel, ...], FEW] = ()
    log: Annotated[tuple[Event, ...], Meta(max_length=MAX_LOG)] = ()
    replay: Replay | None = None
    rules: HouseRules = HouseRules()
    library: Library = Library()

    @cached_property
    def battle(self) -> "Battle":
        """To ask how things stand, and never to change: `play` does that."""
        from fragments_desktop.engine.luck import Luck
        from fragments_desktop.engine.vitals import thawed

        return thawed(self.state, self.library, self.rules, Luck(), logged=False)

    @cached_property
    def names(self) -> dict[str, str]:
        """Of everyone who is or was in it, by id."""
        return {each.id: each.name for each in self.gone} | {c.id: c.name for c in self.combatants}

    @cached_property
    def map(self) -> Map | None:
        """As the GM sees it, with its doors as they are now."""
        if self.scene is None:
            return None
        return Map(
            id=self.id,
            name=self.name,
            layout=self.scene.layout,
            backdrop=self.backdrop,
            labels=self.labels,
        )

    @property
    def state(self) -> State:
        return State(**{field: getattr(self, field) for field in State.__struct_fields__})

    @property
    def acting(self) -> Combatant | None:
        return find(self.combatants, self.turn)

    def unit(self, unit_id: str) -> "Unit":
        return self.battle.get(unit_id)

    def with_state(self, state: State) -> "Fight":
        return replace(self, **asdict(state))

    def forget_lookups(self) -> None:
        vars(self).clear()


NO_FIGHT = Fight(id="none", name="No fight")
