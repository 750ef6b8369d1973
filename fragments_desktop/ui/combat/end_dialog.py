"""Ends a fight: shows what will reach each sheet, shares the Gold, and offers a recap."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from fragments_desktop.campaign import aftermath
from fragments_desktop.campaign.aftermath import Settlement
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.rules.creature import Creature, Status
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    label,
    no_mnemonic,
    row,
    scrolling,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.labels import captioned


class EndDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.workspace.window, "End the Fight", "End fight")
        self._desk, fight, campaign = desk, desk.fight, desk.workspace.campaign
        people, usual = (
            aftermath.returning(campaign, fight),
            aftermath.usual_sharers(campaign, fight),
        )
        self._looted = False
        self._gold = NumberField("Gold to share", 0, MAX_POINTS, digits=6)
        self._gold.setKeyboardTracking(True)
        self._gold.show_value(fight.reward if usual else 0)
        self._gold.setEnabled(bool(people))
        self._gold.edited.connect(self._show_shares)
        gold = row(captioned(self._gold), STRETCH)
        if (loot := aftermath.loot(fight)) and people:
            self._loot = button(
                f"&Add the {loot:,} Gold on the fallen foes", partial(self._add, loot), look="link"
            )
            gold.insertWidget(1, self._loot, alignment=Qt.AlignmentFlag.AlignBottom)

        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(16)
        self._sharers: dict[str, QCheckBox] = {}
        self._updates: dict[str, QCheckBox] = {}
        for index, title in enumerate(("Who", "Change on the sheet", "", "Share")):
            grid.addWidget(label(title, "caption"), 0, index)
        for index, person in enumerate(people, start=1):
            share = self._sharers[person.sheet.id] = QCheckBox()
            share.setAccessibleName(f"{person.name} shares")
            share.setChecked(person.sheet.id in usual)
            share.toggled.connect(self._show_shares)
            grid.addWidget(label(person.name[:30], "strong"), index, 0)
            old = campaign.creature_by_id[person.sheet.id]
            new = aftermath.written_back(campaign, fight, person, Settlement())
            grid.addWidget(self._change_box(person, old, new), index, 1)
            grid.addWidget(label(_outcome(fight, person, old, new), wrap=True), index, 2)
            grid.addWidget(share, index, 3)
        if not people:
            grid.addWidget(label("No PC or named NPC took part.", "muted"), 1, 0, 1, 4)

        lasting = aftermath.lasting_conditions(campaign, fight)
        self._keep = QCheckBox(no_mnemonic(f"Put {listed(lasting, most=3)} on the sheets too"))
        self._recap = QCheckBox("Save the log as a &recap note")
        self._recap.setChecked(bool(fight.round))
        card = frame(column(scrolling(frame(column(grid, STRETCH, margin=12)))), "card")
        body = column(
            label(fight.name, "heading", wrap=True), gold, (card, 1), self._keep, self._recap
        )
        self.set_body(body, scaled(680), scaled(min(250 + 28 * (len(people) + bool(lasting)), 560)))
        self._keep.setVisible(bool(lasting))
        self._show_shares()
        self._gold.setFocus()
        self._gold.selectAll()

    def confirm(self) -> None:
        workspace, fight = self._desk.workspace, self._desk.fight
        settlement = Settlement(
            self._gold.value(),
            self._chosen(),
            self._keep.isChecked(),
            self._recap.isChecked(),
            self._looted,
            tuple(sheet for sheet, box in self._updates.items() if not box.isChecked()),
        )
        campaign = aftermath.end_fight(workspace.campaign, fight, settlement)
        workspace.edit(f"End {fight.name}", lambda _: campaign)
        text = "The fight is over, and the sheets are up to date."
        if settlement.recap:
            note = Place("notes", campaign.notes[-1].id)
            workspace.notify(text, "Read the recap", partial(workspace.go, note))
        else:
            workspace.notify(text)

    def _change_box(self, person: Combatant, old: Creature, new: Creature) -> QWidget:
        numbers = (("HP", old.hp, new.hp), ("Energy", old.energy, new.energy))
        changes = [f"{name} {was} → {now}" for name, was, now in numbers if was != now]
        changes += ["dies" if new.dead else "lives again"] * (old.dead != new.dead)
        if not changes:
            return label("Same HP and Energy", "muted")
        box = self._updates[old.id] = QCheckBox(", ".join(changes))
        box.setAccessibleName(f"{person.name}: {box.text()}")
        box.setToolTip("Untick to keep the sheet’s own HP and Energy.")
        box.setChecked(True)
        return box

    def _chosen(self) -> tuple[str, ...]:
        return tuple(sheet for sheet, box in self._sharers.items() if box.isChecked())

    def _add(self, loot: int) -> None:
        self._gold.setValue(min(self._gold.value() + loot, MAX_POINTS))
        self._gold.setFocus()
        self._gold.selectAll()
        self._loot.setEnabled(False)
        self._looted = True

    def _show_shares(self) -> None:
        shares = aftermath.shares(self._gold.value(), self._chosen())
        for sheet, box in self._sharers.items():
            box.setText(f"{shares.get(sheet, 0):,} Gold")


def _outcome(fight: Fight, person: Combatant, old: Creature, new: Creature) -> str:
    status, entries = person.status, fight.library.by_id
    parts = [] if status is Status.STANDING else [status.capitalize()]
    if person.table_due:
        parts.append("has not rolled on the Incapacitation table")
    parts += [f"Scar: {entries[scar].name}" for scar in person.new_scars]
    parts += [f"used {u.times} {entries[u.id].name}" for u in person.used if u.id in entries]
    abilities = forms_of(person.sheet, fight.library, fight.rules).plain.abilities
    parts += [
        f"{counted(each.times, 'use')} of {abilities[each.id].name} spent today"
        for each in new.spent
        if each not in old.spent
    ]
    ended = (each.id for each in old.conditions if not find(new.conditions, each.id))
    parts += [f"no longer {entries[key].name}" for key in ended if key in entries]
    return ", ".join(parts)
