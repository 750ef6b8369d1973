"""Builds this system's bundle into dist/ and packs it. Run it as `dev.py bundle`."""

import shutil
import subprocess
import sys
import tarfile
from string import Template

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import linux_libraries
from descriptions import MACOS_ICON
from fragments_desktop import __version__
from project import ARCHIVE, BUILD, BUNDLE, DIST, HERE, NOTICES, ROOT, SYSTEM, megabytes

ICON = ROOT / "resources" / "app-icon.svg"


def main() -> None:
    if SYSTEM == "linux" and not all(map(shutil.which, ("objdump", "readelf", "strip"))):
        sys.exit("Bundling needs binutils. On Debian: sudo apt-get install -y binutils")
    draw_icons()
    print("Building the bundle. This takes a minute or two.", flush=True)
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    places = ["--distpath", str(DIST), "--workpath", str(BUILD)]
    spec = str(HERE / "fragments.spec")
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, *places, spec]):
        sys.exit("PyInstaller failed.")
    if SYSTEM != "macos":  # An .app is signed by now, and has the notices inside.
        shutil.copy(BUILD / NOTICES, BUNDLE)
    if SYSTEM == "linux":
        finish_for_linux()
    elif SYSTEM == "windows":
        shutil.copytree(HERE / "windows", BUNDLE, dirs_exist_ok=True)
    pack()
    for path in (BUNDLE, ARCHIVE):
        print(f"{path.relative_to(ROOT)}: {megabytes(path):.1f} MB")


def draw_icons() -> None:
    BUILD.mkdir(exist_ok=True)
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(BUILD / "icon.png"))
    with Image.open(BUILD / "icon.png") as picture:
        picture.save(BUILD / "icon.ico")
        picture.save(BUILD / MACOS_ICON)


def finish_for_linux() -> None:
    linux_libraries.strip_python(BUNDLE)
    shutil.copytree(HERE / "linux", BUNDLE, dirs_exist_ok=True)
    shutil.copy(ICON, BUNDLE / "fragments-desktop.svg")
    glibc, glibcxx = (linux_libraries.oldest(BUNDLE, name) for name in ("GLIBC", "GLIBCXX"))
    readme = BUNDLE / "README.txt"
    template = Template(readme.read_text(encoding="utf-8"))
    readme.write_text(template.substitute(version=__version__, glibc=glibc), encoding="utf-8")
    print(f"Needs glibc {glibc} or newer, and a libstdc++ with GLIBCXX_{glibcxx}.")


def pack() -> None:
    ARCHIVE.unlink(missing_ok=True)
    if SYSTEM == "linux":
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            archive.add(BUNDLE, BUNDLE.name, filter=_ownerless)
    elif SYSTEM == "macos":  # Python's zipfile would lose the links that the signature covers.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", BUNDLE, ARCHIVE], check=True)
    else:
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", DIST, BUNDLE.name)


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main()
