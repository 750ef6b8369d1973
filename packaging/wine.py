"""Tests and bundles with Windows Python under Wine. Run it as `dev.py windows`.

dev.py windows                      the tests, then the zip, which is checked and put into dist/
dev.py windows test [ARGUMENT...]   only the tests; takes pytest's arguments
dev.py windows bundle               only the zip
dev.py windows run [ARGUMENT...]    the last bundle, on your display

Wine's files are in the folder that FRAGMENTS_WINE names, or else in your cache folder.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from packaging.requirements import Requirement
from platformdirs import user_cache_path

import cross_compile
from cross_compile import COMPILER
from dev import IS_ROOT, install_as_root
from project import DIST, HERE, ROOT
from real_window import virtual_display

FOLDER = Path(os.environ.get("FRAGMENTS_WINE") or user_cache_path("fragments-wine")).absolute()
_DRIVE = FOLDER / "prefix" / "drive_c"
_SYSTEM = _DRIVE / "windows" / "system32"
_PYTHON = _DRIVE / "python"
_PACKAGES = _PYTHON / "Lib" / "site-packages"
# A copy, so that Linux's bundle and compiled engine are left alone.
_CHECKOUT = _DRIVE / "checkout"

_PYTHON_VERSION = "3.11"
_DEBIAN_PACKAGES = {
    "wine": "wine wine64",
    "wineserver": "wine wine64",
    COMPILER: "gcc-mingw-w64-x86-64-win32",
    "Xvfb": "xvfb",
    "git": "git",
}
# Microsoft's own, as Wine's lack functions that Python and Qt call.
_RUNTIME = ("ucrtbase", "msvcp140", "msvcp140_1", "msvcp140_2", "vcruntime140", "vcruntime140_1")


def main(arguments: list[str]) -> int:
    task, *more = arguments or ["all"]
    if task not in ("all", "test", "bundle", "run"):
        print(__doc__)
        return 0 if task == "help" else 2
    provide_tools()
    if task == "run":
        program = _CHECKOUT / "dist" / "fragments" / "fragments.exe"
        if not program.exists():
            sys.exit("There is no bundle yet. Run `dev.py windows bundle` first.")
        return subprocess.call(["wine", program, *more], env=_environment())
    with _wine_on_a_virtual_display():
        set_up()
        copy_checkout()
        if cross_compile.build(_CHECKOUT, _PYTHON, _python):
            sys.exit("The engine could not be compiled for Windows.")
        tested = 0 if task == "bundle" else _python("-m", "pytest", *more)
        # Even after a failed test, so that one run shows every fault.
        return (0 if task == "test" else bundle()) or tested


def provide_tools() -> None:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("This task needs Linux on x86-64. On Windows itself, use `test` and `bundle`.")
    if tools := [tool for tool in _DEBIAN_PACKAGES if not shutil.which(tool)]:
        packages = " ".join(dict.fromkeys(_DEBIAN_PACKAGES[tool] for tool in tools))
        command = f"apt-get install -y --no-install-recommends {packages}"
        if not (IS_ROOT and shutil.which("apt-get") and install_as_root(command.split())):
            sys.exit(f"This task needs {', '.join(tools)}. On Debian:\nsudo {command}")
    if not shutil.which("micromamba"):
        sys.exit(
            "This task needs micromamba on the PATH, to fetch conda-forge's Python for Windows. "
            "It is a single program, from the Mamba project."
        )


def set_up() -> None:
    """Does nothing if the last set-up was finished, and from the same recipe."""
    recipe = [Path(__file__), *sorted(HERE.glob("stand_ins/*")), *sorted(HERE.glob("req*.txt"))]
    mark, stamp = f"{zlib.crc32(b''.join(map(Path.read_bytes, recipe))):08x}", FOLDER / "made"
    if stamp.exists() and stamp.read_text("ascii") == mark:
        return
    print(f"Setting up Wine and Windows Python in {FOLDER}", flush=True)
    stamp.unlink(missing_ok=True)
    icu = FOLDER / "icu"
    for old in (_DRIVE.parent, icu):
        shutil.rmtree(old, ignore_errors=True)
    _wine("wineboot", "--init")
    _wine("winecfg", "-v", "win10")
    _fetch(_PYTHON, f"python={_PYTHON_VERSION}", "pip")
    _fetch(icu, "icu")
    _install_wheels()
    # The first program with a window starts Wine's desktop, which would hold its output open.
    (_PACKAGES / "desktop.pth").write_text("import ctypes; ctypes.windll.user32.GetDesktopWindow()")
    for name in _RUNTIME:
        shutil.copy(_PYTHON / f"{name}.dll", _SYSTEM)
    sources = [*HERE.glob("stand_ins/*.c"), _icu_forwarder(icu / "Library" / "bin")]
    for source in sources:
        _run(COMPILER, "-shared", "-s", "-o", _SYSTEM / f"{source.stem}.dll", source)
    # In the registry, as the checks start programs with a bare environment.
    for name in (*_RUNTIME, *(source.stem for source in sources)):
        _wine("reg", "add", r"HKCU\Software\Wine\DllOverrides", "/v", name, "/d", "native", "/f")
    stamp.write_text(mark, "ascii")


def copy_checkout() -> None:
    """What was made there stays: the engine, the bundle, and pytest's list of failures."""
    listing = ["git", "-C", str(ROOT), "ls-files", "-z", "-co", "--exclude-standard"]
    names = os.fsdecode(subprocess.check_output(listing)).split("\0")
    names = [name for name in names if (ROOT / name).is_file()]
    copied = _DRIVE / "copied"
    for old in copied.read_text("utf-8").splitlines() if copied.exists() else ():
        (_CHECKOUT / old).unlink(missing_ok=True)
    copied.write_text("\n".join(names), "utf-8")
    for name in names:
        (_CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, _CHECKOUT / name)


