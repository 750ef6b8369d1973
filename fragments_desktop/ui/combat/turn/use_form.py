"""The form for an ability that is no attack."""

from textwrap import shorten

from msgspec.structs import replace

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.common.words import listed
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import Declared
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.rules.abilities import Heal
from fragments_desktop.rules.notation_text import typed_text
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import SteeringField
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.turn.ability_form import MOST_SHOWN, AbilityForm
from fragments_desktop.ui.combat.turn.ability_rows import detail_of
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import Message


class UseForm(AbilityForm):
    def __init__(self, desk: Desk, order: OrderView) -> None:
        super().__init__(desk, order)
        self._targets = label(look="strong", wrap=True)
        self._text = Message("muted")
        self._healing, self._damage = (
            self.dice_field("Healing dice"),
            self.dice_field("Damage dice"),
        )
        self._dice = self._healing
        self._caption = label(look="caption")
        self._then = SteeringField("Anything more", "Warded for 3 rounds, -Poisoned", order)
        then = captioned(self._then, "Anything more that happens to them")
        dice = column(self._caption, self._healing, self._damage, gap=3)
        self.lay_out(self._targets, self._text, dice, then)
        self._damage.hide()

    def begin(self, actor_id: str, ready: ReadyAbility, offer: Offer | None = None) -> None:
        super().begin(actor_id, ready, offer)
        unit = self.desk.fight.unit(actor_id)
        self.do_button.setText("Cast" if ready.casts else "Use")
        self._text.say(shorten(detail_of(unit.form, ready), 200, placeholder="…"))
        step = next((step for step in ready.steps if dice_of(unit, step)), None)
        self._dice = self._healing if isinstance(step, Heal) else self._damage
        self._caption.setVisible(step is not None)
        for field in (self._healing, self._damage):
            field.clear()
            field.setVisible(step is not None and field is self._dice)
        if step:
            parts = (typed_text(*part) for part in dice_of(unit, step))
            self._dice.setPlaceholderText(self.prompt(" plus ".join(parts)))
        self._then.clear()
        self.refresh()
        (self._dice if step else self._then).setFocus()

    def show_prospects(self) -> None:
        fight, use = self.desk.fight, self.aimed()
        names = listed([fight.names[target] for target in use.targets], most=MOST_SHOWN)
        noun = "healing" if self._dice is self._healing else "damage"
        totals = self.totals.isChecked()
        self._caption.setText(f"Total {noun}" if totals else f"{noun.capitalize()} dice, or =total")
        self._targets.setText(f"On {names}" if names else "Choose a target with Up and Down")
        self.warn(" ".join(prospects.warnings(fight, use)))

    def untyped(self) -> SteeringField | None:
        parts = prospects.first_dice(self.desk.fight.unit(self.use.unit), self.ready)
        return self._dice if prospects.lacks_dice(parts, self.totals.read(self._dice)) else None

    def played(self) -> Fight:
        declared, roller = Declared(dice=self.totals.read(self._dice)), self.desk.workspace.roller
        use = replace(self.aimed(), declared=declared)
        more = self._then.text()
        after = play(self.desk.with_new_entries if more else self.desk.fight, [use], roller)
        return perform(after, more, use.targets, roller)
