"""Replaces PyInstaller's hook, which takes every Qt plugin and, with them, GTK and Qt Quick."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

PLUGINS = {
    "platforms": ("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    "imageformats": ("qgif", "qjpeg", "qsvg", "qwebp"),  # PNG is part of Qt itself.
    "iconengines": ("qsvgicon",),
    # Dead keys, and input methods for Chinese, Japanese and Korean.
    "platforminputcontexts": (
        "composeplatforminputcontextplugin",
        "ibusplatforminputcontextplugin",
    ),
    # The desktop's own file dialogs and its choice of light or dark.
    "platformthemes": ("qxdgdesktopportal",),
    "wayland-shell-integration": ("xdg-shell",),
    "wayland-decoration-client": ("adwaita", "bradient"),
}

hiddenimports, everything, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in everything
    if Path(source).stem.removeprefix("lib") in PLUGINS.get(Path(folder).name, ())
]
