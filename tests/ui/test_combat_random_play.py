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

from fragments_desktop.campaign.fights import join_fight, put_fight, refresh_fight
from fragments_desktop.combat import actions, allegiance, health, incapacitation, roster, turns
from fragments_desktop.combat.fight import Happening, Stance
from fragments_desktop.combat.integrity import problems
from fragments_desktop.combat.player_view import player_view
from fragments_desktop.combat.quick_entry import perform
from fragments_desktop.combat.strikes import Strike, resolve
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign, save_campaign
from fragments_desktop.ui.document import Document
from tests.cases import creature
from tests.combat.table import campaign_of, pc, row, started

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
peopled = precondition(lambda play: play.fight.combatants)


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

    def one(self, pick):
        return self.fight.combatants[pick % len(self.fight.combatants)]

    @initialize(seed=st.integers(0, 99))
    def seed(self, seed):
        self.roller = random_roller(seed)

    @peopled
    @rule(count=st.integers(1, 4))
    def next_turn(self, count):
        for _ in range(count):
            self.become(turns.next_turn(self.fight))

    @peopled
    @rule(pick=PICK, line=st.sampled_from(LINES))
    def type_a_line(self, pick, line):
        self.become(perform(self.fight, line, [self.one(pick).id], self.roller))

    @peopled
    @rule(pick=PICK, which=PICK, picks=st.lists(PICK, min_size=1, max_size=3))
    def act(self, pick, which, picks):
        actor, ids = self.one(pick), tuple({self.one(each).id: 0 for each in picks})
        usables = actions.usables(self.fight, actor)
        if usables and which > 7:
            entry = usables[which % len(usables)].entry
            self.become(actions.use(self.fight, actor.id, entry.id, ids, self.roller))
        else:
            attack = which % len(self.fight.statistics(actor).attacks)
            self.become(resolve(self.fight, Strike(actor.id, attack, ids), self.roller))

    @rule(made=st.sampled_from(CAST), side=st.sampled_from(Side), hidden=st.booleans())
    def join(self, made, side, hidden):
        self.become(join_fight(CAMPAIGN, self.fight, made.id, side, self.roller, 1, hidden))

    @peopled
    @rule(picks=st.lists(PICK, min_size=1, max_size=3))
    def leave(self, picks):
        self.become(roster.leave(self.fight, [self.one(pick).id for pick in picks]))

    @peopled
    @rule(pick=PICK, before=PICK)
    def drag(self, pick, before):
        self.become(roster.move(self.fight, [self.one(pick).id], before))

    @peopled
    @rule(pick=PICK)
    def give_turn(self, pick):
        self.become(turns.give_turn(self.fight, self.one(pick).id))

    @peopled
    @rule(pick=PICK, stance=st.sampled_from(Stance))
    def regard(self, pick, stance):
        if (one := self.one(pick)) is not (other := self.one(pick + 1)):
            self.become(allegiance.regard(self.fight, one.id, other.id, stance))

    @rule(amount=PICK)
    def tidy_up(self, amount):
        for combatant in self.fight.combatants:
            if combatant.table_due:
                self.become(incapacitation.roll_table(self.fight, combatant.id, self.roller))
        for event in [e for e in self.fight.log if health.can_correct(self.fight, e)][-1:]:
            self.become(health.correct(self.fight, event.id, amount))
        self.become(refresh_fight(CAMPAIGN, self.fight))

    @rule()
    def undo(self):
        self.document.undo()

    @invariant()
    def the_marker_is_valid(self):
        fight = self.fight
        assert (fight.acting is not None) == bool(fight.round and fight.combatants)
        assert not problems(fight)
        rounds = [event.text for event in fight.log if event.kind is Happening.ROUND]
        assert len(rounds) == len(set(rounds))

    @invariant()
    def the_order_is_sound(self):
        combatants = self.fight.combatants
        initiatives = [each.initiative for each in combatants]
        assert initiatives == sorted(initiatives, reverse=True)
        assert len({each.name for each in combatants}) == len(combatants)
        assert all(c.creature.hp <= self.fight.statistics(c).max_hp.total for c in combatants)
        seen = {each.name for each in player_view(self.fight).order}
        assert seen.isdisjoint(each.name for each in combatants if each.hidden)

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
