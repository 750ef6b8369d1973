import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragments_desktop.markup.blocks import (
    Address,
    Box,
    CheckCall,
    Heading,
    Kind,
    Look,
    Paragraph,
    Run,
    lines_of,
    words,
)
from fragments_desktop.markup.parsing import parse
from fragments_desktop.markup.plain_text import escaped, reads_as_typed
from fragments_desktop.markup.players import for_players
from fragments_desktop.markup.source import written_links
from fragments_desktop.markup.typing_aids import with_tick
from fragments_desktop.rules.dice import parse_dice
from tests.markup.samples import LINKS, SECRETS


def text_of(blocks):
    return "\n".join(map(words, lines_of(blocks)))


def meanings(text, skills=()):
    runs = (run for line in lines_of(parse(text, skills=skills)) for run in line)
    return [(run.text, run.means) for run in runs if run.means]


def test_marks_become_looks():
    heading, paragraph = parse("## The *mill*\n**a** ~~b~~ `c` ==d *e*==\nf")
    assert heading == Heading(2, (Run("The "), Run("mill", Look.ITALIC)))
    assert {run.text: run.look for run in paragraph.runs if run.text.strip()} == {
        "a": Look.BOLD,
        "b": Look.STRUCK,
        "c": Look.CODE,
        "d ": Look.MARKED,
        "e": Look.MARKED | Look.ITALIC,
        "f": Look.PLAIN,
    }
    assert words(paragraph.runs) == "a b c d e\nf"


def test_raw_html_stays_text():
    html = '<img src="/etc/passwd"> <b>bold</b>'
    assert parse(html) == (Paragraph((Run(html),)),)


@pytest.mark.parametrize(("text", "label", "means"), LINKS)
def test_links_and_pictures(text, label, means):
    assert meanings(text) == [(label, means)]
    (written,) = written_links(text)
    assert getattr(written.means, "source", written.means) == getattr(means, "source", means)


def test_an_outside_address_is_no_link_or_picture():
    text = "[a](https://example.org) ![b](file:///b.png)"
    assert meanings(text) == [
        ("a", Address("https://example.org")),
        ("b", Address("file:///b.png")),
    ]
    assert not list(written_links(text))


def test_code_and_escapes_hold_no_links():
    text = "`[[a]]` \\[[b]]\n```\n[[c]]\n```"
    assert not meanings(text)
    assert not list(written_links(text))


def test_dice_and_checks():
    text = "2d6 + 1 rats, `d%`, and Sneak DC 18 or DC 12 animal lore. Not 0d6, d6x, Fish DC 3."
    assert meanings(text, ("Sneak", "Animal Lore")) == [
        ("2d6 + 1", parse_dice("2d6+1")),
        ("d%", parse_dice("d100")),
        ("Sneak DC 18", CheckCall("Sneak", 18)),
        ("DC 12 animal lore", CheckCall("Animal Lore", 12)),
    ]


@pytest.mark.parametrize(
    ("text", "dice"),
    [("2D6", "2d6"), ("1d8 − 1", "1d8-1"), ("1d8–1", "1d8-1"), ("1d6 + 1,000 Gold", "1d6")],
)
def test_dice_as_books_print_them(text, dice):
    assert [means for _, means in meanings(text)] == [parse_dice(dice)]


def test_rows_as_books_print_them():
    (table,) = parse("| d10 | What |\n|-|-|\n| 2 or lower | a |\n| 3 to 8 | b |\n| 9-0 | c |")
    assert [table.row_for(n) for n in (1, 3, 8, 10)] == [0, 1, 1, 2]


def test_a_table_to_roll_on():
    (table,) = parse("| d% | What |\n|-|-:|\n| 01–40 | a |\n| 41 | b |\n| 60-00 | c |")
    assert (table.die, table.aligns) == (parse_dice("d100"), ("left", "right"))
    assert [table.row_for(n) for n in (1, 40, 41, 50, 100)] == [0, 0, 1, None, 2]
    assert parse("| Name | d6 |\n|-|-|\n| 1 | a |")[0].die is None


