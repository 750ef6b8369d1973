"""Composes a Spell while Casting, in the fight and on the sheet."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from fragments_desktop.campaign.saved_spells import with_saved_spell
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import SPELL_LEVELS
from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.composing import choice_of, composed, id_of, objections, stepped
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import Spell, SpellEffect
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.spell_notation import area_text, distance_text, duration_text
from fragments_desktop.rules.spell_text import strength_text
from fragments_desktop.rules.spells import PARTS, lasts, strength_for
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.usage import Shape
from fragments_desktop.ui.editors.spell_figures import SpellFigures
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, LineField, NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.workspace import Workspace

_KEYS = "A digit sets a part and moves on. ↑ ↓ step it, ← → go between parts, Space changes shape."
_MOVES: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class SpellComposer(Dialog):
    """It closes, and then hands `cast` the Spell as an ordinary ability."""

    def __init__(
        self,
        workspace: Workspace,
        stats: Statistics[Sheet],
        energy: int,
        cast: Callable[[ReadyAbility], object],
        last: ReadyAbility | None = None,
    ) -> None:
        """`energy` is what the caster has now. It starts on the `last` Spell that it composed."""
        super().__init__(workspace.window, f"{stats.creature.name} Casts", "Cast (Enter)")
        self._workspace, self._stats, self._energy = workspace, stats, energy
        known = {each.id: each for each in stats.spell_effects}
        like = last.entry if last and isinstance(last.entry, Spell) else None
        first = stats.spell_effects[0]
        self._spell = choice_of(known.get(like.spell_effect, first) if like else first, like)
        self.accepted.connect(lambda: cast(self._ready()))

        self._effect = Choice[SpellEffect]("Spell Effect", known.values(), lambda each: each.name)
        self._effect.edited.connect(lambda effect: self._show(choice_of(effect, self._spell)))
        keep_width(self._effect, 220)
        self._shape = Choice("Shape", Shape, str.capitalize)
        self._shape.edited.connect(self._reshape)
        self._parts = {p: NumberField(p.capitalize(), 0, SPELL_LEVELS, digits=2) for p in PARTS}
        self._buys = {part: SteadyLabel() for part in PARTS}
        self._figures = SpellFigures()
        self._has = label(look="muted")
        self._result, self._notice = label(look="strong", wrap=True), SteadyLabel("warning")
        self._name = LineField("Name of the saved Spell", "A name, to keep this choice")
        self._result.setAccessibleName("The Spell")
        self._notice.setAccessibleName("Warning")
        self._fields: list[QWidget] = [self._effect, *self._parts.values(), self._shape]
        for field in (*self._fields, self._name):
            field.installEventFilter(self)
        self._lay_out()
        self._show(self._spell)
        self._effect.setFocus()

    def _lay_out(self) -> None:
        top = row(captioned(self._effect), STRETCH, self._figures)
        grid = QGridLayout()
        grid.setSpacing(GAP)
        grid.setColumnStretch(2, 1)
        for line, (part, field) in enumerate(self._parts.items()):
            field.edited.connect(partial(self._set, part))
            self._buys[part].setAccessibleName(f"What {part.capitalize()} buys")
            grid.addWidget(label(part.capitalize(), "strong"), line, 0)
            grid.addWidget(field, line, 1)
            grid.addWidget(self._buys[part], line, 2, 1, 1 if part == "area" else 2)
        grid.addWidget(self._shape, len(PARTS) - 1, 3)
        # Room for two lines, so that nothing moves while the GM steps.
        self._result.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._result.setAlignment(Qt.AlignmentFlag.AlignTop)
        result = on_card(self._result, row(self._has, (self._notice, 1)), margin=10)
        save = button("&Save as a Spell", partial(self.attempt, self._save))
        keys = label(_KEYS, "small", wrap=True)
        body = column(top, grid, keys, result, row((self._name, 1), save), gap=10)
        self.set_body(body, width=scaled(580))

    def confirm(self) -> None:
        self._ready()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if watched is self._name:
            if saving := event.key() in ENTER_KEYS:
                self.attempt(self._save)
            return saving
        at = next(index for index, field in enumerate(self._fields) if field is watched)
        text = event.text()
        if text.isascii() and text.isdigit():
            at = min(max(at, 1), len(PARTS))
            self._set(PARTS[at - 1], int(text))
            self._go_to(at % len(PARTS) + 1)
        elif event.key() in _MOVES:
            self._go_to((at + _MOVES[event.key()]) % len(self._fields))
        elif event.key() == Qt.Key.Key_Space:
            shapes = list(Shape)
            turn = bool(self._spell.area)
            self._reshape(shapes[(shapes.index(self._spell.shape) + turn) % len(shapes)])
        elif text.isalpha() and at and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._effect.keyPressEvent(event)  # Its first letter picks a Spell Effect.
        else:
            return False
        return True

    def _go_to(self, index: int) -> None:
        self._fields[index].setFocus(Qt.FocusReason.TabFocusReason)

    def _set(self, part: str, energy: int) -> None:
        self._show(stepped(self._effect.value(), self._spell, part, energy))

    def _reshape(self, shape: Shape) -> None:
        self._show(replace(self._spell, shape=shape, area=max(self._spell.area, 1)))

    def _ready(self) -> ReadyAbility:
        if ready := composed(self._stats, id_of(self._spell)):
            return ready
        raise InputError(f"That row of {self._spell.name} does nothing. Mend it in the Library.")

    def _show(self, spell: Spell) -> None:
        self._spell, stats, rules = spell, self._stats, self._stats.rules
        effect = next(each for each in stats.spell_effects if each.id == spell.spell_effect)
        strength = strength_for(effect, spell.effect) or effect.strengths[0]
        self._effect.show_value(effect)
        self._shape.show_value(spell.shape)
        buys = (
            strength_text(stats, effect, strength),
            duration_text(spell.duration, rules) + " (nothing of it lasts)" * (not lasts(strength)),
            distance_text(spell.range, rules),
            area_text(spell.area, spell.shape, rules),
        )
        for part, text in zip(PARTS, buys, strict=True):
            self._parts[part].show_value(getattr(spell, part))
            self._buys[part].setText(text)
        self._figures.show_figures(stats.energy_cost(0, spell), spell.level)
        ready = composed(stats, id_of(spell))
        self._result.setText(f"{spell.name}: {ready_ability_body(ready, stats)}" if ready else "")
        self._has.setText(f"Has {self._energy} of {stats.max_energy.total} Energy.")
        self._notice.setText(" ".join(objections(stats, spell, self._energy)))
        self.problem.hide()

    def _save(self) -> None:
        name, caster, workspace = self._name.text().strip(), self._stats.creature, self._workspace
        if not name:
            self._name.setFocus()
            raise InputError("Give the Spell a name to save it under.")
        after = with_saved_spell(workspace.campaign, caster.id, self._spell, name)
        if workspace.edit(f"Save {name} ({caster.name})", lambda _: after):
            self._name.clear()
            self._name.setPlaceholderText(f"Saved: {name} is among {caster.name}’s Spells")
            self.problem.hide()
            self._effect.setFocus()
