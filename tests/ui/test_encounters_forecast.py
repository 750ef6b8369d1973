"""The live forecast, Tune for me, and the forecast of a running fight, in the real window."""

from functools import partial
from itertools import count

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.fights import discard_fight, put_fight, start_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import adopt, sample_campaign
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.engine.commands import SetHp
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.summary import Harm
from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.rules.abilities import Ability, Remind
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters import forecast_panel
from fragments_desktop.ui.encounters.forecast_details import harm_text
from fragments_desktop.ui.widgets import drags
from tests.cases import CASES, cases_campaign
from tests.engine.table import id_of, row
from tests.forecast.lineups import encounter_of, verdict_of
from tests.ui.forecast_steps import finished, forecast


@pytest.fixture
def duel(launch):
    """Pip against a Toll Bandit, which Pip wins 96 times in 100."""
    campaign = cases_campaign()
    rows = (row(campaign.creature_by_id[name]) for name in ("Pip", "Toll Bandit"))
    gm = launch(put_encounter(campaign, encounter_of(*rows)))
    gm.go("encounters")
    return gm


def test_the_panel_shows_the_figures_that_the_command_line_gives(duel):
    summary = forecast(duel)
    assert (
        summary == Forecast(encounter_lineup(duel.campaign, duel.campaign.encounters[0])).finish()
    )
    exact = next(c for c in CASES["duels"] if (c["party"], c["foe"]) == ("Pip", "Toll Bandit"))
    assert summary.win.value == pytest.approx(exact["win"], abs=0.008)  # Four standard errors.
    assert summary.mean_rounds == pytest.approx(exact["mean_rounds"], abs=0.05)
    assert duel.find("Party wins").text() == str(summary.win)
    assert duel.find("Verdict").accessibleDescription() == summary.verdict
    risks = duel.find("Each PC's risk").accessibleDescription()
    assert f"Pip drops in {summary.any_down} of fights" in risks
    for words in ("10,000 fights", summary.win.margin_text, "no map, and everyone in range"):
        assert words in duel.texts()
    duel.screen.grab()  # A fault in painting the charts fails the test.


def test_a_defeat_is_shown_beside_the_deaths_and_told_apart_from_them(duel):
    summary = forecast(duel)
    assert summary.defeat.value > 0.02 > summary.any_dead.value
    assert duel.find("Whole party falls").text() == str(summary.defeat)
    assert "is not counted in “A PC dies”" in duel.texts()


def test_an_allys_risk_follows_those_of_the_pcs(launch, few_fights):
    campaign = cases_campaign()
    pip, wren, bandit = (campaign.creature_by_id[n] for n in ("Pip", "Reed Wren", "Toll Bandit"))
    rows = (row(pip), replace(row(wren), side=Side.PARTY), row(bandit))
    gm = launch(put_encounter(campaign, encounter_of(*rows)))
    gm.go("encounters")
    (ally,) = forecast(gm).allies
    said = gm.find("Each PC's risk").accessibleDescription()
    assert said.index("Pip") < said.index("Reed Wren") < said.rindex(str(ally.down))


def test_it_says_why_in_a_sentence_and_gives_the_rest_on_request(duel, launch):
    summary = forecast(duel)
    worst, rounds = summary.harms[0], f"{summary.mean_rounds:.1f}, mostly"
    assert "Toll Bandit does all the harm, " in duel.texts()
    assert f"with {worst.ability}." in duel.texts()
    assert rounds not in duel.texts()
    duel.click("Harm")
    said = duel.find("What does the harm").accessibleDescription()
    assert f"Toll Bandit’s {worst.ability} takes {worst.hp:.1f} HP" in said
    duel.screen.grab()  # A fault in painting the charts fails the test.
    duel.click("Cost")
    for words in (rounds, f"{summary.hp_lost:.0%} on average", "use up no items"):
        assert words in duel.texts()
    again = launch(duel.campaign)
    again.go("encounters")
    forecast(again)
    assert rounds in again.texts()


@pytest.mark.parametrize(
    ("harms", "text"),
    [
        ([], "Nothing harms the PCs."),
        ([("Rat", "Bite", 0)], "Nothing harms the PCs."),
        (
            [("", "Burning", 3), ("Imp", "Spark", 1)],
            "Burning, which the party already has, does 75%",
        ),
        (
            [("Ogre", "Club", 4), ("Wolf", "Bite", 3.5), ("Wolf", "Claw", 2.5)],
            "Wolf does 60% of the harm, chiefly with Bite.",
        ),
    ],
)
def test_the_sentence_names_whoever_does_most_in_all(harms, text):
    assert harm_text([Harm(*each) for each in harms]).startswith(text)


