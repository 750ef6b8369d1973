"""Folders of notes, as Obsidian keeps them."""

from tests.storage.everything import png

VAULT = {
    "Index.md": b"---\ntags: [a]\n---\n[[Mill]] ![[mill.png|200]]\n\n\n",
    "Act 1/Mill.md": "\ufeff# Zoë\r\n![](../art/old%20well.png) %% x %%\r\n".encode(),
    "Act 1/Room 10.markdown": b"",
    "Act 1/Room 2.md": "Мельница".encode(),
    "Act 2/Mill.md": b"Burnt.",
    "art/mill.png": png(),
    "art/old well.png": png(3, 3),
}


def written(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def contents(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}
