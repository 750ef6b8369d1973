"""What the acting creature can do, each on a key, with the chance to hit the selected target."""

from textwrap import shorten

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Prose
from fragments_desktop.engine.commands import Tally, Tick
from fragments_desktop.engine.forms import AMBUSH
from fragments_desktop.engine.reach import feet_between, is_within
from fragments_desktop.engine.turns import actions_allowed, reactions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.turn.ability_rows import AbilityRow, Keys, rows_of
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.basics import button, column, label, plain_tip, row, styled
from fragments_desktop.ui.widgets.labels import ElidedLabel, Message, SteadyLabel
from fragments_desktop.ui.widgets.painted_text import RIGHT, paint_text
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

_MOST_PIPS, _FEW = 5, 3
_ONE_LINE, _TWO_LINES = 23, 38  # The height of a row.
_FAR = "Can’t reach"


class _AbilitiesModel(RowsModel[AbilityRow]):
    def text(self, row: AbilityRow, column: int) -> str:
        ticked = {None: "", True: "ticked", False: "not ticked"}[row.ticked]
        chance = _FAR if row.far else row.chance and f"{row.chance} to hit"
        parts = (row.name, row.cost, chance, ticked, row.state)
        return ", ".join(filter(None, parts))

    def tip(self, row: AbilityRow, column: int) -> str:
        advice = "" if row.ticked is None else "\nTick it for as long as that is so."
        return f"{self.text(row, column)}\n{row.detail}{advice}"


