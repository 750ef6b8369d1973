"""How a row of the order reads and looks: a creature's HP, Defenses and conditions."""

import re
from collections.abc import Mapping

from PySide6.QtCore import (
    QPoint,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.log_text import applied_text, time_left, timed_texts
from fragments_desktop.campaign.player_view import is_concealed
from fragments_desktop.engine.allegiance import would_flee
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.rules.notation_text import protections_text
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.painted_text import CENTER, LEFT
from fragments_desktop.ui.widgets.rows_model import DRAGGABLE, Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

COMBATANTS = "application/x-fragments-combatant-ids"
_SIDE_WORDS = {Side.PARTY: "Party", Side.FOES: "Foe", Side.NEUTRAL: "Neutral"}


def side_word(combatant: Combatant) -> str:
    return "Hazard" if combatant.hazard else _SIDE_WORDS[combatant.side]


def standing_words(fight: Fight, combatant: Combatant) -> list[str]:
    """Whatever sets it apart from a creature that is there, seen and on its feet."""
    battle, unit = fight.battle, fight.unit(combatant.id)
    if not battle.is_here(unit):
        return [f"Arrives in Round {combatant.arrives}"]
    down = [] if unit.up or unit.hazard else [unit.status.capitalize()]
    unseen = "Unseen in ambush" if combatant.lurking else "Unseen"
    return down + [unseen] * is_concealed(battle, unit) + ["Would flee"] * would_flee(battle, unit)


class OrderModel(RowsModel[Combatant]):
    drag_kind = COMBATANTS
    fight = NO_FIGHT
    public: Mapping[str, str] = {}
    is_close = False  # Beside a map, where there is less room.

    def alias(self, row: Combatant) -> str:
        """What the players call it, if they see it and call it something else."""
        name = self.public[row.id]
        same = name == row.name or is_concealed(self.fight.battle, self.fight.unit(row.id))
        return "" if same else f"players see “{name}”"

    def text(self, row: Combatant, column: int) -> str:
        return row.name

    def tip(self, row: Combatant, column: int) -> str:
        fight, stats = self.fight, self.fight.unit(row.id).stats
        words = (side_word(row), *standing_words(fight, row))
        if row.hazard:
            return ", ".join((row.name, *words, f"Initiative {row.initiative}"))
        lines = [
            ", ".join(filter(None, (row.name, self.alias(row), *words))),
            f"{row.hp} of {stats.max_hp.total} HP, Initiative {row.initiative}",
            f"Physical Defense: {stats.physical_defense.sum_text()}",
            f"Mental Defense: {stats.mental_defense.sum_text()}",
            protections_text(stats.protections.effects),
            *(
                f"{applied_text(fight, each)} {time_left(fight, each.until)}"
                for each in row.applied
            ),
        ]
        return "\n".join(filter(None, lines))

    def spoken(self, row: Combatant, column: int) -> str:
        return "Acting: " * (row.id == self.fight.turn) + self.tip(row, 0)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return DRAGGABLE if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled


def _columns(box: QRect, close: bool) -> tuple[QRect, QRect, QRect, QRect, QRect]:
    """Initiative, name, HP, Physical Defense and Mental Defense."""
    y, height, figure = box.y(), box.height(), scaled(32 if close else 46)
    mental = QRect(box.right() - figure - 2, y, figure, height)
    physical = mental.translated(-figure - scaled(4), 0)
    bar = min(max(box.width() // 3 - scaled(74), scaled(68)), scaled(170))
    hp = QRect(physical.x() - bar - scaled(8), y, bar, height)
    initiative = QRect(box.x() + scaled(6), y, scaled(42), height)
    left = initiative.right() + scaled(18)
    return initiative, QRect(left, y, hp.x() - left - 8, height), hp, physical, mental


class OrderHeading(QWidget):
    def __init__(self, view: RowsView[Combatant], order: OrderModel) -> None:
        super().__init__()
        self._view, self._order = view, order
        view.verticalScrollBar().rangeChanged.connect(lambda: self.update())

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(350), scaled(22))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        close = self._order.is_close
        boxes = _columns(QRect(0, 0, self._view.viewport().width(), self.height()), close)
        titles = (
            "Init",
            "Creature",
            "HP",
            *(("Phys", "Ment") if close else ("Physical", "Mental")),
        )
        aligns = (CENTER, LEFT, LEFT, CENTER, CENTER)
        with QPainter(self) as painter:
            for box, title, align in zip(boxes, titles, aligns, strict=True):
                roomy = box.adjusted(-3, 0, 3, 0) if align == CENTER else box
                p.write(painter, roomy, title, p.face("small", True), colors().muted, align)


class OrderPainter(p.RowPainter[Combatant]):
    def __init__(self, view: RowsView[Combatant], order: OrderModel) -> None:
        super().__init__(view)
        self._order = order

    def context(self, row: Combatant) -> object:
        fight = self._order.fight
        return (
            row.id == fight.turn,
            fight.round,
            fight.unit(row.id).form,
            self._order.alias(row),
            row.applied and timed_texts(fight, fight.unit(row.id)),
            (fight.scene or fight.unit(row.id).wavers) and standing_words(fight, row),
        )

    def paint_row(self, painter: QPainter, box: QRect, row: Combatant) -> None:
        fight, theme = self._order.fight, colors()
        unit = fight.unit(row.id)
        stats = unit.stats
        initiative, name, hp, physical, mental = _columns(box, self._order.is_close)
        active = (unit.up or unit.hazard) and fight.battle.is_here(unit)
        ink = theme.text if active else theme.muted
        middle, line = box.center().y(), min(scaled(19), box.height() // 2 - 2)

        if row.id == fight.turn:
            self._marker(painter, initiative)
        spent = fight.round and row.ended >= fight.round
        number = theme.on_accent if row.id == fight.turn else theme.muted if spent else ink
        p.write(
            painter, initiative, str(row.initiative), p.face("heading", not spent), number, CENTER
        )
        stripe = QRect(name.x() - scaled(9), middle - scaled(15), 3, scaled(32))
        color = theme.warning if row.hazard else p.side_color(row.side)
        p.fill(painter, stripe, color if active else theme.outline, 1.5)

        top = QRect(name.x(), middle - line + 1, name.width(), line)
        width = p.write(painter, top, row.name, p.face("heading", active), ink)
        if unit.dead and not unit.hazard:
            painter.drawLine(top.x(), top.center().y() + 1, top.x() + width, top.center().y() + 1)
        if alias := self._order.alias(row):
            p.write(painter, top.adjusted(width + 8, 1, 0, 1), alias, p.face("small"), theme.muted)
        self._remarks(painter, top.translated(0, line), fight, row)
        if row.hazard:
            return

        now, most = row.hp, stats.max_hp.total
        top = QRect(hp.x(), top.y() + 2, hp.width(), line)
        width = p.write(painter, top, str(now), p.face("heading", True), ink)
        p.write(painter, top.adjusted(width, 1, 0, 1), f" / {most}", p.face("small"), theme.muted)
        p.hp_bar(painter, QRect(hp.x(), middle + scaled(7), hp.width(), scaled(5)), now / most)
        for cell, defense in ((physical, stats.physical_defense), (mental, stats.mental_defense)):
            p.write(painter, cell, str(defense.total), p.face("heading"), ink, CENTER)

    def _marker(self, painter: QPainter, cell: QRect) -> None:
        """A tag that points at the name."""
        middle, half = cell.center().y() + 1, scaled(14)
        tag = QRect(cell.x() + 2, middle - half, cell.width() - 4, 2 * half)
        p.fill(painter, tag, colors().accent, 6)
        tip, edge = scaled(6), tag.right()
        painter.drawPolygon(
            [QPoint(edge, middle - tip), QPoint(edge + tip + 1, middle), QPoint(edge, middle + tip)]
        )

    def _remarks(self, painter: QPainter, line: QRect, fight: Fight, row: Combatant) -> None:
        theme, small = colors(), p.face("small")
        words = " · ".join((*standing_words(fight, row), side_word(row)))
        x = line.x() + p.write(painter, line, words, small, theme.muted) + 6
        timed = timed_texts(fight, fight.unit(row.id))
        chips = [f"{text} · {left}" if left else text for text, left in timed]
        if x + sum(small[1].horizontalAdvance(text) + 14 for text in chips) > line.right():
            # "2 Rounds" becomes "2R", and "to end" becomes "end".
            short = [
                (text, re.sub(r" Rounds?", "R", left).removeprefix("to ")) for text, left in timed
            ]
            chips = [f"{text} · {left}" if left else text for text, left in short]
        for index, text in enumerate(chips):
            # A marker's words may be many, and its first few say more than "+1" does.
            room = line.right() - x - 12 - scaled(24) * (index < len(chips) - 1)
            if room > scaled(48):
                text = small[1].elidedText(text, Qt.TextElideMode.ElideRight, room)
            width, left = small[1].horizontalAdvance(text) + 10, len(chips) - index
            if x + width + scaled(24) * (left > 1) > line.right():
                rest = QRect(x, line.y(), scaled(30), line.height())
                p.write(painter, rest, f"+{left}", p.face("small", True), theme.warning)
                break
            chip = QRect(x, line.y() + 1, width, line.height() - 2)
            p.fill(painter, chip, theme.warning_wash, 4)
            p.write(painter, chip, text, small, theme.warning, CENTER)
            x += width + 4
