"""What the exchange commands do."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.exchange.sharing.markdown import stat_block_markdown
from fragments_desktop.exchange.sharing.parcel import (
    SUFFIX,
    Parcel,
    decode_parcel,
    is_share_file,
    pack,
    read_parcel,
)
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals
from fragments_desktop.exchange.tables.export import table_text
from fragments_desktop.exchange.tables.kinds import CREATURES
from fragments_desktop.exchange.tables.reading import has_header, read_file, read_paste
from fragments_desktop.markup.source import MARKDOWN
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.storage.json_records import encode_record
from fragments_desktop.ui.exchange.export_dialog import ExportDialog
from fragments_desktop.ui.exchange.import_dialog import ImportDialog
from fragments_desktop.ui.exchange.notes import choose_destination, choose_vault, import_notes
from fragments_desktop.ui.exchange.share_dialog import ShareDialog, take_in
from fragments_desktop.ui.widgets.dialogs import ask, choose_file
from fragments_desktop.ui.widgets.folder import export_file, last_folder, remember_folder
from fragments_desktop.ui.workspace import Workspace

PARCEL = "application/x-fragments-share"

_TABLES = (*".csv .tsv .tab .txt .xlsx .xlsm .xls .ods .html .htm".split(), *MARKDOWN)  # noqa: SIM905
_KINDS = f"Tables, notes and share files (*{' *'.join(_TABLES)} *.json);;All files (*)"
_TextField = QLineEdit | QPlainTextEdit | QTextEdit


class Exchange:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    # In

    def choose(self) -> None:
        workspace = self._workspace
        choose_file(workspace.window, "Import", _KINDS, self._import, last_folder(workspace))

    def choose_notes(self) -> None:
        choose_vault(self._workspace)

    def take_file(self, path: Path) -> bool:
        if wanted := path.suffix.lower() in _TABLES or is_share_file(path) or path.is_dir():
            self._import(path)
        return wanted

    def _import(self, path: Path) -> None:
        as_note = partial(import_notes, self._workspace, path)
        if path.suffix.lower() not in MARKDOWN and not path.is_dir():
            self._import_contents(path)
        elif _has_tables(path):
            choices = {"As a note": as_note, "Its tables": partial(self._import_contents, path)}
            text = "It has tables that could be creatures or Library entries."
            ask(self._workspace.window, f"How should {path.name} come in?", text, choices, "Cancel")
        else:
            as_note()

    def _import_contents(self, path: Path) -> None:
        workspace = self._workspace
        try:
            if is_campaign_file(path):
                raise InputError(
                    f"{path.name} is a whole campaign. To take something from it, open it, "
                    "copy what you want, and paste that here."
                )
            contents = read_parcel(path) if is_share_file(path) else read_file(path)
        except InputError as error:
            ask(workspace.window, "Nothing was imported", str(error))
            return
        remember_folder(workspace, path)
        if not workspace.document.is_open:  # Dropped on the start page.
            workspace.run("file.new")
        if isinstance(contents, Parcel):
            ShareDialog(workspace, contents, path.name).open()
        else:
            ImportDialog(workspace, contents).open()

    def paste(self) -> None:
        data = QApplication.clipboard().mimeData() or QMimeData()
        if data.hasFormat(PARCEL):
            self._paste_parcel(decode_parcel(bytes(data.data(PARCEL).data())))
        elif files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
            self._import(Path(files[0]))
        elif (source := read_paste(data.html(), data.text())).sheets:
            ImportDialog(self._workspace, source).open()
        elif isinstance(field := QApplication.focusWidget(), _TextField) and not field.isReadOnly():
            field.paste()  # From the menu: the keys would have gone to the field.
        else:
            raise InputError(
                "Nothing here to paste. Copy creatures in another campaign, or copy a table "
                "with its header row from a browser or a spreadsheet."
            )

    def _paste_parcel(self, parcel: Parcel) -> None:
        found = arrivals(self._workspace.campaign, parcel)
        # Pasting what is already here makes a copy of it, as it does anywhere.
        leading = len(parcel.encounters or parcel.maps or parcel.creatures)
        answers = {each.id: Answer.BOTH for each in found[:leading] if not each.differences}
        if any(each.differences for each in found):
            ShareDialog(self._workspace, parcel, "the clipboard", answers).open()
        else:
            take_in(self._workspace, parcel, found, answers)

    # Out

    def export(self) -> None:
        ExportDialog(self._workspace).open()

    def export_notes(self) -> None:
        choose_destination(self._workspace)

    def share(self) -> None:
        parcel = self._selected("share")
        if parcel.encounters and any(each.role is Role.PC for each in parcel.creatures):
            ask(
                self._workspace.window,
                "Send your PCs too?",
                "Without them, the other GM's own party takes their place in the encounter.",
                {
                    "Without the PCs": lambda: self._save(self._selected("share", party=False)),
                    "With the PCs": lambda: self._save(parcel),
                },
                "Cancel",
            )
        else:
            self._save(parcel)

    def _save(self, parcel: Parcel) -> None:
        workspace, names = self._workspace, self._names(parcel)
        stem = names[0] + f" and {len(names) - 1} more" * (len(names) > 1)

        def write(path: Path) -> str:
            write_atomically(path, encode_record(parcel))
            return f"Saved {path.name}. The other GM drops it on their window."

        name = legal_file_name(stem, SUFFIX)
        export_file(workspace, "Share", "Share files (*.json)", name, write)

    def copy(self) -> None:
        if text := _selected_text(QApplication.focusWidget()):
            QApplication.clipboard().setText(text)
            return
        parcel = self._selected("copy")
        names = self._names(parcel)
        data = _lasting_mime_data()
        data.setData(PARCEL, encode_record(parcel))
        # For other programs: a spreadsheet takes the creatures as rows.
        if parcel.creatures and not parcel.encounters:
            rules, library = self._workspace.campaign.rules, Library(parcel.entries)
            alone = Campaign(rules=rules, library=library, creatures=parcel.creatures)
            data.setText(table_text(alone, CREATURES, parcel.creatures, "\t"))
        else:
            data.setText("\n".join(names))
        QApplication.clipboard().setMimeData(data)
        self._workspace.notify(f"Copied {listed(names, most=3)}. Paste into any campaign.")

    def copy_markdown(self) -> None:
        workspace = self._workspace
        selection = workspace.selection()
        ids = selection.creatures or [
            creature.id
            for creature in pack(
                workspace.campaign, (), selection.encounters, party=False
            ).creatures
        ]
        blocks = [stats for key in ids if (stats := lookup(workspace.campaign, key))]
        if not blocks:
            raise InputError("Select a creature to copy its stat block.")
        QApplication.clipboard().setText("\n".join(map(stat_block_markdown, blocks)))
        names = listed([stats.creature.name for stats in blocks], most=3)
        workspace.notify(f"Copied {names} as Markdown, without GM notes.")

    def _selected(self, verb: str, *, party: bool = True) -> Parcel:
        chosen = self._workspace.selection()
        # An encounter's own creatures come along anyway.
        creatures = () if chosen.encounters else chosen.creatures
        campaign = self._workspace.campaign
        parcel = pack(
            campaign, creatures, chosen.encounters, chosen.entries, chosen.maps, party=party
        )
        if not parcel.things:
            raise InputError(f"Select creatures, encounters, maps or Library entries to {verb}.")
        return parcel

    def _names(self, parcel: Parcel) -> list[str]:
        """Of what was selected, and not of what only comes along."""
        entries = parcel.entries[: len(self._workspace.selection().entries) or None]
        return [
            each.name for each in parcel.encounters or parcel.maps or parcel.creatures or entries
        ]


def _has_tables(path: Path) -> bool:
    try:
        return any(map(has_header, read_file(path).sheets))
    except InputError:
        return False


def _lasting_mime_data() -> QMimeData:
    """Made by Qt: the clipboard may outlive Python, and deleting one of Python's then crashes."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def _selected_text(widget: QWidget | None) -> str:
    """Read-only text leaves its Copy key to the window, and so does any field for the menu."""
    if isinstance(widget, QLineEdit | QLabel):
        return widget.selectedText()
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        return widget.textCursor().selection().toPlainText()
    return ""