def test_figures_do_not_wait_for_ten_slow_fights(duel, monkeypatch):
    forecast(duel)
    monkeypatch.setattr(forecast_panel, "perf_counter", partial(next, count()))
    panel, shown = duel.screen.forecast, []
    panel.shown.connect(lambda: shown.append((panel.summary, duel.texts())))
    duel.choose("Targets", "Weakest first")
    duel.qtbot.waitUntil(lambda: len(shown) > 1)
    (stale, waiting), (first, early) = shown[:2]
    assert (stale, first.fights) == (None, 1)
    assert "Playing the first fight…" in waiting
    assert "A first guess, from only 1 fight." in early


def test_with_no_map_the_sides_can_start_apart(duel, few_fights):
    before = duel.campaign
    duel.choose("Distance", "The sides start 60 ft apart")
    assert duel.campaign.encounters[0].apart == 60
    forecast(duel)
    assert "Played on open ground of 185 by 60 ft, the sides 60 ft apart." in duel.texts()
    duel.run("edit.undo")
    assert (duel.campaign, duel.find("Distance").currentText()) == (before, "Everyone in range")
    odd = replace(before.encounters[0], apart=35)
    duel.workspace.edit("Odd", partial(put_encounter, encounter=odd))
    assert duel.find("Distance").currentText() == "The sides start 35 ft apart"


def test_a_foes_temper_is_set_in_its_form_or_its_menu_and_is_played(duel):
    before, foes = forecast(duel), duel.find("Foes")
    duel.pick("Foes", "Toll Bandit")
    duel.find("Temper").menu().actions()[1].trigger()
    assert foes.current().remarks == ["Flees at half HP"]
    assert forecast(duel).mean_rounds < before.mean_rounds
    menu = next(each for each in foes.findChildren(QMenu) if each.title() == "Temper")
    menu.actions()[-1].trigger()
    assert foes.current().member.temper is Temper.HALF_DOWN
    menu.aboutToShow.emit()
    assert [each.text() for each in menu.actions() if each.isChecked()] == [
        "Flees when half its side is down"
    ]
    duel.run("edit.undo")
    duel.run("edit.undo")
    assert forecast(duel) is before
    link = duel.find("Temper")
    duel.pick("Party and allies", "Pip")
    assert not link.isVisible()


def test_it_follows_the_encounter_a_sheet_and_the_house_rules(duel):
    before = forecast(duel)
    bandit = replace(duel.creature("Toll Bandit"), level=4)
    for change in (
        lambda: duel.drop("Foes", drags.pack(drags.CREATURES, ["Marsh Wolf"])),
        lambda: duel.workspace.edit("Level", partial(put_creature, creature=bandit)),
        lambda: duel.workspace.edit(
            "Rule", lambda c: replace(c, rules=replace(c.rules, actions=6))
        ),
    ):
        change()
        assert forecast(duel).win.value < before.win.value - 0.015
        duel.run("edit.undo")
        assert forecast(duel) is before


def test_typing_notes_does_not_start_the_fights_again(duel):
    before, shown = forecast(duel), []
    duel.screen.forecast.shown.connect(lambda: shown.append(True))
    duel.fill("Encounter notes", "Mud")
    assert (forecast(duel), shown) == (before, [])


def test_current_hp_and_targets_are_the_gms_choice_and_are_remembered(duel, launch):
    duel.workspace.edit("Hurt", partial(put_creature, creature=replace(duel.creature("Pip"), hp=1)))
    assert forecast(duel).win.value > 0.9
    duel.choose("Starting HP", "Current HP")
    duel.choose("Targets", "Weakest first")
    assert forecast(duel).win.value < 0.6
    duel.click("Assumes")
    assert "least HP" in duel.texts()
    again = launch(duel.campaign)
    again.go("encounters")
    assert forecast(again) == forecast(duel)


def test_what_is_not_simulated_is_named_by_the_verdict_and_by_each_suggestion(duel):
    forecast(duel)
    assert "Not simulated" not in duel.texts()
    taunt = Ability(name="Taunt", steps=(Remind("Jeers."),))
    bandit = replace(duel.creature("Toll Bandit"), abilities=(taunt,))
    duel.workspace.edit("Taunt", partial(put_creature, creature=bandit))
    said = "Not simulated: Taunt (Toll Bandit)."
    forecast(duel)
    assert said in duel.texts()
    duel.click("Tune for me…")
    duel.click("Deadly")
    found = finished(duel, duel.dialog.changes).found
    assert duel.texts(duel.dialog.changes).count("Not simulated: Taunt") == len(found) > 0
    duel.click("Close")


