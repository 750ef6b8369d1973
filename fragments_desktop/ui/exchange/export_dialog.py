"""Asks which table to export, and how the GM's spreadsheet separates cells."""

from pathlib import Path

from PySide6.QtCore import QLocale

from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.words import counted
from fragments_desktop.exchange.tables.export import export_table, records_of
from fragments_desktop.exchange.tables.kinds import CREATURES, KINDS, Kind
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import CheckField, Choice
from fragments_desktop.ui.widgets.folder import export_file
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.workspace import Workspace

_SEPARATORS = {",": "Commas", ";": "Semicolons (where Excel writes 1,5)"}


class ExportDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Export a Table", "Export…")
        self._workspace = workspace
        selection = workspace.selection()
        self._ids = {*selection.creatures, *selection.entries}
        self._with_starters = adopt(workspace.campaign, selection.creatures)

        def titled(kind: Kind) -> str:
            return f"{kind.title} ({len(records_of(workspace.campaign, kind)):,})"

        self._kind = Choice("Table", KINDS.values(), titled)
        self._kind.show_value(next(filter(self._selected, KINDS.values()), CREATURES))
        self._only = CheckField("Only the selection")
        self._separator = Choice("Separator", _SEPARATORS)
        self._separator.show_value(";" if QLocale().decimalPoint() == "," else ",")
        advice = label(
            "A CSV file for any spreadsheet: edit it there and import it again. A creature table "
            "includes GM notes. It has no portraits, and only names its Feats and gear; "
            "to send everything, use Share with Another GM.",
            "muted",
            wrap=True,
        )
        table, separator = captioned(self._kind, "&Table"), captioned(self._separator, "&Separator")
        self.set_body(column(table, self._only, separator, advice), scaled(460), focus=self._kind)
        self._kind.edited.connect(self._show_selection)
        self._show_selection()

    def _selected(self, kind: Kind) -> list[Creature | Entry]:
        return [each for each in records_of(self._with_starters, kind) if each.id in self._ids]

    def _show_selection(self) -> None:
        count = len(self._selected(self._kind.value()))
        self._only.setText(f"Only the {count:,} selected" if count > 1 else "Only the selection")
        self._only.setEnabled(count > 0)
        self._only.setChecked(count > 1)

    def accept(self) -> None:
        workspace, kind = self._workspace, self._kind.value()
        campaign = self._with_starters if self._only.isChecked() else workspace.campaign
        records = self._selected(kind) if self._only.isChecked() else records_of(campaign, kind)
        separator = self._separator.value()

        def write(path: Path) -> str:
            export_table(campaign, kind, records, path, separator)
            return f"Exported {counted(len(records), 'row')} to {path.name}."

        name = legal_file_name(f"{campaign.name} {kind.title}", ".csv")
        super().accept()
        export_file(workspace, "Export a Table", "Tables (*.csv *.tsv)", name, write)
