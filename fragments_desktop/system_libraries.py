"""The Linux libraries that Qt needs but does not bring, and the command that installs them.

packaging/dev.py imports this before anything is installed, so it uses the standard library only.
"""

import ctypes
import shutil
import sys
from collections.abc import Iterable

_INSTALLERS = (
    ("apt-get", "install", "-y"),
    ("dnf", "install", "-y"),
    ("pacman", "-S", "--needed", "--noconfirm"),
)

# Each library's package, for each installer above. Fontconfig's package brings a font.
FOR_DRAWING = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
FOR_A_WINDOW = {
    **FOR_DRAWING,
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": (
        "libxcb-render-util0",
        "xcb-util-renderutil",
        "xcb-util-renderutil",
    ),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
}


def missing(libraries: Iterable[str]) -> list[str]:
    return [name for name in libraries if sys.platform == "linux" and not _loads(name)]


def install_command(libraries: list[str]) -> list[str]:
    """Empty on a system whose installer we do not know."""
    for column, installer in enumerate(_INSTALLERS):
        if shutil.which(installer[0]):
            return [*installer, *dict.fromkeys(FOR_A_WINDOW[name][column] for name in libraries)]
    return []


def advice(libraries: list[str]) -> str:
    if command := install_command(libraries):
        how = f"sudo {' '.join(command)}"
        return f"Qt needs system libraries that are missing. Install them with:\n{how}"
    return f"Qt needs system libraries that are missing. Install {', '.join(libraries)}."


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
