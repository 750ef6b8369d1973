"""Gives the selected creatures a condition, for a time or for good, or ends one."""

from collections.abc import Sequence

from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.search import matches
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import listed, search_key
from fragments_desktop.engine.combatant import Combatant, Edge
from fragments_desktop.engine.commands import Apply, Lasting, Lift
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.forms import form
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import SideListModel

_REMOVED, _ROUNDS = "Until removed", "For some Rounds"
_EDGES = {"Start of a next Turn": Edge.START, "End of a next Turn": Edge.END}


class _ConditionsModel(SideListModel[Condition]):
    held: frozenset[str] = frozenset()
    words: Vocabulary

    def name(self, item: Condition) -> str:
        return f"{item.name} (has it)" if item.id in self.held else item.name

    def remark(self, item: Condition) -> str:
        ongoing = f"{item.ongoing} damage each Turn" if item.ongoing else ""
        return "; ".join(filter(None, (ongoing, effects_text(item.effects, self.words))))


class ConditionDialog(Dialog):
    def __init__(self, desk: Desk, targets: Sequence[Combatant]) -> None:
        super().__init__(desk.workspace.window, "Conditions", "Apply")
        self._desk, self._targets = desk, tuple(each.id for each in targets)
        self._fight = fight = desk.with_new_entries
        held = {applied.condition for target in targets for applied in target.applied}
        self._all = sorted(
            fight.library.all(Condition), key=lambda c: (c.id not in held, search_key(c.name))
        )
        self._model = _ConditionsModel()
        self._model.held, self._model.words = frozenset(held), fight.library.vocabulary
        self._list = PickList(
            "Conditions",
            self._model,
            self._find,
            empty="No condition has that name. The Library is where to add one.",
        )
        self._list.chosen.connect(self.accept)
        self._list.picked.connect(self._show_choice)
        self._about = SteadyLabel("small")

        self._value = NumberField("Value", 0, MAX_MODIFIER, digits=2)
        self._lasts = Choice("Lasts", (_REMOVED, _ROUNDS, *_EDGES))
        self._rounds = NumberField("Rounds", 1, MAX_MODIFIER, digits=2)
        names = {"": "Its own"} | {each.id: each.name for each in fight.combatants}
        self._whose = Choice("Whose Turn", names, width=Choice.ELASTIC)
        self._lasts.edited.connect(self._show_choice)
        self._end = self.add_button("&End it", self._remove)
        body = form(
            label(listed([each.name for each in targets], most=3), "heading", wrap=True),
            (self._list.body, 1),
            self._about,
            [self._value, self._lasts, self._rounds, (self._whose, 1)],
        )
        self.set_body(body, scaled(520), scaled(540), focus=self._list.search)
        self._list.refresh()

    def confirm(self) -> None:
        condition, lasts = self._list.choice(), self._lasts.value()
        lasting = Lasting(self._rounds.value() if lasts == _ROUNDS else 0)
        if lasts in _EDGES:
            lasting = Lasting(0, _EDGES[lasts], self._whose.value())
        command = Apply(self._targets, condition.id, self._value.value(), lasting)
        fight = play(self._fight, [command], self._desk.workspace.roller)
        self._desk.apply(f"Apply {condition.name}", lambda _: fight)

    def _remove(self) -> None:
        condition = self._list.choice()
        self._desk.try_play(f"End {condition.name}", Lift(self._targets, condition.id))
        self.reject()

    def _find(self, query: str) -> list[Condition]:
        found = [condition for condition in self._all if matches(query, condition.name)]
        return sorted(found, key=lambda c: not search_key(c.name).startswith(search_key(query)))

    def _show_choice(self) -> None:
        chosen = self._list.item()
        ongoing = bool(chosen and chosen.ongoing)
        self._value.setEnabled(ongoing)
        self._value.show_value(max(self._value.value(), 1) if ongoing else 0)
        self._rounds.setEnabled(self._lasts.value() == _ROUNDS)
        self._whose.setEnabled(self._lasts.value() in _EDGES)
        self._end.setEnabled(chosen is not None and chosen.id in self._model.held)
        self._about.setText(f"{chosen.origin_label}. {chosen.text}" if chosen else "")
