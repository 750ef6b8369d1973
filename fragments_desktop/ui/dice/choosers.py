"""The fields that say who rolls which Check."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.entries import Skill
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Stat
from fragments_desktop.ui.widgets.basics import column, row
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.workspace import Workspace

_MOST_NAMES = 300
_MOST_ADVANTAGE = 4


def live_number(name: str, least: int, prefix: str, value: int = 0) -> NumberField:
    field = NumberField(name, least, MAX_MODIFIER, digits=2)
    field.setPrefix(prefix)
    field.setKeyboardTracking(True)
    field.show_value(value)
    return field


class Who(Choice[str]):
    """The party first, then whoever is selected, then the rest."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        self._workspace = workspace
        super().__init__(name, text=self._name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)

    def _name(self, creature_id: str) -> str:
        creature = self._workspace.campaign.creature_by_id.get(creature_id)
        return creature.name if creature else "No creature"

    def refresh(self) -> None:
        campaign = self._workspace.campaign
        chosen = [
            *self._workspace.selection().creatures[:20],
            *([self.value] if self.count() else []),
        ]
        ids = [
            creature.id
            for creature in campaign.party[:_MOST_NAMES] + campaign.creatures[:_MOST_NAMES]
        ]
        self.set_values(
            dict.fromkeys(["", *ids, *filter(campaign.creature_by_id.__contains__, chosen)])
        )

    def stats(self) -> Statistics | None:
        campaign = self._workspace.campaign
        creature = campaign.creature_by_id.get(self.value)
        return campaign.statistics(creature) if creature else None

    def showPopup(self) -> None:
        self.refresh()
        super().showPopup()


class CheckChooser(QWidget):
    """Which Check, and what the GM adds to it."""

    changed = Signal()

    def __init__(self, workspace: Workspace, side: str = "", *, who: bool = True) -> None:
        super().__init__()
        self._workspace = workspace
        self.who = Who(f"{side}Who".capitalize(), workspace)
        self.skill = Choice[str](f"{side}Check".capitalize(), text=lambda name: name or "Plain d20")
        self.skill.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._extra = live_number(f"{side}Extra modifier".capitalize(), -MAX_MODIFIER, "Extra ")
        counts = range(_MOST_ADVANTAGE, -_MOST_ADVANTAGE - 1, -1)
        self._advantage = Choice(f"{side}Advantage".capitalize(), counts, _advantage_text)
        self._advantage.show_value(0)
        self.setLayout(
            column(
                row((self.who, 1), (self.skill, 1), gap=6),
                row((self._advantage, 1), (self._extra, 1), gap=6),
                gap=6,
            )
        )
        self.who.setVisible(who)
        for field in (self.who, self.skill, self._extra, self._advantage):
            field.edited.connect(self.changed)

    def refresh(self) -> None:
        self.who.refresh()
        skills = sorted(skill.name for skill in self._workspace.campaign.library.all(Skill))
        self.skill.set_values([*skills, Stat.INITIATIVE.value, ""])

    def title(self, stats: Statistics | None) -> str:
        return f"{stats.creature.name}: {self.skill.value or 'Check'}" if stats else "Check"

    def check(self, stats: Statistics | None) -> Check:
        check, name, net = Check(Breakdown("Check")), self.skill.value, self._advantage.value
        if stats and name:
            check = stats.initiative if name == Stat.INITIATIVE else stats.skills[name]
        return Check(
            check.bonus.plus([Line("Extra", self._extra.value())]),
            check.advantage + max(net, 0),
            check.disadvantage + max(-net, 0),
        )

    def chosen(self) -> tuple[str, Check]:
        stats = self.who.stats()
        self.skill.setVisible(stats is not None)
        return self.title(stats), self.check(stats)


def _advantage_text(net: int) -> str:
    return "".join(Check(Breakdown(""), net).advantage_words) or "No Advantage"
