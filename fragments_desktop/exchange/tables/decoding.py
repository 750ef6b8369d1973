"""Turns a text file's bytes into text. A file that is not Unicode does not say what it is."""

import codecs
import re
from contextlib import suppress

from fragments_desktop.common.errors import InputError

# What spreadsheets save as plain "CSV" around the world, the likeliest first.
CODE_PAGES = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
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
_LATIN, _ALPHABETS, _EAST_ASIAN = (tuple(CODE_PAGES)[a:b] for a, b in ((0, 6), (6, 10), (10, 14)))
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose mark it starts with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORDS = re.compile(rb"[A-Za-z]{0,40}(?:[\x80-\xff][\x40-\x7e]{0,40}){1,200}")
# A symbol in a word, or a capital after a small letter, betrays the wrong code page. But McÉwan,
# ¿Qué? and Nº1 are sound.
_SYMBOL = r"(?:[^\w\s\x00-\x7f’‘“”–—…«»×°]|[¹²³ªº¼½¾ƒˆ])"
_ODD = re.compile(
    rf"{_SYMBOL}[^\W\d]|[^\W\d]{_SYMBOL}|\ufffd|[a-z][ŠŽŒŸ]|[à-ÿα-ωа-я][À-ÖØ-ÞŠŽŒŸΑ-ΩА-Я]"
)
_SOUND = re.compile(r"(?<!\S)(?:[¿¡](?=[A-ZÀ-Ü])|•|[Nn]º)|(?<=[a-z]{3})[™®](?!\S)|l·l")
_PUNCTUATION = "’‘“”–—…«»•\xa0".encode("cp1252")
# Japanese has kana, and Korean is all Hangul.
_SURE_SIGNS = (
    ("cp932", "cp932", "(?s).*[\u3041-\u30ff].*"),
    ("cp949", "euc_kr", "[ -~\uac00-\ud7a3]{3,}"),
)
_FEW_LETTERS = 16
SAVE_AS_UTF8 = "Save it as “CSV UTF-8” or as xlsx."


def decode(data: bytes, code_page: str = "") -> tuple[str, str]:
    """The text, and which of `CODE_PAGES` it was read as: none, if it is Unicode."""
    if encoding := _unicode_form(data):
        return _decoded(data, encoding, encoding[:6].strip("-").upper()), ""
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", data[:2000])) > len(data[:2000]) / 20:
        raise InputError("It is not a table. Fragments reads CSV, TSV, xlsx, ods and HTML.")
    with suppress(UnicodeDecodeError):
        return data.decode(), ""
    code_page = code_page or _guess(data)
    return _decoded(data, code_page, CODE_PAGES[code_page]), code_page


def _unicode_form(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Headers are ASCII, so every other byte of UTF-16 is zero there.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > max(len(data[:400]) / 4, 8 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _decoded(data: bytes, encoding: str, shown: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line:,} is not {shown} text. {SAVE_AS_UTF8}") from error


def _guess(data: bytes) -> str:
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 40, 0) if first else 0
    words = _WORDS.findall(data[start : start + 200_000])[:2000]
    sample = b" ".join(words)
    as_utf8 = sample.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    if len(re.findall("[^\x00-\x7f\ufffd]", as_utf8)) > broken:
        _decoded(data, "utf-8", "UTF-8, as the rest is. It mixes two kinds of")

    # charset-normalizer judges by letter frequencies, and a few names are too little for that.
    # So the choice is first narrowed by what cannot be right.
    def oddities(page: str) -> int:
        return len(_ODD.findall(_SOUND.sub("", sample.decode(page, "replace"))))

    latin = min(_LATIN, key=oddities)
    high = len(re.findall(rb"[\x80-\xff]", sample))
    bare = (word.strip(_PUNCTUATION) for word in words)
    in_foreign_words = sum(len(word) for word in bare if len(word) > 2 and min(word) > 0x7F)
    if 2 * in_foreign_words < high and oddities(latin) <= high // 5 + (high < 3):
        return latin
    for page, encoding, pattern in _SURE_SIGNS:
        with suppress(UnicodeDecodeError):
            if re.fullmatch(pattern, sample.decode(encoding)):
                return page
    # Hebrew and Arabic have no capitals to give them away, so only Cyrillic and Greek vouch.
    cased = any(oddities(page) <= high // 100 for page in _ALPHABETS[:2])
    pages = [page for page in (_ALPHABETS if cased else _EAST_ASIAN) if _decodes(sample, page)]
    if pages and cased and high < _FEW_LETTERS:
        return pages[0]
    if not cased and _decodes(sample, "gb2312"):
        return "gb18030"

    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=pages).best() if pages else None
    if match is None or match.encoding not in CODE_PAGES:
        raise InputError(f"Its text encoding cannot be worked out. {SAVE_AS_UTF8}")
    return match.encoding


def _decodes(data: bytes, encoding: str) -> bool:
    return "\ufffd" not in data.decode(encoding, "replace")
