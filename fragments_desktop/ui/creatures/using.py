"""Casting, using and attacking from the sheet, each of which pays what it costs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from fragments_desktop.campaign.in_fights import in_fights, uses_today
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted
from fragments_desktop.rules.abilities import Among, Who
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.ready_ability import CHOSEN_BY_ITS_OWNER, ReadyAbility
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.creatures.subject import SCREEN, Subject
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.basics import no_mnemonic, styled
from fragments_desktop.ui.widgets.side_list import Option
from fragments_desktop.ui.workspace import RollRequest

_MOST_IN_MENU = 12


def is_usable(ready: ReadyAbility) -> bool:
    """What waits for a trigger needs a fight."""
    return ready.ability.kind in CHOSEN_BY_ITS_OWNER and ready.ability.trigger is None


def uses_of(subject: Subject, entry: Entry) -> list[ReadyAbility]:
    """A weapon's plain attack is left to the list of attacks."""
    own = (ready for ready in subject.abilities if ready.entry is entry and is_usable(ready))
    return [ready for ready in own if ready.costs or not ready.attack]


def uses_text(subject: Subject, ready: ReadyAbility) -> str:
    left, limit = (
        uses_today(subject.workspace.campaign, subject.creature, ready),
        ready.ability.limit,
    )
    return f"{left} of {limit.uses} left today" if limit and left is not None else ""


def roll_attack(subject: Subject, ready: ReadyAbility) -> None:
    assert ready.attack
    costs = ready.energy or ready.consumes or ready.casts or uses_text(subject, ready)
    if not costs or _use(subject, ready):
        subject.workspace.roll_requested.emit(RollRequest(subject.creature.name, ready.attack))


def add_uses(menu: QMenu, subject: Subject, uses: Sequence[ReadyAbility]) -> None:
    for ready in uses:
        verb = _verb(ready) + f" {no_mnemonic(ready.name)}" * (len(uses) > 1)
        _add_use(menu, subject, ready, verb)
        menu.addSeparator()


class UseButton(QPushButton):
    """It acts at once where there is nothing to choose, and else asks on whom."""

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._uses: Sequence[ReadyAbility] = ()
        self.clicked.connect(self._offer)
        styled(self, "link")

    def show_uses(self, uses: Sequence[ReadyAbility], name: str) -> None:
        self._uses = uses
        if uses:
            self.setText(_verb(uses[0]))
            self.setAccessibleName(f"{self.text()} {name}")
        self.setVisible(bool(uses))

    def _offer(self) -> None:
        offer_uses(self, self._subject, self._uses)


def offer_uses(under: QWidget, subject: Subject, uses: Sequence[ReadyAbility]) -> None:
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    add_uses(menu, subject, uses)
    choices = [action for action in menu.actions() if not action.isSeparator()]
    if len(choices) == 1:
        choices[0].trigger()
        menu.deleteLater()
    else:
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def _verb(ready: ReadyAbility) -> str:
    return "Cast" if ready.casts else "Use"


def _add_use(menu: QMenu, subject: Subject, ready: ReadyAbility, verb: str) -> None:
    use, targets, user = partial(_use, subject, ready), ready.ability.targets, subject.creature
    if ready.attack:
        menu.addAction(f"{verb} and Roll", partial(roll_attack, subject, ready))
    elif targets.who is Who.SELF or not ready.steps:
        menu.addAction(verb, use)
    else:
        campaign = subject.workspace.campaign
        party = (c for c in campaign.creatures if natural_side(c) is Side.PARTY and c.id != user.id)
        people = [user] * (targets.who not in (Who.ALL, Who.ANOTHER)) + list(party)
        if targets.among is Among.ENEMIES and natural_side(user) is Side.PARTY:
            people = []
        for each in people[:_MOST_IN_MENU]:
            text = f"{verb} on {no_mnemonic(each.name[:60])}\t{_health(campaign, each)}"
            menu.addAction(text, partial(use, each.id))
        most = len(people) if targets.who in (Who.ALL, Who.AREA) else targets.count
        if len(people) > (1 if most > 1 else _MOST_IN_MENU):
            text = f"{verb} on {'Several' if most > 1 else 'Another'}…"
            menu.addAction(text, partial(_choose, subject, ready, people, most))
        menu.addAction(f"{verb} on Someone Else\tonly pay for it", partial(use, aimed=False))


def _health(campaign: Campaign, creature: Creature) -> str:
    for _, there in in_fights(campaign, creature.id):
        return f"{'dead' if there.dead else f'{there.hp} HP'} in the fight"
    most = campaign.statistics(creature).max_hp.total
    return "dead" if creature.dead else f"{creature.hp} of {most} HP"


def _choose(subject: Subject, ready: ReadyAbility, people: list[Creature], most: int) -> None:
    from fragments_desktop.ui.widgets.options_dialog import OptionsDialog

    def use(chosen: list[Option]) -> None:
        if len(chosen) > most:
            raise InputError(f"{ready.name} reaches at most {counted(most, 'creature')}.")
        _use(subject, ready, *(each.id for each in chosen))

    workspace, verb = subject.workspace, _verb(ready)
    options = (Option(each.id, each.name, _health(workspace.campaign, each)) for each in people)
    OptionsDialog(workspace.window, f"{verb} {ready.name}", verb, options, use).open()


def _use(subject: Subject, ready: ReadyAbility, *target_ids: str, aimed: bool = True) -> bool:
    """One undo step, and the GM is told what came of it."""
    from fragments_desktop.campaign.sheet_use import used_from_sheet

    workspace, user, told = subject.workspace, subject.creature, list[str]()
    had_none = uses_today(workspace.campaign, user, ready) == 0

    def change(campaign: Campaign) -> Campaign:
        campaign, told[:] = used_from_sheet(
            adopt(campaign, [user.id]),
            user.id,
            ready.id,
            workspace.roller,
            *target_ids,
            aimed=aimed,
        )
        return campaign

    place = Place(SCREEN, user.id, ready.entry.noun if ready.entry else "abilities")
    if not workspace.edit(f"{_verb(ready)} {ready.name} ({user.name})", change, place):
        return False
    if ready.attack and not ready.energy:
        told.insert(0, f"{user.name} uses {ready.name}.")
    if ready.consumes:
        carried = find(subject.creature.gear, ready.consumes)
        told.append(f"{carried.quantity if carried else 0} left.")
    if left := uses_text(subject, ready):
        told.append("It had no use left today." if had_none else f"{left}.")
    workspace.notify(" ".join(told))
    return True
