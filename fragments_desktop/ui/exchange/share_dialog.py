"""Shows what a share file or a paste brings, and asks what to do about each clash."""

from collections.abc import Mapping, Sequence
from functools import partial
from html import escape

from PySide6.QtWidgets import QMenu, QTextBrowser

from fragments_desktop.common.words import counted, listed
from fragments_desktop.exchange.sharing.parcel import Parcel
from fragments_desktop.exchange.sharing.receiving import Answer, Arrival, arrivals, received
from fragments_desktop.ui.exchange.places import place_of
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets.basics import GAP, button, column, label, on_card, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.menus import on_right_click
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.workspace import Workspace

_MOST_SHOWN = 600
_MEANINGS = {
    Answer.MINE: "Yours stays as it is, and what comes in uses it.",
    Answer.BOTH: "Theirs is added beside yours, under a name of its own.",
    Answer.THEIRS: "Theirs takes the place of yours, wherever you use it.",
}


def take_in(
    workspace: Workspace, parcel: Parcel, found: Sequence[Arrival], answers: Mapping[str, Answer]
) -> None:
    """One undo step. Raises `InputError` if the campaign cannot hold it."""
    before = workspace.campaign
    after = received(before, parcel, found, answers)
    untouched = set(
        map(id, (*before.encounters, *before.maps, *before.creatures, *before.library.entries))
    )
    groups = (after.encounters, after.maps, after.creatures, after.library.entries)
    changed = next(
        filter(None, ([each for each in group if id(each) not in untouched] for group in groups)),
        None,
    )
    if not changed or after == before:
        workspace.notify("This campaign has all of that already.")
        return
    names, place = listed([each.name for each in changed], most=3), place_of(changed[0])
    workspace.edit(f"Add {names}", lambda _: after, place)
    workspace.go(place)
    workspace.offer_undo(f"Brought in {names}.")


class _Arrivals(RowsModel[Arrival]):
    headers = ("Name", "Kind", "In this campaign", "What happens")

    def __init__(self, answers: Mapping[str, Answer]) -> None:
        super().__init__()
        self.answers = dict(answers)

    def answer(self, arrival: Arrival) -> Answer:
        return self.answers.get(arrival.id, arrival.usual_answer)

    def text(self, row: Arrival, column: int) -> str:
        if column < 2:
            return (row.theirs.name, row.noun)[column]
        if row.mine is None:
            return ("New", "Add")[column - 2]
        titles = dict.fromkeys(each.title for each in row.differences)
        state = f"Differs: {', '.join(titles)}" if titles else "The same"
        return (state, self.answer(row).value)[column - 2]

    def tip(self, row: Arrival, column: int) -> str:
        return self.text(row, column)

    def ink(self, row: Arrival, column: int) -> str | None:
        if row.differences:
            return colors().warning if column == 2 else None
        return colors().muted if row.mine else None


class ShareDialog(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        parcel: Parcel,
        source: str,
        answers: Mapping[str, Answer] | None = None,
    ) -> None:
        super().__init__(workspace.window, f"Import from {source}", "Import")
        self._workspace = workspace
        self._parcel = parcel
        self._found = found = arrivals(workspace.campaign, parcel)
        self._model = _Arrivals(answers or {})
        self._view = view = RowsView("What comes in", self._model, many=True, row_height=28)
        for index, width in ((1, 90), (2, 260), (3, 120)):
            view.setColumnWidth(index, scaled(width))
        view.show_rows(sorted(found, key=lambda each: (not each.differences, bool(each.mine))))
        on_right_click(view, self._fill_menu)

        self._choices = {
            answer: button(
                answer, partial(self._settle, answer), tip=_MEANINGS[answer], checked=False
            )
            for answer in Answer
        }
        self._meaning = label(look="muted", wrap=True)
        self._comparison = QTextBrowser()
        self._comparison.setAccessibleName("Differences")
        self._comparison.setFixedHeight(scaled(120))
        choices = row(*self._choices.values(), GAP, (self._meaning, 1))
        settling = on_card(choices, self._comparison, margin=12)

        clashes = sum(bool(each.differences) for each in found)
        new = sum(each.mine is None for each in found)
        counts = [
            f"{new:,} new" * bool(new),
            counted(clashes, "clash", "clashes") * bool(clashes),
            f"{len(found) - new - clashes:,} already here" * (len(found) > new + clashes),
        ]
        advice = (
            "Nothing of yours is replaced unless you choose so. Select a clash to compare the two."
            if clashes
            else "Nothing of yours is changed."
        )
        heading = label(" · ".join(filter(None, counts)), "heading")
        listing = on_card(view, margin=GAP)
        body = column(heading, label(advice, "muted", wrap=True), (listing, 1), settling)
        self.set_body(body, scaled(780), scaled(590 if clashes else 420))
        settling.setVisible(clashes > 0)
        view.picked.connect(self._show_selection)
        view.chosen.connect(self._go_to_choices if clashes else self.accept)
        view.select([self._model.rows[0].id])
        view.setFocus()
        self._show_selection()

    def _contested(self) -> list[Arrival]:
        return [each for each in self._view.selected() if each.differences]

    def _settle(self, answer: Answer) -> None:
        self._model.answers |= {each.id: answer for each in self._contested()}
        self._view.show_rows(self._model.rows)
        self._show_selection()

    def _go_to_choices(self) -> None:
        """Enter or a double click goes to the choices, so that neither decides anything."""
        if contested := self._contested():
            self._choices[self._model.answer(contested[0])].setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        for answer in Answer:
            action = menu.addAction(answer, partial(self._settle, answer))
            action.setEnabled(bool(self._contested()))

    def _show_selection(self) -> None:
        contested = self._contested()
        answers = {self._model.answer(each) for each in contested}
        for answer, choice in self._choices.items():
            choice.setEnabled(bool(contested))
            choice.setChecked(answers == {answer})
        meaning = _MEANINGS[answers.pop()] if len(answers) == 1 else ""
        self._meaning.setText(meaning if contested else "Select a clash to settle it.")
        self._comparison.setHtml(_comparison_html(contested[0]) if contested else "")

    def confirm(self) -> None:
        take_in(self._workspace, self._parcel, self._found, self._model.answers)


def _comparison_html(arrival: Arrival) -> str:
    def cell(text: str) -> str:
        shown = text[:_MOST_SHOWN] + "…" * (len(text) > _MOST_SHOWN)
        return f"<td width='42%'>{escape(shown) or '–'}</td>"

    rows = "".join(
        f"<tr><td><b>{each.title}</b></td>{cell(each.mine)}{cell(each.theirs)}</tr>"
        for each in arrival.differences
    )
    heads = "".join(f"<td style='color:{colors().muted}'>{w}</td>" for w in ("", "Mine", "Theirs"))
    return f"<table width='100%' cellpadding='2'><tr>{heads}</tr>{rows}</table>"
