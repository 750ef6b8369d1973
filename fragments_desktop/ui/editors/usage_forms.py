"""The fields of an area and of a limit, which attacks and abilities share."""

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.rules.usage import RECHARGE_DIE, Area, Limit, Period, Shape
from fragments_desktop.ui.editors.item_form import ItemForm, number
from fragments_desktop.ui.widgets.basics import row
from fragments_desktop.ui.widgets.fields import Choice

_LIMITS: dict[str, str] = {
    "": "No limit",
    **{per: f"Uses a {per}" for per in Period},
    "recharge": "Recharge",
}


class AreaForm(ItemForm[Area | None]):
    def __init__(self, *, optional: bool) -> None:
        super().__init__()
        shapes: list[Shape | None] = [*[None] * optional, *Shape]
        self._shape = Choice("Area", shapes, lambda shape: (shape or "no area").capitalize())
        self._feet = number("Size of the area", 1, MAX_MODIFIER, unit=" ft", start=15)
        self.setLayout(row((self._shape, 1), self._feet, gap=6))
        self._shape.edited.connect(self._show_size)
        self.watch(self._shape, self._feet)

    def show_value(self, item: Area | None) -> None:
        self._shape.show_value(item.shape if item else None)
        if item:
            self._feet.show_value(item.feet)
        self._show_size()

    def value(self) -> Area | None:
        return Area(shape, self._feet.value()) if (shape := self._shape.value()) else None

    def _show_size(self) -> None:
        self._feet.setVisible(self._shape.value() is not None)


class LimitForm(ItemForm[Limit | None]):
    def __init__(self) -> None:
        super().__init__()
        self._kind = Choice("Limit", _LIMITS)
        self._uses = number("Uses", 1, MAX_MODIFIER)
        self._recharge = number("Recharges on", 1, RECHARGE_DIE, unit="+", start=RECHARGE_DIE - 1)
        self._recharge.setToolTip(f"It comes back on a d{RECHARGE_DIE} of this or more")
        self.setLayout(row((self._kind, 1), self._uses, self._recharge, gap=6))
        self._kind.edited.connect(self._show_number)
        self.watch(self._kind, self._uses, self._recharge)

    def show_value(self, item: Limit | None) -> None:
        self._kind.show_value("" if item is None else "recharge" if item.recharge else item.per)
        if item:
            (self._recharge if item.recharge else self._uses).show_value(item.recharge or item.uses)
        self._show_number()

    def value(self) -> Limit | None:
        if isinstance(kind := self._kind.value(), Period):
            return Limit(self._uses.value(), kind)
        return Limit(recharge=self._recharge.value()) if kind else None

    def _show_number(self) -> None:
        self._uses.setVisible(isinstance(self._kind.value(), Period))
        self._recharge.setVisible(self._kind.value() == "recharge")
