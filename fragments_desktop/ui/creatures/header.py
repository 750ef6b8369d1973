"""Who a creature is: the top of the sheet."""

from typing import Any

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.rules.creation import with_level
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import CreatureType, Origin, Role, Size
from fragments_desktop.ui.creatures.commands import fill_creature_menu
from fragments_desktop.ui.creatures.portrait import Portrait
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    icon_button,
    label,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import Choice, Field, LineField, NumberField
from fragments_desktop.ui.widgets.forms import Binding
from fragments_desktop.ui.widgets.menus import with_menu


class Header(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        workspace = subject.workspace
        self.portrait = Portrait(subject)
        self.portrait.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._fields = fields = Binding[Creature](self._change)
        self.name = styled(LineField("Name", "Name", live=True, required=True), "title")
        fields.add("name", self.name)
        level = fields.add("level", NumberField("Level", 0, MAX_LEVEL, digits=3, prefix="Level "))
        role = fields.add("role", Choice("Role", Role))
        self._attitude = fields.add(
            "attitude",
            Choice[str]("Attitude", text=lambda word: word or "No attitude", width=Choice.FITTED),
        )
        kind = fields.add("type", Choice("Type", CreatureType))
        self._size = fields.add("size", Choice("Size", Size))
        self._origin = label(Origin.STARTER, "badge")
        self._origin.setToolTip("Our invention, not one of the game's own creatures")
        self._origin.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

        level_up = button(
            "Level up", lambda: workspace.run("creature.level_up"), icon="arrow-up-circle"
        )
        printing = button("Print", lambda: workspace.run("paper.preview"), icon="printer")
        more = icon_button("ellipsis", "More for this creature")
        fill_creature_menu(with_menu(more, QMenu(more)).menu(), workspace)

        first = row((self.name, 1), self._origin, level_up, printing, more)
        second = row(
            row(level, role, self._attitude, STRETCH, gap=6),
            (row(kind, self._size, STRETCH, gap=6), 1),
            gap=6,
        )
        self.foldable = [second]
        # Their commands are in the menu too, so they can give way to the name.
        self.spare_buttons = (level_up, printing)
        self.setLayout(row(self.portrait, column(first, second, gap=4), gap=12))
        self.parts = fields.by_attribute() | {"portrait": self.portrait}
        self.essentials: list[QWidget] = [*fields.fields]
        subject.shown.connect(self._refresh)

    def _change(self, field: Field, attribute: str, value: Any) -> None:
        if attribute == "level":
            self._subject.change(
                "Change Level",
                lambda s: with_level(s.creature, value, s.rules),
                "level",
                merge=True,
            )
        else:
            self._subject.set(field.accessibleName(), attribute, value, merge=field is self.name)

    def _refresh(self) -> None:
        creature, stats = self._subject.creature, self._subject.stats
        self._size.setToolTip(f"Takes up {stats.space:g} ft (house rule)")
        self._attitude.setVisible(creature.role is Role.NPC)
        self._attitude.set_values(dict.fromkeys(("", *stats.rules.attitudes, creature.attitude)))
        self._fields.show(creature)
        self._origin.setVisible(creature.origin is Origin.STARTER)
