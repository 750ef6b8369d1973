"""Prints each figure beside its target and baseline. Arguments choose benchmarks by name."""

import compileall
import os
import platform
import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
NAMES = sorted(path.stem.removeprefix("bench_") for path in HERE.glob("bench_*.py"))


def run_one(name):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    missed = 0
    for figure in import_module(f"tests.benchmarks.bench_{name}").figures():
        places = (abs(figure.value) < 100) + (abs(figure.value) < 2)
        value = f"{figure.value:,.{places}f} {figure.unit}"
        target = f"{'>=' if figure.at_least else '<='} {round(figure.target, 2):,g}"
        verdict = "ok" if figure.met else "MISSED"
        print(
            f"{figure.what:<58} {value:>16} {target:>11}  {verdict:<6} {figure.baseline}",
            flush=True,
        )
        missed += not figure.met
    return bool(missed)


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark is named {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
    # Without .pyc files, imports take up to three times as long.
    compileall.compile_dir(HERE.parents[1] / "fragments_desktop", quiet=1)
    if len(names) == 1:
        return run_one(names[0])
    print(
        f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}",
        flush=True,
    )
    # A process each, so that one benchmark's memory and caches do not colour the next.
    runs = [subprocess.run([sys.executable, "-m", "tests.benchmarks", n]) for n in names or NAMES]
    return any(run.returncode for run in runs)


if __name__ == "__main__":
    sys.exit(int(main(sys.argv[1:])))
