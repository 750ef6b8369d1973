"""Compiles the engine with mypyc, unless that is done. `dev.py` and the wheel's build run this.

It needs a C compiler. Without one it says so, once, and the app interprets the same sources.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from fragments_desktop import compiled

FAILED = compiled.FOLDER / "failed"
# One library for all, or calls between the modules would be as slow as Python's.
_LIBRARY = "fragments_desktop._compiled.engine_core"
ARGUMENTS = (
    _LIBRARY,
    *(f"{compiled.PACKAGE.name}/{name.replace('.', '/')}.py" for name in compiled.MODULES),
)
TRANSLATE = """
import sys
from mypyc.build import mypycify

library, *files = sys.argv[1:]
options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
modules = mypycify([*options, *files], opt_level="2", debug_level="0", group_name=library)
"""
_SETUP = """
from setuptools import setup

setup(packages=[], ext_modules=modules, script_args=["-q", "build_ext", "--build-lib", "built"])
"""


def is_settled() -> bool:
    """Whether these sources have been compiled, or have been tried and could not be."""
    marks = (mark for mark in (compiled.STAMP, FAILED) if mark.exists())
    return any(mark.read_text("utf-8").partition("\n")[0] == compiled.stamp() for mark in marks)


def build() -> bool:
    """Whether there is a build of these sources afterwards."""
    if is_settled():
        return compiled.STAMP.exists()
    print(
        "Compiling the engine, which makes the forecast faster. This takes a minute or two.",
        file=sys.stderr,
    )
    stamp = compiled.stamp()
    shutil.rmtree(compiled.FOLDER, ignore_errors=True)
    compiled.FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        # A copy, so that no edit made meanwhile gets into a build with the older stamp.
        copy = Path(temporary, compiled.PACKAGE.name)
        shutil.copytree(
            compiled.PACKAGE,
            copy,
            ignore=shutil.ignore_patterns("__pycache__", "_compiled", "resources"),
        )
        done = subprocess.run(
            [sys.executable, "-P", "-c", TRANSLATE + _SETUP, *ARGUMENTS],
            cwd=temporary,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        if done.returncode:
            FAILED.write_text(f"{stamp}\n{done.stdout.decode(errors='replace')}", "utf-8")
            print(
                f"It could not be compiled, and runs slower. {FAILED} says why.",
                "Delete that file to try again.",
                file=sys.stderr,
            )
            return False
        built = Path(temporary, "built", copy.name)
        shutil.copytree(built / "_compiled", compiled.FOLDER, dirs_exist_ok=True)
        shutil.copytree(
            built, compiled.FOLDER, dirs_exist_ok=True, ignore=shutil.ignore_patterns("_compiled")
        )
    compiled.STAMP.write_text(stamp, "ascii")  # Last, so that half a build is never used.
    return True


def _environment() -> dict[str, str]:
    # Fused arithmetic would round otherwise than Python does, and a seed must give one answer.
    flags = os.environ.get("CFLAGS", "") + " -ffp-contract=off"
    if sys.platform == "linux":
        flags += " -fno-semantic-interposition"  # Or no call within the library could be inlined.
    return dict(os.environ) if sys.platform == "win32" else {**os.environ, "CFLAGS": flags}


if __name__ == "__main__":
    build()
