"""Which night is next, what the last one left, and that nights follow deletions."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import nights
from fragments_desktop.campaign.encounters import put_encounter, remove_encounters
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.notes import remove_folder
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.integrity import check_campaign

TODAY = date(2031, 5, 17)


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(nights, "today", lambda: TODAY)


def dated(*days):
    dates = (None if day is None else TODAY + timedelta(day) for day in days)
    planned = (Night(id=str(at), date=each) for at, each in enumerate(dates))
    return replace(new_campaign(), nights=tuple(planned))


@pytest.mark.parametrize(
    ("days", "wanted"),
    [((), None), ((7, 0, -7), "1"), ((14, 7, None), "1"), ((-7, None), "1"), ((None, -7), None)],
)
def test_the_next_night(days, wanted):
    night = nights.next_night(dated(*days))
    assert (night and night.id) == wanted


@pytest.mark.parametrize(("last", "days"), [(0, 7), (-7, 0), (-8, None), (None, None)])
def test_a_new_night_is_a_week_after_the_last_unless_that_is_past(last, days):
    assert nights.new_night(dated(last)).date == dated(days).nights[0].date


def test_a_night_goes_by_its_name_or_its_date():
    campaign = nights.put_night(dated(0), Night(id="n", name="The Fen"))
    assert [nights.night_named(campaign, key).id for key in ("the fen", "2031-05-17")] == ["n", "0"]
    with pytest.raises(InputError, match="Try “2031-05-17” or “The Fen”"):
        nights.night_named(campaign, "Fen")


def test_what_was_not_reached_has_a_fight_that_was_passed_over():
    campaign = sample_campaign()
    campaign = put_encounter(campaign, replace(campaign.encounters[1], fought=True))
    left = nights.not_reached(campaign, campaign.nights[0])
    assert [nights.subject_of(campaign, part).name for part in left] == [
        "Wolves on the causeway", "The troll and the bell", "The sunken chapel", "The inscription",
        "Endings",
    ]  # fmt: skip


def test_what_is_deleted_leaves_every_night():
    campaign = remove_folder(sample_campaign(), "Scenes")
    campaign = remove_encounters(campaign, (each.id for each in campaign.encounters))
    check_campaign(campaign)
    assert [part.purpose for part in campaign.nights[0].parts] == [
        Purpose.NOTE,
        *[Purpose.HANDOUT] * 3,
    ]


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ([Part("a", Purpose.HANDOUT, "x")], "no note has the id “x”"),
        ([Part("a", Purpose.ENCOUNTER)], "no encounter has the id “”"),
        ([Part("a", Purpose.REST, "x")], "a rest cannot have a subject"),
        ([Part("a", Purpose.REST)] * 2, "the id “a” is there twice"),
    ],
)
def test_a_damaged_night_is_named(parts, problem):
    campaign = replace(new_campaign(), nights=(Night(id="n", name="Fen", parts=tuple(parts)),))
    with pytest.raises(InputError, match=f"Game night “Fen”, parts: {problem}"):
        check_campaign(campaign)
