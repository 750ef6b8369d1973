"""Something that a table leaves open, with the answers that the GM may give."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame

from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import label, row, styled
from fragments_desktop.ui.widgets.fields import Choice

T = TypeVar("T")


class Question(QFrame, Generic[T]):
    def __init__(self, name: str, answers: Mapping[T, str]) -> None:
        super().__init__()
        self.answer = Choice(name, answers)
        self.answer.setMinimumWidth(scaled(200))
        self._text = label(wrap=True)
        self.setLayout(row((self._text, 1), self.answer, gap=12, margin=8))
        styled(self, "banner")
        self.hide()

    def ask(self, text: str) -> None:
        """With no text, there is nothing to ask."""
        self._text.setText(text)
        self.setVisible(bool(text))
