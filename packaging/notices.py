"""The licence notices of everything in a bundle, gathered from what is installed."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution, packages_distributions, version
from pathlib import Path

from project import HERE, NAME, ROOT, SYSTEM, Entry, pins

Notice = tuple[str, str]  # A heading and its text.

_QT = """\
Copyright (C) The Qt Company Ltd. and other contributors.

Qt, PySide6 and Shiboken6 are used unchanged, under version 3 of the GNU Lesser General Public
License, which follows. They are separate files in the PySide6 and shiboken6 folders of this
bundle, and you may replace them with your own builds. Their source code is at
https://download.qt.io/official_releases/qt/ and
https://download.qt.io/official_releases/QtForPython/"""

_PYINSTALLER = """\
Copyright (c) PyInstaller Development Team. The launcher is under the GNU General Public License,
version 2 or later, with an exception that lets it be shipped in any program. Its start-up scripts
are under the Apache License 2.0, which follows."""

_MICROSOFT = """\
Copyright (c) Microsoft Corporation. The vcruntime and msvcp libraries are passed on unchanged, as
they come with Python and PySide6, under Microsoft's terms for distributable code."""


def refuse_strangers(entries: list[Entry]) -> None:
    """A test tool that some library imports if it can would otherwise ship without its notice."""
    shipped = {distribution(name).name for name in (*pins(), "pyinstaller")}
    owners = packages_distributions()
    strangers = {
        owner
        for target, source, _ in entries
        if "site-packages" in Path(source).parts
        for owner in owners.get(re.split(r"[./\\]", target)[0], ())
    } - shipped
    if strangers:
        sys.exit(f"Exclude {sorted(strangers)} in fragments.spec, or add to requirements.txt.")


def text(binaries: list[Entry]) -> str:
    notices = list(_notices(binaries))
    contents = "\n".join(f"  {heading}" for heading, _ in notices)
    sections = (f"{'=' * 79}\n{heading}\n{'=' * 79}\n\n{body.strip()}" for heading, body in notices)
    return "\n\n".join([f"{NAME} and the works that ship with it:", contents, *sections]) + "\n"


def _notices(binaries: list[Entry]) -> Iterator[Notice]:
    licenses = HERE / "licenses"
    yield NAME, _read(ROOT / "LICENSE")
    yield f"Qt, PySide6 and Shiboken6 {version('PySide6_Essentials')}", _QT
    yield "Works within Qt", _read(licenses / "Qt-components.txt")
    yield f"Python {sys.version.split()[0]}", _python_license()
    yield "Works within Python", _read(licenses / "Python-components.txt")
    for name in pins():
        if name not in ("PySide6_Essentials", "shiboken6"):  # Their wheels lack the LGPL.
            yield f"{name} {version(name)}", _package_notice(name)
    yield f"mypyc {version('mypy')}, whose run-time is in the engine", _package_notice("mypy")
    yield f"PyInstaller {version('pyinstaller')}", _PYINSTALLER
    for file in sorted((ROOT / "resources").rglob("LICENSE*")):  # Typefaces and icons.
        yield f"The files in {file.parent.relative_to(ROOT).as_posix()}", _read(file)
    if SYSTEM == "linux":
        yield from _system_libraries(binaries)
    if SYSTEM == "windows":
        yield "Microsoft Visual C++ runtime", _MICROSOFT
        mingw = _read(licenses / "MinGW-w64.txt")
        yield "MinGW-w64 runtime, which is in an engine that was compiled on Linux", mingw
    yield "GNU Lesser General Public License 3", _read(licenses / "LGPL-3.txt")
    yield "GNU General Public License 3, which the LGPL adds to", _read(licenses / "GPL-3.txt")
    yield "Apache License 2.0", _read(licenses / "Apache-2.0.txt")


def _python_license() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")  # The second is conda's.
    for file in (Path(folder, name) for folder in folders for name in names):
        if file.exists():
            return _read(file)
    sys.exit(f"Python's LICENSE.txt is in neither {' nor '.join(folders)}.")


def _package_notice(name: str) -> str:
    files = distribution(name).files or []
    licenses = (file for file in files if "licenses" in file.parts or file.name == "LICENSE")
    parts = [file.read_text(encoding="utf-8") for file in licenses]
    if not parts:
        sys.exit(f"{name} has no licence file to ship.")
    # A wheel made from Rust lists the crates that were compiled into it.
    for file in files:
        if file.name.endswith(".cyclonedx.json"):
            crates = json.loads(file.read_text(encoding="utf-8"))["components"]
            lines = (
                f"  {crate['name']} {crate['version']} ({crate['licenses'][0]['expression']}) "
                + crate.get("author", "")
                for crate in crates
            )
            parts.append(
                "Built from these, each the copyright of its authors:\n" + "\n".join(lines)
            )
    return "\n\n".join(parts)


def _system_libraries(binaries: list[Entry]) -> Iterator[Notice]:
    by_text: dict[str, list[str]] = {}
    for target, source, kind in sorted(binaries):
        if kind == "BINARY" and "/" not in target and not target.startswith("libpython"):
            by_text.setdefault(_system_notice(Path(source)), []).append(target)
    for body, names in by_text.items():
        yield ", ".join(names), body


def _system_notice(library: Path) -> str:
    if shutil.which("dpkg-query"):
        # By name, as dpkg may know /usr/lib as /lib.
        found = subprocess.run(
            ["dpkg-query", "--search", f"*/{library.resolve().name}"],
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        file = Path("/usr/share/doc", found.stdout.split(":")[0], "copyright")
        if found.returncode == 0 and file.exists():
            return _read(file)
    print(f"Warning: add the licence of {library} to the notices by hand.", file=sys.stderr)
    return "No licence file was found where this bundle was built."


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
