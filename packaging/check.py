"""Tries the bundle, a fresh wheel or the last commit, as installed. Run it as `dev.py check`."""

import argparse
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

import main_job
from installed import Installed, require
from project import (
    ARCHIVE,
    BUILD,
    BUNDLE,
    HERE,
    NOTICES,
    PART_OF_WINDOWS,
    PROGRAM,
    ROOT,
    SYSTEM,
    megabytes,
)

MAX_UNPACKED_MB = 125
MAX_PACKED_MB = 45


def main() -> None:
    parser = argparse.ArgumentParser(prog="dev.py check")
    ways = {"bundle": unpack_bundle, "wheel": install_wheel, "commit": install_commit}
    parser.add_argument("what", choices=ways)
    what = parser.parse_args().what
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary, "山田", "Spiele ä")
        folder.mkdir(parents=True)
        main_job.run(ways[what](folder))
    print(f"The {what} works.")


def unpack_bundle(folder: Path) -> Installed:
    require(ARCHIVE.exists(), f"There is no {ARCHIVE}. Run `dev.py bundle` first.")
    if SYSTEM == "windows":
        shutil.unpack_archive(ARCHIVE, folder)
    else:
        tool = ["tar", "-xf", ARCHIVE, "-C"] if SYSTEM == "linux" else ["ditto", "-xk", ARCHIVE]
        subprocess.run([*map(str, tool), folder], check=True)
    bundle = folder / BUNDLE.name
    if SYSTEM == "linux":
        for path, limit in ((bundle, MAX_UNPACKED_MB), (ARCHIVE, MAX_PACKED_MB)):
            size = f"{path.name} is {megabytes(path):.1f} MB, of at most {limit}"
            require(megabytes(path) <= limit, size)
            print(size)
    strays = [file.name for file in bundle.rglob("*") if PART_OF_WINDOWS.search(file.name)]
    require(not strays, f"These belong to Windows, or stand in for it under Wine: {strays}")
    notices = next(bundle.rglob(NOTICES)).read_text(encoding="utf-8")
    require("GNU LESSER GENERAL PUBLIC LICENSE" in notices, "The notices lack Qt's licence.")
    program = str(bundle / PROGRAM)
    return Installed(folder, [program], self_check=[program, "--self-check"])


def install_wheel(folder: Path) -> Installed:
    built = BUILD / "wheel"
    shutil.rmtree(built, ignore_errors=True)
    # The wheel is made from the source archive, which tries that too.
    build = [sys.executable, "-P", "-m", "build", "--no-isolation", "--outdir", built, ROOT]
    subprocess.run([*map(str, build)], check=True)
    return install(folder, str(next(built.glob("*.whl"))))


def install_commit(folder: Path) -> Installed:
    return install(folder, f"git+{ROOT.as_uri()}")


def install(folder: Path, source: str) -> Installed:
    """Has pip install `source` into a new environment, with the pinned versions."""
    venv.create(folder / "venv", with_pip=True, symlinks=SYSTEM != "windows")
    scripts = folder / "venv" / ("Scripts" if SYSTEM == "windows" else "bin")
    python, pinned = str(scripts / "python"), str(HERE / "requirements.txt")
    # -I, as the checkout on PYTHONPATH would hide what the wheel lacks.
    subprocess.run([python, "-I", "-m", "pip", "install", "-q", "-c", pinned, source], check=True)
    self_check = [python, "-I", str(HERE / "self_check.py")]
    return Installed(folder, [str(scripts / "fragments")], self_check)


if __name__ == "__main__":
    main()
