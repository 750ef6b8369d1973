"""The Feats, Spell Effects, Spells, conditions and Scars that a creature has."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import find, put
from fragments_desktop.rules.creature import Suffered
from fragments_desktop.rules.entries import Condition, Entry, Feat, Spell, SpellEffect
from fragments_desktop.rules.growth import feat_allowance
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.creatures.section import Rows, Section, gist
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.creatures.using import UseButton, offer_uses, uses_of
from fragments_desktop.ui.editors.entry_text import details_html
from fragments_desktop.ui.widgets.basics import (
    button,
    column,
    icon_button,
    label,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.menus import pop_up


class EntryRow(QWidget):
    """What every held entry's row can do: explain itself, be edited and be removed."""

    entry: Entry

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.subject = subject

    def fill_menu(self, menu: QMenu) -> None:
        menu.addAction("&Edit for All Who Have It…", self._edit)
        menu.addAction("&Remove", lambda: self.subject.take_away(self.entry))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(self, self.fill_menu, event.pos())

    def enterEvent(self, event: QEnterEvent) -> None:
        self._explain()

    def hold(self, entry: Entry) -> None:
        self.entry = entry
        if self.underMouse():
            self._explain()

    def _explain(self) -> None:
        self.setToolTip(details_html(self.entry, self.subject.stats.library))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._edit()

    def _edit(self) -> None:
        from fragments_desktop.ui.editors.entry_dialog import open_entry_dialog

        open_entry_dialog(self.subject.workspace, self.entry)


class _HeldRow(EntryRow):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._name = ElidedLabel("strong")
        self._origin = label(look="small")
        self._line = ElidedLabel("muted")
        self._value: NumberField | None = None
        self._cast: UseButton | None = None
        self._remove = icon_button("x", "", lambda: subject.take_away(self.entry))
        self._layout = row(
            (column(row(self._name, (self._origin, 1)), self._line, gap=0), 1),
            self._remove,
            margin=(0, 2, 0, 2),
        )
        self.setLayout(self._layout)

    def show_entry(self, entry: Entry) -> None:
        self.hold(entry)
        reasons = unmet(entry, self.subject.stats) if isinstance(entry, Feat) else []
        self._name.show_text(entry.name)
        self._origin.setText("" if entry.origin is Origin.CUSTOM else entry.origin_label)
        about = gist(entry, self.subject.stats.library)
        self._line.show_text(f"Flagged: {'; '.join(reasons)}" if reasons else about)
        styled(self._line, "warning" if reasons else "muted")
        self._remove.setAccessibleName(f"Remove {entry.name}")
        if isinstance(entry, Spell):
            self._show_cast(entry)
        if isinstance(entry, Condition):
            self._show_value(entry)

    def _show_cast(self, spell: Spell) -> None:
        if self._cast is None:
            self._cast = UseButton(self.subject)
            self._layout.insertWidget(1, self._cast)
        self._cast.show_uses(uses_of(self.subject, spell), spell.name)

    def _show_value(self, condition: Condition) -> None:
        if self._value is None:
            self._value = NumberField("", 0, MAX_MODIFIER, digits=2)
            self._value.edited.connect(self._value_edited)
            self._layout.insertWidget(1, self._value)
        suffered = find(self.subject.creature.conditions, condition.id)
        value = suffered.value if suffered else 0
        self._value.setAccessibleName(f"{condition.name} value")
        self._value.show_value(value)
        self._value.setVisible(bool(condition.ongoing or value))

    def _value_edited(self, value: int) -> None:
        suffered = Suffered(self.entry.id, value)
        self.subject.change(
            f"Change {self.entry.name}",
            lambda s: replace(s.creature, conditions=put(s.creature.conditions, suffered)),
            Condition.noun,
            merge=True,
        )


class HeldSection(Section):
    def __init__(self, subject: Subject, kind: type[Entry], *tools: QWidget) -> None:
        super().__init__(subject, kind.plural)
        self._kind = kind
        self._rows = Rows(lambda: _HeldRow(subject))
        self.set_body(self._rows.layout, tools=[*tools, add_button(subject, kind)])
        self.parts = {kind.noun: self}

    def refresh(self) -> None:
        stats, kind = self.subject.stats, self._kind
        held: Sequence[Entry] = stats.library.pick(kind, stats.creature.entry_ids())
        for each, entry in self._rows.showing(held):
            each.show_entry(entry)
        if issubclass(kind, Feat):
            self.remark.setText(
                f"{len(held)} of {feat_allowance(stats.creature.level, kind, stats.rules)}"
            )
            self.remark.setToolTip("The number advised for its Level under House Rules")
        else:
            self.remark.setText("" if held else "None")


class SpellEffectsSection(HeldSection):
    """Only a caster's sheet has it."""

    def __init__(self, subject: Subject) -> None:
        self._cast = button("Cast…", self._compose, look="link", name="Compose a Spell")
        super().__init__(subject, SpellEffect, self._cast)
        self._last: dict[str, ReadyAbility] = {}

    def refresh(self) -> None:
        super().refresh()
        stats = self.subject.stats
        known = len(stats.creature.spell_effects)
        cap = f", to Level {stats.spell_level}" * bool(stats.spell_level)
        self.remark.setText(f"{known} of {stats.spell_effects_allowed}{cap}")
        self.remark.setToolTip("The number and the Spell Level that its Feats allow")
        self._cast.setVisible(bool(stats.spell_effects))
        self.setVisible(stats.casts_spells or bool(known))

    def _compose(self) -> None:
        from fragments_desktop.ui.editors.spell_composer import SpellComposer

        subject, caster = self.subject, self.subject.creature

        def cast(ready: ReadyAbility) -> None:
            self._last[caster.id] = ready
            offer_uses(self._cast, subject, [ready])

        last = self._last.get(caster.id)
        fighting = (each.energy for _, each in in_fights(subject.workspace.campaign, caster.id))
        energy = next(fighting, caster.energy)
        SpellComposer(subject.workspace, subject.stats, energy, cast, last).open()


def add_button(subject: Subject, kind: type[Entry]) -> QWidget:
    def pick() -> None:
        from fragments_desktop.ui.creatures.picker_dialog import PickerDialog

        PickerDialog(subject, kind).open()

    return button("Add", pick, look="link", icon="plus", name=f"Add {kind.noun}")
