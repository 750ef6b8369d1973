"""Compiles the engine for Windows on Linux. mypyc knows only Microsoft's compiler there.

So Windows Python has mypyc write the C, and MinGW builds it from outside Wine.
"""

import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import compile_engine
from fragments_desktop import compiled
from project import ROOT

COMPILER = "x86_64-w64-mingw32-gcc"
_FLAGS = (
    *("-shared", "-s", "-O2", "-DNDEBUG", "-fwrapv", "-ffp-contract=off"),
    *("-DMS_WIN64", "-D_UCRT", "-D__USE_MINGW_ANSI_STDIO=0"),  # The C library that Python has.
)
# MinGW's usual list has the older C library, and one module must not use both.
_LIBRARIES = (
    "-nodefaultlibs",
    "-Wl,--start-group",
    "-lmingw32",
    "-lgcc",
    "-lmingwex",
    "-lucrt",
    "-lkernel32",
    "-Wl,--end-group",
)
_IS_COMPILED = "import sys; from fragments_desktop.compiled import in_use; sys.exit(not in_use())"
_PLAN = """
import json
from fragments_desktop.compiled import stamp

with open("build/plan.json", "w") as file:
    json.dump([stamp(), [(each.name, each.sources, each.include_dirs) for each in modules]], file)
"""


def build(checkout: Path, python_folder: Path, python: Callable[..., int]) -> int:
    """`python` runs Windows Python in `checkout`, which is at the top of its drive."""
    if python("-c", _IS_COMPILED) == 0:
        return 0
    print("Compiling the engine for Windows. This takes a few minutes.", flush=True)
    folder = checkout / compiled.FOLDER.relative_to(ROOT)
    for old in (folder, checkout / "build"):
        shutil.rmtree(old, ignore_errors=True)
    if code := python("-c", compile_engine.TRANSLATE + _PLAN, *compile_engine.ARGUMENTS):
        return code

    def outside(path: str) -> str:
        return path.replace("\\", "/").replace("C:", str(checkout.parent), 1)

    stamp, modules = json.loads((checkout / "build" / "plan.json").read_bytes())
    libraries = [next(python_folder.glob("python3?*.dll")), *_LIBRARIES]
    for name, sources, includes in modules:
        parts = name.removeprefix(f"{compiled.PACKAGE.name}.").removeprefix("_compiled.")
        target = folder / (parts.replace(".", "/") + stamp.split()[0])
        target.parent.mkdir(parents=True, exist_ok=True)
        headers = [f"-I{each}" for each in (python_folder / "include", *map(outside, includes))]
        command = [COMPILER, *_FLAGS, *headers, "-o", target, *map(outside, sources), *libraries]
        if code := subprocess.call([*map(str, command)], cwd=checkout):
            return code
    (folder / compiled.STAMP.name).write_text(stamp, "ascii")
    return 0
