"""Who a creature is: the top of the sheet."""

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.rules.creation import with_level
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
from fragments_desktop.ui.widgets.fields import Choice, LineField, NumberField


class Header(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        workspace = subject.workspace
        self.portrait = Portrait(subject)
        self.portrait.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.name = styled(LineField("Name", "Name", live=True, required=True), "title")
        self._level = NumberField("Level", 0, MAX_LEVEL, digits=3)
        self._level.setPrefix("Level ")
        self._role = Choice("Role", Role)
        self._type = Choice("Type", CreatureType)
        self._size = Choice("Size", Size)
        self._attitude = Choice[str]("Attitude", text=lambda attitude: attitude or "No attitude")
        self._attitude.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._origin = label(Origin.STARTER, "badge")
        self._origin.setToolTip("Our invention, not one of the game's own creatures")
        self._origin.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

        self.name.edited.connect(lambda name: subject.set("name", "name", name, merge=True))
        self._level.edited.connect(self._level_edited)
        self._role.edited.connect(lambda role: subject.set("role", "role", role))
        self._type.edited.connect(lambda kind: subject.set("type", "type", kind))
        self._size.edited.connect(lambda size: subject.set("Size", "size", size))
        self._attitude.edited.connect(lambda word: subject.set("attitude", "attitude", word))

        level_up = button(
            "Level up", lambda: workspace.run("creature.level_up"), icon="arrow-up-circle"
        )
        printing = button("Print", lambda: workspace.run("paper.preview"), icon="printer")
        more = icon_button("ellipsis", "More for this creature")
        menu = QMenu(more)
        fill_creature_menu(menu, workspace)
        more.setMenu(menu)
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)

        first = row((self.name, 1), self._origin, level_up, printing, more)
        second = row(
            row(self._level, self._role, self._attitude, STRETCH, gap=6),
            (row(self._type, self._size, STRETCH, gap=6), 1),
            gap=6,
        )
        self.foldable = [second]
        # Their commands are in the menu too, so they can give way to the name.
        self.spare_buttons = (level_up, printing)
        self.setLayout(row(self.portrait, column(first, second, gap=4), gap=12))
        self.parts: dict[str, QWidget] = {
            "name": self.name,
            "level": self._level,
            "role": self._role,
            "attitude": self._attitude,
            "type": self._type,
            "size": self._size,
            "portrait": self.portrait,
        }
        self.essentials = [widget for widget in self.parts.values() if widget is not self.portrait]
        subject.shown.connect(self._refresh)

    def _level_edited(self, level: int) -> None:
        self._subject.change(
            "Change Level", lambda s: with_level(s.creature, level, s.rules), "level", merge=True
        )

    def _refresh(self) -> None:
        creature, stats = self._subject.creature, self._subject.stats
        self.name.show_value(creature.name)
        self._level.show_value(creature.level)
        self._role.show_value(creature.role)
        self._type.show_value(creature.type)
        self._size.show_value(creature.size)
        self._size.setToolTip(f"Takes up {stats.space:g} ft (house rule)")
        self._attitude.setVisible(creature.role is Role.NPC)
        self._attitude.set_values(dict.fromkeys(("", *stats.rules.attitudes, creature.attitude)))
        self._attitude.show_value(creature.attitude)
        self._origin.setVisible(creature.origin is Origin.STARTER)
