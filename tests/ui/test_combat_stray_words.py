"""A word typed at the order, whose first letter is a command."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.rules.entries import Condition
from fragments_desktop.ui.combat import stray_words
from tests.cases import creature
from tests.engine.table import campaign_of, in_order, pc, started, who
from tests.ui.fight_steps import LINE, now, open_fight, selected


@pytest.fixture
def table(launch, monkeypatch):
    monkeypatch.setattr(stray_words, "_KNOWN_MS", 600_000)  # A slow machine is no slow typist.
    ann = pc("Ann", fights="Sword: melee 2d6; Axe: melee 1; Bow: ranged 1; Rock: thrown 1")
    cast = (ann, creature("Bat"), creature("Rat"), pc("Bo"))
    more = [Condition(id=name, name=name) for name in ("Prone", "Hidden", "Grappled", "Slowed")]
    campaign = put_entries(campaign_of(*cast), more)
    return open_fight(launch, campaign, in_order(started(campaign), *(c.name for c in cast)))


def burst(gm, word, apart):
    """With the keyboard's own times, which QTest leaves out."""
    for index, letter in enumerate(word):
        key = Qt.Key(ord(letter.upper()))
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        event.setTimestamp(1000 + index * apart)
        QApplication.sendEvent(QApplication.focusWidget(), event)
        gm.settle()


@pytest.mark.parametrize("word", ["prone", "hidden", "grappled", "fall", "slowed", "bleeding"])
def test_a_word_of_the_typed_line_runs_no_command(table, word):
    before, steps = table.campaign, table.workspace.document.undo_stack.count()
    for letter in word:
        table.type(letter)
    assert (table.find(LINE).text(), table.dialog, selected(table)) == (word, None, ["Bat"])
    assert (table.campaign, table.workspace.document.undo_stack.count()) == (before, steps)


@pytest.mark.parametrize("word", ["never", "monk", "question", "oven", "xenon"])
def test_any_quick_word_becomes_text_and_takes_back_its_first_command(table, word):
    before = table.campaign
    burst(table, word, apart=90)
    assert (table.find(LINE).text(), table.campaign, selected(table)) == (word, before, ["Bat"])
    assert "Ann’s Turn" in table.texts()


def test_commands_at_a_human_pace_or_repeated_stay_commands(table):
    burst(table, "nm", apart=400)
    assert who(now(table), "Bat").actions_used == 1
    table.press("Escape")
    burst(table, "nn", apart=90)
    assert now(table).acting.name == "Bo"


def test_a_word_never_flashes_a_hidden_creature_on_the_player_view(table):
    table.press("H")
    table.run("combat.player_view")
    window = table.players
    for letter in "hid":
        table.type(letter)
        assert "Bat" not in window.accessibleDescription()
    table.press("Escape", "H")
    assert "Bat" not in window.accessibleDescription()
    table.press("Down")
    assert "Bat" in window.accessibleDescription()
