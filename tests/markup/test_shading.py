import random
import re

import pytest

from fragments_desktop.markup.blocks import lines_of, words
from fragments_desktop.markup.parsing import parse
from fragments_desktop.markup.players import for_players
from fragments_desktop.markup.shading import Veil

WORD = re.compile(r"w\d+x")
LEADS = ("", "", "", "> ", "> ", "> > ", "- ", "  ", "  > ", "> - ", "1. ", "# ", "> # ", "- [ ] ")
BITS = ("[!secret] ", "[!GM]- ", "%% ", "<!-- ", "--> ", "`%%` ", "`[!secret]` ", "**", "| ", "a: ")
BITS += ("#", "#a ")
BARE = ("", "", ">", "```", "> ```", "```ad-secret", "---", "|-|-|", "> [!secret]", "> [!quote]")


def random_text(luck):
    """Each of its words is unlike the rest."""
    numbers = iter(range(100))

    def line():
        if luck.random() < 0.3:
            return luck.choice(BARE)
        bits = (luck.choice(BITS) * (luck.random() < 0.3) for _ in range(luck.randint(1, 2)))
        return luck.choice(LEADS) + " ".join(f"{bit}w{next(numbers)}x" for bit in bits)

    return "\n".join(line() for _ in range(luck.randint(1, 8)))


def shaded_words(text):
    veil = Veil(text)
    return {
        word
        for number, line in enumerate(text.split("\n"))
        for start, end, _ in veil.over(number)
        for word in WORD.findall(line[start:end])
    }


def words_in(blocks):
    return set(WORD.findall(" ".join(map(words, lines_of(blocks)))))


def test_what_is_shaded_is_exactly_what_players_do_not_get():
    luck, hiding = random.Random(1), 0
    for _ in range(3000):
        text = random_text(luck)
        read, shaded = words_in(parse(text)), shaded_words(text)
        # Markdown itself drops a few words for everyone, such as a row's spare cells.
        assert words_in(for_players(parse(text))) == read - shaded, text
        hiding += bool(read & shaded and read - shaded)
    assert hiding > 1000


@pytest.mark.parametrize(
    "text",
    [
        "w0x\n> [!secret] w1x\n- w2x\n\nw0x",
        "---\nvillain: w1x\nlair: w2x\n---\nw0x",
        "w0x %% w1x\n\n%% w2x %%",
        "w0x\n\n| w1x | a |\n|-|-|\n| [!secret] | w2x |\n\nw0x",
        "w0x [[w1x|[!secret] w2x]]",
        "#w1x\n# w0x #plot/w2x",
        "w0x\n\n```dataview\nLIST FROM w1x\n```\n\n> ~~~statblock\n> name: w2x\n> ~~~",
        "```\nw1x\n[!secret]\n\nw2x\n```\nw0x",
        "Type `> [!secret]` w0x, but it`s [!secret] w1x it`s w2x",
    ],
)
def test_loose_secrets_and_properties_are_shaded(text):
    assert shaded_words(text) == {"w1x", "w2x"}
    assert words_in(for_players(parse(text))) == {"w0x"} & set(WORD.findall(text))


@pytest.mark.parametrize(
    "text", ["Room #3 w0x", "C#w0x", r"\#w0x", "`a #w0x`", "```\n#w0x\n```", "[[a #b|w0x]]"]
)
def test_what_only_looks_like_a_tag_is_shown(text):
    assert (shaded_words(text), words_in(for_players(parse(text)))) == (set(), {"w0x"})


def test_a_secret_that_follows_a_list_in_its_box_hides_the_rest_of_the_box():
    blocks = for_players(parse("> - open\n> [!secret]\n> one\n>\n> two"))
    assert list(map(words, lines_of(blocks))) == ["open"]
