"""Turns the ways in which Qt fails to start into a plain message and exit code 2."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fragments_desktop.cli import BAD_INPUT
from fragments_desktop.common.errors import InputError


@contextmanager
def explained(reason: Callable[[], str]) -> Iterator[None]:
    """Goes around the making of the application. `reason` is asked only if Qt gives up."""
    try:
        import PySide6.QtWidgets  # noqa: F401
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    except ImportError as error:
        from fragments_desktop import system_libraries as libraries

        if libraries.missing(libraries.FOR_DRAWING):
            raise InputError(libraries.advice(libraries.missing(libraries.FOR_A_WINDOW))) from None
        raise InputError(f"Qt cannot be loaded: {error}") from None

    # PySide reads the source of every later import for its `__feature__`s, which we do not use.
    vars(builtins)["__import__"] = vars(builtins).get("__orig_import__", __import__)

    # Held back, because Qt blames a missing libxcb-cursor whatever the cause.
    held: list[str] = []

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            # Qt aborts as soon as this returns, and no exception can pass through it.
            print(f"fragments: {reason()}", file=sys.stderr, flush=True)
            os._exit(BAD_INPUT)
        held.append(message)

    # Whoever asks Qt to explain its plugins wants Qt's own words.
    if "QT_DEBUG_PLUGINS" not in os.environ:
        qInstallMessageHandler(handle)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
    for message in held:
        print(message, file=sys.stderr)


def start_without_display(failure: str) -> None:
    """An application that needs no display, and keeps Qt's remarks off standard error."""
    with explained(lambda: failure):
        from PySide6.QtCore import QLoggingCategory
        from PySide6.QtGui import QGuiApplication

        if not QGuiApplication.instance():
            QLoggingCategory.setFilterRules("*=false")
            # Offscreen finds no system fonts on Windows, whose own platform needs no display.
            platform = "windows" if sys.platform == "win32" else "offscreen"
            # A desktop's theme plugin would go looking for the display.
            os.environ.pop("QT_QPA_PLATFORMTHEME", None)
            QGuiApplication(["fragments", "-platform", platform])
