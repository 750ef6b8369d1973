"""What the acting creature can do, each on a key, with the chance to hit the selected target."""

from collections.abc import Callable
from textwrap import shorten

from msgspec import Struct
from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton, QWidget

from fragments_desktop.combat import actions
from fragments_desktop.combat.actions import Usable
from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.combat.strikes import Strike, ambushing, chance_of
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.entries import Entry, Gear
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.combat import painting as p
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import say
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets.basics import button, column, label, plain_tip, row
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.painted_text import RIGHT
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

MOVE_KEYS = "QWERTYUIOP"
_MOST_PIPS = 5


class Move(Struct, frozen=True):
    id: str
    key: str
    name: str
    detail: str
    chance: str = ""
    attack: int | None = None
    usable: Usable | None = None  # With neither, it is Focus.


def moves_of(fight: Fight, actor: Combatant, target: Combatant | None) -> list[Move]:
    stats, keys = fight.statistics(actor), iter(MOVE_KEYS)

    def named(name: str, entry: Entry | None) -> str:
        if isinstance(entry, Gear) and entry.consumable:
            return f"{name} ×{actions.quantity_of(actor, entry)}"
        return name

    moves = []
    for index, attack in enumerate(stats.attacks):
        odds = chance_of(fight, Strike(actor.id, index, ()), target.id) if target else None
        bonus = f"{attack.check.bonus.total:+}"
        detail = " · ".join(
            filter(None, (bonus, attack.damage_text, attack.range_text, *attack.riders))
        )
        chance = p.percent(odds.success) if odds else ""
        name = named(attack.name, attack.entry)
        moves.append(Move(f"attack {index}", next(keys, ""), name, detail, chance, index))
    for usable in actions.usables(fight, actor):
        entry = usable.entry
        does = f"Heals {usable.healing}" if usable.healing else " ".join(entry.text[:200].split())
        detail = " · ".join(filter(None, (f"{usable.energy} Energy" * bool(usable.energy), does)))
        moves.append(
            Move(entry.id, next(keys, ""), named(entry.name, entry), detail, usable=usable)
        )
    if actor.creature.energy < stats.max_energy.total:
        moves.append(Move("focus", "F", "Focus", f"Restores {stats.focus.total} Energy"))
    return moves


class _MovesModel(RowsModel[Move]):
    def text(self, row: Move, column: int) -> str:
        return f"{row.name}, {row.chance} to hit" if row.chance else row.name

    def tip(self, row: Move, column: int) -> str:
        return f"{row.name}\n{row.detail}"


class _MovePainter(p.RowPainter[Move]):
    def paint_row(self, painter: QPainter, box: QRect, row: Move) -> None:
        theme, middle, line = colors(), box.center().y() + 1, scaled(17)
        if row.key:
            p.key_cap(painter, box.x() + 4, middle, row.key)
        inner = box.adjusted(scaled(34), 0, -6, 0)
        taken = p.write(painter, inner, row.chance, p.face("heading", True), theme.accent, RIGHT)
        top = QRect(inner.x(), middle - line, inner.width() - taken - 8, line)
        p.write(painter, top, row.name, p.face("body", True), theme.text)
        p.write(painter, top.translated(0, line), row.detail, p.face("small"), theme.muted)


class MovesPage(QWidget):
    picked = Signal(Move)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._actor = ""
        self._title = SteadyLabel("title")
        self._energy = SteadyLabel("muted")
        self._against = SteadyLabel("caption")
        self._actions = button("", self._count_action, look="chip", tip="Spend an Action (M)")
        self._reactions = button("", self._count_reaction, look="chip", tip="Spend a Reaction")
        advice = "No attacks. Type the damage, or add one to the sheet and Refresh from Sheets."
        self.list = RowsView("Attacks and Actions", _MovesModel(), empty=advice, row_height=40)
        _MovePainter(self.list)
        self.list.chosen.connect(self._chosen)
        self.list.clicked.connect(self._chosen)
        self._tactics = label(look="small", wrap=True)
        self._tactics.setAccessibleName("GM notes")
        counts = row((self._energy, 1), self._actions, self._reactions, gap=0)
        self.setLayout(
            column(self._title, counts, self._against, (self.list, 1), self._tactics, gap=2)
        )

    def show_actor(self, fight: Fight, actor: Combatant, target: Combatant | None) -> None:
        self._actor = actor.id
        own_turn = actor.id == fight.turn
        self._title.setText(f"{actor.name}’s Turn" if own_turn else f"{actor.name} reacts")
        most = fight.statistics(actor).max_energy.total
        self._energy.setText(f"Energy {actor.creature.energy}/{most}")
        _pips(self._actions, "Actions", actor.actions_used, actions.actions_allowed(fight, actor))
        _pips(
            self._reactions,
            "Reactions",
            actor.reactions_used,
            actions.reactions_allowed(fight, actor),
        )
        target = None if target is actor else target
        words = [f"Chance to hit {target.name}" if target else "Select a target to see the chances"]
        words *= bool(fight.statistics(actor).attacks)
        if (status := fight.status(actor)) is not Status.STANDING:
            words.insert(0, status.capitalize())
        elif ambushing(fight, actor.id):
            words.append("Ambush: Advantage")
        self._against.setText(" · ".join(words))
        sheet = self._desk.workspace.campaign.creature_by_id.get(actor.creature.id)
        tactics = sheet.gm_notes[:2_000] if sheet and sheet.role is not Role.PC else ""
        say(self._tactics, shorten(tactics, 180, placeholder="…"))
        self._tactics.setToolTip(plain_tip(tactics))
        moves = moves_of(fight, actor, target)
        if moves != self.list.source.rows:
            self.list.show_rows(moves)

    def press(self, key: str) -> None:
        if move := next((move for move in self.list.source.rows if move.key == key), None):
            self.picked.emit(move)

    def _chosen(self) -> None:
        move = self.list.current()
        self.list.select([])
        if move:
            self.picked.emit(move)

    def _count_action(self) -> None:
        self._count(
            "Actions", actions.count_action, actions.actions_allowed, self._now.actions_used
        )

    def _count_reaction(self) -> None:
        used = self._now.reactions_used
        self._count("Reactions", actions.count_reaction, actions.reactions_allowed, used)

    @property
    def _now(self) -> Combatant:
        return self._desk.fight.get(self._actor)

    def _count(
        self,
        noun: str,
        count: Callable[[Fight, str, int], Fight],
        allowed: Callable[[Fight, Combatant], int],
        used: int,
    ) -> None:
        """A click past the last gives them all back."""
        change = -used if used >= max(allowed(self._desk.fight, self._now), 1) else 1
        self._desk.edit(f"Count {noun}", lambda fight: count(fight, self._actor, change))


def _pips(chip: QPushButton, noun: str, used: int, allowed: int) -> None:
    left = allowed - used
    pips = (
        "●" * left + "○" * used if left >= 0 and 0 < allowed <= _MOST_PIPS else f"{left}/{allowed}"
    )
    chip.setText(f"{noun} {pips}")
    chip.setAccessibleName(noun)
    chip.setAccessibleDescription(f"{left} of {allowed} left")