class _AbilityPainter(p.RowPainter[AbilityRow]):
    def paint_row(self, painter: QPainter, box: QRect, row: AbilityRow) -> None:
        theme, middle, line = colors(), box.center().y() + 1, scaled(17)
        cap = p.key_cap(painter, box.x() + 4, middle, row.key) if row.key else 0
        inner = box.adjusted(max(scaled(34), cap + scaled(10)), 0, -6, 0)
        if row.far:
            taken = p.write(painter, inner, _FAR, p.face("small"), theme.muted, RIGHT)
            inner.adjust(0, 0, -taken - 8, 0)
        elif row.chance:
            ink = theme.accent if row.live else theme.muted
            taken = p.write(painter, inner, row.chance, p.face("heading", True), ink, RIGHT)
            inner.adjust(0, 0, -taken - 8, 0)
        slim = box.height() < 2 * line
        top = QRect(inner.x(), middle - (line // 2 if slim else line), inner.width(), line)
        below = top.translated(0, line)
        if row.state:
            ink = theme.good if row.live else theme.muted
            top.adjust(0, 0, -p.write(painter, top, row.state, p.face("small"), ink, RIGHT) - 8, 0)
        if row.ticked is not None:
            top.adjust(p.tick_box(painter, top.x(), top.center().y() + 1, row.ticked) + 5, 0, 0, 0)
        plain = row.quiet or not row.live
        ink = theme.muted if plain else theme.text
        # A long name gives way to the cost.
        cost = p.face("small")[1].horizontalAdvance(row.cost) + 10 if row.cost else 0
        name = top.adjusted(0, 0, -min(cost, top.width() - scaled(40)), 0)
        top.adjust(
            p.write(painter, name, row.name, p.face("body", not row.quiet), ink) + 8, 1, 0, 1
        )
        if row.cost:
            ink = theme.muted if plain else theme.accent
            top.adjust(p.write(painter, top, row.cost, p.face("small"), ink) + 8, 0, 0, 0)
        paint_text(painter, top if slim else below, row.detail, p.face("small")[0], theme.muted)


class AbilitiesPage(QWidget):
    picked = Signal(str)  # The ability's id.

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._actor, self._close = "", False
        self._keys: dict[tuple[str, str], Keys] = {}
        self._title = SteadyLabel("title")
        self._energy, self._most = label(look="strong"), ElidedLabel("small")
        self._against = SteadyLabel("caption")
        self._actions = button("", self._count_action, look="chip", tip="Spend an Action (M)")
        self._reactions = button("", self._count_reaction, look="chip", tip="Spend a Reaction")
        advice = "No attacks. Type the damage, or add one to the sheet and Refresh from Sheets."
        self.list = RowsView("Abilities", _AbilitiesModel(), empty=advice, row_height=_TWO_LINES)
        # It takes the height that is left, so that the card keeps its size from Turn to Turn.
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.list.setMinimumHeight(scaled(_FEW * _ONE_LINE))
        _AbilityPainter(self.list)
        self.list.chosen.connect(self._chosen)
        self.list.clicked.connect(self._chosen)
        self._tactics = Message("small")
        self._tactics.setAccessibleName("GM notes")
        counts = row(self._energy, 4, (self._most, 1), self._actions, self._reactions, gap=0)
        self.setLayout(
            column(self._title, counts, self._against, (self.list, 1), self._tactics, gap=2)
        )

    def close_up(self, close: bool) -> None:
        styled(self._title, "heading" if close else "title")
        self._close = close
        self._space_rows()

    def show_actor(self, fight: Fight, actor: Unit, target: Unit | None) -> None:
        if actor.id != self._actor:
            self.list.scrollToTop()
        self._actor = actor.id
        own_turn = actor.id == fight.turn
        self._title.setText(f"{actor.name}’s Turn" if own_turn else f"{actor.name} reacts")
        self._energy.setText(f"{actor.energy} Energy")
        self._most.setText(f"of {actor.form.max_energy}")
        _pips(self._actions, "Actions", actor.actions_used, actions_allowed(fight.battle, actor))
        _pips(self._reactions, "Reactions", actor.reactions_used, reactions_allowed(actor))
        target = None if target is actor or (target and target.hazard) else target
        words = [f"Chance to hit {target.name}" if target else "Select a target to see the chances"]
        words *= any(ready.attack for ready in actor.form.options)
        if target and actor.board:
            words.append(f"{feet_between(actor, target)} ft away")
            words += ["no clear shot"] * (not is_within(actor, target, None))
        for part in (self._energy, self._most, self._actions, self._reactions):
            part.setVisible(not actor.hazard)
        if actor.hazard:
            words = ["A hazard, which the app plays"]
        elif not actor.up:
            words.insert(0, actor.status.capitalize())
        elif AMBUSH in actor.form.boons:
            words.append("Ambush: Advantage")
        self._against.setText(" · ".join(words))
        sheet = self._desk.workspace.campaign.creature_by_id.get(actor.record.sheet.id)
        notes = Prose.of(sheet) if sheet and sheet.role is not Role.PC else Prose()
        tactics = notes.gist(self._desk.workspace.campaign.library)[:2_000]
        self._tactics.say(shorten(tactics, 180, placeholder="…"))
        self._tactics.setToolTip(plain_tip(tactics))
        rows = rows_of(fight, actor, target, self._keys.setdefault((fight.id, actor.id), Keys()))
        if rows != self.list.source.rows:
            self.list.show_rows(rows)
        self._space_rows()

    def press(self, key: str) -> bool:
        """False if no ability has that key, or had it until its item ran out."""
        chosen = next((each for each in self.list.source.rows if each.key == key), None)
        self._pick(chosen)
        return key in self._keys.get((self._desk.fight_id, self._actor), Keys())

    def _space_rows(self) -> None:
        crowded = self._close and len(self.list.source.rows) + bool(self._tactics.text()) > _FEW
        self.list.set_row_height(_ONE_LINE if crowded else _TWO_LINES)

    def _chosen(self) -> None:
        chosen = self.list.current()
        self.list.select([])
        self._pick(chosen)

    def _pick(self, chosen: AbilityRow | None) -> None:
        if chosen and chosen.ticked is not None:
            step = f"{'Untick' if chosen.ticked else 'Tick'} {chosen.name}"
            self._desk.try_play(step, Tick(self._actor, chosen.ability, not chosen.ticked))
        elif chosen and chosen.ability:
            self.picked.emit(chosen.ability)

    def _count_action(self) -> None:
        fight = self._desk.fight
        unit = fight.unit(self._actor)
        change = _click(unit.actions_used, actions_allowed(fight.battle, unit))
        self._desk.try_play("Count Actions", Tally((unit.id,), actions=change))

    def _count_reaction(self) -> None:
        unit = self._desk.fight.unit(self._actor)
        change = _click(unit.reactions_used, reactions_allowed(unit))
        self._desk.try_play("Count Reactions", Tally((unit.id,), reactions=change))


def _click(used: int, allowed: int) -> int:
    """A click past the last gives them all back."""
    return -used if used >= max(allowed, 1) else 1


def _pips(chip: QPushButton, noun: str, used: int, allowed: int) -> None:
    left = allowed - used if allowed else 0
    pips = "●" * left + "○" * used if 0 < allowed <= _MOST_PIPS else f"{left}/{allowed}"
    if left < 0:
        pips = f"{-left} over"
    chip.setText(f"{noun} {pips}")
    chip.setAccessibleName(noun)
    chip.setAccessibleDescription(f"{left} of {allowed} left")
