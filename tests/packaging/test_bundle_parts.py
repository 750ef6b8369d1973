"""The parts of a bundle that can be tried without building one. `dev.py check` tries the whole."""

import os
import plistlib
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import descriptions
import launch
import linux_libraries
import notices
import wine
from fragments_desktop import system_libraries
from fragments_desktop.storage.campaign_file import SUFFIX
from project import HERE, PART_OF_WINDOWS, ROOT, pins


def unmet(requirements, pinned):
    versions = {canonicalize_name(name): version for name, version in pinned.items()}
    needed = [r for r in map(Requirement, requirements) if not r.marker or r.marker.evaluate()]
    return [
        str(r) for r in needed if versions.get(canonicalize_name(r.name), "0") not in r.specifier
    ]


def test_the_pins_meet_the_projects_own_requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert not unmet(project["dependencies"], pins())
    assert not unmet([each for name in pins() for each in requires(name) or []], pins())


def test_ci_installs_every_library_that_qt_needs():
    words = (ROOT / ".ci/run").read_text(encoding="utf-8").split()
    assert {debian for debian, *_ in system_libraries.FOR_A_WINDOW.values()} <= set(words)


def test_the_notices_cover_all_that_ships():
    text = notices.text([])
    for holder in (
        "The Qt Company",
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "PYTHON SOFTWARE FOUNDATION",
        "The Inter Project Authors",
        "Lucide",
        "Unicode, Inc.",
        "quick-xml",
        "msgspec",
        "charset-normalizer",
    ):
        assert holder in text


def test_the_works_within_qt_are_listed_for_the_version_that_ships():
    release = pins()["PySide6_Essentials"].rpartition(".")[0]
    assert (HERE / "licenses/Qt-components.txt").read_text("utf-8").startswith(f"Qt {release} ")


def test_a_package_without_a_notice_stops_the_build():
    notices.refuse_strangers([("msgspec.json", "/env/site-packages/msgspec/json.py", "PYMODULE")])
    with pytest.raises(SystemExit, match="pluggy"):
        notices.refuse_strangers([("pluggy", "/env/site-packages/pluggy/__init__.py", "PYMODULE")])


def test_the_desktops_libraries_and_what_only_they_need_are_left_out(monkeypatch):
    needs = {
        "QtGui.abi3.so": ["libQt6Gui.so.6", "libc.so.6"],
        "libQt6Gui.so.6": ["libfontconfig.so.1", "libxkbcommon.so.0"],
        "libfontconfig.so.1": ["libbrotli.so.1"],
        "libbrotli.so.1": [],
        "libxkbcommon.so.0": [],
    }
    monkeypatch.setattr(
        linux_libraries,
        "_readelf",
        lambda _, name: "\n".join(f"(NEEDED) Shared library: [{each}]" for each in needs[name]),
    )
    found = [(name, name, "EXTENSION" if "abi3" in name else "BINARY") for name in needs]
    kept, _ = linux_libraries.slimmed(found, [])
    assert [entry[0] for entry in kept] == ["QtGui.abi3.so", "libQt6Gui.so.6", "libxkbcommon.so.0"]


def test_macos_and_linux_are_told_of_campaign_files():
    info = plistlib.loads(plistlib.dumps(descriptions.macos_info()))
    (declared,) = info["UTExportedTypeDeclarations"]
    assert info["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    assert info["CFBundleDocumentTypes"][0]["CFBundleTypeIconFile"] == descriptions.MACOS_ICON
    assert f'"*{SUFFIX}"' in (HERE / "linux/fragments-desktop.xml").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "win32", reason="about the registry")
def test_windows_is_told_of_campaign_files_and_can_forget_them():
    import winreg

    import windows_file_type

    user, classes = winreg.HKEY_CURRENT_USER, r"Software\fragments-desktop-test"
    try:
        windows_file_type.register(r"C:\old\fragments.exe", classes)
        windows_file_type.register(r"C:\Spiele ä\fragments.exe", classes)
        kind = winreg.QueryValue(user, rf"{classes}\{SUFFIX}")
        command = winreg.QueryValue(user, rf"{classes}\{kind}\shell\open\command")
    finally:
        windows_file_type.unregister(classes)
        winreg.DeleteKey(user, classes)  # Fails if anything is left in it.
    assert command == r'"C:\Spiele ä\fragments.exe" "%1"'


