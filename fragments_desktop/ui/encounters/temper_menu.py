"""When a row of foes gives up."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from fragments_desktop.common.words import capitalized
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.encounters.member_rows import MemberRow


class TemperMenu(QMenu):
    def __init__(
        self, parent: QWidget, editor: Editor, rows: Callable[[], Sequence[MemberRow]]
    ) -> None:
        super().__init__("Temper", parent)
        self._editor, self._rows = editor, rows
        group = QActionGroup(self)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for temper in Temper:
            action = self.addAction(capitalized(temper), partial(self._set, temper))
            action.setCheckable(True)
            group.addAction(action)
        self.aboutToShow.connect(self._tick)

    def _foes(self) -> list[MemberRow]:
        return [each for each in self._rows() if each.member.side is Side.FOES]

    def _tick(self) -> None:
        held = {each.member.temper for each in self._foes()}
        for action, temper in zip(self.actions(), Temper, strict=True):
            action.setEnabled(bool(held))
            action.setChecked(held == {temper})

    def _set(self, temper: Temper) -> None:
        ids = [each.id for each in self._foes()]
        self._editor.adjust(ids, "Change the temper of", temper=temper)