def test_scenario_32_dead_pcs_are_left_out_and_it_says_so(sample, few_fights):
    sample.go("encounters")
    dead = replace(sample.creature("Pip"), dead=True, hp=-100)
    sample.workspace.edit("Die", partial(put_creature, creature=dead))
    assert len(forecast(sample).risks) == 3
    assert "Pip is dead, and left out." in sample.texts()
    rows = sample.find("Party and allies").source.rows
    assert [each.name for each in rows if "Dead" in each.remarks] == ["Pip"]
    sample.run("encounter.new")
    assert sample.notice == "Pip is dead, and left out."
    assert "Pip" not in sample.rows("Party and allies")


def test_it_names_a_pc_with_no_attack(sample, few_fights):
    sample.go("encounters")
    forecast(sample)
    assert "no attack" not in sample.texts()
    unarmed = replace(sample.creature("Pip"), gear=(), feats=())
    sample.workspace.edit("Disarm", partial(put_creature, creature=unarmed))
    sample.qtbot.waitUntil(lambda: "Pip has no attack." in sample.texts())
    sample.run("encounter.tune")
    assert "Pip has no attack." in sample.texts(sample.dialog)
    sample.click("Close")


def test_it_says_what_is_missing_and_what_it_left_out(launch):
    campaign = adopt(sample_campaign(), ["creature-storm-magus"])
    rows = map(row, (*campaign.party, campaign.creature_by_id["creature-storm-magus"]))
    sample = launch(put_encounter(campaign, encounter_of(*rows)))
    sample.go("encounters", sample.campaign.encounters[-1].id)
    sample.qtbot.waitUntil(lambda: "Feather Charm" in sample.texts())
    sample.run("encounter.new")
    assert forecast(sample) is None
    assert "nobody on the foes' side" in sample.texts()
    assert "Party wins" not in sample.texts()


def test_a_suggestion_is_applied_with_one_click_and_undone_with_one(duel):
    before = duel.campaign
    duel.click("Tune for me…")
    duel.click("Deadly")
    first = finished(duel, duel.dialog.changes).found[0]
    duel.click(f"Apply: {first.text}")
    assert (duel.dialog, forecast(duel).verdict) == (None, Verdict.DEADLY)
    duel.run("edit.undo")
    assert duel.campaign == before


def test_fresh_foes_from_a_tag_become_a_new_encounter(sample):
    bare = replace(sample.campaign.encounters[0], map="")  # Tuning on a map is slow.
    sample.workspace.edit("No map", partial(put_encounter, encounter=bare))
    sample.go("encounters")
    before = sample.campaign.encounters
    sample.run("encounter.tune")
    sample.click("Fair")
    sample.choose("Tag", "undead")
    first = finished(sample, sample.dialog.fresh).found[0]
    sample.click(f"Add as new: {first.text}")
    campaign = sample.campaign
    wolves, fresh, *rest = campaign.encounters
    assert ((wolves, *rest), sample.find("Encounter name").text()) == (before, first.text)
    assert all("undead" in campaign.creature_by_id[m.creature].tags for m in fresh.members[4:])
    assert verdict_of(campaign, fresh) is Verdict.FAIR


def test_tuning_needs_a_party(duel):
    duel.pick("Party and allies", "Pip")
    duel.press("Space")
    duel.run("encounter.tune")
    assert (duel.dialog, duel.notice.startswith("Add the party first")) == (None, True)


def test_a_running_fight_is_forecast_from_where_it_stands(duel):
    duel.run("combat.forecast")
    assert "Open a fight on the Combat screen" in duel.notice
    fight = start_fight(duel.campaign, duel.campaign.encounters[0], duel.workspace.roller)
    duel.workspace.edit("Start", partial(put_fight, fight=fight))
    duel.go("combat", fight.id)
    duel.run("combat.forecast")
    panel = duel.dialog.panel
    assert forecast(duel, panel).win.value > 0.9
    hurt = play(fight, [SetHp((id_of(fight, "Pip"),), 1)])
    duel.workspace.edit("Hurt", partial(put_fight, fight=hurt))
    assert forecast(duel, panel).win.value < 0.7
    duel.workspace.edit("End", partial(discard_fight, fight_id=fight.id))
    assert duel.dialog is None
