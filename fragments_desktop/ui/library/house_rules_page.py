"""House Rules: every rule that a campaign may set, with its origin and a way back."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from fragments_desktop.campaign.highlights import folded, search_words
from fragments_desktop.campaign.library_edits import with_rules
from fragments_desktop.common.words import counted
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.ui.document import HOUSE_RULES, Place
from fragments_desktop.ui.editors.entry_form import ORIGIN_MEANINGS
from fragments_desktop.ui.library.rule_fields import NumbersField, SizesField
from fragments_desktop.ui.library.rule_table import GROUPS, Rule
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    Item,
    button,
    column,
    frame,
    holding_its_place,
    icon_button,
    label,
    plain_tip,
    row,
    scrolling,
)
from fragments_desktop.ui.widgets.basics import rule as divider
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.notation_field import NotationField
from fragments_desktop.ui.workspace import Workspace

_DEFAULTS = HouseRules()
_WIDEST = 820


class HouseRulesPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._rows: dict[str, _RuleRow] = {}
        self._cards: dict[str, QFrame] = {}
        for title, rules in GROUPS.items():
            rows = {rule.key: _RuleRow(workspace, rule) for rule in rules}
            self._rows |= rows
            layout = column(label(title, "heading"), *rows.values(), margin=MARGIN)
            self._cards[title] = frame(layout, "card")
        self._nothing = label("No house rule matches. Try fewer words.", "muted")
        self._nothing.hide()
        cards = frame(column(*self._cards.values(), self._nothing, STRETCH, gap=12))
        cards.setContentsMargins(MARGIN, 0, MARGIN, MARGIN)
        cards.setMaximumWidth(scaled(_WIDEST))
        self._area = scrolling(cards)
        # Or its wish for height would make the whole screen scroll in a low window.
        self._area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

        self._search = SearchField("Search House Rules")
        keep_width(self._search, 200, least=120)
        self._search.textChanged.connect(self._filter)
        self._status = label(look="muted", wrap=True)
        self._reset_all = button("Reset all", self._reset, icon="rotate-ccw")
        top = row(label("House Rules", "title"), STRETCH, self._search, self._reset_all)
        heading = frame(column(top, self._status, gap=4, margin=MARGIN))
        heading.setMaximumWidth(scaled(_WIDEST))
        self.setLayout(column(heading, (self._area, 1), gap=0))
        self.first_field = self._search

    def refresh(self) -> None:
        rules = self._workspace.campaign.rules
        changed = sum(each.show_value(getattr(rules, key)) for key, each in self._rows.items())
        self._reset_all.setEnabled(bool(changed))
        state = f"{counted(changed, 'rule')} changed." if changed else "All are at their defaults."
        self._status.setText(
            "Starter values are our invention, not the game's. Changes are saved with this "
            f"campaign; a fight under way keeps the rules that it began with. {state}"
        )

    def reveal(self, key: str) -> None:
        self._search.clear()
        if rule_row := self._rows.get(key):
            # Once the rows that the search hid have been laid out again.
            QTimer.singleShot(0, self, partial(self._area.ensureWidgetVisible, rule_row))

    def _reset(self) -> None:
        workspace = self._workspace
        workspace.commit_edits()
        self._search.setFocus()
        for line in self.findChildren(NotationField):
            line.show_draft(None)
        if workspace.edit("Reset House Rules", partial(with_rules, rules=_DEFAULTS)):
            workspace.offer_undo("House Rules are back to their defaults.")

    def _filter(self, query: str) -> None:
        words = search_words(query)
        for title, rules in GROUPS.items():
            for rule in rules:
                text = folded(f"{title} {rule.title} {rule.hint} {rule.origin}")
                self._rows[rule.key].setVisible(all(word in text for word in words))
            self._cards[title].setVisible(not all(self._rows[r.key].isHidden() for r in rules))
        self._nothing.setVisible(all(card.isHidden() for card in self._cards.values()))


class _RuleRow(QWidget):
    def __init__(self, workspace: Workspace, rule: Rule) -> None:
        super().__init__()
        self._workspace, self._rule = workspace, rule
        self._default = getattr(_DEFAULTS, rule.key)
        self._value: Any = None
        self._field = rule.make(rule.title)
        self._field.edited.connect(self._edit)
        origin = label(rule.origin, "badge")
        origin.setToolTip(plain_tip(ORIGIN_MEANINGS[rule.origin]))
        origin.setFixedHeight(origin.sizeHint().height())
        self._changed = label("Changed", "warning")
        self._reset = icon_button("rotate-ccw", f"Reset {rule.title}", self._put_back)
        holding_its_place(self._reset)
        words = column(row(label(rule.title), origin, self._changed, STRETCH), gap=1)
        words.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        if rule.hint:
            words.addWidget(label(rule.hint, "small", wrap=True))
        content: list[Item]
        if isinstance(self._field, NumbersField | SizesField):
            content = [row((words, 1), self._reset), self._field]
        else:
            content = [row((words, 1), self._field, self._reset)]
        self.setLayout(column(divider(), *content))

    def show_value(self, value: Any) -> bool:
        """Whether that differs from the default."""
        changed: bool = value != self._default
        if value is not self._value:
            self._value = value
            self._field.show_value(value)
            self._changed.setVisible(changed)
            self._reset.setVisible(changed)
        return changed

    def _edit(self, value: object) -> None:
        stepwise = not isinstance(value, bool | str)
        self._set(f"House rule: {self._rule.title}", value, stepwise=stepwise)

    def _put_back(self) -> None:
        self.focusPreviousChild()  # The button is about to go.
        for line in self.findChildren(NotationField):
            line.show_draft(None)
        self._set(f"Reset {self._rule.title}", self._default)

    def _set(self, what: str, value: object, *, stepwise: bool = False) -> None:
        key = self._rule.key
        edit = partial(self._workspace.step, field=key) if stepwise else self._workspace.edit
        edit(
            what,
            lambda campaign: with_rules(campaign, replace(campaign.rules, **{key: value})),
            Place("library", HOUSE_RULES, key),
        )
        # A refusal, or another spelling of the same value, brings no refresh.
        self._field.show_value(self._value)
