"""What the fight has to say just now, under the order. None of it blocks, or hides the rest."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.play import since
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Combatant, Offer
from fragments_desktop.engine.commands import WaiveTable
from fragments_desktop.engine.events import CountdownDue, Event, Pushed, Reminded
from fragments_desktop.engine.reach import certain_targets
from fragments_desktop.engine.triggers import can_answer
from fragments_desktop.rules.abilities import Trigger, When
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import command_button
from fragments_desktop.ui.combat.turn.ability_rows import detail_of
from fragments_desktop.ui.widgets.basics import (
    button,
    column,
    frame,
    icon_button,
    label,
    plain_tip,
    row,
)
from fragments_desktop.ui.widgets.labels import SteadyLabel

_MOST_REMINDERS = 3
_MOST_LETTERS = 240
_WHY = {
    None: "{owner}’s sheet has changed",  # A refresh can take the trigger away.
    Trigger.TURN_START: "{owner}’s Turn starts",
    Trigger.TURN_END: "{owner}’s Turn has ended",
    Trigger.HIT: "{other} hit {owner}",
    Trigger.MISSED: "{other} missed {owner}",
    Trigger.HURT: "{owner} was hurt",
    Trigger.ATTACKING: "{owner} attacked {other}",
    Trigger.HITTING: "{owner} hit {other}",
    Trigger.CRITICAL: "{owner} critically hit {other}",
    Trigger.INCAPACITATED: "{owner} dropped",
    Trigger.FOCUS: "{owner} Focused",
    Trigger.CASTING: "{owner} Cast a Spell",
    Trigger.ENEMY_LEAVES: "{other} left {owner}’s Reach",
}


def table_offered_to(fight: Fight) -> Combatant | None:
    """Monsters are owed a roll too, but a banner for each would only be in the way."""
    return next((c for c in fight.combatants if c.table_due and c.individual), None)


def open_offers(fight: Fight) -> list[Offer]:
    """A file may hold one that its creature cannot take."""
    return [offer for offer in fight.offers if can_answer(fight.battle, offer)]


class Banners(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        command = partial(command_button, desk.workspace)
        self._reminders = label(wrap=True, name="Reminders")
        dismiss = icon_button("x", "Dismiss the reminders", partial(self._remind, ()))
        self._reminder_banner = _banner(row((self._reminders, 1), dismiss))

        self._offer, self._does = label(look="strong", wrap=True), SteadyLabel("small")
        self._offer.setAccessibleName("Offer")
        self._waiting = SteadyLabel("small")
        self._take = command("", "offer")
        self._type = command("Type dice…", "offer_dice", "link")
        decline = command("Decline", "decline", "link")
        decline.setToolTip("Esc, or just carry on")
        choices = row((self._waiting, 1), decline, self._type, self._take, gap=4)
        self._offer_banner = _banner(column(self._offer, self._does, choices, gap=1))

        self._news = label(wrap=True)
        self._roll, self._end = command("Roll (S)", "table"), command("End fight…", "end")
        self._waive = button("Skip", self._skip_table, look="link")
        self._news_banner = _banner(row((self._news, 1), self._waive, self._roll, self._end))
        self.setLayout(column(self._reminder_banner, self._offer_banner, self._news_banner, gap=4))

    def show_fight(self, before: Fight, fight: Fight) -> None:
        if fight.id != before.id:
            self._remind(())
        elif fight.log is not before.log:
            self._remind([line_of(fight, event).text for event in _new_reminders(before, fight)])
        self._show_offer(fight)
        self._show_news(fight)

    def _skip_table(self) -> None:
        if dropped := table_offered_to(self._desk.fight):
            self._desk.try_play("Skip the table", WaiveTable(dropped.id))

    def _remind(self, texts: Sequence[str]) -> None:
        shown = texts[:_MOST_REMINDERS]
        lines = [shorten(text, _MOST_LETTERS // len(shown), placeholder="…") for text in shown]
        lines += [f"And {len(texts) - len(shown)} more, in the log"] * (len(texts) > len(shown))
        _tell(self._reminder_banner, self._reminders, "\n".join(lines))
        self._reminders.setToolTip(plain_tip("\n".join(texts[:20])))

    def _show_offer(self, fight: Fight) -> None:
        if not (offers := open_offers(fight)):
            _tell(self._offer_banner, self._offer, "")
            return
        offer, *later = offers
        unit, other = fight.unit(offer.unit), fight.battle.by_id.get(offer.other)
        ready = unit.form.abilities[offer.ability]
        ability, name = ready.ability, ready.name[:40]
        names = {"owner": unit.name[:40], "other": fight.names.get(offer.other, "Someone")[:40]}
        settled = bool(certain_targets(fight.battle, unit, ready, other))
        if ability.kind is When.REACTION:
            what = f"{names['owner']} can react with {name}."
        elif unit.hazard:
            what = f"Whom does {'it' if ready.name == unit.stem else name} reach?"
        else:
            what = f"Whom does {names['owner']}’s {name} reach?"
        _tell(self._offer_banner, self._offer, f"{_WHY[ability.trigger].format_map(names)}. {what}")
        cost = f"{ready.energy} Energy · " * bool(ready.energy)
        self._does.setText(cost + detail_of(unit.form, ready))
        self._does.setToolTip(plain_tip(self._does.text()))
        self._waiting.setText(f"{len(later)} more waiting" if later else "")
        self._take.setText("Take it (Space)" if settled else "Choose (Space)")
        self._type.setVisible(settled)

    def _show_news(self, fight: Fight) -> None:
        dropped, won, text = table_offered_to(fight), victor(fight.battle), ""
        opposed = len({c.side for c in fight.combatants if not c.hazard} - {Side.NEUTRAL}) > 1
        if dropped:
            text = f"{dropped.name[:40]} dropped, and rolls on the Incapacitation table."
        elif won and opposed:
            text = "Every foe is down." if won is Side.PARTY else "The party is down."
        self._roll.setVisible(bool(dropped))
        self._waive.setVisible(bool(dropped))
        self._end.setVisible(not dropped)
        _tell(self._news_banner, self._news, text)


def _banner(layout: QLayout) -> QFrame:
    layout.setContentsMargins(10, 5, 6, 5)
    made = frame(layout, "banner")
    made.hide()
    return made


def _tell(banner: QFrame, words: QLabel, text: str) -> None:
    if text and text != words.text() and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(words, text))
    words.setText(text)
    banner.setVisible(bool(text))


def _new_reminders(before: Fight, fight: Fight) -> list[Event]:
    """Changing a result writes the end of the log anew, from where its replay starts."""
    start = min(before.serial, fight.replay.before.serial) if fight.replay else before.serial
    raised = [
        event
        for event in since(fight, start)
        if isinstance(event, Reminded | Pushed | CountdownDue)
    ]
    known = since(before, start) if raised else ()
    return [event for event in raised if event not in known]
