"""Finds the characters on some pages that no font can draw."""

from collections.abc import Generator, Iterable

from fragments_desktop.common.words import listed
from fragments_desktop.printing.marks import Page, texts_in
from fragments_desktop.printing.text import lacks_glyph


def font_warning(pages: Iterable[Page]) -> Generator[None, None, str]:
    """Blank if all is well. In steps, as Qt may search every font for a character."""
    lacking: dict[str, bool] = {}
    numbers = []
    for number, page in enumerate(pages, start=1):
        characters = dict.fromkeys("".join(t for t in texts_in(page.marks) if not t.isascii()))
        for character in characters:
            if character not in lacking:
                lacking[character] = lacks_glyph(character)
                yield
        if any(lacking[character] for character in characters):
            numbers.append(str(number))
        yield
    if not numbers:
        return ""
    # With their codes, as the screen cannot draw them either.
    names = [f"{each} (U+{ord(each):04X})" for each, lacks in lacking.items() if lacks]
    return (
        f"No font on this computer has {listed(names, 'or')}, so empty boxes print on "
        f"page{'s' * (len(numbers) > 1)} {listed(numbers)}. "
        "Install a font for that script, or change the text."
    )
