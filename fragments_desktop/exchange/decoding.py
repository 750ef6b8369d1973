"""Turns a text file's bytes into text."""

from fragments_desktop.common.errors import InputError

# What spreadsheets save as "CSV" around the world, by the names that Python gives them.
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16_le": "Unicode (UTF-16 LE)",
    "utf_16_be": "Unicode (UTF-16 BE)",
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB)",
    "cp950": "Chinese (Big5)",
    "cp949": "Korean",
}
# A short table is too little to tell more code pages apart by.
_LIKELY = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text and its encoding, which is "" if the file declares it or is plain ASCII."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except LookupError as error:
            raise InputError(f"“{encoding}” is not an encoding such as cp1250.") from error
        except ValueError as error:
            raise InputError(f"It is not {ENCODINGS.get(encoding, encoding)} text.") from error

    from charset_normalizer import from_bytes

    # Its own ranking can put a code page above sound UTF-8, as it does for one Russian name.
    match = max(
        from_bytes(data, cp_isolation=_LIKELY, threshold=1),
        key=lambda each: each.bom or (each.encoding == "utf_8" and b"\0" not in data),
        default=None,
    )
    if match is None:
        raise InputError("It is not text, or is in a rare encoding. Save it as UTF-8.")
    return str(match), "" if match.bom or str(match).isascii() else match.encoding
