"""Works the print dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

LIST = "What to print"


def ready(gm):
    gm.qtbot.waitUntil(lambda: "Making" not in gm.texts())
    return [page.title for page in gm.find("Preview").pages]


def ticked(gm):
    model = gm.find(LIST).model()
    cells = (model.index(row, 0) for row in range(model.rowCount()))
    return [
        c.data() for c in cells if c.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked
    ]


def ask_for_file(gm):
    gm.click("Export PDF…")
    gm.qtbot.waitUntil(lambda: isinstance(gm.dialog, QFileDialog))


def export(gm, path):
    ask_for_file(gm)
    gm.answer_file(path)
    gm.qtbot.waitUntil(lambda: gm.dialog is None)
    return path
