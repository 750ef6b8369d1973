"""The forms under the two sides: one for the selected row, and one for the whole encounter."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedLayout

from fragments_desktop.campaign.encounter import MAX_COUNT, Encounter
from fragments_desktop.campaign.loot import goods
from fragments_desktop.common.limits import MAX_LEVEL, MAX_MODIFIER, MAX_POINTS
from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.encounters.member_rows import MemberRow
from fragments_desktop.ui.encounters.temper_menu import TemperMenu
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    plain_tip,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import (
    CheckField,
    Choice,
    Field,
    LineField,
    NumberField,
)
from fragments_desktop.ui.widgets.forms import Binding, captioned, form
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.writing.field import ProseField
from fragments_desktop.ui.writing.mentions import Mentions

_AMBUSH = {None: "None", Side.PARTY: "By the party", Side.FOES: "By the foes"}


class MemberForm(QFrame):
    """Shows a row's Level and max HP as they come out; stores how they differ from the sheet."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._row: MemberRow | None = None
        self._title = ElidedLabel("strong")
        self._fields = fields = Binding[MemberRow](self._change)
        absent = fields.add("member.absent", CheckField("Absent"))
        tip = "Off the player view until you reveal it in the fight."
        hidden = fields.add("member.hidden", CheckField("Hidden", tip=tip))
        self._reset = button("Reset", self._clear, look="link", tip="Back to its sheet")
        sheet = button("Sheet", self._open_sheet, look="link", tip="Open its sheet")
        self._temper = button("Temper", look="link", tip="Whether it flees, and when")
        self._temper.setMenu(TemperMenu(self, editor, lambda: [self._row] if self._row else []))
        remove = icon_button("trash-2", "Remove from the encounter", self._remove)
        self.name = fields.add("member.name", LineField("Name here"))
        self._count = fields.add("member.count", NumberField("Count", 1, MAX_COUNT, digits=2))
        level = fields.add("level", NumberField("Level here", 0, MAX_LEVEL, digits=2))
        max_hp = fields.add("max_hp", NumberField("Max HP here", 1, MAX_POINTS, digits=4))
        arrives = NumberField("Arrives in Round", 1, MAX_MODIFIER, digits=2)
        fields.add("member.arrives", arrives)

        links = (self._reset, sheet, self._temper)
        heading = row((self._title, 1), *links, 4, hidden, 6, absent, remove, gap=4)
        short = (captioned(level, "Level"), captioned(max_hp, "Max HP"))
        line = form([(self.name, 1), self._count, *short, captioned(arrives, "From Round")])
        advice = label("Select a row to adjust it, delay it or hide it.", "muted")
        advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(advice)
        self._pages.addWidget(frame(column(heading, line, gap=4, margin=10)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        styled(self, "card")

    @property
    def row_id(self) -> str:
        return self._row.id if self._row else ""

    def show_row(self, shown: MemberRow | None) -> None:
        if shown == self._row:
            return
        self._row = shown
        self._pages.setCurrentIndex(shown is not None)
        if shown is None:
            return
        member = shown.member
        self._title.show_text(shown.sheet.name)
        self._reset.setVisible(bool(member.name or member.level_change or member.hp_change))
        self.name.setPlaceholderText(shown.sheet.name)
        self._count.setEnabled(shown.countable)
        self._fields.show(shown)
        self._temper.setVisible(member.side is Side.FOES)

    def _change(self, field: Field, attribute: str, value: Any) -> None:
        if shown := self._row:
            if attribute == "level":
                attribute, value = "level_change", value - shown.sheet.level
            elif attribute == "max_hp":
                attribute, value = "hp_change", value - shown.sheet_max_hp
            self._editor.adjust([shown.id], "Adjust", **{attribute.removeprefix("member."): value})
        # A refused value must not stay on show.
        shown, self._row = self._row, None
        self.show_row(shown)

    def _clear(self) -> None:
        if self._row:
            self._editor.adjust([self._row.id], "Reset", name="", level_change=0, hp_change=0)

    def _remove(self) -> None:
        if self._row:
            self._editor.remove([self._row.id])

    def _open_sheet(self) -> None:
        if self._row:
            self._editor.workspace.go(Place("creatures", self._row.sheet.id))


class EncounterForm(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._notes = ProseField(
            editor.workspace,
            "Encounter notes",
            "Terrain, tactics, what they want…",
            caption="Notes",
        )
        self._mentions = Mentions(editor.workspace)
        self._ambush = Choice[Side | None](
            "Ambush", _AMBUSH, tip="That side's attacks have Advantage in Round 1."
        )
        self._reward = NumberField("Reward", 0, MAX_POINTS, digits=5, unit=" Gold")
        self._ambush.edited.connect(partial(editor.set, "ambush"))
        self._reward.edited.connect(partial(editor.set, "reward"))
        notes = column((self._notes, 1), self._mentions, gap=3)
        self._editor = editor
        self._items = button("", self._choose_items, name="Reward items")
        self._fought = CheckField("Fought", tip="Ending its fight ticks this.")
        self._fought.edited.connect(self._mark)
        ambush = row((captioned(self._ambush, "Ambush"), 1), self._fought)
        reward = row((captioned(self._reward, "Reward"), 1), self._items)
        ambush.setAlignment(self._fought, Qt.AlignmentFlag.AlignBottom)
        reward.setAlignment(self._items, Qt.AlignmentFlag.AlignBottom)
        self._fought.setMinimumHeight(self._ambush.sizeHint().height())
        beside = column(ambush, reward, STRETCH)
        self.setLayout(row((notes, 1), beside, gap=10, margin=10))
        styled(self, "card")

    def hasHeightForWidth(self) -> bool:
        """Or its wrapped label would make the window scroll to every list's preferred height."""
        return False

    def show_encounter(self, encounter: Encounter) -> None:
        self._notes.show_holder(encounter)
        self._mentions.show_target(encounter)
        self._ambush.show_value(encounter.ambush)
        self._reward.show_value(encounter.reward)
        self._fought.show_value(encounter.fought)
        items = goods(0, encounter.reward_items, self._editor.workspace.campaign.library)
        count = sum(each.quantity for each in encounter.reward_items)
        self._items.setText(f"{counted(count, 'item')}…" if count else "Items…")
        self._items.setToolTip(plain_tip(listed(items) or "Add items to the reward"))

    def _choose_items(self) -> None:
        from fragments_desktop.ui.encounters.reward_dialog import RewardDialog

        RewardDialog(self._editor.workspace.window, self._editor).open()

    def _mark(self, fought: bool) -> None:
        what = f"Mark {self._editor.encounter.name} as {'fought' if fought else 'not fought'}"
        self._editor.edit(what, lambda encounter: replace(encounter, fought=fought))
