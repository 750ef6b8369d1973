"""How a row of the order reads and looks: a creature's HP, Defenses and conditions."""

import re
from collections.abc import Mapping
from enum import IntEnum

from PySide6.QtCore import QPoint, QRect, QSize, Qt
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


class Spacing(IntEnum):
    """The height of a row."""

    ROOMY = 46
    CLOSE = 35
    SLIM = 23  # A single line.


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
    spacing = Spacing.ROOMY

    def alias(self, row: Combatant) -> str:
        """What the players call it, if they see it and call it something else."""
        name = self.public[row.id]
        same = name == row.name or is_concealed(self.fight.battle, self.fight.unit(row.id))
        return "" if same else f"players see “{name}”"

    def alias_within(self, row: Combatant, width: int) -> str:
        """Only the players' number for it, where the whole would be cut off."""
        alias = self.alias(row)
        if not alias or p.face("small")[1].horizontalAdvance(alias) <= width:
            return alias
        number = self.public[row.id].removeprefix(row.stem)
        return number and f"as{number}"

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


def _columns(box: QRect, spacing: Spacing) -> tuple[QRect, QRect, QRect, QRect, QRect]:
    """Initiative, name, HP, Physical Defense and Mental Defense."""
    y, height, slim = box.y(), box.height(), spacing is Spacing.SLIM
    figure = scaled(46 if spacing is Spacing.ROOMY else 26 if slim else 32)
    mental = QRect(box.right() - figure - 2, y, figure, height)
    physical = mental.translated(-figure - scaled(4), 0)
    bar = scaled(54) if slim else min(max(box.width() // 3 - scaled(74), scaled(68)), scaled(170))
    hp = QRect(physical.x() - bar - scaled(8), y, bar, height)
    initiative = QRect(box.x() + scaled(2 if slim else 6), y, scaled(30 if slim else 42), height)
    left = initiative.right() + scaled(16 if slim else 18)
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
        spacing = self._order.spacing
        boxes = _columns(QRect(0, 0, self._view.viewport().width(), self.height()), spacing)
        titles = (
            "Init",
            "Creature",
            "HP",
            *(("Physical", "Mental") if spacing is Spacing.ROOMY else ("Phys", "Ment")),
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
        initiative, name, hp, physical, mental = _columns(box, self._order.spacing)
        active = (unit.up or unit.hazard) and fight.battle.is_here(unit)
        ink = theme.text if active else theme.muted
        slim, middle = self._order.spacing is Spacing.SLIM, box.center().y()
        size = "body" if slim else "heading"

        if row.id == fight.turn:
            self._marker(painter, initiative)
        spent = fight.round and row.ended >= fight.round
        number = theme.on_accent if row.id == fight.turn else theme.muted if spent else ink
        p.write(painter, initiative, str(row.initiative), p.face(size, not spent), number, CENTER)
        tall = min(scaled(32), box.height() - scaled(3 + 3 * slim))
        stripe = QRect(name.x() - scaled(9), middle - tall // 2 + 1, 3, tall)
        color = theme.warning if row.hazard else p.side_color(row.side)
        p.fill(painter, stripe, color if active else theme.outline, 1.5)

        line = min(scaled(19), box.height() - 2 if slim else box.height() // 2 - 2)
        top = QRect(name.x(), middle + 1 - (line // 2 if slim else line), name.width(), line)
        width = p.write(painter, top, row.name, p.face(size, active), ink)
        if unit.dead and not unit.hazard:
            painter.drawLine(top.x(), top.center().y() + 1, top.x() + width, top.center().y() + 1)
        words, alias = standing_words(fight, row), self._order.alias(row)
        beside = top.adjusted(width + 8, 0, 0, 0)
        if slim:
            # The stripe tells the side. Where conditions need the room, the tooltip has the alias.
            self._remarks(painter, beside, row, words + [alias] * bool(alias and not row.applied))
        else:
            alias = self._order.alias_within(row, beside.width())
            p.write(painter, beside.translated(0, 1), alias, p.face("small"), theme.muted)
            self._remarks(painter, top.translated(0, line), row, [*words, side_word(row)])
        if row.hazard:
            return

        now, most = row.hp, stats.max_hp.total
        top = QRect(hp.x(), top.y() + (-2 if slim else 2), hp.width(), line)
        width = p.write(painter, top, str(now), p.face(size, True), ink)
        p.write(painter, top.adjusted(width, 1, 0, 1), f" / {most}", p.face("small"), theme.muted)
        bar = QRect(hp.x(), middle + scaled(7), hp.width(), scaled(3 if slim else 5))
        p.hp_bar(painter, bar, now / most)
        for cell, defense in ((physical, stats.physical_defense), (mental, stats.mental_defense)):
            p.write(painter, cell, str(defense.total), p.face(size), ink, CENTER)

    def _marker(self, painter: QPainter, cell: QRect) -> None:
        """A tag that points at the name."""
        middle, half = cell.center().y() + 1, min(scaled(14), cell.height() // 2 - 2)
        tag = QRect(cell.x() + 2, middle - half, cell.width() - 4, 2 * half)
        p.fill(painter, tag, colors().accent, 6)
        tip, edge = min(scaled(6), half // 2), tag.right()
        painter.drawPolygon(
            [QPoint(edge, middle - tip), QPoint(edge + tip + 1, middle), QPoint(edge, middle + tip)]
        )

    def _remarks(self, painter: QPainter, line: QRect, row: Combatant, words: list[str]) -> None:
        fight, theme, small, x = self._order.fight, colors(), p.face("small"), line.x()
        if words:
            box = line.adjusted(0, 0, -scaled(24) * bool(row.applied), 0)
            x += p.write(painter, box, " · ".join(words), small, theme.muted) + 6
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