def test_a_tick_box_knows_its_line():
    text = "---\ntags: a\n---\n%% one\ntwo %%\n\n- [ ] a\n- b\n  1. [x] c\n\n> - [ ] d"
    _, _, items, box = parse(text)
    first, second = items.items
    ticks = [first, second.blocks[1].items[0], box.blocks[0].items[0]]
    assert [(item.ticked, item.line) for item in ticks] == [(False, 6), (True, 8), (False, 10)]
    assert second.ticked is None
    assert with_tick(text, 10, True) == text.replace("[ ] d", "[x] d")
    assert with_tick("%% [ ] %% - [ ] a", 0, True) == "%% [ ] %% - [x] a"


def test_boxes():
    quote, aloud, tip = parse("> a\n\n> [!read-aloud] Door\n> b\n\n> [!tip]-\n> c")
    assert quote == Box(Kind.READ_ALOUD, (), parse("a"))
    assert aloud == Box(Kind.READ_ALOUD, (Run("Door"),), parse("b"))
    assert tip == Box(Kind.ASIDE, (Run("Tip"),), parse("c"))


@pytest.mark.parametrize("secret", SECRETS)
def test_players_never_get_a_secret(secret):
    blocks = parse(f"Before\n\n{secret}\n\nAfter")
    assert "HUSH" in repr(blocks)
    shown = for_players(blocks)
    assert "HUSH" not in repr(shown)
    assert (shown[0], shown[-1]) == parse("Before\n\nAfter")


@pytest.mark.parametrize(
    "text",
    [
        "a %% HUSH\n\nHUSH",
        "a <!-- HUSH",
        "a\n```\n%% x\n\n%% HUSH %%",
        "a %% forgot to close\n\n%% HUSH %%",
        "---\nvillain: HUSH\n---\na",
        "\n---\n\nalive?: HUSH\n---\na",
        "a ^x7k2p9",
        "a ![HUSH.png](1.png)",
        "a\n```\n> [!secret] HUSH",
    ],
)
def test_what_is_left_open_and_front_matter_are_hidden_too(text):
    assert text_of(for_players(parse(text))).strip() == "a"


@pytest.mark.parametrize(
    "text",
    [
        "a\n> [!secret]\n> x\n## b",
        "a\n> [!secret] x\n---\nb",
        "- a\n  > [!secret]\n  > x\n- b",
        "- a [!secret] x\n- [!secret] x\n- b",
        "> a\n> > [!secret] x\n>\n> b",
        "a\n```\n> [!secret] x\n```\nb",
    ],
)
def test_a_secret_ends_where_the_next_thing_starts(text):
    assert text_of(for_players(parse(text))).split() == ["a", "b"]


def test_a_tick_box_in_a_loose_secret_knows_its_line():
    _, secret = parse("a [!secret] b\n- [ ] c")
    assert (words(secret.title), secret.blocks[0].items[0].line) == ("b", 1)


def test_a_remark_leaves_no_gap():
    text = "a %% x %% b\n%% x %%\nc\n\n- %% x %%\n- d\n\n> %% x %%"
    assert text_of(for_players(parse(text))) == "a b\nc\nd"


PIECES = [*"*_`#>-+=|[]()!<&;%~\\ \n.1ad:", "%%", "[[", "]]", "<!--", "---", "```", "amp", "> "]
typed = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@given(typed)
def test_escaped_text_reads_as_typed(text):
    assert text_of(parse(escaped(text))).split() == text.split()
    assert not reads_as_typed(text) or escaped(text) == text
    assert text_of(parse(text, plain=True)) == (text if text.strip() else "")


def test_a_footnote_stays_in_sight():
    text = "Eels[^1]\n\n[^1]: Smoked"
    assert (text_of(parse(text)), meanings(text)) == ("Eels[^1]\n[^1]: Smoked", [])
