"""What each command of the Combat menu does to the open fight."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from fragments_desktop.campaign.corrections import Changeable, changeable, last_result
from fragments_desktop.campaign.fights import refresh_fight
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.combatant import Combatant, Offer
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.ready_ability import FOCUS
from fragments_desktop.ui.combat.banners import open_offers, table_offered_to
from fragments_desktop.ui.combat.commands import MAP_COMMANDS
from fragments_desktop.ui.combat.desk import LOBBY, SCREEN
from fragments_desktop.ui.combat.dialogs import happenings
from fragments_desktop.ui.combat.dialogs.check import CheckDialog
from fragments_desktop.ui.combat.dialogs.condition import ConditionDialog
from fragments_desktop.ui.combat.dialogs.correction import CorrectionDialog
from fragments_desktop.ui.combat.dialogs.creature import AllegianceDialog, TableDialog, ask_name
from fragments_desktop.ui.combat.dialogs.end import EndDialog
from fragments_desktop.ui.combat.dialogs.join import JoinDialog
from fragments_desktop.ui.combat.tracker import Tracker
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.menus import on_right_click


class Handlers:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._desk = desk = tracker.desk
        self._workspace = workspace = desk.workspace
        desk.handlers = {
            "join": lambda: JoinDialog(desk).open(),
            "refresh": self._refresh,
            "pause": partial(workspace.go, Place(SCREEN, part=LOBBY)),
            "end": lambda: EndDialog(desk).open(),
            "next_turn": self._next_turn,
            "enter": tracker.entry.begin,
            "condition": lambda: ConditionDialog(desk, self._selected()).open(),
            "check": lambda: CheckDialog(desk, tracker.order.selected_ids()).open(),
            "compose": lambda: tracker.turn.compose(self._actor()),
            "focus": self._focus,
            "offer": lambda: tracker.turn.take_offer(self._offer(), at_once=True),
            "offer_dice": lambda: tracker.turn.take_offer(self._offer(), at_once=False),
            "decline": lambda: desk.play("Decline an offer", c.Decline(self._offer())),
            "action": partial(self._count_action, "Spend an Action", 1),
            "action_back": partial(self._count_action, "Give an Action back", -1),
            "correct": self._correct_last,
            "log": self._go_to_log,
            "delay": lambda: happenings.ask_delay(desk, self._actor()),
            "ready": lambda: happenings.ask_ready(desk, self._actor()),
            "marker": lambda: happenings.ask_marker(desk, self._selected()),
            "countdown": lambda: happenings.ask_countdown(desk),
            "hazard": lambda: happenings.ask_hazard(desk, tracker.order.current()),
            "react": self._react,
            "reaction": partial(self._each, "Spend a Reaction", partial(c.Tally, reactions=1)),
            "reaction_back": partial(
                self._each, "Give a Reaction back", partial(c.Tally, reactions=-1)
            ),
            "give_turn": self._give_turn,
            "table": self._roll_table,
            "hide": self._hide,
            "allegiance": lambda: AllegianceDialog(desk, self._selected()).open(),
            "bring_in": partial(self._each, "Arrive now", c.BringIn),
            "up": partial(self._nudge, -1),
            "down": partial(self._nudge, 1),
            "reroll": partial(self._each, "Roll Initiative", c.SetInitiative),
            "rename": lambda: ask_name(desk, self._current()),
            "sheet": self._open_sheet,
            "leave": self._leave,
        }
        desk.handlers |= {name: partial(tracker.run_on_map, name) for name, *_ in MAP_COMMANDS}
        desk.handlers["details"] = self._toggle_details
        tracker.order.moved.connect(self._move)
        tracker.log.chosen.connect(self._correct_chosen)
        on_right_click(tracker.log, self._fill_log_menu)

    def _selected(self) -> list[Combatant]:
        if not (selected := self._tracker.order.selected()):
            raise InputError("Select a creature in the order first.")
        return selected

    def _current(self) -> Combatant:
        return self._tracker.order.current() or self._selected()[0]

    def _actor(self) -> Unit:
        if (actor := self._tracker.turn.actor(self._desk.fight)) is None:
            raise InputError("It is nobody’s Turn yet.")
        return actor

    def _offer(self) -> Offer:
        if not (offers := open_offers(self._desk.fight)):
            raise InputError("No ability is on offer.")
        return offers[0]

    def _names(self) -> str:
        return listed([each.name for each in self._selected()], most=2)

    def _ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self._selected())

    def _each(self, label: str, command: Callable[[tuple[str, ...]], c.Command]) -> None:
        self._desk.play(f"{label}: {self._names()}", command(self._ids()))

    def _next_turn(self) -> None:
        # What is typed would otherwise be dropped without a word.
        if self._tracker.entry.flush() and not self._tracker.turn.initiative.has_problem:
            self._desk.play("Next Turn", c.NextTurn())
            self._tracker.order.setFocus()

    def _give_turn(self) -> None:
        chosen = self._current()
        self._desk.play(f"{chosen.name}’s Turn", c.GiveTurn(chosen.id))

    def _focus(self) -> None:
        actor = self._actor()
        self._tracker.turn.react_with("")
        self._desk.play(f"{actor.name}’s Focus", c.Use(actor.id, FOCUS))

    def _count_action(self, label: str, change: int) -> None:
        self._desk.play(label, c.Tally((self._actor().id,), actions=change))

    def _react(self) -> None:
        """Its target is likeliest to be whoever is acting."""
        acting, tracker = self._desk.fight.acting, self._tracker
        if acting is None:
            raise InputError("Begin Round 1 first.")
        tracker.turn.react_with(self._current().id)
        tracker.select([acting.id])
        tracker.turn.show_fight(self._desk.fight)

    def _hide(self) -> None:
        hidden = not all(each.hidden or each.lurking for each in self._selected())
        self._each("Hide" if hidden else "Reveal", partial(c.Hide, hidden=hidden))

    def _leave(self) -> None:
        names, workspace = self._names(), self._workspace
        self._desk.play(f"Remove {names}", c.Leave(self._ids()))
        workspace.offer_undo(f"Removed {names} from the fight.")

    def _move(self, ids: list[str], before: int) -> None:
        self._desk.try_play("Change the order", c.Reorder(tuple(ids), before))

    def _nudge(self, step: int) -> None:
        ids = [each.id for each in self._selected()]
        places = [i for i, each in enumerate(self._desk.fight.combatants) if each.id in ids]
        self._move(ids, max(places[0] - 1, 0) if step < 0 else places[-1] + 2)
        self._tracker.select(ids)

    def _open_sheet(self) -> None:
        creature = self._current().sheet
        if self._current().hazard:
            raise InputError("A hazard has no sheet.")
        if creature.id not in self._workspace.campaign.creature_by_id:
            raise InputError(f"The sheet of {creature.name} has been deleted.")
        self._workspace.go(Place("creatures", creature.id))

    def _refresh(self) -> None:
        before, workspace = self._desk.fight, self._workspace
        refresh = partial(refresh_fight, workspace.campaign, roller=workspace.roller)
        self._desk.apply("Refresh from sheets", refresh)
        if self._desk.fight == before:
            self._workspace.notify("The fight already matches the sheets.")
        else:
            self._workspace.notify("The fight now has the sheets’ numbers, and keeps its own HP.")

    def _roll_table(self) -> None:
        current = self._tracker.order.current()
        due = current if current and current.table_due and current.individual else None
        chosen = due or table_offered_to(self._desk.fight) or self._current()
        TableDialog(self._desk, chosen).open()

    def _toggle_details(self) -> None:
        self._tracker.turn.take_focus()
        self._tracker.body.unfold(not self._tracker.body.unfolded)

    def _go_to_log(self) -> None:
        log = self._tracker.log
        self._tracker.body.unfold(True)
        self._tracker.body.tabs.setCurrentWidget(log)
        log.setFocus()
        log.select([event.id for event in log.source.rows[-1:]])

    def _correct_last(self) -> None:
        last = last_result(self._desk.fight)
        if last is None:
            raise InputError("There is no damage or healing to change yet.")
        CorrectionDialog(self._desk, last).open()

    def _correctable(self) -> Changeable | None:
        event = self._tracker.log.current()
        return changeable(self._desk.fight, event) if event else None

    def _correct_chosen(self) -> None:
        if event := self._correctable():
            CorrectionDialog(self._desk, event).open()
        else:
            self._workspace.notify(
                "Attacks, damage, healing and recent dice can be changed. Undo takes back the rest."
            )

    def _fill_log_menu(self, menu: QMenu) -> None:
        menu.addAction("Change This Result…", self._correct_chosen).setEnabled(
            bool(self._correctable())
        )
        menu.addAction("Copy the Log", self._copy_log)

    def _copy_log(self) -> None:
        model = self._tracker.log.source
        QApplication.clipboard().setText("\n".join(model.text(event, 0) for event in model.rows))
