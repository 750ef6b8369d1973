"""Ends a fight: shows what will reach each sheet, shares the loot, and offers a recap."""

from functools import partial

from msgspec import Struct, json
from PySide6.QtWidgets import QGridLayout, QWidget

from fragments_desktop.campaign import aftermath, looting, spoils
from fragments_desktop.campaign.aftermath import Settlement
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.looting import Lot
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.nights import today
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.rules.creature import Creature, Status
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.desk import ENDING, SCREEN, Desk
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.loot.dialog import LootDialog
from fragments_desktop.ui.loot.ledger import DraftLedger
from fragments_desktop.ui.loot.steps import LootStep
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    label,
    no_mnemonic,
    on_card,
    row,
    scrolling_column,
)
from fragments_desktop.ui.widgets.dialogs import DraftingDialog, ask
from fragments_desktop.ui.widgets.fields import CheckField


class _Progress(Struct, frozen=True):
    fight: str
    ticks: list[bool]
    sharing: list[tuple[str, LootStep]]
    guests: list[str]


def reopen_end_dialog(desk: Desk, draft: str) -> None:
    progress = json.decode(draft, type=_Progress)
    desk.workspace.go(Place(SCREEN, progress.fight))
    dialog = EndDialog(desk)
    dialog.open()
    dialog.take_up(progress)


class EndDialog(DraftingDialog):
    def __init__(self, desk: Desk) -> None:
        workspace = desk.workspace
        super().__init__(workspace.drafts, ENDING, workspace.window, "End the Fight", "End fight")
        self._desk, fight, campaign = desk, desk.fight, workspace.campaign
        people = aftermath.returning(campaign, fight)
        grid = QGridLayout()
        grid.setColumnStretch(2, 1)
        grid.setHorizontalSpacing(16)
        self._updates: dict[str, CheckField] = {}
        for index, title in enumerate(("Who", "Change on the sheet")):
            grid.addWidget(label(title, "caption"), 0, index)
        for index, person in enumerate(people, start=1):
            grid.addWidget(label(person.name[:30], "strong"), index, 0)
            old = campaign.creature_by_id[person.sheet.id]
            new = aftermath.written_back(campaign, fight, person, Settlement())
            grid.addWidget(self._change_box(person, old, new), index, 1)
            grid.addWidget(label(_outcome(fight, person, old, new), wrap=True), index, 2)
        if not people:
            grid.addWidget(label("No PC or named NPC took part.", "muted"), 1, 0, 1, 3)
        card = on_card(scrolling_column(grid, margin=12), margin=0)

        allies = [each.sheet.id for each in people if each.side is Side.PARTY]
        unshared = aftermath.before_looting(campaign, fight, Settlement())
        self._ledger = DraftLedger(unshared, allies, self.note_draft)
        self._withheld = aftermath.reward_withheld(campaign, fight)
        self._hand_out = CheckField("&Hand out the reward", value=not self._withheld)
        self._hand_out.toggled.connect(self._show_loot)
        self._loot = label(wrap=True)
        share = button("Share the &loot…", self._share)
        words = column(label("Loot", "caption"), self._hand_out, self._loot, gap=4)
        loot = frame(row((words, 1), column(share, STRETCH), gap=12, margin=12), "card")

        lasting = aftermath.lasting_conditions(campaign, fight)
        self._lasting = CheckField(no_mnemonic(f"Put {listed(lasting, most=3)} on the sheets too"))
        self._recap = CheckField("Add a &recap note")
        self._blows = CheckField("With the &blow-by-blow")
        self._blows.setEnabled(False)
        self._recap.toggled.connect(self._blows.setEnabled)
        self._recap.setChecked(bool(fight.round))
        body = column(
            label(fight.name, "heading", wrap=True),
            (card, 1),
            self._lasting,
            loot,
            row(self._recap, self._blows, STRETCH, gap=16),
        )
        self.set_body(body, scaled(700), scaled(min(310 + 28 * (len(people) + bool(lasting)), 640)))
        self._lasting.setVisible(bool(lasting))
        self._show_loot()
        self.action_button.setFocus()
        self._boxes = self.findChildren(CheckField)
        for box in self._boxes:
            box.toggled.connect(self.note_draft)

    def draft(self) -> str:
        ledger, ticks = self._ledger, [box.isChecked() for box in self._boxes]
        sharing = list(zip(ledger.labels, ledger.steps, strict=True))
        return json.encode(_Progress(self._desk.fight_id, ticks, sharing, ledger.guests)).decode()

    def take_up(self, progress: _Progress) -> None:
        self._ledger.guests = progress.guests
        for box, ticked in zip(self._boxes, progress.ticks, strict=True):
            box.setChecked(ticked)
        for what, step in progress.sharing:
            self._ledger.do(what, step)
        self._show_loot()

    def reject(self) -> None:
        """The sharing is outside the undo history, so one Escape too many must not lose it."""
        if self._ledger.steps:
            text = "What you shared out reaches the sheets only when the fight ends."
            choices = {"End fight": self.accept, "Discard the sharing": super().reject}
            ask(self, "Keep the sharing?", text, choices, "Go back")
        else:
            super().reject()

    def confirm(self) -> None:
        workspace, fight = self._desk.workspace, self._desk.fight
        settlement = Settlement(
            keep_conditions=self._lasting.isChecked(),
            looting=tuple(self._ledger.steps),
            hand_out=self._hand_out.isChecked(),
            recap=today() if self._recap.isChecked() else None,
            blow_by_blow=self._blows.isChecked(),
            untouched=tuple(sheet for sheet, box in self._updates.items() if not box.isChecked()),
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
        text, tip = ", ".join(changes), "Untick to keep the sheet’s own HP and Energy."
        self._updates[old.id] = CheckField(text, f"{person.name}: {text}", value=True, tip=tip)
        return self._updates[old.id]

    def _share(self) -> None:
        dialog = LootDialog(self, self._ledger)
        dialog.finished.connect(self._show_loot)
        dialog.open()

    def _show_loot(self) -> None:
        fight, campaign = self._desk.fight, self._ledger.campaign
        reward, lines = spoils.unclaimed(campaign, fight), []
        self._hand_out.setVisible(bool(reward))
        if reward and self._hand_out.isChecked():
            sharers = aftermath.sharers(campaign, fight)
            lines += _handout(campaign, reward, sharers)
            campaign = spoils.handed_out(campaign, fight, sharers)
        elif reward and self._withheld:
            lines.append(self._withheld)
        if done := [what[0].lower() + what[1:] for what in self._ledger.labels]:
            lines.append(f"As the fight ends: {listed(done, most=3)}.")
        left = looting.words(campaign, (lot for h in looting.to_take(campaign) for lot in h.lots))
        if left:
            lines.append(f"Left for later, in Campaign > Loot and Stash: {listed(left, most=4)}.")
        self._loot.setText("\n".join(lines) or "There is nothing to take.")


def _handout(campaign: Campaign, reward: list[Lot], sharers: list[str]) -> list[str]:
    gold = [lot for lot in reward if lot.item == looting.GOLD and sharers]
    names = listed([looting.holder(campaign, key).name for key in sharers], most=6)
    way = "is split among" if sharers[1:] else "goes to"
    stashed = looting.words(campaign, (lot for lot in reward if lot not in gold))
    lines = [f"{lot.quantity:,} Gold {way} {names}." for lot in gold]
    return lines + [f"The stash gets {listed(stashed, most=4)}."] * bool(stashed)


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
