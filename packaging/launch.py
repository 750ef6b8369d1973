"""The bundle's program: the `fragments` command, plus `--self-check` and `--unregister`."""

import os
import sys

from fragments_desktop.cli import main


def provide_output() -> None:
    """A windowed program on Windows has no output streams unless they were redirected."""
    device = os.devnull
    if sys.platform == "win32" and len(sys.argv) > 1:
        import ctypes

        parent_process = -1
        if ctypes.windll.kernel32.AttachConsole(parent_process):
            device = "CONOUT$"
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(device, "w", encoding="utf-8"))  # noqa: PTH123, SIM115


def restore_environment() -> None:
    """Keeps the bundle's libraries from the programs it starts, such as the PDF viewer."""
    os.environ.pop("LD_LIBRARY_PATH", None)  # The dynamic loader has read it already.
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    provide_output()
    if sys.platform == "linux":
        restore_environment()
        # Python does this for itself when it is not bundled. Qt warns of a locale without UTF-8.
        if not any(map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))):
            os.environ["LC_CTYPE"] = "C.UTF-8"
    if sys.platform == "win32":
        import windows_file_type

        if sys.argv[1:] == ["--unregister"]:
            windows_file_type.unregister()
            sys.exit()
        if not sys.argv[1:]:  # As by a double click. A script's commands change nothing.
            windows_file_type.register(sys.executable)
    if sys.argv[1:2] == ["--self-check"]:
        import self_check

        sys.exit(self_check.main(sys.argv[2:]))
    sys.exit(main())
