"""One entry in its form, where edits apply at once, with who uses it."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.authoring import as_revised, original_of
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.library_edits import Users, put_entry, users_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry, Feat, Skill
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.editors.entry_form import EntryForm
from fragments_desktop.ui.editors.kind_forms import FORMS
from fragments_desktop.ui.library.entry_actions import restore_original
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.mentions import Mentions
from fragments_desktop.ui.writing.places import place_of

_MOST_LINKS = 24


class EntryPane(QWidget):
    def __init__(self, workspace: Workspace, kind: type[Entry], buttons: Sequence[QWidget]) -> None:
        super().__init__()
        self._workspace = workspace
        self._editing = False
        self._campaign: Campaign | None = None  # As last shown.
        self.form: EntryForm[Any] = FORMS[kind](lambda: workspace.campaign.library, self._apply)
        self._restore = button(
            "Restore original",
            lambda: restore_original(workspace, self.form.entry),
            look="link",
            tip="Put it back as it came with the app",
        )
        self._users = _UsedBy(workspace)
        self.form.add_buttons(row(*buttons, gap=2), self._restore)
        self._mentions = Mentions(workspace)
        users = on_card(label("Used by", "caption"), self._users, self._mentions, margin=MARGIN)
        self.setLayout(column(self.form, users, STRETCH, gap=12, margin=MARGIN))

    def show_entry(self, entry: Entry) -> None:
        campaign = self._workspace.campaign
        if campaign is self._campaign and entry is self.form.entry:
            return
        self._campaign = campaign
        self.form.show_value(entry)
        self._mentions.show_target(entry)
        self._restore.setVisible(entry.origin is Origin.CUSTOM and original_of(entry) is not None)
        if not self._editing:
            self._users.show_users(entry, users_of(campaign, entry))

    def _apply(self, entry: Entry, field: str, stepwise: bool) -> None:
        before = self.form.entry
        if entry == before:
            self.form.show_value(entry)
            return
        renamed = entry.name != before.name
        # Only a Feat's new name can change who uses it, and finding out visits every creature.
        self._editing = not (renamed and isinstance(entry, Feat))
        what = f"Rename {before.name}" if renamed else f"{field} of {before.name}"
        document, change = self._workspace.document, partial(_revised, entry)
        try:
            if stepwise:
                document.step(what, change, place_of(entry), field)
            else:
                document.apply(what, change(document.campaign), place_of(entry))
        finally:
            self._editing = False


def _revised(entry: Entry, campaign: Campaign) -> Campaign:
    """One that steps have brought back to how it was keeps its origin."""
    old = campaign.library.by_id[entry.id]
    same = replace(entry, origin=old.origin, starter_values=old.starter_values) == old
    return campaign if same else put_entry(campaign, as_revised(entry))


class _UsedBy(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._places: list[Place] = []
        self._redraw: Callable[[], None] = lambda: None
        self._label = label(wrap=True, name="Used by")
        self._label.setTextFormat(Qt.TextFormat.RichText)
        self._label.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        # Queued, as following a link rewrites the label that is still handling the click.
        self._label.linkActivated.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.setLayout(column(self._label))

    def show_users(self, entry: Entry, users: Users) -> None:
        self._redraw = partial(self.show_users, entry, users)
        self._places = []
        lines = []
        if isinstance(entry, Skill):
            lines.append(_muted("Every creature has every Skill."))
        if users.creatures:
            lead = _muted("Mentioned by ") * isinstance(entry, Skill)
            lines.append(lead + self._links("creatures", users.creatures))
        elif not isinstance(entry, Skill):
            lines.append(_muted("No creature yet. Use “Give to…”, or drag it onto a sheet."))
        if users.entries:
            lead = _muted("Required by " if isinstance(entry, Feat) else "Mentioned in ")
            lines.append(lead + self._links("library", users.entries))
        if users.encounters:
            lines.append(_muted("In the reward of ") + self._links("encounters", users.encounters))
        if users.loot:
            lines.append(_muted("In the party’s stash or the spoils."))
        self._label.setText("<br>".join(lines))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._redraw()
        super().changeEvent(event)

    def _links(self, screen: str, things: Sequence[Creature | Encounter | Entry]) -> str:
        links = []
        for thing in things[:_MOST_LINKS]:
            style = f"color: {colors().accent}"
            links.append(f'<a href="{len(self._places)}" style="{style}">{escape(thing.name)}</a>')
            self._places.append(Place(screen, thing.id))
        more = len(things) - len(links)
        return ", ".join(links) + (f" and {more:,} more" if more else "")

    def _follow(self, link: str) -> None:
        self._workspace.go(self._places[int(link)])


def _muted(text: str) -> str:
    return f'<span style="color: {colors().muted}">{text}</span>'
