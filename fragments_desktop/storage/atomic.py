"""Replaces a file so that it is always either wholly old or wholly new."""

import os
from pathlib import Path

from fragments_desktop.rules.errors import InputError


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `InputError`, naming the cause, and leaves any old file as it was."""
    temporary = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        temporary.write_bytes(data)
        temporary.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
