"""Help > About."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QApplication, QLabel

from fragments_desktop import __version__
from fragments_desktop.assets import RESOURCES
from fragments_desktop.ui.error_log import versions
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import MARGIN, STRETCH, button, column, label, row
from fragments_desktop.ui.workspace import Workspace

# Only a bundle has this file, as only a bundle ships other people's programs.
NOTICES = RESOURCES / "THIRD-PARTY-NOTICES.txt"

_PURPOSE = (
    "An offline Game Master’s tool for the tabletop game Fragments. "
    "The game belongs to its author; this app is unofficial."
)
_CREDITS = (
    "Free software under the MIT licence. Made with Qt and PySide6 (GNU LGPL 3), Python, msgspec, "
    "calamine, charset-normalizer, the Inter and Spectral typefaces, and Lucide icons."
)


def install(workspace: Workspace) -> None:
    action = workspace.command(
        "help.about",
        "&About Fragments Desktop",
        lambda: _show(workspace),
        menu="Help/about",
        needs_campaign=False,
    )
    action.setMenuRole(QAction.MenuRole.AboutRole)


def _show(workspace: Workspace) -> None:
    from fragments_desktop.ui.widgets.dialogs import Dialog

    dialog = Dialog(workspace.window, "About Fragments Desktop", dismiss="Close")
    picture = QLabel()
    picture.setPixmap(QApplication.windowIcon().pixmap(scaled(88)))
    system = label(versions(), "small", wrap=True)
    system.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def open_data_folder() -> None:
        workspace.data_folder.mkdir(parents=True, exist_ok=True)
        QDesktopServices.openUrl(QUrl.fromLocalFile(workspace.data_folder))

    links = [button("Open data folder", open_data_folder, tip=str(workspace.data_folder))]
    if NOTICES.exists():
        notices = QUrl.fromLocalFile(NOTICES)
        links.append(button("Licences", lambda: QDesktopServices.openUrl(notices)))
    text = column(
        label("Fragments Desktop", "title"),
        label(f"Version {__version__}", "muted"),
        label(_PURPOSE, wrap=True),
        label(_CREDITS, "muted", wrap=True),
        system,
        row(*links, STRETCH),
    )
    dialog.set_body(row(column(picture, STRETCH), (text, 1), gap=MARGIN), width=scaled(540))
    dialog.buttons.buttons()[0].setFocus()
    dialog.open()