def test_what_stands_in_for_windows_under_wine_never_ships():
    stand_ins = [f"{file.stem}.dll" for file in HERE.glob("stand_ins/*.c")]
    assert all(map(PART_OF_WINDOWS.search, [*stand_ins, "icuuc.dll", "icudt78.dll"]))
    assert not any(map(PART_OF_WINDOWS.search, ["Qt6Core.dll", "libicuuc.so.73"]))


def test_wine_gets_the_pins_for_windows():
    names = [pin.partition("==")[0] for pin in wine.windows_pins()]
    assert [names.count(name) for name in ("pefile", "cryptography", "macholib")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("root", "said", "installed"),
    [
        (False, r"sudo apt-get .* wine wine64 gcc-\S+$", []),
        (True, "needs micromamba", [["wine", "wine64", "gcc-mingw-w64-x86-64-win32"]]),
    ],
)
def test_the_wine_task_installs_or_names_what_it_needs(monkeypatch, root, said, installed):
    commands = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        patch.setattr("platform.machine", lambda: "x86_64")
        patch.setattr(shutil, "which", lambda tool: tool in ("git", "Xvfb", "apt-get"))
        patch.setattr(wine, "IS_ROOT", root)
        patch.setattr(wine, "install_as_root", lambda each: commands.append(each[4:]) or True)
        with pytest.raises(SystemExit, match=said):
            wine.main([])
    assert commands == installed


def test_a_new_copy_for_wine_drops_deleted_files_and_keeps_what_was_built(monkeypatch, tmp_path):
    source, copy = tmp_path / "source", tmp_path / "checkout"
    for name, value in (("ROOT", source), ("_DRIVE", tmp_path), ("_CHECKOUT", copy)):
        monkeypatch.setattr(wine, name, value)
    monkeypatch.setattr(subprocess, "check_output", lambda _: b"old.py\0new.py\0")
    source.mkdir()
    (source / "old.py").touch()
    wine.copy_checkout()
    (copy / "built.pyd").touch()
    (source / "old.py").rename(source / "new.py")
    wine.copy_checkout()
    assert sorted(file.name for file in copy.iterdir()) == ["built.pyd", "new.py"]


def test_a_program_with_no_output_streams_is_given_some(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["fragments"])
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        launch.provide_output()
        with sys.stdout, sys.stderr:
            assert sys.stdout.write("山") == sys.stderr.write("山") == 1


def test_programs_that_the_bundle_starts_get_the_users_library_path(monkeypatch):
    environment = {"LD_LIBRARY_PATH": "/bundle:/mine", "LD_LIBRARY_PATH_ORIG": "/mine"}
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", environment)
        launch.restore_environment()
    assert environment == {"LD_LIBRARY_PATH": "/mine"}


@pytest.mark.skipif(sys.platform != "linux", reason="about the Linux applications menu")
def test_the_menu_entry_is_added_and_removed(tmp_path):
    bundle = shutil.copytree(HERE / "linux", tmp_path / "Spiele ä 100% $5")
    shutil.copy(ROOT / "resources/app-icon.svg", bundle / "fragments-desktop.svg")
    data = tmp_path / "data"
    environment = {**os.environ, "XDG_DATA_HOME": str(data)}
    subprocess.run([bundle / "add-to-menu.sh"], env=environment, check=True)
    entry = (data / "applications/fragments-desktop.desktop").read_text(encoding="utf-8")
    assert entry.count("Exec=") == 1
    assert f'Exec="{tmp_path}/Spiele ä 100%% \\\\$5/fragments" %f\n' in entry
    subprocess.run([bundle / "add-to-menu.sh", "--remove"], env=environment, check=True)
    assert not list(data.rglob("fragments-desktop.*"))
