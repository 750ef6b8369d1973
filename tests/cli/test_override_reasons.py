"""An override's reason is the GM's, and is on nothing that a player gets."""

import pytest

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.cli import main
from fragments_desktop.exchange.sharing.markdown import stat_block_markdown
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.rules.overrides import with_override
from tests.cases import cases_campaign, named
from tests.pdf import pdf_text
from tests.printing.pages import printout, text_on
from tests.saving import save_campaign

REASON = "Hexed"  # Short, so that it would fit wherever a number's working is shown.


def overridden(stats):
    numbers = [
        *stats.attributes.values(),
        *(stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense),
        *(stats.speed, stats.carrying_capacity, stats.reach, stats.actions, stats.reactions),
        *(stats.focus, stats.initiative.bonus, stats.skills["Climb"].bonus),
        *(stats.attacks[0].check.bonus, stats.attacks[0].damage[0].bonus),
    ]
    creature = stats.creature
    for number in numbers:
        creature = with_override(creature, number.key, 77, REASON)
    return creature


@pytest.fixture(scope="module")
def campaign():
    plain = cases_campaign()
    return put_creatures(plain, [overridden(named(plain, name)) for name in ("Pip", "Bog Troll")])


@pytest.fixture
def file(campaign, tmp_path):
    save_campaign(campaign, tmp_path / "a.fragments")
    return str(tmp_path / "a.fragments")


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--creature", "Pip"], False),
        (["--creature", "Bog Troll"], False),
        (["--party"], False),
        (["--stat-block", "Pip"], False),
        (["--overview"], False),
        (["--stat-block", "Bog Troll"], True),
    ],
    ids=str,
)
def test_only_the_gms_own_pages_have_the_reason(qapp, file, tmp_path, flags, told):
    assert main(["print", file, "-o", str(tmp_path / "a.pdf"), *flags]) == 0
    text = pdf_text(tmp_path / "a.pdf")
    assert ("77" in text, REASON in text) == (True, told)


def test_a_stat_block_without_gm_notes_has_the_number_alone(qapp, campaign):
    pages = printout(campaign, [Item(Kind.STAT_BLOCK, "Bog Troll")], gm_notes=False).pages
    assert ("77" in text_on(*pages), REASON in text_on(*pages)) == (True, False)


@pytest.mark.parametrize("name", ["Pip", "Bog Troll"])
def test_markdown_has_the_number_alone(campaign, name):
    text = stat_block_markdown(named(campaign, name))
    assert ("77" in text, REASON in text) == (True, False)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_show_has_the_number_alone(file, capsys, flags):
    assert main(["show", file, *flags]) == 0
    text = capsys.readouterr().out
    assert ("77" in text, REASON in text) == (True, False)
