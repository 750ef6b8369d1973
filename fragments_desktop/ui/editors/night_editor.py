"""Changes a night from a list of its parts. It shows as the buttons that move and take out rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign import nights
from fragments_desktop.campaign.night import Night, Part
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.basics import add_action, icon_button, row
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS
from fragments_desktop.ui.workspace import Workspace


class NightEditor(QWidget):
    def __init__(
        self, workspace: Workspace, view: RowsView[Any], night: Callable[[], Night | None]
    ) -> None:
        """Each row of the view has a `part`, and goes by its id. It need not list them all."""
        super().__init__()
        self._workspace, self._view, self._night = workspace, view, night
        self._buttons = []
        for name, picture, run, keys in (
            ("Earlier", "arrow-up", partial(self._shift, -1), ("Alt+Up",)),
            ("Later", "arrow-down", partial(self._shift, 1), ("Alt+Down",)),
            ("Take out of the night", "x", self._remove, DELETE_KEYS),
        ):
            add_action(view, name, run, *keys)
            self._buttons.append(icon_button(picture, name, run))
        self.setLayout(row(*self._buttons, gap=4))
        view.picked.connect(self.allow)

    @property
    def selected(self) -> Part | None:
        current = self._view.current()
        return current.part if current else None

    def allow(self) -> None:
        """Call this when the rows have changed."""
        part, listed = self.selected, self._listed()
        for each, edge in zip(self._buttons, (listed[:1], listed[-1:], ()), strict=True):
            each.setEnabled(part is not None and part not in edge)

    def edit(self, what: str, night: Night, part: Part | None = None) -> bool:
        """The `part` is selected, now and after an undo."""
        place = Place("nights", night.id, part.id if part else "")
        done = self._workspace.edit(what, partial(nights.put_night, night=night), place)
        if done and part:
            self._select(part)
        return done

    def add(self, parts: Sequence[Part]) -> None:
        """After the selected one."""
        if night := self._night():
            after = self.selected.id if self.selected else ""
            self.edit("Add to the game night", nights.with_parts(night, parts, after), parts[-1])

    def _listed(self) -> list[Part]:
        return [each.part for each in self._view.source.rows]

    def _select(self, part: Part) -> None:
        if self._view.source.position(part.id) is not None:
            self._view.select([part.id])
            self._view.picked.emit()

    def _shift(self, step: int) -> None:
        night, part, listed = self._night(), self.selected, self._listed()
        if night and part and 0 <= (at := listed.index(part) + step) < len(listed):
            self.edit("Reorder the game night", nights.swapped(night, part, listed[at]), part)

    def _remove(self) -> None:
        night, part, listed = self._night(), self.selected, self._listed()
        if night and part:
            at, after = listed.index(part), nights.without_part(night, part)
            neighbours = listed[at + 1 :] or listed[:at][-1:]
            if self.edit("Take out of the game night", after, part) and neighbours:
                self._select(neighbours[0])
