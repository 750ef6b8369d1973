"""The fields that say who rolls which Check."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.circumstances import check_in, circumstances
from fragments_desktop.rules.entries import Skill
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.table_rolls import title_of
from fragments_desktop.rules.terms import Stat
from fragments_desktop.ui.widgets.basics import column, row
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.ticks import CircumstanceTicks
from fragments_desktop.ui.workspace import Workspace

_MOST_NAMES = 300
_MOST_ADVANTAGE = 4
_PLAIN = Check(Breakdown("Check"))


def live_number(name: str, least: int, prefix: str, value: int = 0) -> NumberField:
    return NumberField(name, least, MAX_MODIFIER, digits=2, value=value, prefix=prefix, live=True)


class Who(Choice[str]):
    """The party first, then whoever is selected, then the rest."""

    def __init__(self, name: str, workspace: Workspace) -> None:
        self._workspace = workspace
        super().__init__(name, text=self._name, width=Choice.ELASTIC)
        self.setMinimumContentsLength(6)

    def _name(self, creature_id: str) -> str:
        creature = self._workspace.campaign.creature_by_id.get(creature_id)
        return creature.name if creature else "No creature"

    def refresh(self) -> None:
        campaign = self._workspace.campaign
        chosen = [
            *self._workspace.selection().creatures[:20],
            *([self.value()] if self.count() else []),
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
        creature = campaign.creature_by_id.get(self.value())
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
        self.skill = Choice[str](
            f"{side}Check".capitalize(), text=lambda name: name or "Plain d20", width=Choice.ELASTIC
        )
        self._extra = live_number(f"{side}Extra modifier".capitalize(), -MAX_MODIFIER, "Extra ")
        counts = range(_MOST_ADVANTAGE, -_MOST_ADVANTAGE - 1, -1)
        self._advantage = Choice(f"{side}Advantage".capitalize(), counts, _advantage_text)
        self._advantage.show_value(0)
        self._ticks = CircumstanceTicks()
        self._ticks.changed.connect(self.changed)
        self.setLayout(
            column(
                row((self.who, 1), (self.skill, 1), gap=6),
                row((self._advantage, 1), (self._extra, 1), gap=6),
                self._ticks,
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

    def checks(self, rollers: Sequence[Statistics]) -> list[tuple[str, Check]]:
        """The title and Check of each. It offers the circumstances that bear on any of them."""
        name = self.skill.value()
        each = [circumstances(stats, name) if name else {} for stats in rollers]
        offered: dict[str, list[str]] = {}
        for phrase, names in (pair for own in each for pair in own.items()):
            offered.setdefault(phrase, []).extend(names)
        self._ticks.show_circumstances(offered)
        found = []
        for stats, own in zip(rollers, each, strict=True):
            ticked = [phrase for phrase in self._ticks.ticked() if phrase in own]
            check = check_in(stats, name, ticked) if name else _PLAIN
            found.append(
                (title_of(stats.creature.name, name or "Check", ticked), self._plus(check))
            )
        return found

    def _plus(self, check: Check) -> Check:
        net = self._advantage.value()
        return Check(
            check.bonus.plus([Line("Extra", self._extra.value())]),
            check.advantage + max(net, 0),
            check.disadvantage + max(-net, 0),
        )

    def chosen(self) -> tuple[str, Check]:
        stats = self.who.stats()
        self.skill.setVisible(stats is not None)
        return next(iter(self.checks([stats] if stats else [])), ("Check", self._plus(_PLAIN)))


def _advantage_text(net: int) -> str:
    return "".join(Check(Breakdown(""), net).advantage_words) or "No Advantage"
