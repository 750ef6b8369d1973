"""Works an installed copy's window with real keys, on a virtual display."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from installed import TIMEOUT_SECONDS, Installed, require


def add_a_monster_and_save(app: Installed, campaign: str) -> None:
    require(shutil.which("Xvfb") and shutil.which("xdotool"), "Install xvfb and xdotool.")
    file = app.documents / campaign
    before = file.read_bytes()
    with (
        virtual_display() as display,
        running(
            [*app.command, campaign],
            cwd=app.documents,
            env={**app.environment, "DISPLAY": display},
        ) as process,
    ):

        def xdotool(*arguments: str) -> str:
            environment = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}
            done = subprocess.run(
                ["xdotool", *arguments], env=environment, stdout=subprocess.PIPE, check=False
            )
            return done.stdout.decode(errors="replace").strip()

        def wait_for(condition: Callable[[], object], what: str) -> None:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not condition():
                require(process.poll() is None, f"The app ended before {what}.")
                require(time.monotonic() < deadline, f"Gave up waiting until {what}.")
                time.sleep(0.1)

        def window(title: str) -> str:
            return xdotool("search", "--onlyvisible", "--name", title)

        wait_for(lambda: window(r"\.fragments.*Fragments Desktop"), "the campaign opened")
        # There is no window manager to give the focus.
        xdotool("windowfocus", "--sync", window("Fragments Desktop"), "sleep", "0.5")
        xdotool("key", "ctrl+m")
        wait_for(lambda: window(r"\.fragments\*"), "the title showed a change")
        xdotool("key", "ctrl+s")
        wait_for(lambda: file.read_bytes() != before, "the campaign was saved")
        xdotool("key", "ctrl+q")
        require(process.wait(TIMEOUT_SECONDS) == 0, f"The app exited with {process.returncode}.")
    require(not list(app.home.rglob("errors.log")), "The app logged an error.")


@contextmanager
def virtual_display() -> Iterator[str]:
    # Xvfb picks a free number, and writes it once it is ready.
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1366x768x24",
    ]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout.readline().decode().strip() if server.stdout else ""
        require(number, "Xvfb did not start.")
        yield f":{number}"


@contextmanager
def running(command: list[str], **options: object) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:  # type: ignore[call-overload]
        try:
            yield process
        finally:
            process.terminate()
