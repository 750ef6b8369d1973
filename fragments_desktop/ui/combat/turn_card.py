"""The card for whoever is acting: Initiative at first, then its moves, and the form for one."""

from PySide6.QtWidgets import QFrame, QStackedLayout

from fragments_desktop.combat.allegiance import enemies, is_enemy
from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.common.record import find
from fragments_desktop.rules.creature import Status
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.initiative import InitiativePage
from fragments_desktop.ui.combat.move_forms import AttackForm, MoveForm, UseForm
from fragments_desktop.ui.combat.moves import Move, MovesPage
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.widgets.basics import column, empty_state, styled


class TurnCard(QFrame):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__()
        self._desk = desk
        self._order = order
        self._reacting = ""
        self._just_attacked = False
        self._last_target: dict[tuple[str, str], str] = {}
        self.initiative = InitiativePage(desk)
        self.moves = MovesPage(desk)
        self._attack, self._use = AttackForm(desk, order), UseForm(desk, order)
        self._nobody = empty_state("Nobody is left", "Add creatures, or end the fight.")
        self._pages = QStackedLayout()
        for page in (self.initiative, self.moves, self._attack, self._use, self._nobody):
            self._pages.addWidget(page)
        self.setLayout(column(self._pages, margin=12))
        styled(self, "card")
        self.initiative.done.connect(order.setFocus)
        self.moves.picked.connect(self._begin)
        self._attack.finished.connect(self._finished)
        self._use.finished.connect(self._finished)

    @property
    def form(self) -> MoveForm | None:
        page = self._pages.currentWidget()
        return page if isinstance(page, MoveForm) else None

    def actor(self, fight: Fight) -> Combatant | None:
        return find(fight.combatants, self._reacting) or fight.acting

    def show_fight(self, fight: Fight) -> None:
        """Any edit closes an open form, as what it was opened for may be gone."""
        if self.isAncestorOf(self.window().focusWidget()) and (self.form or fight.round):
            self._order.setFocus()
        if not fight.round:
            self.initiative.show_fight(fight)
            self._pages.setCurrentWidget(self.initiative)
        elif actor := self.actor(fight):
            self.moves.show_actor(fight, actor, self._order.current())
            self._pages.setCurrentWidget(self.moves)
        else:
            self._pages.setCurrentWidget(self._nobody)

    def retarget(self, fight: Fight) -> None:
        if self.form:
            self.form.refresh()
        elif actor := self.actor(fight):
            self.moves.show_actor(fight, actor, self._order.current())

    def react_with(self, combatant_id: str) -> None:
        """Shows another creature's moves until it has made one. Blank goes back to the Turn's."""
        self._reacting = combatant_id

    def likely_target(self, fight: Fight) -> Combatant | None:
        """Whom the actor last attacked, if still standing, or else its first Enemy."""
        actor = self.actor(fight)
        if actor is None:
            return None
        standing = enemies(fight, actor)
        last = find(standing, self._last_target.get((fight.id, actor.id), ""))
        return last or next(iter(standing), actor)

    def needs_new_target(self, fight: Fight) -> bool:
        """After an attack that leaves nobody selected whom the actor would attack next."""
        attacked, self._just_attacked = self._just_attacked, False
        selected = self._order.selected()
        worthwhile = (c.id != fight.turn and fight.status(c) is Status.STANDING for c in selected)
        return not selected or (attacked and not any(worthwhile))

    def _begin(self, move: Move) -> None:
        fight = self._desk.fight
        actor = self.actor(fight)
        if actor is None:
            return
        selected = self._order.selected()
        if move.attack is not None:
            if selected in ([], [actor]) and (target := self.likely_target(fight)):
                self._order.select([] if target is actor else [target.id])
                self._order.picked.emit()
            self._pages.setCurrentWidget(self._attack)
            self._attack.begin(actor.id, move.attack)
        elif move.usable:
            # An Enemy is selected as a rule, and is seldom who a potion is for.
            if all(is_enemy(actor, each) for each in selected):
                self._order.select([actor.id])
                self._order.picked.emit()
            self._pages.setCurrentWidget(self._use)
            self._use.begin(actor.id, move.usable)
        else:
            self._desk.workspace.run("combat.focus")

    def _finished(self, done: bool) -> None:
        target = self._order.current()
        self._just_attacked = done and self.form is self._attack
        if self._just_attacked and target:
            self._last_target[self._desk.fight_id, self._attack.actor] = target.id
        self._order.setFocus()
        if done:
            self._reacting = ""
        else:
            self.show_fight(self._desk.fight)
