"""`fragments [FILE]`."""

import gc
import os
import sys
from argparse import Namespace

from fragments_desktop.cli.qt_failures import explained


def run(arguments: Namespace) -> int:
    gc.disable()  # Until the window is up: what is made on the way is here to stay.
    with explained(_why_no_window):
        from fragments_desktop.ui import app

        application = app.create()
    return app.run(application, arguments.file)


def _why_no_window() -> str:
    from fragments_desktop import system_libraries

    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen and not chosen.startswith(("xcb", "wayland")):
        return f"Qt cannot start the platform “{chosen}” that QT_QPA_PLATFORM names."
    if sys.platform != "linux":
        return "Qt cannot open a window."
    if not display:
        return (
            "There is no display to open the window on. "
            "`fragments --help` lists the commands that need none."
        )
    if missing := system_libraries.missing(system_libraries.FOR_A_WINDOW):
        return system_libraries.advice(missing)
    return f"The window cannot be opened on the display “{display}”."
