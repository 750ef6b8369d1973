"""What each command of the Combat menu does to the open fight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu

from fragments_desktop.campaign.fights import refresh_fight
from fragments_desktop.combat import actions, health, incapacitation, roster, turns
from fragments_desktop.combat.fight import Combatant, Event, Fight
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.ui.combat import dialogs
from fragments_desktop.ui.combat.condition_dialog import ConditionDialog
from fragments_desktop.ui.combat.desk import LOBBY, SCREEN
from fragments_desktop.ui.combat.end_dialog import EndDialog
from fragments_desktop.ui.combat.join_dialog import JoinDialog
from fragments_desktop.ui.combat.tracker import Tracker
from fragments_desktop.ui.document import Place


class Handlers:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._desk = desk = tracker.desk
        self._workspace = workspace = desk.workspace
        react = actions.count_reaction
        desk.handlers = {
            "join": lambda: JoinDialog(desk).open(),
            "refresh": self._refresh,
            "pause": partial(workspace.go, Place(SCREEN, part=LOBBY)),
            "end": lambda: EndDialog(desk).open(),
            "next_turn": self._next_turn,
            "enter": tracker.entry.begin,
            "condition": lambda: ConditionDialog(desk, self._selected()).open(),
            "focus": self._focus,
            "action": partial(self._count_action, "Spend an Action", 1),
            "action_back": partial(self._count_action, "Give an Action back", -1),
            "correct": self._correct_last,
            "log": self._go_to_log,
            "react": self._react,
            "reaction": partial(self._each, "Spend a Reaction", react),
            "reaction_back": partial(self._each, "Give a Reaction back", partial(react, change=-1)),
            "give_turn": self._give_turn,
            "table": self._roll_table,
            "waive": self._waive_table,
            "hide": self._hide,
            "allegiance": lambda: dialogs.AllegianceDialog(desk, self._selected()).open(),
            "bring_in": partial(self._each, "Arrive now", turns.bring_in),
            "up": partial(self._nudge, -1),
            "down": partial(self._nudge, 1),
            "reroll": partial(self._each, "Roll Initiative", self._reroll),
            "rename": lambda: dialogs.RenameDialog(desk, self._current()).open(),
            "sheet": self._open_sheet,
            "leave": self._leave,
        }
        tracker.order.moved.connect(self._move)
        tracker.log.chosen.connect(self._correct_chosen)
        tracker.log.customContextMenuRequested.connect(self._log_menu)

    def _selected(self) -> list[Combatant]:
        if not (selected := self._tracker.order.selected()):
            raise InputError("Select a creature in the order first.")
        return selected

    def _current(self) -> Combatant:
        return self._tracker.order.current() or self._selected()[0]

    def _actor(self) -> Combatant:
        if (actor := self._tracker.turn.actor(self._desk.fight)) is None:
            raise InputError("It is nobody’s Turn yet.")
        return actor

    def _names(self) -> str:
        return listed([each.name for each in self._selected()], most=2)

    def _each(self, label: str, change: Callable[[Fight, str], Fight]) -> None:
        fight = self._desk.fight
        for each in self._selected():
            fight = change(fight, each.id)
        self._desk.apply(f"{label}: {self._names()}", lambda _: fight)

    def _next_turn(self) -> None:
        # What is typed would otherwise be dropped without a word.
        if self._tracker.entry.flush() and not self._tracker.turn.initiative.has_problem:
            self._desk.apply("Next Turn", turns.next_turn)
            self._tracker.order.setFocus()

    def _give_turn(self) -> None:
        chosen = self._current()
        self._desk.apply(f"{chosen.name}’s Turn", lambda f: turns.give_turn(f, chosen.id))

    def _focus(self) -> None:
        actor = self._actor()
        self._tracker.turn.react_with("")
        self._desk.apply(f"{actor.name}’s Focus", lambda f: actions.focus(f, actor.id))

    def _count_action(self, label: str, change: int) -> None:
        actor = self._actor()
        self._desk.apply(label, lambda f: actions.count_action(f, actor.id, change))

    def _react(self) -> None:
        """Its target is likeliest to be whoever is acting."""
        acting, tracker = self._desk.fight.acting, self._tracker
        if acting is None:
            raise InputError("Begin Round 1 first.")
        tracker.turn.react_with(self._current().id)
        tracker.select([acting.id])
        tracker.turn.show_fight(self._desk.fight)

    def _reroll(self, fight: Fight, combatant_id: str) -> Fight:
        return roster.roll_initiative(fight, combatant_id, self._workspace.roller)

    def _hide(self) -> None:
        hidden = not all(each.hidden for each in self._selected())
        self._each("Hide" if hidden else "Reveal", partial(roster.set_hidden, hidden=hidden))

    def _leave(self) -> None:
        ids = [each.id for each in self._selected()]
        names, workspace = self._names(), self._workspace
        self._desk.apply(f"Remove {names}", lambda f: roster.leave(f, ids))
        workspace.notify(f"Removed {names} from the fight.", "Undo", workspace.document.undo)

    def _move(self, ids: list[str], before: int) -> None:
        self._desk.edit("Change the order", lambda f: roster.move(f, ids, before))

    def _nudge(self, step: int) -> None:
        ids = [each.id for each in self._selected()]
        places = [i for i, c in enumerate(self._desk.fight.combatants) if c.id in ids]
        self._move(ids, max(places[0] - 1, 0) if step < 0 else places[-1] + 2)
        self._tracker.select(ids)

    def _open_sheet(self) -> None:
        creature = self._current().creature
        if creature.id not in self._workspace.campaign.creature_by_id:
            raise InputError(f"The sheet of {creature.name} has been deleted.")
        self._workspace.go(Place("creatures", creature.id))

    def _refresh(self) -> None:
        before = self._desk.fight
        self._desk.apply("Refresh from sheets", partial(refresh_fight, self._workspace.campaign))
        if self._desk.fight == before:
            self._workspace.notify("The fight already matches the sheets.")
        else:
            self._workspace.notify("The fight now has the sheets’ numbers, and keeps its own HP.")

    def _roll_table(self) -> None:
        current = self._tracker.order.current()
        due = current if current and current.table_due and current.individual else None
        chosen = due or self._tracker.table_offered_to() or self._current()
        dialogs.TableDialog(self._desk, chosen).open()

    def _waive_table(self) -> None:
        if dropped := self._tracker.table_offered_to():
            self._desk.edit("Skip the table", lambda f: incapacitation.waive_table(f, dropped.id))

    def _go_to_log(self) -> None:
        log = self._tracker.log
        self._tracker.tabs.setCurrentWidget(log)
        log.setFocus()
        log.select([event.id for event in log.source.rows[-1:]])

    def _correct_last(self) -> None:
        fight = self._desk.fight
        last = next((e for e in reversed(fight.log) if health.can_correct(fight, e)), None)
        if last is None:
            raise InputError("There is no damage or healing to change yet.")
        dialogs.CorrectionDialog(self._desk, last).open()

    def _correctable(self) -> Event | None:
        event = self._tracker.log.current()
        return event if event and health.can_correct(self._desk.fight, event) else None

    def _correct_chosen(self) -> None:
        if event := self._correctable():
            dialogs.CorrectionDialog(self._desk, event).open()
        else:
            self._workspace.notify(
                "Attacks, damage and healing can be changed. Undo takes back the rest."
            )

    def _log_menu(self, at: QPoint) -> None:
        log = self._tracker.log
        menu = QMenu(log)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Change This Result…", self._correct_chosen).setEnabled(
            bool(self._correctable())
        )
        menu.addAction("Copy the Log", self._copy_log)
        menu.popup(log.viewport().mapToGlobal(at))

    def _copy_log(self) -> None:
        model = self._tracker.log.source
        QApplication.clipboard().setText("\n".join(model.text(event, 0) for event in model.rows))
