"""Makes .venv from the pinned versions, compiles the engine if it can, and runs one task.

python3 packaging/dev.py run [ARGUMENT...]    the app; takes the `fragments` command line
python3 packaging/dev.py test [ARGUMENT...]   the tests; takes pytest's arguments
python3 packaging/dev.py lint                 ruff, mypy and import-linter
python3 packaging/dev.py bench [NAME...]      the benchmarks
python3 packaging/dev.py bundle               this system's bundle, into dist/
python3 packaging/dev.py check WHAT           try the bundle, a wheel or the last commit, installed
python3 packaging/dev.py windows [help]       the tests and the Windows bundle, under Wine
"""

# An old Python must be able to read this file, to be told that it is too old.
from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

# Always through Python: the scripts in .venv stop working when the checkout is moved.
TASKS = {
    "run": [["-P", "-m", "fragments_desktop"]],
    "test": [["-P", "-m", "pytest", "-c", str(ROOT / "pyproject.toml")]],
    "lint": [
        ["-m", "ruff", "check"],
        ["-m", "ruff", "format", "--check"],
        ["-m", "mypy"],
        ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    ],
    "bench": [["-m", "tests.benchmarks"]],
    "bundle": [[str(HERE / "bundle.py")]],
    "check": [[str(HERE / "check.py")]],
    "windows": [[str(HERE / "wine.py")]],
}


def main(argv: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Fragments needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if not argv or argv[0] not in TASKS:
        print(__doc__)
        return 0 if argv in (["-h"], ["--help"]) else 2
    task, *arguments = argv
    provide_system_libraries()
    more = [] if task == "run" else ["requirements-dev.txt"]
    provide_packages(["requirements.txt", "requirements-compile.txt", *more])
    if task not in ("lint", "windows"):
        set_up([str(PYTHON), str(HERE / "compile_engine.py")])
    if task == "test" and not arguments:
        arguments = ["--numprocesses=logical", "--maxprocesses=4"]
    if task == "test" and not any(a and os.path.exists(a.split("::")[0]) for a in arguments):  # noqa: PTH110
        arguments.insert(0, str(ROOT / "tests"))
    # These stay in the caller's folder, as their arguments may be relative paths.
    folder = None if task in ("run", "test", "windows") else ROOT
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    codes = [
        subprocess.call([str(PYTHON), *step, *arguments], cwd=folder, env=environment)
        for step in TASKS[task]
    ]
    return next((code for code in codes if code), 0)


def provide_system_libraries() -> None:
    sys.path.insert(0, str(ROOT))
    from fragments_desktop import system_libraries as libraries

    missing = libraries.missing(libraries.FOR_A_WINDOW)
    if missing and IS_ROOT and libraries.install_command(missing):
        install_as_root(libraries.install_command(missing))
    # Tests and Wayland do without the rest, and the app names them if it needs them.
    if libraries.missing(libraries.FOR_DRAWING):
        sys.exit(libraries.advice(missing))


def provide_packages(files: list[str]) -> None:
    # Each stamp is written last, so that an interrupted step is done again.
    made = VENV / "made"
    if not (made.exists() and PYTHON.exists() and set_up([str(PYTHON), "-c", ""]) == 0):
        make_venv()
        made.touch()
    for name in files:
        pins, stamp = (HERE / name).read_bytes(), VENV / name
        if stamp.exists() and stamp.read_bytes() == pins:
            continue
        print(f"Installing packaging/{name} into .venv", file=sys.stderr)
        # The files list everything, so nothing unpinned gets in. Reinstalling mends half a job.
        options = ["--no-deps", "--force-reinstall", "--quiet", "--disable-pip-version-check"]
        stamp.unlink(missing_ok=True)
        if set_up([str(PYTHON), "-m", "pip", "install", *options, "-r", str(HERE / name)]):
            sys.exit("pip could not install the packages. Mend what it reports and try again.")
        stamp.write_bytes(pins)


def make_venv() -> None:
    if not find_spec("ensurepip"):  # Debian and Ubuntu package it apart.
        command = ["apt-get", "install", "-y", f"python3.{sys.version_info.minor}-venv"]
        if not (IS_ROOT and shutil.which("apt-get") and install_as_root(command)):
            sys.exit(
                f"Python's venv module is incomplete. Install it with:\nsudo {' '.join(command)}"
            )
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}")


def install_as_root(command: list[str]) -> bool:
    if command[0] == "apt-get":
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        set_up(["apt-get", "update", "-qq"])
    return set_up(command) == 0


def set_up(command: list[str]) -> int:
    """Standard output is kept for the task itself, as `run show --json` may be piped."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
