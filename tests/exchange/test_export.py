"""An export is safe to open in a spreadsheet, and imports back the same."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt, sample_campaign, starter_bestiary
from fragments_desktop.exchange.tables.cells import cleaned
from fragments_desktop.exchange.tables.kinds import FEATS, GEAR, SKILL_FEATS
from fragments_desktop.rules.creature import Carried, Override, Suffered
from fragments_desktop.rules.entries import Condition, Gear, Scar, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Origin
from tests.cases import creature, required_names
from tests.exchange.files import exported, imported


@pytest.fixture(scope="module")
def campaign():
    """Everything that ships, and a creature with every awkward thing."""
    full = adopt(sample_campaign(), [each.id for each in starter_bestiary()])
    full = put_entries(full, [Gear(id="odd", name="Rope, silk; 2 (fine)", bulk=1.125, price=1250)])
    library = full.library
    odd = creature(
        '=Łucja / Жар <b>, "the" Bold',
        hp=-3,
        gold=-40,
        gear=(Carried("odd", 2, True), Carried(library.named(Gear, "Dagger").id, 0)),
        scars=(library.all(Scar)[0].id,),
        conditions=(Suffered(library.named(Condition, "Poisoned").id, 2),),
        overrides=(Override("Speed", 5, "limp (left); bad"), Override("skill-climb", -2)),
        tags=("one, with a comma",),
        player="@kay",
        backstory="-\n- born\n- left",
        notes="None",
        gm_notes="'=quoted",
    )
    return put_creatures(full, [odd, replace(full.creatures[0], id="twin", gold=7)])


def essence(record):
    made = replace(record, id="x", origin=Origin.CUSTOM)
    if hasattr(made, "feats"):
        return replace(made, feats=tuple(sorted(made.feats)))
    return replace(made, starter_values=False)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_creatures_import_back_the_same(campaign, separator):
    text = exported(campaign, separator=separator)
    assert imported(text, campaign) == campaign
    fresh = imported(text, Campaign(library=campaign.library))
    assert list(map(essence, fresh.creatures)) == list(map(essence, campaign.creatures))


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("kind", [FEATS, SKILL_FEATS, GEAR], ids=lambda kind: kind.key)
def test_entries_import_back_the_same(campaign, kind, separator):
    text, library = exported(campaign, kind, separator), campaign.library
    assert imported(text, campaign) == campaign
    bare = Campaign(library=Library((*library.all(Skill), *library.all(Condition))))

    def essences(library):
        return [
            essence(
                replace(e, requires=required_names(e, library)) if hasattr(e, "requires") else e
            )
            for e in library.all(kind.entry)
        ]

    assert essences(imported(text, bare).library) == essences(library)


def test_raising_a_level_in_the_spreadsheet_hurts_nobody():
    before = put_creatures(Campaign(), [creature("Kay", role="PC")])
    after = imported(exported(before).replace("Medium,1", "Medium,2"), before)
    assert after.creatures[0].hp == 30


@pytest.mark.parametrize("name", ["1-2", "3/4", "007", "'1-2"])
def test_a_name_is_kept_from_becoming_a_date_or_a_number(name):
    table = exported(put_creatures(Campaign(), [creature(name)]))
    assert f"\n'{name}," in table
    assert imported(table).creatures[0].name == name


def test_a_lone_tag_called_none_comes_back():
    table = exported(put_creatures(Campaign(), [creature("Kay", tags=("none",))]))
    assert imported(table).creatures[0].tags == ("none",)


@given(st.text("=+-@＝'\",;\t\r\n ab1", min_size=1, max_size=12))
def test_no_text_becomes_a_formula_whichever_separator_the_spreadsheet_expects(text):
    before = put_creatures(Campaign(), [creature("Kay", notes=text)])
    table = exported(before)
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(table, newline=""), delimiter=separator)
        assert not [cell for row in rows for cell in row if re.match("[-=+@＝]", cell)]
    assert imported(table).creatures[0].notes == cleaned(text)
