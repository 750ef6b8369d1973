"""What to print on the left, the pages on the right, and the printer or a PDF below."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar

from fragments_desktop.campaign.printed import mark_printed
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.marks import Page
from fragments_desktop.printing.output import Steps, for_a_file, write_pdf
from fragments_desktop.printing.page_ranges import pages_in, whole_sheets
from fragments_desktop.printing.printout import Printout
from fragments_desktop.storage.campaign_file import refuse_campaign_file
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.ui.forecast_settings import saved_current_hp, saved_targets
from fragments_desktop.ui.paper import printer as system
from fragments_desktop.ui.paper.offer import offers
from fragments_desktop.ui.paper.preview import Preview, Zoom
from fragments_desktop.ui.paper.setup_form import SetupForm
from fragments_desktop.ui.paper.tick_list import TickList
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    column,
    frame,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog, choose_target
from fragments_desktop.ui.widgets.fields import CheckField, Choice, SearchField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.workspace import Workspace

_PRINT, _EXPORT = "&Print…", "&Export PDF…"


class PrintDialog(Dialog):
    def __init__(
        self, workspace: Workspace, title: str, items: Sequence[Item], *, to_pdf: bool
    ) -> None:
        super().__init__(workspace.window, title, _EXPORT if to_pdf else _PRINT)
        self._workspace = workspace
        self._main, other = (self._export, self._print) if to_pdf else (self._print, self._export)
        self._other_button = self.add_button(
            _PRINT if to_pdf else _EXPORT, partial(self._once_ready, other)
        )
        self._waiting: Callable[[], None] | None = None  # Asked for before the pages were ready.
        self._slices = Slices(self, failed=self._failed)
        self._build(items)
        self._printout = Printout(workspace.campaign, (), self._setup.value)

        self._slices.progressed.connect(self._show_progress)
        self.finished.connect(self._slices.stop)
        for signal in (
            self._list.changed,
            self._setup.changed,
            self._gm_notes.toggled,
            self._save_ink.toggled,
        ):
            signal.connect(self._lay_out)
        self._range.textChanged.connect(self._show_choice)
        self._zoom.edited.connect(self._preview.set_zoom)
        self._preview.zoom_wanted.connect(
            lambda: self._zoom.setCurrentIndex(int(self._zoom.value() is Zoom.PAGE))
        )
        self.action_button.setFocus()
        self._lay_out()

    def accept(self) -> None:
        """The dialog stays until the pages have gone out."""
        self._once_ready(self._main)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list.show_first_ticked()

    def _build(self, items: Sequence[Item]) -> None:
        self._list = TickList(offers(self._workspace.campaign, items), items)
        search = SearchField("Search what to print", self._list)
        search.textChanged.connect(self._list.search)
        self._setup = SetupForm(self._workspace.settings)
        self._range = QLineEdit(placeholderText="All, or like 1-3, 5", maxLength=200)
        self._range.setAccessibleName("Pages")
        self._gm_notes = CheckField(
            "GM &notes in stat blocks", value=True, tip="They are never on a character sheet."
        )
        self._save_ink = CheckField(
            "Save &ink on maps and tokens", tip="Outlines in place of colours, and pale pictures."
        )
        options = (self._setup, captioned(self._range, "Pa&ges"), self._gm_notes, self._save_ink)
        listing = on_card(self._list)
        self._side = frame(column(search, (listing, 1), *options))
        keep_width(self._side, 300)

        self._status = label(look="strong")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(160, 8)
        self._zoom = Choice("Zoom", Zoom)
        self._preview = Preview(self._setup.value)
        self._warning = Message("warning")
        top = row(self._status, self._bar, STRETCH, self._zoom)
        pages = column(top, self._warning, (self._preview, 1))
        size = self._workspace.window.size()
        self.set_body(
            row(self._side, (pages, 1), gap=MARGIN), size.width() - 120, size.height() - 50
        )

    # Making the pages

    def _lay_out(self) -> None:
        earlier, self._waiting = self._printout, None
        self._first = not self._preview.pages  # Then no page is newer than the others.
        self._printout = Printout(
            self._workspace.campaign,
            self._list.items(),
            self._setup.value,
            gm_notes=self._gm_notes.isChecked(),
            save_ink=self._save_ink.isChecked(),
            targets=saved_targets(self._workspace.settings),
            current_hp=saved_current_hp(self._workspace.settings),
        )
        self._allow_output(bool(self._printout.items))
        self._slices.hurry(self._printout.steps(earlier), self._laid_out)

    def _laid_out(self) -> None:
        self._show_pages("Tick something on the left to see its pages.")
        self._show_choice()
        waiting, self._waiting = self._waiting, None
        if waiting:
            self._attempt(waiting)

    def _failed(self, text: str) -> None:
        if not self._printout.pages:
            self._show_pages("These pages cannot be made. The reason is below.")
        self._show_problem(text)

    def _show_pages(self, empty_text: str) -> None:
        self._preview.empty_text = empty_text
        self._preview.show_pages(self._printout.pages, self._printout.setup, stay=self._first)
        self._warning.say(self._printout.warning)

    def _indexes(self) -> list[int]:
        count = len(self._printout.pages)
        return pages_in(self._range.text(), count) if count else []

    def _chosen(self) -> list[Page]:
        return [self._printout.pages[index] for index in self._indexes()]

    def _show_choice(self) -> None:
        if self._slices.busy or (self._printout.items and not self._printout.pages):
            return
        try:
            indexes = self._indexes()
        except InputError as error:
            self._show_problem(str(error))
        else:
            self._preview.show_chosen(indexes)
            self._show_problem("")

    def _show_progress(self) -> None:
        if self._side.isEnabled():
            printout = self._printout
            waits = [item.kind for item in printout.items[printout.done :][:1]] == [Kind.ENCOUNTER]
            why = ", and then going ahead" if self._waiting else " and their forecasts" * waits
            self._status.setText(f"Making the pages{why}…")
            self._bar.setRange(0, len(printout.items))
            self._bar.setValue(printout.done)
            if waits and len(printout.so_far) > len(self._preview.pages):
                self._preview.show_pages([*printout.so_far], printout.setup, stay=True)
        self._bar.show()

    def _show_problem(self, text: str) -> None:
        """Also puts the dialog back at rest."""
        self.problem.say(text)
        self._bar.hide()
        self._side.setEnabled(True)
        self._allow_output(bool(self._printout.pages))
        chosen, count = len(self._preview.chosen), len(self._preview.pages)
        self._status.setText(f"{chosen:,} of " * (chosen < count) + counted(count, "page"))

    def _allow_output(self, allowed: bool) -> None:
        for each in (self.action_button, self._other_button):
            each.setEnabled(allowed)

    # Sending them out

    def _once_ready(self, action: Callable[[], None]) -> None:
        if self._slices.busy:
            self._waiting = action
        else:
            self._attempt(action)

    def _attempt(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except InputError as error:
            self._show_problem(str(error))

    def _export(self) -> None:
        name = legal_file_name(self._printout.title, ".pdf")
        write = partial(self._attempt, self._write, self._chosen())
        choose_target(self, "Export PDF", "PDF files (*.pdf)", write, self._folder() / name)

    def _folder(self) -> Path:
        last, path = self._workspace.settings.value("paper/folder"), self._workspace.document.path
        if isinstance(last, str) and os.path.isdir(last):  # noqa: PTH112 (Path.is_dir can raise)
            return Path(last)
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return path.parent if path else Path(QStandardPaths.writableLocation(documents))

    def _write(self, pages: list[Page], path: Path) -> None:
        workspace, printout = self._workspace, self._printout
        refuse_campaign_file(path, workspace.document.path)
        pages = for_a_file(pages, printout.setup)

        def written() -> None:
            workspace.settings.setValue("paper/folder", str(path.parent))
            self._finish(pages)
            workspace.notify(
                f"Wrote {counted(len(pages), 'page')} to {path.name}.",
                "Open",
                partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path)),
            )

        self._send(write_pdf(pages, printout.setup, printout.title, path), len(pages), written)

    def _print(self) -> None:
        printout, pages = self._printout, self._chosen()
        then = partial(self._attempt, self._print_on, pages)
        system.choose_printer(self, printout.title, printout.setup, len(pages), then)

    def _print_on(self, chosen: list[Page], printer: QPrinter) -> None:
        pages = system.pages_for(printer, chosen)
        sides = system.arranged(printer, pages)

        def hand_over() -> None:
            self._status.setText("Sending to the printer…")
            self.buttons.setEnabled(False)  # It is too late for Cancel.
            self.repaint()
            try:
                system.send(printer, sides, self._printout.setup)
            finally:
                self.buttons.setEnabled(True)
            self._finish(pages)
            self._workspace.notify(f"Sent {counted(len(pages), 'page')} to the printer.")

        self._send(system.rehearse(sides), len(sides), partial(self._attempt, hand_over))

    def _send(self, steps: Steps, count: int, then: Callable[[], None]) -> None:
        def counting() -> Steps:
            with closing(steps):
                for number, _ in enumerate(steps, start=1):
                    self._status.setText(f"Preparing page {number:,} of {count:,}…")
                    self._bar.setValue(number)
                    yield

        self._side.setEnabled(False)
        self._allow_output(False)
        self._bar.setRange(0, count)
        self._slices.hurry(counting(), then)

    def _finish(self, pages: list[Page]) -> None:
        ids = whole_sheets(pages, self._printout.pages)
        self._workspace.edit("Mark sheets as printed", lambda campaign: mark_printed(campaign, ids))
        self.done(QDialog.DialogCode.Accepted)
