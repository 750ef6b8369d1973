"""Shiboken's own Python files, which it would otherwise compile anew at every start.

It prefers a folder of them beside itself to those that it has embedded. See "Python File
Embedding" in Qt for Python's developer notes.
"""

import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path

import shiboken6

from project import BUILD, Entry


def compiled() -> list[Entry]:
    # Unpacking writes into the package, so it is given a copy.
    copy = BUILD / "unpacked" / "shiboken6"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(Path(shiboken6.__file__).parent, copy)
    unpack = [sys.executable, "-c", "import shiboken6"]
    subprocess.run(unpack, cwd=copy.parent, env=os.environ | {"SBK_EMBED": "0"}, check=True)
    helpers = copy / "files.dir"
    compileall.compile_dir(helpers, stripdir=str(helpers), legacy=True, quiet=1)
    files = sorted(source.with_suffix(".pyc") for source in helpers.rglob("*.py"))
    return [(str(file.relative_to(copy.parent)), str(file), "DATA") for file in files]
