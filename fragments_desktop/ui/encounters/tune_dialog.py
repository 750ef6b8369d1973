"""Tune for me: the GM names a verdict, and picks from changes and fresh foes that get it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.campaign.encounters import duplicate_encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.words import counted, search_key
from fragments_desktop.forecast.assumptions import idle_text, not_simulated, not_simulated_text
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.tuning import MOST_SUGGESTIONS, Suggestion, Tuning
from fragments_desktop.forecast.verdict import SCALE, Verdict
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters.editor import Editor
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    styled,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Chips, Choice
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.slices import Slices


class _Card(QFrame):
    def __init__(self, verb: str, use: Callable[[Suggestion], object]) -> None:
        super().__init__()
        self._unplayed = Message("small")
        self.suggestion: Suggestion | None = None
        self._text, self._odds = label(look="strong", wrap=True), label(look="small", wrap=True)
        self._button = button(verb, lambda: self.suggestion and use(self.suggestion))
        words = column(self._text, self._odds, self._unplayed, gap=2)
        self.setLayout(row((words, 1), self._button, margin=10))
        styled(self, "card")

    def show_suggestion(self, suggestion: Suggestion | None, campaign: Campaign) -> None:
        shown, self.suggestion = self.suggestion, suggestion
        self.setVisible(suggestion is not None)
        if suggestion and suggestion is not shown:
            encounter = suggestion.encounter
            campaign = adopt(campaign, (member.creature for member in encounter.members))
            unplayed = not_simulated(encounter_lineup(campaign, encounter))
            self._unplayed.say(not_simulated_text(unplayed, most=4))
            summary = suggestion.summary
            self._text.setText(suggestion.text)
            self._odds.setText(
                f"Party wins {summary.win} · whole party falls {summary.defeat}\n"
                f"A PC drops {summary.any_down} · dies {summary.any_dead} · "
                f"{summary.mean_rounds:.1f} Rounds · {counted(summary.fights, 'fight')}"
            )
            self._button.setAccessibleName(f"{self._button.text()}: {suggestion.text}")


class SuggestionList(QWidget):
    def __init__(self, campaign: Campaign, verb: str, use: Callable[[Suggestion], object]) -> None:
        super().__init__()
        self._campaign = campaign
        self.found: Sequence[Suggestion] = ()
        self.slices = Slices(self)
        self._cards = [_Card(verb, use) for _ in range(MOST_SUGGESTIONS)]
        self._status = label(look="muted", wrap=True)
        self.setLayout(column(*self._cards, self._status, STRETCH))

    def search(self, tuning: Tuning, steps: Iterator[None], nothing: Callable[[], str]) -> None:
        """`nothing` says why, if the search ends with no suggestion."""

        def searching() -> Iterator[None]:
            for _ in steps:
                if len(tuning.found) != len(self.found):
                    self._show(tuning.found, "Looking for more…")
                yield
            self._show(tuning.found, "" if tuning.found else nothing())

        self._show((), "Playing fights…")
        self.slices.run(searching())

    def _show(self, found: Sequence[Suggestion], status: str) -> None:
        self.found = tuple(found)
        for index, card in enumerate(self._cards):
            card.show_suggestion(found[index] if index < len(found) else None, self._campaign)
        self._status.setText(status)
        self._status.setVisible(bool(status))


class TuneDialog(Dialog):
    def __init__(
        self,
        editor: Editor,
        creatures: Sequence[Creature],
        now: Verdict | None,
        targets: Targets,
        current_hp: bool,
    ) -> None:
        super().__init__(editor.workspace.window, "Tune for Me", dismiss="Close")
        campaign, encounter = editor.workspace.campaign, editor.encounter
        self._editor = editor
        self._creatures = creatures
        self._tuning = partial(Tuning, campaign, encounter, targets=targets, current_hp=current_hp)
        lineup = encounter_lineup(campaign, encounter, current_hp=current_hp)
        self._problem = lineup.problem
        self._has_foes = any(member.side is Side.FOES for member in encounter.members)
        wanted = Verdict.HARD if now is Verdict.FAIR else Verdict.FAIR
        self._verdict = now
        self._seed = 0

        self._wanted = Chips(SCALE, wanted, look="", gap=6)
        self._wanted.edited.connect(self._want)
        for verdict, chip in self._wanted.buttons.items():
            chip.setToolTip(verdict.meaning)
        self._meaning = label(look="muted", wrap=True)
        self._now = f" This encounter is {now} now." if now else ""
        idle = Message("warning")

        self.changes = SuggestionList(campaign, "Apply", self._apply)
        tags = sorted({tag for tags in {c.tags for c in creatures} for tag in tags}, key=search_key)
        self._tag = Choice[str]("Tag", ["", *tags], lambda tag: tag or "Any tag")
        self._tag.setMaximumWidth(scaled(160))
        in_use = Counter(tag for foe in lineup.on(Side.FOES) for tag in foe.combatant.sheet.tags)
        self._tag.show_value(max(in_use, key=in_use.__getitem__, default=""))
        self._tag.edited.connect(self._find_fresh)
        others = button("Others", self._find_others, icon="dices", tip="Draw other foes")
        verb = "Add as new" if self._has_foes else "Apply"
        self.fresh = SuggestionList(campaign, verb, self._take_fresh)

        headings = (
            row(label("Change this encounter", "heading")),
            row(label("Fresh foes", "heading"), STRETCH, self._tag, others),
        )
        columns = []
        for heading, found in zip(headings, (self.changes, self.fresh), strict=True):
            heading.addStrut(others.sizeHint().height())
            columns.append((column(heading, (found, 1)), 1))
        self.set_body(
            column(
                row(label("Make it", "heading"), 4, self._wanted, STRETCH, gap=6),
                self._meaning,
                idle,
                6,
                (scrolling(frame(row(*columns, gap=MARGIN))), 1),
            ),
            scaled(900),
            scaled(520),
            focus=self._wanted.buttons[wanted],
        )
        idle.say(idle_text(lineup))
        self._want(wanted)

    def _want(self, verdict: Verdict) -> None:
        self._meaning.setText(verdict.meaning + self._now)
        tuning = self._tuning(verdict)

        def nothing() -> str:
            if tuning.already:
                return f"It is {verdict} already."
            return (
                self._problem or f"Found no small change that makes it {verdict}. Try fresh foes."
            )

        self.changes.search(tuning, tuning.changes(self._verdict), nothing)
        self._find_fresh()

    def _find_others(self) -> None:
        self._seed += 1
        self._find_fresh()

    def _find_fresh(self) -> None:
        tag, wanted = self._tag.value(), self._wanted.value()
        tuning = self._tuning(wanted)
        pool = (creature for creature in self._creatures if not tag or tag in creature.tags)
        nothing = f"Found no {wanted} encounter among these. Try another tag, or Others."
        self.fresh.search(tuning, tuning.fresh(pool, self._seed), lambda: nothing)

    def _apply(self, suggestion: Suggestion) -> None:
        self._editor.take(suggestion.text, suggestion.encounter)
        self.accept()

    def _take_fresh(self, suggestion: Suggestion) -> None:
        if not self._has_foes:
            self._apply(suggestion)
            return
        # The notes, reward and foes that the GM has prepared stay as they are.
        bare = replace(suggestion.encounter, notes="", reward=0, reward_items=(), fought=False)
        fresh = replace(bare, name=suggestion.text[:MAX_NAME])
        fresh = duplicate_encounter(self._editor.workspace.campaign, fresh)
        self._editor.insert(f"Add {fresh.name}", fresh)
        self.accept()
