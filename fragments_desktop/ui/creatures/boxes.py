"""The boxed numbers under the header: Attributes, HP, Energy and the other statistics."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_POINTS
from fragments_desktop.rules.breakdown import Breakdown
from fragments_desktop.rules.creature import Creature, Status
from fragments_desktop.rules.flags import lowered_scores
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Attribute
from fragments_desktop.rules.vitals import dead_at, with_energy, with_hp
from fragments_desktop.ui.creatures.figure import Figure
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    label,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.labels import Message

_CAPTIONS = (
    "Physical Defense",
    "Mental Defense",
    "Initiative",
    "Speed",
    "Reach",
    "Capacity",
    "Actions",
    "Reactions",
    "Focus",
)


class _AttributeBox(QFrame):
    def __init__(self, subject: Subject, attribute: Attribute) -> None:
        super().__init__()
        self._subject = subject
        self._attribute = attribute
        self.score = styled(
            NumberField(ATTRIBUTE_NAMES[attribute], 0, MAX_ATTRIBUTE, digits=2), "figure"
        )
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.score.edited.connect(self._edited)
        self.total = Figure(subject, attribute, size="small")
        self._counts = label(name=f"{attribute} that counts")
        values = row((self.score, 1), self._counts, gap=2)
        self.setLayout(column(self.total, values, gap=2, margin=6))
        styled(self, "card")

    def refresh(self, stats: Statistics) -> None:
        score, number = stats.creature.scores[self._attribute], stats.attributes[self._attribute]
        self.score.show_value(score)
        self.total.show_number(number, "")
        self._counts.setText(f"→ {number.total}")
        self._counts.setVisible(number.total != score)
        styled(self._counts, "lowered" if number.total < score else "title")

    def _edited(self, score: int) -> None:
        def change(stats: Statistics) -> Creature:
            scores = replace(stats.creature.scores, **{self._attribute.value: score})
            return replace(stats.creature, scores=scores)

        self._subject.change(f"Change {self._attribute}", change, self._attribute, merge=True)


class _PoolBox(QFrame):
    """A current value over its maximum."""

    def __init__(self, subject: Subject, name: str, least: int, digits: int) -> None:
        super().__init__()
        self.caption = label(name, "caption")
        self.current = styled(NumberField(name, least, MAX_POINTS, digits=digits), "figure")
        self.current.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.maximum = Figure(subject, size="heading")
        self.restore = button("Restore", look="small link", name=f"Restore {name}")
        heading = row(6, self.caption, STRETCH, self.restore, gap=0)
        self.setLayout(
            column((heading, 1), row((self.current, 1), self.maximum, gap=2), gap=2, margin=6)
        )
        styled(self, "card")

    def refresh(self, value: int, maximum: Breakdown) -> None:
        self.current.show_value(value)
        self.maximum.show_number(maximum, f"/ {maximum.total}")
        self.restore.setVisible(value < maximum.total)


class Boxes(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._attributes = [_AttributeBox(subject, attribute) for attribute in Attribute]
        self._hp = _PoolBox(subject, "HP", -MAX_POINTS, 3)
        self._energy = _PoolBox(subject, "Energy", 0, 2)
        self._hp.current.edited.connect(
            lambda hp: subject.change("Change HP", lambda s: with_hp(s, hp), "hp", merge=True)
        )
        self._energy.current.edited.connect(
            lambda energy: subject.set("Energy", "energy", energy, merge=True)
        )
        self._hp.restore.clicked.connect(
            lambda: subject.change("Restore HP", lambda s: with_hp(s, s.max_hp.total), "hp")
        )
        self._energy.restore.clicked.connect(
            lambda: subject.change("Restore Energy", lambda s: with_energy(s, MAX_POINTS), "energy")
        )
        self._figures = {
            name: Figure(subject, name, size="title", stacked=True) for name in _CAPTIONS
        }
        boxes = row(
            (row(*((box, 1) for box in self._attributes)), 12),
            (row((self._hp, 6), (self._energy, 5)), 11),
        )
        figures = list(self._figures.values())
        strip = row((row(*figures[:4], gap=0), 1), (row(*figures[4:], gap=0), 1), gap=0, margin=4)
        self._lowered = Message("warning")
        self.setLayout(column(boxes, self._lowered, frame(strip, "card")))
        self.foldable = [boxes, strip]
        self.parts: dict[str, QWidget] = dict(zip(Attribute, self._attributes, strict=True))
        self.parts |= {"hp": self._hp, "energy": self._energy}
        # The four scores follow one another, so that they can be typed in one go.
        self.scores: list[QWidget] = [box.score for box in self._attributes]
        subject.shown.connect(self._refresh)

    def _refresh(self) -> None:
        stats, figures = self._subject.stats, self._figures
        for box in self._attributes:
            box.refresh(stats)
        self._lowered.say(" ".join(lowered_scores(stats)))
        hp, max_hp = stats.creature.hp, stats.max_hp.total
        self._hp.refresh(hp, stats.max_hp)
        self._hp.current.setToolTip(f"Incapacitated at 0, dead at {dead_at(max_hp)}")
        state = stats.creature.status
        self._hp.restore.setText("Revive" if state is Status.DEAD else "Restore")
        self._hp.caption.setText("HP" if state is Status.STANDING else state.title())
        styled(self._hp.caption, "caption" if state is Status.STANDING else "error")
        self._energy.refresh(stats.creature.energy, stats.max_energy)
        figures["Initiative"].show_check(stats.initiative)
        for name, number, unit in (
            ("Physical Defense", stats.physical_defense, ""),
            ("Mental Defense", stats.mental_defense, ""),
            ("Speed", stats.speed, " ft"),
            ("Reach", stats.reach, " ft"),
            ("Capacity", stats.carrying_capacity, ""),
            ("Actions", stats.actions, ""),
            ("Reactions", stats.reactions, ""),
            ("Focus", stats.focus, ""),
        ):
            figures[name].show_number(number, f"{number.total}{unit}")
