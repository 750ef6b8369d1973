"""What comes in: a file that is chosen or dropped, or the clipboard."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.maps.reading import SUFFIXES as MAPS
from fragments_desktop.exchange.sharing.parcel import (
    Parcel,
    decode_parcel,
    is_share_file,
    read_parcel,
)
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals
from fragments_desktop.exchange.tables.reading import has_header, read_file, read_paste
from fragments_desktop.markup.source import MARKDOWN
from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.ui.exchange.import_dialog import ImportDialog
from fragments_desktop.ui.exchange.notes import import_notes
from fragments_desktop.ui.exchange.outgoing import PARCEL
from fragments_desktop.ui.exchange.share_dialog import ShareDialog, take_in
from fragments_desktop.ui.widgets.dialogs import ask, choose_file
from fragments_desktop.ui.widgets.folder import last_folder, remember_folder
from fragments_desktop.ui.workspace import Workspace

_BOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_TABLES = (".csv", ".tsv", ".tab", ".txt", *_BOOKS, ".html", ".htm", *MARKDOWN)
_SUFFIXES = (*_TABLES, *MAPS, ".json")
_KINDS = f"Tables, notes, maps and share files (*{' *'.join(_SUFFIXES)});;All files (*)"
_TextField = QLineEdit | QPlainTextEdit | QTextEdit


def choose(workspace: Workspace) -> None:
    choose_file(
        workspace.window, "Import", _KINDS, partial(_import, workspace), last_folder(workspace)
    )


def take_file(workspace: Workspace, path: Path) -> bool:
    if wanted := path.suffix.lower() in _TABLES or is_share_file(path) or path.is_dir():
        _import(workspace, path)
    return wanted


def _import(workspace: Workspace, path: Path) -> None:
    as_note = partial(import_notes, workspace, path)
    if path.suffix.lower() in MAPS:
        workspace.open_file(path)
    elif path.suffix.lower() not in MARKDOWN and not path.is_dir():
        _import_contents(workspace, path)
    elif _has_tables(path):
        choices = {"As a note": as_note, "Its tables": partial(_import_contents, workspace, path)}
        text = "It has tables that could be creatures or Library entries."
        ask(workspace.window, f"How should {path.name} come in?", text, choices, "Cancel")
    else:
        as_note()


def _import_contents(workspace: Workspace, path: Path) -> None:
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
    workspace.need_campaign()
    if isinstance(contents, Parcel):
        ShareDialog(workspace, contents, path.name).open()
    else:
        ImportDialog(workspace, contents).open()


def paste(workspace: Workspace) -> None:
    data = QApplication.clipboard().mimeData() or QMimeData()
    if data.hasFormat(PARCEL):
        _paste_parcel(workspace, decode_parcel(bytes(data.data(PARCEL).data())))
    elif files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        _import(workspace, Path(files[0]))
    elif (source := read_paste(data.html(), data.text())).sheets:
        ImportDialog(workspace, source).open()
    elif isinstance(field := QApplication.focusWidget(), _TextField) and not field.isReadOnly():
        field.paste()  # From the menu: the keys would have gone to the field.
    else:
        raise InputError(
            "Nothing here to paste. Copy creatures in another campaign, or copy a table "
            "with its header row from a browser or a spreadsheet."
        )


def _paste_parcel(workspace: Workspace, parcel: Parcel) -> None:
    found = arrivals(workspace.campaign, parcel)
    # Pasting what is already here makes a copy of it, as it does anywhere.
    leading = len(parcel.encounters or parcel.maps or parcel.creatures)
    answers = {each.id: Answer.BOTH for each in found[:leading] if not each.differences}
    if any(each.differences for each in found):
        ShareDialog(workspace, parcel, "the clipboard", answers).open()
    else:
        take_in(workspace, parcel, found, answers)


def _has_tables(path: Path) -> bool:
    try:
        return any(map(has_header, read_file(path).sheets))
    except InputError:
        return False
