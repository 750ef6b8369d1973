"""A picker in a dialog over the sheet. What is taken reaches the sheet at once."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.words import listed
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.holdings import given
from fragments_desktop.ui.creatures.picker import Picker
from fragments_desktop.ui.creatures.subject import SCREEN, Subject, changed_in
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import button, column
from fragments_desktop.ui.widgets.dialogs import Dialog


class PickerDialog(Dialog):
    """With several kinds, each has a tab."""

    def __init__(self, subject: Subject, *kinds: type[Entry]) -> None:
        workspace, creature = subject.workspace, subject.creature
        title = f"{listed([kind.plural for kind in kinds])} for {creature.name}"
        super().__init__(workspace.window, title, dismiss="Done")
        self._workspace, self._creature_id = workspace, creature.id
        self._pickers = [Picker(subject, kind) for kind in kinds]
        self._tabs, self._pages = QTabBar(), QStackedWidget()
        self._tabs.setAccessibleName("Kind of entry")
        self._tabs.setExpanding(False)
        for number, picker in enumerate(self._pickers, start=1):
            self._tabs.addTab(f"&{number}  {picker.kind.plural}")
            self._pages.addWidget(picker)
        self._new = button("", self._invent, icon="plus")
        self.buttons.addButton(self._new, self.buttons.ButtonRole.ResetRole)
        self.set_body(column(self._tabs, (self._pages, 1)), scaled(840), scaled(580))
        self._tabs.setVisible(len(kinds) > 1)
        self._tabs.currentChanged.connect(self._turn_to)
        self._turn_to(0)
        # Window shortcuts stop at a dialog, and a slip here should be as easy to take back.
        self.addActions([workspace.actions["edit.undo"], workspace.actions["edit.redo"]])
        workspace.document.revisited.connect(self._close_if_left)

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._new.setText(f"New {self._pickers[index].kind.noun}…")
        self._pickers[index].search.setFocus()

    def _close_if_left(self) -> None:
        """An undo can remove the creature, or lead to another."""
        if self._workspace.place() != Place(SCREEN, self._creature_id):
            self.reject()

    def _invent(self) -> None:
        from fragments_desktop.ui.editors.entry_dialog import open_entry_dialog

        picker, creature_id = self._pickers[self._tabs.currentIndex()], self._creature_id

        def give(campaign: Campaign, entry: Entry) -> Campaign:
            return changed_in(
                campaign, creature_id, lambda s: given(s.creature, entry, s.library, s.rules)
            )

        self.reject()
        open_entry_dialog(self._workspace, picker.kind, give, name=picker.search.text().strip())
