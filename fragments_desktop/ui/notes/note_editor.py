"""One note: its title and text in a column that is comfortable to write in."""

from itertools import islice

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from fragments_desktop.campaign.highlights import folded, spans
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.words import counted
from fragments_desktop.ui.notes.note_list import highlight_color
from fragments_desktop.ui.theme import font, scaled
from fragments_desktop.ui.widgets.basics import MARGIN, STRETCH, column, frame, label, row, styled
from fragments_desktop.ui.widgets.fields import LineField, TextField

_MOST_MARKS = 500


class NoteEditor(QWidget):
    def __init__(self, *buttons: QWidget) -> None:
        super().__init__()
        self._shown = ""
        self._words: list[str] = []
        self._matches: list[QTextCursor] = []
        self.title = styled(LineField("Title", "Title", required=True), "title")
        self.text = TextField("Text", "Write here.")
        self.text.setFont(font("heading"))
        self.text.document().setDocumentMargin(MARGIN)
        self.title.returnPressed.connect(self.text.setFocus)
        self._count = label(look="small")
        heading = row((self.title, 1), *buttons, gap=2)
        page = frame(column(heading, (self.text, 1), self._count, margin=MARGIN))
        page.setMaximumWidth(scaled(780))
        self.setLayout(row(STRETCH, (page, 1000), STRETCH, gap=0))
        QWidget.setTabOrder(self.title, self.text)

    def show_note(self, note: Note, words: list[str]) -> None:
        arriving = (note.id, words) != (self._shown, self._words)
        if note.id != self._shown:
            self.title.setModified(False)
        self.title.show_value(note.title)
        self.text.show_value(note.text)
        if note.id != self._shown:
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._shown, self._words = note.id, words
        self._mark()
        if arriving and self._matches:
            self._go_to(self._matches[0])
        facts = [counted(len(note.text.split()), "word")]
        if words:
            more = " or more" * (len(self._matches) == _MOST_MARKS)
            facts.append(counted(len(self._matches), "match", "matches") + more)
        if len(self._matches) > 1:
            facts.append("Enter in the search goes to the next")
        self._count.setText(" · ".join(facts))

    def next_match(self) -> bool:
        """Selects it, round to the first after the last. False if the text has none."""
        here = self.text.textCursor().selectionStart()
        later = [match for match in self._matches if match.selectionStart() > here]
        for match in (later or self._matches)[:1]:
            self._go_to(match)
        return bool(self._matches)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.text.setFont(font("heading"))
            self._mark()
        super().changeEvent(event)

    def _go_to(self, match: QTextCursor) -> None:
        self.text.setTextCursor(match)
        self.text.ensureCursorVisible()

    def _mark(self) -> None:
        text = self.text.toPlainText() if self._words else ""
        self._matches, marks = [], []
        done = position = 0
        for span in islice(spans(folded(text), self._words), _MOST_MARKS):
            cursor = QTextCursor(self.text.document())
            modes = (QTextCursor.MoveMode.MoveAnchor, QTextCursor.MoveMode.KeepAnchor)
            for edge, mode in zip(span, modes, strict=True):
                # Qt counts in UTF-16, where an emoji takes two places.
                position += len(text[done:edge].encode("utf-16-le", "surrogatepass")) // 2
                done = edge
                cursor.setPosition(position, mode)
            mark = QTextEdit.ExtraSelection()
            mark.cursor = cursor
            mark.format.setBackground(highlight_color())
            self._matches.append(cursor)
            marks.append(mark)
        self.text.setExtraSelections(marks)
