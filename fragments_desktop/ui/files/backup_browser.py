"""Shows what each backup holds, and restores all of it or one creature."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.storage.backups import Backup, Reason, Shelf, all_backups, by_campaign
from fragments_desktop.storage.restoring import restore_creature
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.files.safety_net import SafetyNet
from fragments_desktop.ui.files.wording import folder_of, summary, when
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    add_action,
    button,
    column,
    frame,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, SearchField
from fragments_desktop.ui.widgets.menus import offer_actions
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import Names, SideList, under_headings
from fragments_desktop.ui.widgets.stat_block import StatBlock
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import Workspace


class _BackupsModel(RowsModel[Backup]):
    headers = ("When", "What", "File")

    def text(self, row: Backup, column: int) -> str:
        return (when(row.time), row.reason.value, row.source.stem if row.source else "")[column]


class BackupBrowser(Dialog):
    def __init__(
        self,
        workspace: Workspace,
        net: SafetyNet,
        open_copy: Callable[[Campaign, Shelf], object],
        shelf: Shelf | None,
    ) -> None:
        """Starts on `shelf`, or else on the backups of the open campaign."""
        super().__init__(workspace.window, "Restore from a Backup", "Restore everything", "Close")
        self._workspace, self._net, self._open_copy = workspace, net, open_copy
        self._past: Campaign | None = None
        document = workspace.document
        self._own = net.shelf if document.is_open else None
        names = {
            Shelf(workspace.data_folder, campaign_id): _shelf_name(backups[0])
            for campaign_id, backups in by_campaign(all_backups(workspace.data_folder)).items()
        }
        if self._own:
            names[self._own] = (
                _file_name(document.path) if document.path else document.campaign.name
            )
        self._shelves = list(dict.fromkeys(filter(None, [shelf, self._own, *names]))) or [net.shelf]

        self._shelf = Choice("Campaign", self._shelves, lambda each: names.get(each, "No backups"))
        self._backups = RowsView(
            "Backups",
            _BackupsModel(),
            empty="No backups yet. One is made whenever you open, save or delete something.",
        )
        self._backups.setColumnWidth(1, scaled(160))
        self._backups.setColumnWidth(2, scaled(120))
        self._name, self._summary = label(look="heading"), label(look="muted", wrap=True)
        self._name.setMinimumWidth(1)
        self._creatures = SideList(
            "Creatures in the backup",
            Names[Creature](lambda each: f"Level {each.level} {each.role}"),
        )
        self._search = SearchField("Search its creatures", self._creatures)
        self._block = StatBlock()
        self._restore_one = button(
            "Restore this creature", partial(self.attempt, self._restore_creature)
        )
        self._copy = self.add_button("Open as a copy", self._open_as_copy)
        self._lay_out()

        self._shelf.edited.connect(self._show_shelf)
        self._backups.picked.connect(self._show_backup)
        self._search.textChanged.connect(self._show_creatures)
        self._creatures.picked.connect(self._show_creature)
        self._creatures.chosen.connect(self._restore_one.click)
        self._show_shelf(self._shelves[0])
        self._backups.setFocus()

    def _lay_out(self) -> None:
        folder = button("Show folder", self._show_folder, look="link")
        dates = on_card(self._backups, margin=6)
        left = frame(column(self._shelf, (dates, 1), row(folder, STRETCH)))
        keep_width(left, 450)
        listing = column(self._search, (self._creatures, 1))
        detail = column((self._block, 1), self._restore_one)
        inside = row((listing, 1), (detail, 1), gap=16)
        right = on_card(self._name, self._summary, (inside, 1), margin=12)
        # Enter in a list must not replace the whole campaign.
        self.action_button.setDefault(False)
        self.set_body(row(left, (right, 1), gap=12), scaled(1120), scaled(560))
        follow_layout(self)
        for view, buttons in (
            (self._backups, (self.action_button, self._copy, folder)),
            (self._creatures, (self._restore_one,)),
        ):
            offer_actions(view)
            for each in buttons:
                add_action(view, each.text(), each.click)

    def _show_shelf(self, shelf: Shelf) -> None:
        self._shown = shelf
        backups = shelf.backups()
        self._backups.show_rows(backups)
        self._backups.select(backup.id for backup in backups[:1])
        self._show_backup()

    def _show_backup(self) -> None:
        backup, self._past, problem = self._backups.current(), None, ""
        try:
            self._past = backup.load(self._workspace.campaign.pictures) if backup else None
        except InputError as error:
            problem = str(error)
        past = self._past
        self._name.setText(past.name if past else "Nothing to show")
        self._summary.setText(summary(past) if past else problem or "Choose a backup on the left.")
        self._copy.setEnabled(past is not None)
        # Another campaign's backup must not end up in this one's file.
        self.action_button.setEnabled(past is not None and self._own in (None, self._shown))
        self._show_creatures()

    def _show_creatures(self) -> None:
        present, wanted = self._workspace.campaign.creature_by_id, search_key(self._search.text())
        own = self._shown == self._own
        groups: dict[str, list[Creature]] = {
            title: [] for title in ("Deleted since", "Changed since", "Unchanged", "Creatures")
        }
        for creature in self._past.creatures if self._past else ():
            if wanted in search_key(creature.name):
                now = present.get(creature.id)
                title = (
                    "Unchanged" if now == creature else "Changed since" if now else "Deleted since"
                )
                groups[title if own else "Creatures"].append(creature)
        for creatures in groups.values():
            creatures.sort(key=lambda creature: search_key(creature.name))
        self._creatures.empty_text = "No creature matches." if wanted else "No creatures."
        self._creatures.show_rows(under_headings(groups.items()))
        self._creatures.select_first()
        self._creatures.scrollToTop()
        self._show_creature()

    def _show_creature(self) -> None:
        creature, past, document = self._creatures.item(), self._past, self._workspace.document
        self._block.show_creature(past.statistics(creature) if past and creature else None)
        self._restore_one.setVisible(document.is_open)
        self._restore_one.setEnabled(
            bool(creature and document.campaign.creature_by_id.get(creature.id) != creature)
        )

    def _restore_creature(self) -> None:
        creature, past, workspace = self._creatures.item(), self._past, self._workspace
        if creature is None or past is None:
            return
        restored = restore_creature(workspace.campaign, past, creature)
        if creature.id in workspace.campaign.creature_by_id:
            self._net.secure(Reason.RESTORE)
        place = Place("creatures", creature.id)
        workspace.edit(f"Restore {creature.name}", lambda _: restored, place)
        self.reject()
        workspace.go(place)
        workspace.offer_undo(f"Restored {creature.name}.")

    def confirm(self) -> None:
        past, workspace = self._past, self._workspace
        if past is None:
            return
        if self._own is None:
            self._open_copy(past, self._shown)
        elif past == workspace.campaign:
            workspace.notify("The campaign is already just as in that backup.")
        else:
            self._net.secure(Reason.RESTORE)
            workspace.edit("Restore backup", lambda _: past)
            workspace.offer_undo("Restored the backup.")

    def _open_as_copy(self) -> None:
        if past := self._past:
            self.reject()
            self._open_copy(past, self._shown)

    def _show_folder(self) -> None:
        backup = self._backups.current()
        folder = backup.path.parent if backup else self._workspace.data_folder
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def _shelf_name(newest: Backup) -> str:
    return _file_name(newest.source) if newest.source else f"Never saved  –  {when(newest.time)}"


def _file_name(path: Path) -> str:
    return f"{path.name}  –  {folder_of(path)}"