def bundle() -> int:
    shutil.rmtree(_CHECKOUT / "dist", ignore_errors=True)
    if code := _python("packaging/bundle.py") or _python("packaging/check.py", "bundle"):
        return code
    DIST.mkdir(exist_ok=True)
    made = shutil.copy(next((_CHECKOUT / "dist").glob("*.zip")), DIST)
    print(f"{made} passed its check under Wine.")
    return 0


def windows_pins() -> list[str]:
    """pip would judge each line's marker by the system that it runs on."""
    files = sorted(HERE.glob("requirements*.txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    pins = (Requirement(line) for line in lines if not line.startswith("#"))
    return [
        f"{pin.name}{pin.specifier}"
        for pin in pins
        if not pin.marker or pin.marker.evaluate({"sys_platform": "win32"})
    ]


def _install_wheels() -> None:
    install = ("-m", "pip", "install", "-qq", "--no-deps", "--no-compile", "--upgrade")
    kind = ("--platform", "win_amd64", "--python-version", _PYTHON_VERSION, "--only-binary=:all:")
    _run(sys.executable, *install, *kind, "--target", _PACKAGES, *windows_pins())


def _fetch(folder: Path, *packages: str) -> None:
    source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
    _run("micromamba", "create", "-y", "-q", "--always-copy", "-p", folder, *source, *packages)


def _icu_forwarder(libraries: Path) -> Path:
    """Windows has ICU under plain names. Any other build adds its version to each."""
    real = next(libraries.glob("icuuc[0-9]*.dll"))
    version = real.stem.removeprefix("icuuc")
    for library in (real, libraries / f"icudt{version}.dll"):
        shutil.copy(library, _SYSTEM)
    names = re.findall(rf"(?i)\0(ucnv_\w+)_{version}(?=\0)", real.read_text("latin-1"))
    exports = (f"{name} = {real.stem}.{name}_{version}" for name in sorted(set(names)))
    definition = libraries / "icuuc.def"
    definition.write_text("\n".join(["EXPORTS", *exports, ""]), "ascii")
    return definition


@contextmanager
def _wine_on_a_virtual_display() -> Iterator[None]:
    (FOLDER / "home").mkdir(parents=True, exist_ok=True)
    with virtual_display() as display:
        os.environ["DISPLAY"] = display
        try:
            yield
        finally:
            # Only this prefix's programs, which would otherwise outlive their display.
            subprocess.call(["wineserver", "--kill"], env=_environment())


def _environment() -> dict[str, str]:
    nowhere = FOLDER / "nowhere"
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in ("PATH", "DISPLAY", "XAUTHORITY", "TERM")
    }
    return kept | {
        "HOME": str(FOLDER / "home"),  # Or Wine would link Documents to the user's own.
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(_DRIVE.parent),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        # No offers to download Mono and Gecko, no menu entries, and no debugger to wait for.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        # Wine would otherwise look for the computer's printers and drives, and wait for them.
        "CUPS_SERVER": str(nowhere),
        "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={nowhere}",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={nowhere}",
    }


def _python(*arguments: str) -> int:
    paths = {"PYTHONPATH": r"C:\checkout", "WINEPATH": r"C:\python;C:\python\Library\bin"}
    command = ["wine", r"C:\python\python.exe", "-u", *arguments]
    # Through a pipe, as Windows Python cannot start with a Linux file for its output.
    with subprocess.Popen(
        command,
        cwd=_CHECKOUT,
        env=_environment() | paths,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 4096):
            print(output.decode("cp1252", "replace"), end="", flush=True)
    return process.returncode


def _wine(*arguments: str) -> None:
    _run("wine", *arguments, environment=_environment())


def _run(*command: str | Path, environment: dict[str, str] | None = None) -> None:
    if subprocess.call(command, env=environment, stdout=subprocess.DEVNULL):
        sys.exit(f"The set-up failed at: {' '.join(map(str, command[:4]))}")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
