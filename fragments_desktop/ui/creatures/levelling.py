"""Levelling a character up, and re-levelling a monster. Both show before and after."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct, json
from msgspec.structs import replace
from PySide6.QtWidgets import QHeaderView

from fragments_desktop.campaign.creatures import duplicate_of, free_name
from fragments_desktop.campaign.levelling import levelled, relevelled
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.limits import MAX_LEVEL, MAX_NAME
from fragments_desktop.common.words import listed
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.growth import level_price, levelled_up, newly_in_reach
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.creatures.subject import (
    CHOOSE_FEATS,
    LEVEL_UP,
    SCREEN,
    add_creature,
    changed_in,
)
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    label,
    on_card,
    row,
    yielding,
)
from fragments_desktop.ui.widgets.dialogs import Dialog, DraftingDialog
from fragments_desktop.ui.widgets.fields import CheckField, NumberField
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.workspace import Workspace


class _Change(Struct, frozen=True):
    id: str
    cells: tuple[str, str, str]


class _Changes(RowsModel[_Change]):
    headers = ("", "Now", "After")

    def text(self, row: _Change, column: int) -> str:
        return row.cells[column]

    def tip(self, row: _Change, column: int) -> str:
        return row.cells[column]


class _Comparison(RowsView[_Change]):
    def __init__(self) -> None:
        super().__init__("Before and after", _Changes(), row_height=25)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def compare(self, before: Statistics, after: Statistics) -> None:
        pairs = zip(_figures(before), _figures(after), strict=True)
        self.show_rows(
            _Change(str(index), (name, old, new))
            for index, ((name, old), (_, new)) in enumerate(pairs)
            if name != "Gold" or old != new
        )


def _figures(stats: Statistics) -> list[tuple[str, str]]:
    creature = stats.creature
    return [
        ("Level", str(creature.level)),
        ("HP", f"{creature.hp} of {stats.max_hp.total}"),
        ("Energy", f"{creature.energy} of {stats.max_energy.total}"),
        ("Physical Defense", str(stats.physical_defense.total)),
        ("Mental Defense", str(stats.mental_defense.total)),
        ("Initiative", f"{stats.initiative.bonus.total:+}"),
        *((a.name, f"{a.check.bonus.total:+}   {a.damage_text}") for a in stats.attacks),
        ("Gold", f"{creature.gold:,}"),
    ]


def _with(stats: Statistics, creature: Creature) -> Statistics:
    return Statistics(creature, stats.library, stats.rules)


class _Progress(Struct, frozen=True):
    creatures: list[str]
    ticks: list[bool]


class LevellingDialog(DraftingDialog):
    """Its choices are tick boxes. A subclass sets `_everyone`, who may gain the Level."""

    _everyone: Sequence[Statistics]

    def open(self) -> None:
        for box in self.findChildren(CheckField):
            box.toggled.connect(self.note_draft)
        super().open()

    def draft(self) -> str:
        ticks = [box.isChecked() for box in self.findChildren(CheckField)]
        return json.encode(_Progress([each.creature.id for each in self._everyone], ticks)).decode()


def reopen_levelling(
    workspace: Workspace, make: Callable[[list[Statistics]], LevellingDialog], draft: str
) -> None:
    progress = json.decode(draft, type=_Progress)
    everyone = [stats for key in progress.creatures if (stats := lookup(workspace.campaign, key))]
    dialog = make(everyone)
    dialog.open()
    for box, ticked in zip(dialog.findChildren(CheckField), progress.ticks, strict=True):
        box.setChecked(ticked)


class LevelUpDialog(LevellingDialog):
    def __init__(self, workspace: Workspace, stats: Statistics) -> None:
        creature, self._everyone = stats.creature, [stats]
        after = _with(stats, levelled_up(creature, stats.rules))
        title = f"Level Up {creature.name}"
        super().__init__(workspace.drafts, LEVEL_UP, workspace.window, title, "Level up")
        self._workspace = workspace
        self._before = stats
        self._table = _Comparison()
        price = level_price(after.creature.level, stats.rules)
        debt = f", which is more than the {creature.gold:,} in hand" * (after.creature.gold < 0)
        self._charge = CheckField(f"Pay {price:,} Gold{debt}", value=True)
        self._restore = CheckField("Restore HP and Energy")
        self._choose = CheckField("Then choose Feats", value=True)
        feats = [feat.name for feat in newly_in_reach(stats, after)]
        reach = label(listed(feats, most=20) + "." if feats else "None at this Level.", wrap=True)
        heading = ElidedLabel("heading")
        heading.show_text(f"Level {after.creature.level} for {creature.name}")
        self.set_body(
            column(
                yielding(heading),
                (on_card(self._table, margin=6), 1),
                label("Feats newly in reach", "caption"),
                yielding(reach),
                4,
                self._charge,
                self._restore,
                self._choose,
            ),
            scaled(620),
            scaled(540),
        )
        self._charge.setVisible(price > 0)
        self._charge.toggled.connect(self._show)
        self._restore.toggled.connect(self._show)
        self._show()
        self.action_button.setFocus()

    def confirm(self) -> None:
        creature, workspace = self._before.creature, self._workspace
        done = workspace.edit(
            f"Level up {creature.name}",
            lambda campaign: changed_in(campaign, creature.id, self._levelled),
            Place(SCREEN, creature.id, "level"),
        )
        if done and self._choose.isChecked():
            self.finished.connect(lambda: workspace.go(Place(SCREEN, creature.id, CHOOSE_FEATS)))

    def _levelled(self, stats: Statistics) -> Creature:
        return levelled(stats, charge=self._charge.isChecked(), restore=self._restore.isChecked())

    def _show(self) -> None:
        self._table.compare(self._before, _with(self._before, self._levelled(self._before)))


class RelevelDialog(Dialog):
    def __init__(self, workspace: Workspace, stats: Statistics) -> None:
        super().__init__(workspace.window, f"Re-level {stats.creature.name}", "Re-level")
        self._workspace = workspace
        self._before = stats
        self._table = _Comparison()
        self._level = NumberField(
            "New Level", 0, MAX_LEVEL, digits=3, value=stats.creature.level, live=True
        )
        self._copy = CheckField("As a copy, keeping the original", value=True)
        choice = row(label("New Level"), self._level, STRETCH, self._copy)
        self.set_body(
            column(choice, (on_card(self._table, margin=6), 1)),
            scaled(620),
            scaled(400),
            focus=self._level,
        )
        self._level.edited.connect(self._show)
        self._copy.toggled.connect(self._show)
        self._show()

    def confirm(self) -> None:
        creature, workspace = self._before.creature, self._workspace
        if self._copy.isChecked():
            copy = duplicate_of(workspace.campaign, self._relevelled(self._before))
            stem = re.sub(r" \(Level \d+\)( \d+)?$", "", creature.name)[: MAX_NAME - 20]
            name = free_name(workspace.campaign, f"{stem} (Level {copy.level})")
            add_creature(workspace, replace(copy, name=name), creature.id)
        else:
            workspace.edit(
                f"Re-level {creature.name}",
                lambda campaign: changed_in(campaign, creature.id, self._relevelled),
                Place(SCREEN, creature.id, "level"),
            )

    def _relevelled(self, stats: Statistics) -> Creature:
        return relevelled(stats, self._level.value(), restore=self._copy.isChecked())

    def _show(self) -> None:
        self._table.compare(self._before, _with(self._before, self._relevelled(self._before)))
