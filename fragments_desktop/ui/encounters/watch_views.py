"""How a watched fight stands at one moment: everyone's HP, and what was just done on the map."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import condition_texts
from fragments_desktop.drawing.strokes import pen
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.engine.events import Attacked, Event
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.map_view.parts import Overlay
from fragments_desktop.ui.widgets.painted_text import RIGHT
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView


class Standing(Struct, frozen=True):
    id: str
    name: str
    side: Side
    hp: int
    max_hp: int
    active: bool
    acting: bool
    remarks: str


class _Model(RowsModel[Standing]):
    self_contained = True

    def text(self, row: Standing, column: int) -> str:
        return ", ".join(filter(None, (row.name, f"{row.hp} of {row.max_hp} HP", row.remarks)))

    def tip(self, row: Standing, column: int) -> str:
        return self.text(row, column)


class _Painter(p.RowPainter[Standing]):
    def paint_row(self, painter: QPainter, box: QRect, row: Standing) -> None:
        theme, line = colors(), box.adjusted(scaled(16), 0, -8, -scaled(8))
        ink = theme.text if row.active else theme.muted
        if row.acting:
            p.fill(painter, box.adjusted(0, 1, 0, -1), theme.selection, 6)
        stripe = QRect(scaled(6), scaled(6), 3, box.height() - scaled(12))
        p.fill(painter, stripe, p.side_color(row.side) if row.active else theme.outline, 1.5)
        bar = QRect(line.x(), line.bottom() - 1, line.width(), scaled(4))
        p.hp_bar(painter, bar, row.hp / row.max_hp)
        width = p.write(painter, line, f"{row.hp} / {row.max_hp}", p.face("small"), ink, RIGHT)
        line.setRight(line.right() - width - 8)
        line.setLeft(line.x() + p.write(painter, line, row.name, p.face("body", True), ink) + 8)
        p.write(painter, line, row.remarks, p.face("small"), theme.warning)


class Roster(RowsView[Standing]):
    def __init__(self) -> None:
        super().__init__("Everyone's HP", _Model(), row_height=34)
        self.setSelectionMode(RowsView.SelectionMode.NoSelection)
        _Painter(self)

    def show_moment(self, moment: Fight, first: Fight) -> None:
        """In the order of the `first` moment, which also has those who have fled since."""
        battle, rows = moment.battle, []
        for began in sorted(first.battle.units, key=lambda unit: list(Side).index(unit.side)):
            unit = battle.by_id.get(began.id)
            if unit is None:
                name, most = began.name, began.form.max_hp
                rows.append(Standing(began.id, name, began.side, 0, most, False, False, "Fled"))
                continue
            here = battle.is_here(unit)
            remarks = [f"Arrives in Round {unit.arrives}"] * (not here)
            down = "Hazard" if unit.hazard else unit.status.capitalize()
            remarks += condition_texts(moment, unit) if unit.up else [down]
            figures = (unit.hp, unit.form.max_hp, here and unit.up, unit.id == moment.turn)
            rows.append(Standing(unit.id, unit.name, unit.side, *figures, ", ".join(remarks)))
        self.show_rows(rows)
        if (acting := self.source.position(moment.turn)) is not None:
            self.scrollTo(self.source.index(acting, 0))


def attacks_overlay(events: Sequence[Event], tokens: Sequence[Token]) -> Overlay | None:
    """A line for each attack, broken for a miss, and a ring round its target."""
    spaces = {token.id: token.space for token in tokens}
    attacks = [
        (spaces[e.attacker], spaces[e.unit], e.outcome is not Outcome.FAILURE)
        for e in events
        if isinstance(e, Attacked) and e.attacker in spaces and e.unit in spaces
    ]
    extent = QRectF()
    for attacker, target, _ in attacks:
        extent = extent.united(attacker).united(target)

    def paint(painter: QPainter) -> None:
        for attacker, target, hit in attacks:
            stroke = pen(colors().danger if hit else colors().muted, 0.12)
            stroke.setStyle(Qt.PenStyle.SolidLine if hit else Qt.PenStyle.DotLine)
            painter.setPen(stroke)
            painter.drawLine(attacker.center(), target.center())
            painter.drawEllipse(target.adjusted(-0.12, -0.12, 0.12, 0.12))

    return Overlay(extent.adjusted(-1, -1, 1, 1), paint) if attacks else None
