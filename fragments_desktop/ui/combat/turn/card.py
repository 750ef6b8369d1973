"""The card for whoever is acting: Initiative at first, then its abilities, and the form for one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedLayout

from fragments_desktop.campaign.aiming import likely_enemy, likely_targets, within_reach
from fragments_desktop.campaign.bearings import middle_of
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.prospects import has_dice
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.reach import certain_targets
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Who
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.turn.abilities import AbilitiesPage
from fragments_desktop.ui.combat.turn.ability_form import AbilityForm
from fragments_desktop.ui.combat.turn.ability_rows import COMPOSE
from fragments_desktop.ui.combat.turn.attack_form import AttackForm
from fragments_desktop.ui.combat.turn.initiative import InitiativePage
from fragments_desktop.ui.combat.turn.use_form import UseForm
from fragments_desktop.ui.editors.spell_composer import SpellComposer
from fragments_desktop.ui.widgets.basics import column, empty_state, styled


class TurnCard(QFrame):
    changed = Signal()  # What it shows, or whom that is aimed at.

    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__()
        self._desk = desk
        self._order = order
        self._reacting = ""
        self._just_used = False
        self._selected_before: list[str] = []
        self._last_target: dict[tuple[str, str], str] = {}
        self._last_spell: dict[str, ReadyAbility] = {}
        self.initiative = InitiativePage(desk)
        self.abilities = AbilitiesPage(desk)
        self._attack, self._use = AttackForm(desk, order), UseForm(desk, order)
        self._nobody = empty_state("Nobody is left", "Add creatures, or end the fight.")
        self._pages = QStackedLayout()
        for page in (self.initiative, self.abilities, self._attack, self._use, self._nobody):
            self._pages.addWidget(page)
        self._inset = column(self._pages, margin=12)
        self.setLayout(self._inset)
        self._pages.currentChanged.connect(self._ask_for_room)
        self._ask_for_room()
        styled(self, "card")
        self.initiative.done.connect(order.setFocus)
        self.abilities.picked.connect(self._begin)
        for form in (self._attack, self._use):
            form.finished.connect(self._finished)
            form.refreshed.connect(self.changed)

    @property
    def form(self) -> AbilityForm | None:
        page = self._pages.currentWidget()
        return page if isinstance(page, AbilityForm) else None

    def actor(self, fight: Fight) -> Unit | None:
        return fight.battle.by_id.get(self._reacting) or fight.battle.acting

    @property
    def is_reacting(self) -> bool:
        return bool(self._reacting)

    def close_up(self, close: bool) -> None:
        """Under the order in a low window, where every line is taken from that."""
        self._inset.setContentsMargins(*(10, 6, 10, 6) if close else (12,) * 4)
        self.abilities.close_up(close)
        self.initiative.close_up(close)

    def show_fight(self, fight: Fight) -> None:
        """Any edit closes an open form, as what it was opened for may be gone."""
        if self.isAncestorOf(self.window().focusWidget()) and (self.form or fight.round):
            self._order.setFocus()
        if not fight.round:
            self.initiative.show_fight(fight)
            self._pages.setCurrentWidget(self.initiative)
        elif actor := self.actor(fight):
            self._show_abilities(fight, actor)
            self._pages.setCurrentWidget(self.abilities)
        else:
            self._pages.setCurrentWidget(self._nobody)
        self.changed.emit()

    def put_away(self) -> None:
        """Any open form, and any other creature's abilities. The selection stays."""
        self._reacting = ""
        self.show_fight(self._desk.fight)

    def take_focus(self) -> None:
        if self.form:
            self.form.take_focus()
        else:
            self._order.setFocus()

    def retarget(self, fight: Fight) -> None:
        form, selected = self.form, self._order.selected_ids()
        if form and self._order.is_stepping and len(selected) == 1 and form.is_aimed:
            self._aim_area(form, selected[0])
        elif form:
            form.refresh()
        else:
            if actor := self.actor(fight):
                self._show_abilities(fight, actor)
            self.changed.emit()

    def react_with(self, combatant_id: str) -> None:
        """Lists another creature's abilities until it uses one. Blank goes back to the Turn's."""
        self._reacting = combatant_id

    def likely_target(self, fight: Fight) -> Unit | None:
        """Whom the actor last attacked, if still standing, or else its first Enemy."""
        actor = self.actor(fight)
        if actor is None:
            return None
        return likely_enemy(fight, actor, self._last_target.get((fight.id, actor.id), "")) or actor

    def needs_new_target(self, fight: Fight) -> bool:
        """After an ability that leaves nobody selected whom the actor would attack next."""
        used, self._just_used = self._just_used, False
        selected = self._order.selected()
        worthwhile = (c.id != fight.turn and fight.unit(c.id).up for c in selected)
        return not selected or (used and not any(worthwhile))

    def closed_in_on(self, before: Fight, fight: Fight) -> Unit | None:
        """An Enemy that a move has brought within Reach, where the selected creature is not."""
        actor, was, target = fight.battle.acting, before.acting, self._order.current()
        if not (actor and was and target) or was.place == actor.record.place:
            return None
        near = within_reach(fight, actor)
        return None if find(near, target.id) else next(iter(near), None)

    def take_offer(self, offer: Offer, at_once: bool) -> None:
        """Its form opens if there are targets to choose, or dice to type."""
        fight = self._desk.fight
        unit = fight.unit(offer.unit)
        ready, other = unit.form.abilities[offer.ability], fight.battle.by_id.get(offer.other)
        at_once &= not (self._desk.rolls_own(unit) and has_dice(unit, ready))
        if at_once and certain_targets(fight.battle, unit, ready, other):
            self._just_used = True
            self._desk.play(f"{unit.name}’s {ready.name}", Use(unit.id, ready.id, offer=offer))
        else:
            self.open_form(unit.id, ready.id, offer)

    def open_form(self, unit_id: str, ability_id: str, offer: Offer | None = None) -> None:
        fight = self._desk.fight
        unit, last = fight.unit(unit_id), self._last_target.get((fight.id, unit_id), "")
        ready, selected = unit.form.abilities[ability_id], self._order.selected_ids()
        targets = likely_targets(fight, unit, ready, offer, selected, last)
        # Only a plain attack's target is likely to be the next one's too.
        plain = ready.attack and ready.ability.targets.who is Who.CHOSEN and not offer
        self._selected_before = [] if plain else selected
        self._select(targets)
        form = self._attack if ready.attack else self._use
        self._pages.setCurrentWidget(form)
        form.begin(unit_id, ready, offer)
        if form.is_aimed:
            aimed_at = next((key for key in (*selected, *targets) if key in targets), unit_id)
            self._aim_area(form, aimed_at)

    def compose(self, caster: Unit) -> None:
        if not caster.stats.spell_effects:
            raise InputError(f"{caster.name} knows no Spell Effect.")
        key = caster.record.sheet.id

        def cast(ready: ReadyAbility) -> None:
            self._last_spell[key] = ready
            self.open_form(caster.id, ready.id)

        last = self._last_spell.get(key)
        SpellComposer(self._desk.workspace, caster.stats, caster.energy, cast, last).open()

    def _ask_for_room(self) -> None:
        """For the page in front alone. A stack would keep room for its largest."""
        usual, ignored = QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored
        for index in range(self._pages.count()):
            if page := self._pages.widget(index):
                page.setSizePolicy(usual, usual if index == self._pages.currentIndex() else ignored)

    def _aim_area(self, form: AbilityForm, target: str) -> None:
        fight = self._desk.fight
        self._order.pick(form.aim_at(middle_of(fight, fight.unit(target))), scroll=False)

    def _select(self, ids: list[str]) -> None:
        if set(ids) != set(self._order.selected_ids()):
            self._order.pick(ids)

    def _show_abilities(self, fight: Fight, actor: Unit) -> None:
        target = self._order.current()
        self.abilities.show_actor(fight, actor, fight.unit(target.id) if target else None)

    def _begin(self, ability_id: str) -> None:
        if ability_id in (FOCUS, COMPOSE):
            self._desk.workspace.run(f"combat.{ability_id}")
        elif actor := self.actor(self._desk.fight):
            self.open_form(actor.id, ability_id)

    def _finished(self, done: bool) -> None:
        target = self._order.current()
        self._just_used = done
        if done and self.form is self._attack and target:
            self._last_target[self._desk.fight_id, self._attack.use.unit] = target.id
        if self._selected_before:
            self._select(self._selected_before)
        self._order.setFocus()
        if done:
            self._reacting = ""
        else:
            self.show_fight(self._desk.fight)
