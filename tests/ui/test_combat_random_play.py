"""Plays random actions through the real undo history and the real file format."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from fragments_desktop.campaign.corrections import corrected, last_result
from fragments_desktop.campaign.fights import join_fight, put_fight, refresh_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.combatant import Stance
from fragments_desktop.engine.events import RoundBegan
from fragments_desktop.engine.triggers import uses_left
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.fight_integrity import problems
from fragments_desktop.ui.document import Document
from tests.cases import creature
from tests.engine.table import campaign_of, pc, row, started
from tests.saving import save_campaign

GEAR = (Carried("bomb", 2), Carried("potion", 2))
CAST = (
    pc("Ann", fights="Sword: melee 1d8", gear=GEAR, spells=("mend",)),
    pc("Bo", fights="Dread: spell 2d6 Cold, 4 Energy, vs Mental"),
    creature("Adder", fights="Fangs: melee 1d4, Poisoned 2 for 2 Rounds"),
)
CAMPAIGN = campaign_of(*CAST)
LINES = (
    "9 fire",
    "40",
    "+12",
    "=1",
    "bleeding 4",
    "-bleeding",
    "dazed for 2",
    "dazed until end",
    "poisoned 3 until start",
    "Max HP -9 until end",
    "init 1",
    "init 30",
)
PICK = st.integers(0, 11)
peopled = precondition(lambda machine: machine.fight.combatants)


class Play(RuleBasedStateMachine):
    def __init__(self, path):
        super().__init__()
        self.path = path
        rows = (*map(row, CAST), row(CAST[2], id="late", arrives=2))
        self.start = put_fight(CAMPAIGN, started(CAMPAIGN, *rows))
        self.document = Document()
        self.document.load(self.start)

    @property
    def fight(self):
        return self.document.campaign.fights[0]

    def become(self, fight):
        self.document.apply("Play", put_fight(self.document.campaign, fight))

    def play(self, command):
        self.become(play(self.fight, [command], self.roller))

    def one(self, pick):
        return self.fight.combatants[pick % len(self.fight.combatants)]

    @initialize(seed=st.integers(0, 99))
    def seed(self, seed):
        self.roller = random_roller(seed)

    @peopled
    @rule(count=st.integers(1, 4))
    def next_turn(self, count):
        for _ in range(count):
            self.play(c.NextTurn())

    @peopled
    @rule(pick=PICK, line=st.sampled_from(LINES))
    def type_a_line(self, pick, line):
        self.become(perform(self.fight, line, [self.one(pick).id], self.roller))

    @peopled
    @rule(pick=PICK, which=PICK, picks=st.lists(PICK, min_size=1, max_size=3))
    def act(self, pick, which, picks):
        actor, ids = self.one(pick), tuple({self.one(each).id: 0 for each in picks})
        unit = self.fight.unit(actor.id)
        options = [ready for ready in unit.form.options if uses_left(unit, ready) != 0]
        self.play(c.Use(actor.id, options[which % len(options)].id, ids))

    @rule(made=st.sampled_from(CAST), side=st.sampled_from(Side), hidden=st.booleans())
    def join(self, made, side, hidden):
        self.become(join_fight(CAMPAIGN, self.fight, made.id, side, self.roller, 1, hidden))

    @peopled
    @rule(picks=st.lists(PICK, min_size=1, max_size=3))
    def leave(self, picks):
        self.play(c.Leave(tuple(self.one(pick).id for pick in picks)))

    @peopled
    @rule(pick=PICK, before=PICK)
    def drag(self, pick, before):
        self.play(c.Reorder((self.one(pick).id,), before))

    @peopled
    @rule(pick=PICK)
    def give_turn(self, pick):
        self.play(c.GiveTurn(self.one(pick).id))

    @peopled
    @rule(pick=PICK, stance=st.sampled_from(Stance))
    def regard(self, pick, stance):
        if (one := self.one(pick)) is not (other := self.one(pick + 1)):
            self.play(c.SetStance((one.id,), other.id, stance))

    @rule(amount=PICK)
    def tidy_up(self, amount):
        for combatant in self.fight.combatants:
            if combatant.table_due:
                self.play(c.RollTable(combatant.id, for_drop=True))
        if event := last_result(self.fight):
            self.become(corrected(self.fight, event, self.roller, None, amount))
        self.become(refresh_fight(CAMPAIGN, self.fight))

    @rule()
    def undo(self):
        self.document.undo()

    @invariant()
    def the_marker_is_valid(self):
        fight = self.fight
        assert (fight.acting is not None) == bool(fight.round and fight.combatants)
        assert not problems(fight)
        rounds = [event.round for event in fight.log if isinstance(event, RoundBegan)]
        assert len(rounds) == len(set(rounds))

    @invariant()
    def the_order_is_sound(self):
        combatants = self.fight.combatants
        initiatives = [each.initiative for each in combatants]
        assert initiatives == sorted(initiatives, reverse=True)
        assert len({each.name for each in combatants}) == len(combatants)
        assert all(unit.hp <= unit.form.max_hp for unit in self.fight.battle.units)
        assert len(player_view(self.fight).order) <= sum(not each.hidden for each in combatants)

    def teardown(self):
        save_campaign(self.document.campaign, self.path)
        assert load_campaign(self.path) == self.document.campaign
        while self.document.undo_stack.canUndo():
            self.document.undo()
        assert self.document.campaign == self.start


@pytest.mark.usefixtures("qapp")
def test_random_play_keeps_the_marker_valid_and_undoes_and_saves_exactly(tmp_path):
    quick = settings(max_examples=25, stateful_step_count=40)
    run_state_machine_as_test(lambda: Play(tmp_path / "play.fragments"), settings=quick)
