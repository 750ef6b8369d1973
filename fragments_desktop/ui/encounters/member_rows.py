"""How a row of an encounter reads and looks."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from fragments_desktop.campaign.encounter import Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import is_dead_pc, mustered
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, icon, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.painted_text import CENTER
from fragments_desktop.ui.widgets.rows_model import DRAGGABLE, Index, RowsModel

_BADGE_FROM = 240  # A narrower row has no room for one.
_TWO_LINES_FROM = 40
_TEMPERS = {Temper.HURT: "Flees at half HP", Temper.HALF_DOWN: "Flees if half fall"}


class MemberRow(Struct, frozen=True):
    member: Member
    sheet: Creature
    name: str
    level: int
    max_hp: int
    defense: int
    dead: bool
    sheet_max_hp: int  # At its Level here, before any change to its HP.

    @classmethod
    def of(cls, campaign: Campaign, member: Member) -> "MemberRow":
        creature = mustered(campaign, member).creature
        stats, sheet = campaign.statistics(creature), campaign.creature_by_id[member.creature]
        plain = (
            campaign.statistics(replace(sheet, level=creature.level)) if member.hp_change else stats
        )
        numbers = (creature.level, stats.max_hp.total, stats.physical_defense.total)
        # A monster's row gives live ones, whatever its sheet says.
        dead = creature.dead or is_dead_pc(campaign, member)
        return cls(member, sheet, creature.name, *numbers, dead, plain.max_hp.total)

    @property
    def id(self) -> str:
        return self.member.id

    @property
    def countable(self) -> bool:
        return not self.sheet.one_of_a_kind or self.member.count > 1

    @property
    def fights(self) -> bool:
        return not (self.member.absent or self.dead)

    @property
    def remarks(self) -> list[str]:
        """How it differs from the ordinary."""
        member = self.member
        possible = (
            (self.dead, "Dead"),
            (member.absent, "Absent"),
            (member.hidden, "Hidden"),
            (member.side is Side.NEUTRAL, "Neutral"),
            (member.arrives > 1, f"Round {member.arrives}"),
            (member.flees, _TEMPERS.get(member.temper, "")),
            (member.level_change, f"Level {member.level_change:+}"),
            (member.hp_change, f"HP {member.hp_change:+}"),
            (self.sheet.owner, "Companion"),
            (member.side is Side.PARTY and not self.sheet.one_of_a_kind, "Ally"),
        )
        return [text for applies, text in possible if applies]

    def __str__(self) -> str:
        numbers = f"Level {self.level}, {self.max_hp} HP, Physical Defense {self.defense}"
        return ", ".join((f"{self.name} ×{self.member.count}", numbers, *self.remarks))


class MemberModel(RowsModel[MemberRow]):
    self_contained = True

    def text(self, row: MemberRow, column: int) -> str:
        return row.name

    def tip(self, row: MemberRow, column: int) -> str:
        return str(row)

    def spoken(self, row: MemberRow, column: int) -> str:
        return str(row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return DRAGGABLE if index.isValid() else Qt.ItemFlag.NoItemFlags


def steppers(row: QRect) -> dict[int, QRect]:
    """Where a row has its minus, its count and its plus, by the step that each makes."""
    size = scaled(22)
    top, left = row.center().y() - size // 2 + 1, row.right() - 3 * size - 5
    return {step: QRect(left + (step + 1) * size, top, size, size) for step in (-1, 0, 1)}


class MemberDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: MemberModel) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme, state = self._model.rows[index.row()], colors(), option.state
        selected = bool(state & QStyle.StateFlag.State_Selected)
        card = QRectF(option.rect).adjusted(0.5, 2.5, -0.5, -2.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = state & QStyle.StateFlag.State_HasFocus
        painter.setPen(QColor(theme.accent) if focused else Qt.PenStyle.NoPen)
        resting = theme.hover if state & QStyle.StateFlag.State_MouseOver else theme.window
        painter.setBrush(QColor(theme.selection if selected else resting))
        painter.drawRoundedRect(card, 6, 6)

        ink = theme.text if row.fights else theme.muted
        strong, small = p.face(strong=True), p.face("small")
        area, details = option.rect.adjusted(9, 7, -6, -7), [f"{row.max_hp} HP"]
        one_line = option.rect.height() < scaled(_TWO_LINES_FROM)
        if option.rect.width() >= scaled(_BADGE_FROM) and not one_line:
            badge = QRect(area.left() - 1, area.top() + 1, area.height() - 2, area.height() - 2)
            self._badge(painter, badge, row)
            area.setLeft(badge.right() + 10)
            details.append(f"Defense {row.defense}")
        else:
            details.insert(0, f"Level {row.level}")
        if row.countable:
            cells = steppers(option.rect)
            for step, name in ((-1, "minus"), (1, "plus")):
                icon(name).paint(painter, cells[step].adjusted(4, 4, -4, -4))
            count = cells[0].adjusted(-5, 0, 5, 0)
            p.write(painter, count, str(row.member.count), p.face("heading", True), ink, CENTER)
            area.setRight(cells[-1].left())
        if one_line:
            area.adjust(0, -5, 0, 5)
            area.setLeft(area.left() + p.write(painter, area, row.name, strong, ink) + 8)
        else:
            half = area.height() // 2
            p.write(painter, area.adjusted(0, 0, 0, 2 - half), row.name, strong, ink)
            area.setTop(area.bottom() - half + 2)
        if remarks := " · ".join(row.remarks):
            width = p.write(painter, area, remarks, small, theme.warning)
            area.setLeft(area.left() + width + 4)
            details = [f"· {row.max_hp} HP"]
        while details and small[1].horizontalAdvance(" · ".join(details)) > area.width():
            details.pop(0)
        p.write(painter, area, " · ".join(details), small, theme.muted)
        painter.restore()

    def _badge(self, painter: QPainter, area: QRect, row: MemberRow) -> None:
        theme = colors()
        color = theme.accent if row.member.side is Side.PARTY else theme.danger
        color = color if row.fights else theme.muted
        painter.setOpacity(0.14)
        p.fill(painter, area, color, 6)
        painter.setOpacity(1)
        p.write(painter, area, f"L{row.level}", p.face(strong=True), color, CENTER)
