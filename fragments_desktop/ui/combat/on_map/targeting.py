"""While an ability's form is open, pointing at the map chooses its target or aims its area."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from fragments_desktop.campaign import bearings, prospects
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.words import listed
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.reach import aim_range
from fragments_desktop.rules.layout import Point
from fragments_desktop.ui.combat.on_map import marks
from fragments_desktop.ui.combat.on_map.view import FightTool, FightView
from fragments_desktop.ui.combat.turn.ability_form import AbilityForm
from fragments_desktop.ui.widgets.keys import CONTROL, ENTER_KEYS, is_adding
from fragments_desktop.ui.widgets.map_view.parts import Keys
from fragments_desktop.ui.widgets.painting import percent

_MOST_LINES = 8


class AimTool(FightTool):
    """It follows the pointer until a click, and goes back to what it had if the pointer leaves."""

    cursor = Qt.CursorShape.CrossCursor
    hints = (
        ("Point", "Aim"),
        ("Click", "Keep it there"),
        ("↑↓", "Aim at another creature"),
        (f"{CONTROL}+click", "Add or drop a target"),
        ("Enter", "Use it"),
        ("Esc", "Cancel"),
    )

    def __init__(self, view: FightView, form: AbilityForm) -> None:
        super().__init__(view)
        self.form = form
        self.opening = form.openings
        self._follows = True
        self._before: tuple[Point | None, list[str]] | None = None

    def hover(self, at: QPointF, keys: Keys) -> None:
        if not (self._follows or self.view.hasFocus()) or keys & Keys.ControlModifier:
            return
        form, token = self.form, self.view.token_at(at)
        if not form.is_aimed and (token is None or token.id == form.use.unit):
            self.cancel()
        elif form.is_aimed or len(form.order.selected()) < 2:
            self._before = self._before or (form.use.aim, form.order.selected_ids())
            self._point(at)

    def press(self, at: QPointF, keys: Keys) -> bool:
        token = self.view.token_at(at)
        if token and is_adding(keys):
            self.keep()
            self.form.order.toggle(token.id)
            return False
        if token or self.form.is_aimed:
            self.keep()
            self._point(at)
        return self.form.is_aimed

    def drag(self, at: QPointF, keys: Keys) -> None:
        self._point(at)

    def key(self, event: QKeyEvent) -> bool:
        taken = super().key(event)
        if event.key() in ENTER_KEYS:
            self.view.done.emit()
        return taken

    def cancel(self) -> None:
        if before := self._before:
            self._before = None
            if self.form.desk.open_fight is self.form.order.order.fight:  # It may have closed.
                self._change(*before)

    def keep(self) -> None:
        """The GM has chosen, here or in the order."""
        self._follows, self._before = False, None

    def abandon(self) -> None:
        self._before = None
        self.view.show_overlay("targets", None)
        self.view.show_tag()

    def show(self, fight: Fight) -> None:
        use, grid = self.form.aimed(), bearings.grid_in(fight)
        start, drawn = bearings.middle_of(fight, fight.unit(use.unit)), []
        text, beside = "", QRectF()
        if template := prospects.area_of(fight, use):
            if squares := frozenset(map(grid.square, template.squares)):
                drawn.append(marks.patch(squares, marks.AREA, 80))
            drawn.append(marks.shape(template))
            names = listed([fight.names[key] for key in use.targets], most=3)
            text = f"Catches {names or 'nobody'}"
            if measured := prospects.measured(fight, use):
                drawn.append(
                    marks.line([start, template.origin], _ink(measured), [template.origin])
                )
                text = f"{measured}\n{text}"
        else:
            for key in [key for key in use.targets if key != use.unit][:_MOST_LINES]:
                target, measured = fight.unit(key), prospects.measured(fight, use, key)
                assert measured is not None
                drawn.append(marks.line([start, bearings.middle_of(fight, target)], _ink(measured)))
                if len(use.targets) == 1:
                    text = _chance(fight, use) + str(measured)
                    beside = QRectF(*grid.square(target.at), target.span, target.span)
                    if measured.feet <= 2 * grid.feet:  # Or it would cover the attacker.
                        beside |= drawn[-1].extent
        self.view.show_overlay("targets", marks.together(drawn))
        self.view.show_tag(text, beside)

    def _point(self, at: QPointF) -> None:
        form = self.form
        if form.is_aimed:
            # A point of origin goes on a square's middle, side or corner. A heading is finer.
            steps = 2 if aim_range(form.ready) else 4
            x, y = self.view.on_map(at)
            aim = (round(x * steps) / steps, round(y * steps) / steps)
            if aim != form.use.aim:
                self._change(aim, None)
        elif (token := self.view.token_at(at)) and [token.id] != form.order.selected_ids():
            self._change(None, [token.id])

    def _change(self, aim: Point | None, targets: list[str] | None) -> None:
        caught = self.form.aim_at(aim)
        self.form.order.pick(caught if targets is None else targets)


def _ink(measured: prospects.Measured) -> str:
    wrong = measured.too_far or not measured.clear
    return marks.WRONG if wrong else marks.DEARER if measured.penalty else marks.FINE


def _chance(fight: Fight, use: Use) -> str:
    if not fight.unit(use.unit).form.abilities[use.ability].attack:
        return ""
    return f"{percent(prospects.chance_of(fight, use, use.targets[0]).success)} to hit · "
