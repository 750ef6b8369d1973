"""Stat blocks, encounter sheets, the party overview and the rules card."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creatures
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.encounters import encounter_named, put_encounter
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.reference import topics
from fragments_desktop.campaign.starter import new_campaign, starter_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.shared import shared_forecast
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.printing.items import Item, Kind, pack
from fragments_desktop.printing.page_setup import Margins, PageSetup, Paper
from fragments_desktop.printing.printout import Printout
from fragments_desktop.rules.abilities import Ability, Remind
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.house_rules import AttackRule
from fragments_desktop.rules.terms import Attribute, Origin, Side
from tests.cases import changed
from tests.engine.table import pc
from tests.forecast.lineups import played
from tests.printing.pages import A4, LETTER, item, numbered, printout, text_on, with_horde, words_on


def encounter_text(campaign, encounter):
    campaign = put_encounter(campaign, encounter)
    return text_on(*printout(campaign, [Item(Kind.ENCOUNTER, encounter.id)]).pages)


def test_gm_notes_reach_only_the_stat_blocks_of_foes(campaign):
    campaign = put_creatures(
        campaign, [replace(each, gm_notes=f"{each.role}-secret") for each in campaign.creatures]
    )
    everyone = [each.id for each in campaign.creatures]
    for_players = [Item(Kind.SHEET, each) for each in everyone] + pack(campaign, [])
    assert "-secret" not in text_on(*printout(campaign, for_players).pages)

    for_gm = [Item(Kind.STAT_BLOCK, each) for each in everyone]
    for_gm.append(Item(Kind.ENCOUNTER, campaign.encounters[0].id))
    pages = printout(campaign, for_gm).pages
    assert "Monster-secret" in text_on(pages[0])
    assert " PC-secret" not in text_on(*pages)
    assert all("For the GM" in text_on(page) for page in pages)
    assert "-secret" not in text_on(*printout(campaign, for_gm, gm_notes=False).pages)


@pytest.mark.parametrize("setup", [A4, LETTER])
def test_stat_blocks_share_pages_and_are_never_split(setup):
    items = [Item(Kind.STAT_BLOCK, each.id) for each in starter_bestiary()]
    pages = printout(new_campaign(), items, setup).pages
    assert len(items) / len(pages) > 4
    columns = [
        " ".join(w.text for w in words_on(page) if (w.x < setup.width / 2) is left)
        for page in pages
        for left in (True, False)
    ]
    for each in starter_bestiary():
        (column,) = (text for text in columns if f"{each.name} Level {each.level}" in text)
        assert " ".join(each.gm_notes.split()) in column


def test_a_stat_block_taller_than_a_column_carries_on_under_its_name(campaign):
    campaign = changed(campaign, "Marsh Wolf", notes=numbered("howl", 700))
    text = text_on(*printout(campaign, [item(campaign, Kind.STAT_BLOCK, "Marsh Wolf")]).pages)
    assert "HP 30 Physical 19 Mental 15" in text
    assert "Marsh Wolf continued" in text
    assert set(numbered("howl", 700).split()) <= set(text.split())


def test_an_encounter_has_each_kind_once_and_a_row_for_each_creature(campaign):
    encounter = encounter_named(campaign, "The toll bridge")
    text = encounter_text(campaign, replace(encounter, notes="A plank bridge."))
    assert "Notes A plank bridge." in text
    assert text.count("Toll Bandit Level 2") == 1
    assert all(f"Toll Bandit {number} 19 16 6 32" in text for number in (1, 2, 3))
    assert all(f"{pc.name} PC" in text for pc in campaign.party)
    assert "Toll Bandit 4" not in text


@pytest.mark.parametrize(("targets", "hurt"), [(Targets.RANDOM, False), (Targets.WEAKEST, True)])
def test_the_printed_forecast_is_the_windows(campaign, few_printed_fights, targets, hurt):
    campaign = changed(campaign, "Brannoch", hp=1)
    encounter = encounter_named(campaign, "The sunken chapel")
    lineup = encounter_lineup(campaign, encounter, current_hp=hurt)
    summary = played(lineup, few_printed_fights, targets)
    items = [Item(Kind.ENCOUNTER, encounter.id)]
    text = text_on(*printout(campaign, items, targets=targets, current_hp=hurt).pages)
    assert f"Difficulty {summary.verdict}" in text
    assert f"Win {summary.win} the party Defeat {summary.defeat} whole party falls" in text
    assert f"Rounds {summary.mean_rounds:.1f}" in text
    assert f"simulated fights, starting on {'current' if hurt else 'full'} HP" in text


def test_paper_carries_on_the_forecast_that_the_window_has_begun(campaign, few_printed_fights):
    campaign = changed(campaign, "Brannoch", level=4)
    encounter = encounter_named(campaign, "The toll bridge")
    begun = shared_forecast(
        encounter_lineup(campaign, encounter), Targets.RANDOM, few_printed_fights
    )
    assert any(begun.played for _ in begun.steps)
    assert not begun.finished
    printout(campaign, [Item(Kind.ENCOUNTER, encounter.id)])
    assert begun.finished


@pytest.mark.parametrize(("sure", "fights"), [(True, 1_000), (False, 2_500)])
def test_paper_stops_playing_once_the_verdict_is_beyond_doubt(campaign, monkeypatch, sure, fights):
    monkeypatch.setattr("fragments_desktop.printing.encounter_sheet.FIGHTS", 2_500)
    monkeypatch.setattr(Summary, "sure", sure)
    encounter = replace(campaign.encounters[0], map="")
    text = encounter_text(campaign, encounter)
    summary = played(encounter_lineup(campaign, encounter), fights)
    assert f"From {fights:,} simulated fights" in text
    assert f"Down {summary.any_down} any PC" in text
    assert f"Each chance is good to {summary.any_down.margin_text}." in text


def test_an_encounter_keeps_its_own_adjustments(campaign):
    wolf, troll = (creature_named(campaign, name).id for name in ("Marsh Wolf", "Bog Troll"))
    members = (
        Member(id="a", creature=wolf, side=Side.FOES),
        Member(id="b", creature=wolf, side=Side.FOES, arrives=3),
        Member(id="c", creature=wolf, side=Side.FOES, name="Alpha", level_change=1),
        Member(id="f", creature=wolf, side=Side.FOES, name="Runt", temper=Temper.HURT),
        Member(id="g", creature=wolf, side=Side.FOES, name="Cub", count=3, temper=Temper.HALF_DOWN),
        Member(id="d", creature=troll, side=Side.FOES, absent=True),
    )
    text = encounter_text(campaign, Encounter(id="e", name="Den", members=members))
    assert text.count("Marsh Wolf Level 2") == 1
    for phrase in (
        "Marsh Wolf 2 arrives in Round 3",
        "Flees at half HP: Runt.",
        "Flees when half its side is down: Cub 1–3.",
        "Alpha Level 3",
        "HP 45",
        "nobody on the party's side",
    ):
        assert phrase in text
    assert "Bog Troll" not in text


def test_a_long_tracker_repeats_its_head(campaign):
    horde = Member(
        id="a", creature=creature_named(campaign, "Marsh Wolf").id, side=Side.FOES, count=60
    )
    text = encounter_text(campaign, Encounter(id="e", name="Horde", members=(horde,)))
    assert "Tracker continued Initiative Creature" in text
    assert "Marsh Wolf 60" in text


def test_an_encounter_too_large_to_fight_is_refused_before_any_page_is_made(campaign):
    items = pack(campaign, ["Horde"])
    with pytest.raises(InputError, match="“Horde” is too large to print: it has 501 creatures"):
        next(Printout(with_horde(campaign, 501), items, A4).steps())
    assert "Marsh Wolf 500" in text_on(*printout(with_horde(campaign, 500), items).pages)


def test_an_empty_encounter_prints(campaign):
    assert "Party of 0 against 0 foes" in encounter_text(campaign, Encounter(id="e", name="Void"))


@pytest.mark.parametrize("setup", [A4, LETTER])
def test_the_overview_puts_the_party_side_by_side(campaign, setup):
    (page,) = printout(changed(campaign, "Pip", hp=9), [Item(Kind.OVERVIEW)], setup).pages
    assert "Brannoch Ysolde Marr Pip Zoë Kárpáti" in text_on(page)
    assert "HP 54 39 9/45 54" in text_on(page)


def test_nobody_is_best_at_a_skill_that_all_share():
    def overview(*party):
        (page,) = printout(put_creatures(new_campaign(), party), [Item(Kind.OVERVIEW)]).pages
        return text_on(page)

    assert "best" not in overview(pc("Ann"), pc("Bo"))
    assert "best" in overview(pc("Ann"), pc("Bo", level=9))


def test_a_large_party_takes_more_pages_and_none_is_refused(campaign):
    more = [replace(campaign.party[0], id=f"c{n}", name=f"Cousin{n}") for n in range(5)]
    pages = printout(put_creatures(campaign, more), [Item(Kind.OVERVIEW)]).pages
    assert all(each.name in text_on(*pages[1:]) for each in more[1:])
    with pytest.raises(InputError, match="no PCs"):
        printout(new_campaign(), [Item(Kind.OVERVIEW)])


@pytest.mark.parametrize("setup", [A4, PageSetup(Paper.LETTER, Margins.WIDE)])
def test_the_rules_card_is_one_page_that_follows_the_house_rules(campaign, setup):
    rules = replace(
        campaign.rules,
        actions=3,
        critical_multiplier=4,
        energy_attribute=Attribute.MND,
        attacks_add_level=False,
        melee=AttackRule(Attribute.DEX, "2"),
        falling_dice="2d8",
    )
    (page,) = printout(replace(campaign, rules=rules), [Item(Kind.RULES_CARD)], setup).pages
    for phrase in (
        "Actions 3",
        "Critical hit ×4",
        "Max Energy is Level + MND in this campaign.‡",
        "Melee d20 + DEX dice + 2",
        "2d8 Physical for every full 10 ft.†",
        "Dazed †",
    ):
        assert phrase in text_on(page)


def test_the_rules_card_says_what_the_reference_says_and_signs_what_is_ours(campaign):
    text = text_on(*printout(campaign, [Item(Kind.RULES_CARD)]).pages)
    signs = {Origin.PUBLISHED: "", Origin.RULING: "‡", Origin.STARTER: "†"}
    chosen = [s for topic in topics(campaign.rules) for s in topic.statements if s.card_label]
    assert {each.origin for each in chosen} == set(signs)
    for each in chosen:
        assert f"{each.text} ".replace(". ", f".{signs[each.origin]} ") in text


def test_conditions_that_overflow_the_rules_card_carry_on_overleaf(campaign):
    names = [f"Hex{a}{b}" for a in "abcdefghij" for b in "abcdefghijkl"]
    many = [Condition(id=name, name=name, text="Bad luck.") for name in names]
    first, *rest = printout(put_entries(campaign, many), [Item(Kind.RULES_CARD)]).pages
    assert "Gargantuan" in text_on(first)
    assert all(each.name in text_on(first, *rest) for each in many)


def test_an_encounter_sheet_names_the_dead_the_hidden_and_what_is_not_simulated(campaign):
    campaign = changed(campaign, "Pip", dead=True, hp=-100)
    taunt = Ability(name="Taunt", steps=(Remind("Jeers."),))
    campaign = changed(campaign, "Marsh Wolf", abilities=(taunt,))
    encounter = campaign.encounters[0]
    members = tuple(replace(m, hidden=m.side is Side.FOES) for m in encounter.members)
    top, tracker = encounter_text(campaign, replace(encounter, members=members)).split("Tracker", 1)
    assert "Pip is dead, and left out." in top
    assert "Taunt (Marsh Wolf)" in top
    assert "Marsh Wolf 1 hidden" in tracker
