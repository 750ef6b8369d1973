"""File names that are legal on Windows, macOS and Linux alike."""

import re

_RESERVED = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\s*(\.|$)", re.IGNORECASE
)
_MOST_BYTES = 120


def legal_file_name(name: str, suffix: str) -> str:
    """A name to suggest for a file about `name`. `suffix` includes its dot."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f]', " ", name).split())
    stem = stem.encode(errors="ignore")[:_MOST_BYTES].decode(errors="ignore").strip(". ")
    return ("_" if _RESERVED.match(stem) else "") + (stem or "Untitled") + suffix
