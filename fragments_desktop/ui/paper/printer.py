"""Choosing a printer in the system's dialog, and sending pages to it."""

from collections import deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.printing.marks import Page
from fragments_desktop.printing.output import Steps, for_both_sides, paint_pages
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.painting import paint_page


def choose_printer(
    parent: QWidget, title: str, setup: PageSetup, count: int, then: Callable[[QPrinter], object]
) -> None:
    if not QPrinterInfo.availablePrinterNames():
        raise InputError(
            "No printer is set up on this computer. Add one in the system's settings, "
            "or choose Export PDF and print the file elsewhere."
        )
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(setup.page_size)
    dialog = QPrintDialog(printer, parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Export PDF does this, and cannot damage a file.
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintToFile, False)
    dialog.setMinMax(1, count)
    # The closure keeps the printer alive for as long as the dialog needs it.
    dialog.finished.connect(lambda accepted: accepted and then(printer))
    QDialog.open(dialog)  # Its own overload, which wants a slot, hides this one.


def pages_for(printer: QPrinter, pages: Sequence[Page]) -> list[Page]:
    """Those in the range that was given in the system's dialog."""
    ranges = printer.pageRanges()
    if printer.printRange() != QPrinter.PrintRange.PageRange or ranges.isEmpty():
        return list(pages)
    wanted = [page for number, page in enumerate(pages, start=1) if ranges.contains(number)]
    if not wanted:
        raise InputError(f"There are no pages in the range {ranges.toString()}.")
    return wanted


def arranged(printer: QPrinter, pages: list[Page]) -> list[Page]:
    """With the sides, order and copies that Qt leaves to the application."""
    if printer.duplex() != QPrinter.DuplexMode.DuplexNone:
        pages = for_both_sides(pages)
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages = pages[::-1]
    return pages if printer.supportsMultipleCopies() else pages * printer.copyCount()


def rehearse(pages: Sequence[Page]) -> Steps:
    """Paints each page on nothing, so that Cancel or a fault comes before the printer has any."""
    for page in pages:
        scrap = QImage(1, 1, QImage.Format.Format_RGB32)
        with QPainter(scrap) as painter:
            paint_page(painter, page, 1)
        yield


def send(printer: QPrinter, pages: Sequence[Page], setup: PageSetup) -> None:
    """In one go: `QPrinter.abort` may fail, and CUPS then prints the pages painted so far."""
    printer.setFullPage(True)  # The pages have their own margins.
    deque(paint_pages(printer, pages, setup), maxlen=0)
    if printer.printerState() in (QPrinter.PrinterState.Error, QPrinter.PrinterState.Aborted):
        raise InputError("The printer reported a fault. Check it, or choose Export PDF.")
