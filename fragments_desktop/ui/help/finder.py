"""Ctrl+K: finds any creature, encounter, map, fight, Library entry, note, rule or command."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.reference import topics
from fragments_desktop.campaign.starter import unused_bestiary
from fragments_desktop.common.words import search_key
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.keys import keys_of, menu_paths, title_of
from fragments_desktop.ui.widgets.side_list import SideList, SideListModel
from fragments_desktop.ui.workspace import Workspace

_MOST_RESULTS = 100


class _Result(Struct, frozen=True, gc=False):
    title: str
    kind: str
    target: tuple[str, ...] | QAction  # The parts of a Place, or a command.
    title_key: str
    text_key: str

    @property
    def id(self) -> str:
        target = self.target
        return "/".join(target) if isinstance(target, tuple) else target.objectName()


def _result(title: str, kind: str, target: tuple[str, ...] | QAction, text: str = "") -> _Result:
    return _Result(title, kind, target, search_key(title), search_key(f"{title} {kind} {text}"))


def _things(campaign: Campaign) -> Iterator[_Result]:
    for creature in campaign.creatures:
        words = " ".join((creature.player, *creature.tags, creature.gm_notes))
        yield _result(creature.name, creature.role, ("creatures", creature.id), words)
    for encounter in campaign.encounters:
        yield _result(encounter.name, "Encounter", ("encounters", encounter.id), encounter.notes)
    for drawn in campaign.maps:
        labels = " ".join(label.text for label in drawn.labels)
        yield _result(drawn.name, "Map", ("maps", drawn.id), labels)
    for fight in campaign.fights:
        yield _result(fight.name, "Fight", ("combat", fight.id), fight.notes)
    for note in campaign.notes:
        yield _result(note.title, "Note", ("notes", note.id), f"{note.folder} {note.text}")
    for topic in topics(campaign.rules):
        text = " ".join(statement.text for statement in topic.statements)
        yield _result(topic.title, "Rule", ("library", "rules", topic.id), text)
    for entry in campaign.library.entries:
        yield _result(entry.name, entry.noun, ("library", entry.id), entry.text)
    for creature in unused_bestiary(campaign):
        yield _result(
            creature.name, "Starter creature", ("creatures", creature.id), " ".join(creature.tags)
        )


class _Results(SideListModel[_Result]):
    def name(self, item: _Result) -> str:
        return item.title

    def remark(self, item: _Result) -> str:
        return item.kind


class Finder(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Find Anything")
        self._workspace = workspace
        under = dict(menu_paths(workspace.window.menuBar()))
        self._commands = [
            _result(
                title_of(action),
                keys_of(action) or "Command",
                action,
                f"command {' '.join(under.get(action, ()))}",
            )
            for name, action in workspace.actions.items()
            if action.isEnabled() and action.isVisible() and name != "edit.find_anything"
        ]
        self._list = SideList("Results", _Results(), empty="Nothing has all of those words.")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._search = SearchField(
            "Find a creature, encounter, map, entry, note, rule or command", self._list
        )
        hint = label("↑ ↓ choose      Enter opens      Esc closes", "small")
        self.set_body(column(self._search, (self._list, 1), hint), scaled(560), scaled(440))
        self.buttons.hide()
        # At once: the search field would spend the first Escape on clearing itself.
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.reject)
        self._search.textChanged.connect(self._show_results)
        self._list.chosen.connect(self._open)
        self._list.clicked.connect(self._open)
        self._show_results("")
        self._search.setFocus()

    def _results(self) -> Iterator[_Result]:
        if self._workspace.document.is_open:
            yield from _things(self._workspace.campaign)
        yield from self._commands

    @cached_property
    def _everything(self) -> list[_Result]:
        return list(self._results())

    def _show_results(self, query: str) -> None:
        words = search_key(query).split()
        found = self._everything if words else list(islice(self._results(), _MOST_RESULTS))
        for word in words:
            found = [result for result in found if word in result.text_key]
        titled = found
        for word in words:
            titled = [result for result in titled if word in result.title_key]
        phrase = " ".join(words)
        exact = (result for result in titled if result.title_key == phrase)
        leading = (result for result in titled if result.title_key.startswith(phrase))
        in_menu = (r for r in self._commands if all(word in r.text_key for word in words))
        order = (exact, leading, titled, in_menu, found)
        ranks = (islice(rank, _MOST_RESULTS) for rank in order)
        best = list({result.id: result for rank in ranks for result in rank}.values())
        self._list.show_rows(best[:_MOST_RESULTS])
        self._list.select(result.id for result in best[:1])

    def _open(self) -> None:
        if (result := self._list.item()) is None or not self.isVisible():
            return
        self.accept()
        if isinstance(result.target, QAction):
            result.target.trigger()
        else:
            self._workspace.go(Place(*result.target))
