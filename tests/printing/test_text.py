"""Where lines break, and which way they run."""

import pytest

from fragments_desktop.drawing.fonts import load_print_fonts
from fragments_desktop.printing.text import BODY, STRONG, width_of, wrap

HEBREW = "גלעד הוא צייד מהצפון, והוא נושא את Thorn לכל מקום. " * 4


@pytest.fixture(autouse=True)
def _fonts(qapp):
    load_print_fonts()


def texts(lines):
    return ["".join(words.text for words in line).strip() for line in lines]


def right_of(words):
    return words.x + width_of(words.text, words.style)


@pytest.mark.parametrize("width", range(50, 130, 7))
def test_lines_break_at_spaces_and_not_inside_notation(width):
    text = "A half-elf deals 1d6+STR and/or takes -2 (Size) 😀 twice"
    lines = wrap([("Bite", STRONG), (text, BODY)], width, hang=4)
    assert " ".join(texts(lines)) == f"Bite {text}"
    assert [line[0].x for line in lines] == [0] + [4] * (len(lines) - 1)
    assert all(right_of(line[-1]) - width_of(" ", BODY) <= width + 0.1 for line in lines)


def test_typed_line_breaks_stay():
    assert texts(wrap([("a\r\n\r\nb\tc\n", BODY), ("d", STRONG)], 100)) == ["a", "", "b c d"]


def test_right_to_left_text_starts_from_the_right():
    first, *rest = wrap([("Notes", STRONG), (HEBREW, BODY)], 120)
    assert first[0].x == 0
    assert len(rest) > 3
    assert all(words.leftward and right_of(words) == pytest.approx(120) for (words,) in rest)


def test_a_right_to_left_name_stays_in_its_column_and_comes_before_its_aside():
    ((name, aside),) = wrap([("גלעד", STRONG), ("PC", BODY)], 200)
    assert aside.x == pytest.approx(0)
    assert name.x == pytest.approx(width_of("PC", BODY), abs=0.1)
