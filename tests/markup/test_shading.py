import random

from fragments_desktop.markup.blocks import lines_of, words
from fragments_desktop.markup.parsing import parse
from fragments_desktop.markup.players import for_players
from fragments_desktop.markup.shading import Shade, Within, shaded

STARTS = ("", "", "> ", "> ", "> > ", "- ", "> - ", "# ", "> # ", "> [!secret] ", "> > [!secret] ")
ENDS = ("", "", "", " %%", " <!--", " -->", " `%%`")


def shaded_as_hidden(lines):
    within, depth = Within.NOTHING, 0
    for line in lines:
        result = shaded(line, within, depth)
        within, depth = result.within, result.secret_depth
        at = line.find("w")
        hiding = (Shade.SECRET, Shade.REMARK)
        if any(start <= at < end and shade in hiding for start, end, shade in result.spans):
            yield line[at : at + 2]


def test_secrets_and_remarks_are_shaded():
    lines = ["> [!secret]", "> w1", "w2", "", "w3 %%", "w4", "%% w5"]
    assert list(shaded_as_hidden(lines)) == ["w1", "w2", "w4"]


def test_what_is_shaded_as_hidden_never_reaches_players():
    luck = random.Random(1)
    for _ in range(1500):
        lines = [
            luck.choice(("", ">", "```", "---"))
            if luck.random() < 0.2
            else f"{luck.choice(STARTS)}w{n}{luck.choice(ENDS)}"
            for n in range(6)
        ]
        seen = " ".join(map(words, lines_of(for_players(parse("\n".join(lines))))))
        assert not [word for word in shaded_as_hidden(lines) if word in seen], lines


def test_a_secret_that_follows_a_list_in_its_box_hides_the_rest_of_the_box():
    blocks = for_players(parse("> - open\n> [!secret]\n> one\n>\n> two"))
    assert list(map(words, lines_of(blocks))) == ["open"]
