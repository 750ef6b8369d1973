"""Runs inside a bundle or an installed wheel, and tries everything that packaging can lose.

Arguments are more modules to import. It prints how the engine runs and the resources it read.
"""

import os
import pkgutil
import re
import sys
import tomllib
import traceback
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer, QEvent, QLibraryInfo, QPluginLoader, QSettings
from PySide6.QtGui import QFontDatabase, QIcon, QImage, QImageReader
from PySide6.QtWidgets import QAbstractItemView, QApplication, QMenu

import fragments_desktop
from fragments_desktop.assets import RESOURCES
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.drawing.fonts import FAMILY
from fragments_desktop.engine import turns
from fragments_desktop.ui.app import create
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.screens import RAIL, START
from fragments_desktop.ui.window import MainWindow


def main(modules: list[str]) -> int:
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    app = create()
    # Errors in Qt's slots come here too, and would otherwise only be printed.
    errors: list[BaseException] = []
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    reading = (partial(import_all, modules), name_the_engine, read_resources, read_pictures)
    for check in (*reading, load_plugins, tour):
        try:
            check()
        except Exception as error:
            errors.append(error)
    for each in errors:
        traceback.print_exception(each)
    app.shutdown()
    return 1 if errors else 0


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RuntimeError(otherwise)


def import_all(more: list[str]) -> None:
    own = pkgutil.walk_packages(fragments_desktop.__path__, "fragments_desktop.")
    for name in [*(module.name for module in own), *more]:
        if not name.endswith("__main__"):
            import_module(name)


def name_the_engine() -> None:
    print("interpreted" if turns.__file__.endswith((".py", ".pyc")) else "compiled")


def read_resources() -> None:
    for file in sorted(file for file in RESOURCES.rglob("*") if file.is_file()):
        if file.suffix == ".svg":
            require(not QIcon(str(file)).pixmap(24).isNull(), f"{file} draws nothing")
        elif file.suffix == ".ttf":
            require(QFontDatabase.addApplicationFont(str(file)) >= 0, f"{file} is not a font")
        elif file.suffix == ".toml":
            tomllib.loads(file.read_text(encoding="utf-8"))
        else:
            require(file.read_bytes(), f"{file} is empty")
        print(file.relative_to(RESOURCES).as_posix())


def read_pictures() -> None:
    """For portraits."""
    known = {bytes(kind.data()).decode() for kind in QImageReader.supportedImageFormats()}
    missing = {"png", "jpeg", "webp", "gif", "svg"} - known
    require(not missing, f"Qt cannot read {missing}")
    picture = QImage(str(RESOURCES / "app-icon.svg"))
    for kind in ("png", "jpeg", "webp"):
        buffer = QBuffer()
        picture.save(buffer, kind)  # type: ignore[call-overload]
        require(not QImage.fromData(buffer.data()).isNull(), f"Qt cannot write and read {kind}")


def load_plugins() -> None:
    """Those that a run without a display or a printer would not miss."""
    if sys.platform != "linux":
        return
    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    for name in (
        "platforms/libqxcb.so",
        "platforms/libqwayland.so",
        "wayland-shell-integration/libxdg-shell.so",
        "printsupport/libcupsprintersupport.so",
    ):
        loader = QPluginLoader(str(folder / name))
        # A computer without Wayland or CUPS has no use for their plugins.
        usable = loader.load() or re.search(r"lib(wayland-|cups\.so)", loader.errorString())
        require(usable, f"{name}: {loader.errorString()}")


def tour() -> None:
    """Paints every screen with the sample, in a profile of its own."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = QSettings(f"{profile}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(settings, Path(profile))
        window.workspace.document.load(sample_campaign())
        window.show()
        for screen in (START, *(destination.key for destination in RAIL)):
            window.workspace.go(Place(screen))
            QApplication.processEvents()
            window.grab()  # A fault in painting reaches `sys.excepthook`.
        # Windows and macOS have fonts of their own for lists and menus, which offscreen has not.
        widgets = (*window.findChildren(QAbstractItemView), *window.findChildren(QMenu))
        families = {widget.font().family() for widget in widgets}
        require(families == {FAMILY}, f"Lists and menus are set in {families}")
        window.workspace.close_guards.clear()
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        settings.sync()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
