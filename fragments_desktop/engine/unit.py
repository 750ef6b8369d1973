"""One creature in play."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_MODIFIER, MAX_POINTS
from fragments_desktop.engine.board import Board
from fragments_desktop.engine.combatant import Applied, Combatant, Temper
from fragments_desktop.engine.forms import Form, Forms
from fragments_desktop.rules.creature import Sheet, Spent, Status
from fragments_desktop.rules.space.deploying import NOWHERE
from fragments_desktop.rules.space.grid import shares_squares
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import DamageType, Role

UNHURT: Final[frozenset[DamageType]] = frozenset()
NEVER: Final = 1 << 40


class Unit:
    """What changes all the time is an attribute here. The rest stays in `record`.

    Its tuples, sets and dicts are replaced and never changed, so that `reset` need not copy them.
    """

    def __init__(self, record: Combatant, forms: Forms, board: Board | None = None) -> None:
        self.record = record
        self.id = record.id
        self.side = record.side
        self.arrives = record.arrives
        self.is_pc = record.sheet.role is Role.PC
        self.hazard = record.hazard
        self.number = 0  # Its own among those of its battle.
        self.stem = record.stem
        self.wavers = record.temper is not Temper.DEATH
        self.forms = forms

        self.board = board
        self.at: int = NOWHERE  # The top left square of its space.
        self.span = 1
        self.shares = False  # Its square, with anyone.
        if board is not None:
            self.span = board.grid.span_of(record.sheet.size, forms.plain.stats.rules)
            self.shares = shares_squares(record.sheet.size)
            self.at = board.grid.index(record.place, self.span) if record.place else NOWHERE

        self.hp = record.hp
        self.energy = record.energy
        self.dead = record.dead
        self.up = record.status is Status.STANDING
        self.fell = False  # At any time since it was thawed or reset.
        self.fell_at: int = NOWHERE
        self.fled = False  # The rules then pass it by, as they do the dead.
        # If it is wanted, the HP that it loses is added up here, by creature and by cause.
        self.harms: dict[tuple[str, str], float] | None = None
        self.givers: list[tuple[Applied, str]] | None = None  # Likewise, who gave it what.
        self.table_due = record.table_due
        self.applied: tuple[Applied, ...] = record.applied
        self.spent = {each.id: each.times for each in record.spent}
        self.used = {each.id: each.times for each in record.used}
        self.hurt_by = frozenset(record.hurt_by)
        self.started = record.started
        self.ended = record.ended
        self.actions_used = record.actions_used
        self.reactions_used = record.reactions_used

        self.base: Form = forms.under(record.applied)  # Before auras and the like.
        self.form: Form = self.base
        self.waiting: tuple[Unit, ...] = ()  # Those with something that ends on its Turn.
        self.due = NEVER  # The first Round in which any of that does.
        # The battle's own lists of who stands on the other side, and on this one.
        self.foes: list[Unit] = []
        self.friends: list[Unit] = []
        self.alone: list[Unit] = [self]  # As the only target.
        self._start = self

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def stats(self) -> Statistics[Sheet]:
        return self.form.stats

    @property
    def status(self) -> Status:
        return Status.of(self.hp, self.dead)

    def has(self, condition_id: str) -> bool:
        for applied in self.applied:  # noqa: SIM110 (a generator would cost more than the search)
            if applied.condition == condition_id:
                return True
        return False

    def wait_for(self, holder: Unit, round_: int) -> None:
        self.waiting += (holder,)
        self.due = min(self.due, round_)

    def stock(self, gear_id: str) -> int:
        return max(self.forms.quantities.get(gear_id, 0) - self.used.get(gear_id, 0), 0)

    def frozen(self) -> Combatant:
        """The very record that it came from, if nothing has changed."""
        record = replace(
            self.record,
            side=self.side,
            arrives=self.arrives,
            place=self.board.grid.square(self.at) if self.board else None,
            hp=max(self.hp, -MAX_POINTS),
            energy=self.energy,
            dead=self.dead,
            table_due=self.table_due,
            applied=self.applied,
            spent=_counted(self.spent),
            used=_counted(self.used),
            hurt_by=tuple(sorted(self.hurt_by)),
            started=self.started,
            ended=self.ended,
            actions_used=min(self.actions_used, MAX_MODIFIER),
            reactions_used=min(self.reactions_used, MAX_MODIFIER),
        )
        return self.record if record == self.record else record

    def mark(self) -> None:
        """Remembers how it stands, for `reset`."""
        start = self._start = Unit(self.frozen(), self.forms, self.board)
        start.form, start.waiting, start.due = self.form, self.waiting, self.due

    def reset(self) -> None:
        start = self._start
        self.at = start.at
        self.hp = start.hp
        self.energy = start.energy
        self.dead = start.dead
        self.up = start.up
        self.fell = self.fled = False
        self.table_due = start.table_due
        self.applied = start.applied
        self.spent = start.spent
        self.used = start.used
        self.hurt_by = start.hurt_by
        self.started = start.started
        self.ended = start.ended
        self.actions_used = start.actions_used
        self.reactions_used = start.reactions_used
        self.base = start.base
        self.form = start.form
        self.waiting = start.waiting
        self.due = start.due


def _counted(times: dict[str, int]) -> tuple[Spent, ...]:
    return tuple([Spent(key, min(count, MAX_MODIFIER)) for key, count in times.items()])
