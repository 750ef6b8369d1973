"""The typed line, for damage, healing, conditions and whatever else words can say."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.typed_line import perform, preview
from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.words import listed
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.widgets.basics import column, plain_tip, set_state, styled
from fragments_desktop.ui.widgets.drafting import Drafting
from fragments_desktop.ui.widgets.labels import SteadyLabel

EXAMPLES = "12 fire   ·   +8   ·   prone for 2 rounds   ·   -prone   ·   2 energy   ·   fall 30"
_MORE = """12, 12 fire, 2d6 cold plus 3 acid: damage
+8, +2d6: healing
=20: set the HP
2 energy, +1 energy: spend or regain Energy
fall 30: Falling damage
poisoned 2, prone for 2 rounds, dazed until end of Pip: a condition
-prone: end a condition
Physical Defense +2 until start: any effect, as a ruling
init 17: set the Initiative
mark has the key, roof falls in 3 Rounds: a secret marker or countdown
show roof, hide roof, -roof: show one to the players, hide it, or end it
delay, delay after Pip, ready when the door opens: for whoever is acting
hazard 15 Rockfall: 2d6 damage to all within 15 ft"""


class EntryLine(Drafting, QWidget):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__()
        self._desk = desk
        self._order = order
        self.setAccessibleName("the typed line")
        self.field = SteeringField("Damage, healing or condition", "", order)
        self.field.setToolTip(plain_tip(_MORE))
        self.field.textChanged.connect(self.refresh)
        self.field.textChanged.connect(self.note_draft)
        self.field.returnPressed.connect(self._perform)
        self._result = SteadyLabel("small", least="body")
        self._result.setAccessibleName("Preview")
        self.setLayout(column(self.field, self._result, gap=4))

    def begin(self, text: str = "") -> None:
        self.field.setFocus()
        if text:
            self.field.setText(text)

    def draft(self) -> str | None:
        return self.field.text() or None

    def show_draft(self, text: str | None) -> None:
        self.field.setText(text or "")

    def go_to_draft(self) -> None:
        self.begin()

    def flush(self) -> bool:
        """Does what is typed and not yet entered. False if it cannot be done."""
        if self.field.text():
            self._perform()
        return not self.field.text()

    def refresh(self) -> None:
        names = listed([each.name for each in self._order.selected() if not each.hazard], most=3)
        self.field.setPlaceholderText(f"Damage or heal {names}" if names else "Select a creature")
        if not self.field.text().strip():
            self._say(EXAMPLES, "small")
            return
        try:
            fight = self._desk.with_new_entries
            self._say(preview(fight, self.field.text(), self._order.selected_ids()), "strong")
        except InputError as error:
            # Half a word is no mistake yet, so this is quiet until Enter.
            self._say(str(error), "muted")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _say(self, text: str, look: str) -> None:
        self._result.setText(text)
        self._result.setToolTip(plain_tip(_MORE if text is EXAMPLES else text))
        styled(self._result, look)
        set_state(self.field, "problem", look == "error")

    def _perform(self) -> None:
        text, workspace = self.field.text().strip(), self._desk.workspace
        names = listed([each.name for each in self._order.selected()], most=2)
        try:
            if text:
                fight = self._desk.with_new_entries
                fight = perform(fight, text, self._order.selected_ids(), workspace.roller)
                self._finish()
                self._desk.edit(f"{text} on {names}", lambda _: fight)
            else:
                self._finish()
        except InputError as error:
            self._say(str(error), "error")
            if isinstance(error, NotationError) and error.end > error.start:
                indent = len(self.field.text()) - len(self.field.text().lstrip())
                self.field.setSelection(indent + error.start, error.end - error.start)

    def _finish(self) -> None:
        self.field.clear()
        self._order.setFocus()
