"""The form for an attack: its dice, what bears on it, and its odds."""

import re
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.play import play
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.abilities import against
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import AS_IT_IS, Declared, Use
from fragments_desktop.rules.checks import D20, Outcome
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import Defense
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.turn.ability_form import MOST_SHOWN, AbilityForm
from fragments_desktop.ui.widgets.basics import (
    column,
    label,
    plain_tip,
    row,
)
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.painting import percent
from fragments_desktop.ui.widgets.working import check_html

_RULINGS = {
    None: "As rolled",
    Outcome.FAILURE: "Miss",
    Outcome.SUCCESS: "Hit",
    Outcome.CRITICAL: "Critical",
}


class AttackForm(AbilityForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
        self._chance = label(look="figure", name="Chance to hit")
        self._odds, self._more = SteadyLabel("strong"), SteadyLabel("small")
        self._d20, self._damage = self.dice_field("d20"), self.dice_field("Damage dice")
        number = partial(NumberField, live=True)
        self._advantage = number("Advantage", 0, 20, digits=1)
        self._disadvantage = number("Disadvantage", 0, 20, digits=1)
        self._modifier = number("Modifier", -MAX_MODIFIER, MAX_MODIFIER, digits=2)
        self._distance = number("Distance (ft)", 0, MAX_MODIFIER, digits=2, step=5)
        self._defense = Choice("Defense", Defense)
        self._ruled = Choice[Outcome | None]("Result", _RULINGS)
        self._numbers = (self._advantage, self._disadvantage, self._modifier, self._distance)
        for field in (*self._numbers, self._defense, self._ruled):
            field.edited.connect(self.refresh)
        self._d20.textEdited.connect(self.refresh)
        self._captions = (label(look="caption"), label(look="caption"))
        dice = zip(self._captions, (self._d20, self._damage), strict=True)
        self.do_button.setText("Attack")
        rows = (
            (self._advantage, self._disadvantage, self._modifier),
            (self._distance, self._defense, self._ruled),
        )
        self.lay_out(
            row(self._chance, (column(self._odds, self._more, gap=0), 1), gap=10),
            row(*((column(*each, gap=3), 1) for each in dice), gap=6),
            *(row(*((captioned(field), 1) for field in fields), gap=6) for fields in rows),
        )

    def begin(self, actor_id: str, ready: ReadyAbility, offer: Offer | None = None) -> None:
        super().begin(actor_id, ready, offer)
        attack = prospects.attack_of(self.desk.fight, self.use)
        self._d20.clear()
        self._damage.clear()
        for number in self._numbers:
            number.show_value(0)
        self._defense.show_value(attack.attack.defense)
        self._ruled.show_value(None)
        self.refresh()
        self._d20.setFocus()

    def show_prospects(self) -> None:
        fight, use = self.desk.fight, self.aimed()
        first = use.targets[0] if use.targets else ""
        attack, check = (
            prospects.attack_of(fight, use, first),
            prospects.check_of(fight, use, first),
        )
        self._damage.setPlaceholderText(
            self.prompt(attack.damage_text) if attack.damage else "None"
        )
        self._damage.setEnabled(bool(attack.damage))
        d20 = " ".join((f"d20{check.bonus.total:+}", *check.advantage_words))
        self._d20.setPlaceholderText(self.prompt(d20))
        totals = self.totals.isChecked()
        self._captions[0].setText("Total to hit" if totals else "d20, or =total")
        self._captions[1].setText("Total damage" if totals else "Damage dice, or =total")
        self._chance.setToolTip(check_html(check))
        self.warn(" ".join(prospects.warnings(fight, use)))
        # Until the GM gives a distance, the field shows the map's.
        measured = prospects.measured(fight, replace(use, declared=AS_IT_IS), first)
        self._distance.setSpecialValueText(f"{measured.feet} (map)" if measured else "")
        if not use.targets:
            self._show("–", "No target", "Choose one with Up and Down")
        elif self._show_verdicts(fight):
            pass
        elif len(use.targets) == 1:
            self._show_one(fight, use, use.targets[0])
        else:
            chances = [prospects.chance_of(fight, use, target).success for target in use.targets]
            span = dict.fromkeys((percent(min(chances)), percent(max(chances))))
            names = listed([fight.names[target] for target in use.targets], most=MOST_SHOWN)
            self._show("–".join(span), f"to hit each of {len(chances)} targets", names)

    def played(self) -> Fight:
        return play(self.desk.fight, [self._typed()], self.desk.workspace.roller)

    def untyped(self) -> SteeringField | None:
        fight, use = self.desk.fight, self._typed()
        found = prospects.verdicts(fight, use)
        if len(found) < len(use.targets):
            return self._d20
        hits = (each.target for each in found if each.outcome is not Outcome.FAILURE)
        for attack in (prospects.attack_of(fight, use, target) for target in hits):
            if prospects.lacks_dice([(p.dice, p.type) for p in attack.damage], use.declared.dice):
                return self._damage
        return None

    def _typed(self) -> Use:
        use, read = self.aimed(), self.totals.read
        declared = replace(use.declared, to_hit=read(self._d20), dice=read(self._damage))
        return replace(use, declared=declared)

    def _show_verdicts(self, fight: Fight) -> bool:
        """False until a d20 is typed."""
        use = self.aimed()
        try:
            typed = replace(use.declared, to_hit=self.totals.read(self._d20))
            found = prospects.verdicts(fight, replace(use, declared=typed))
        except InputError as error:
            if numbers := re.findall("[0-9]+", self._d20.text()):
                total = any(int(each) > D20 for each in numbers) and "=" not in self._d20.text()
                advice = " For a total, put = before it." * (total and not self.totals.isChecked())
                self.warn(f"{error}{advice}")
            return False
        if len(use.targets) == 1 and found:
            (only,), (which, _) = found, prospects.defense_of(fight, use, use.targets[0])
            odds = f"{only.total} against {which} {only.dc}"
            self._show(_RULINGS[only.outcome], odds, fight.names[only.target])
        elif found:
            hits = sum(each.outcome is not Outcome.FAILURE for each in found)
            told = (f"{fight.names[v.target]}: {_RULINGS[v.outcome]}" for v in found)
            waiting = [fight.names[key] for key in use.targets[len(found) :]]
            self._show(
                counted(hits, "hit"),
                f"Next: {waiting[0]}" if waiting else f"of {len(found)}",
                " · ".join(told),
            )
        return bool(found)

    def aimed(self) -> Use:
        declared = Declared(
            advantage=self._advantage.value(),
            disadvantage=self._disadvantage.value(),
            modifier=self._modifier.value(),
            distance=self._distance.value(),
            defense=self._defense.value(),
            ruled=self._ruled.value(),
        )
        return replace(super().aimed(), declared=declared)

    def _show_one(self, fight: Fight, use: Use, target: str) -> None:
        odds = prospects.odds_of(fight, use, target)
        which, dc = prospects.defense_of(fight, use, target)
        unit = fight.unit(use.unit)
        _, boons = against(fight.battle, unit, unit.form.abilities[use.ability], fight.unit(target))
        helped = listed(list(dict.fromkeys(boon.name for boon in boons if boon.bears_on_attacks)))
        more = f"{which} {dc} · {percent(odds.check.critical)} critical"
        more += f" · {float(odds.mean_hp_lost):.1f} HP on average"
        whom = f"to hit {fight.names[target]}" + f", with {helped}" * bool(helped)
        self._show(percent(odds.check.success), whom, more)

    def _show(self, chance: str, odds: str, more: str) -> None:
        self._chance.setText(chance)
        self._odds.setText(odds)
        self._more.setText(more)
        self._more.setToolTip(plain_tip(more))
