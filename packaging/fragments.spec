"""PyInstaller's recipe for all three systems. `dev.py bundle` draws the icons, then runs it."""

import sys

sys.path.insert(0, SPECPATH)

import descriptions
import linux_libraries
import notices
import shiboken_helpers
from fragments_desktop import compiled
from project import BUILD, HERE, NAME, NOTICES, PART_OF_WINDOWS, ROOT, SYSTEM, own_modules

# Where fragments_desktop/assets.py looks.
RESOURCES = "fragments_desktop/resources"

found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), RESOURCES)],
    # The command line imports its commands by name, which PyInstaller cannot follow.
    hiddenimports=own_modules(),
    hookspath=[str(HERE / "hooks")],
    excludes=[
        # The app uses no network. Without OpenSSL, hashlib falls back on Python's own hashes.
        *("PySide6.QtNetwork", "PySide6.QtDBus", "ssl", "_ssl", "_hashlib"),
        # Optional imports of the libraries and of Python itself.
        *("readline", "tkinter", "bz2", "_bz2", "lzma", "_lzma"),
        *("asyncio", "multiprocessing", "sqlite3", "_sqlite3"),
        *("setuptools", "_distutils_hack", "typing_extensions", "attr", "attrs", "yaml"),
    ],
)

# The app is in English, and draws without OpenGL.
datas = [entry for entry in found.datas if not entry[0].endswith(".qm")]
binaries = [entry for entry in found.binaries if not entry[0].endswith("opengl32sw.dll")]
# The compiled engine, which goes ahead of its own sources in the archive.
for file in compiled.FOLDER.rglob("*.*") if compiled.in_use() else ():
    binaries.append((str(file.relative_to(ROOT)), str(file), "EXTENSION"))
if compiled.in_use():
    datas.append((str(compiled.STAMP.relative_to(ROOT)), str(compiled.STAMP), "DATA"))
datas += shiboken_helpers.compiled()
# PySide's wheels find their own plugins, and this hook would load Qt for every command. An .app
# has another layout, which may need it.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_pyside6" or SYSTEM == "macos"]
if SYSTEM == "windows":
    binaries = [entry for entry in binaries if not PART_OF_WINDOWS.search(entry[0])]
if SYSTEM == "linux":
    binaries, datas = linux_libraries.slimmed(binaries, datas)
notices.refuse_strangers([*found.pure, *binaries])
(BUILD / NOTICES).write_text(notices.text(binaries), encoding="utf-8")
datas.append((f"{RESOURCES}/{NOTICES}", str(BUILD / NOTICES), "DATA"))

program = EXE(
    PYZ(found.pure),
    scripts,
    # File names are UTF-8 even where no locale is set.
    [("X utf8", None, "OPTION")],
    exclude_binaries=True,
    name="fragments",
    console=SYSTEM == "linux",
    upx=False,
    icon=str(BUILD / "icon.ico") if SYSTEM == "windows" else None,
    version=descriptions.windows_version() if SYSTEM == "windows" else None,
)
folder = COLLECT(program, binaries, datas, name="fragments", upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(BUILD / descriptions.MACOS_ICON),
        bundle_identifier=descriptions.MACOS_ID,
        info_plist=descriptions.macos_info(),
    )
