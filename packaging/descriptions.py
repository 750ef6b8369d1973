"""What Windows and macOS are told about the program."""

from fragments_desktop import __version__
from fragments_desktop.storage.campaign_file import SUFFIX
from project import NAME, ROOT

MACOS_ID = "local.fragments-desktop"
MACOS_ICON = "icon.icns"


def copyright_line() -> str:
    lines = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("Copyright"))


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    facts = {
        "ProductName": NAME,
        "FileDescription": NAME,
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "InternalName": "fragments",
        "OriginalFilename": "fragments.exe",
        "LegalCopyright": copyright_line(),
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*fact) for fact in facts.items()]
    )
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )


def macos_info() -> dict[str, object]:
    kind, title = f"{MACOS_ID}.campaign", "Fragments campaign"
    return {
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "NSHumanReadableCopyright": copyright_line(),
        "LSMinimumSystemVersion": "14.4",  # Qt's.
        "NSPrincipalClass": "NSApplication",
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": title,
                "CFBundleTypeIconFile": MACOS_ICON,
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [kind],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": kind,
                "UTTypeDescription": title,
                "UTTypeIconFile": MACOS_ICON,
                "UTTypeConformsTo": ["public.json"],
                "UTTypeTagSpecification": {"public.filename-extension": [SUFFIX.lstrip(".")]},
            }
        ],
    }
