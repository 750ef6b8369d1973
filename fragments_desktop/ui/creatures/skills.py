"""A creature's Skills. A click rolls one."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from fragments_desktop.ui.creatures.figure import Figure
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import Subject

_COLUMNS = 2


class SkillsSection(Section):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Skills")
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        # With its columns declared, a grid fills row by row as widgets are added.
        grid.setDefaultPositioning(_COLUMNS, Qt.Orientation.Horizontal)
        for index in range(_COLUMNS):
            grid.setColumnStretch(index, 1)
        self._rows = Rows(self._figure, grid)
        self.set_body(grid)

    def refresh(self) -> None:
        skills = self.subject.stats.skills
        self.remark.setText("" if skills else "Add Skills in the Library.")
        for figure, (name, check) in self._rows.showing(skills.items()):
            figure.show_check(check, name)

    def _figure(self) -> Figure:
        figure = Figure(self.subject)
        figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return figure
