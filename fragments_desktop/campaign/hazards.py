"""Makes a hazard from a line of the ability notation."""

from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.rules.abilities import Ability, Remind, Trigger, When, Who
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.creature import Scores, Sheet
from fragments_desktop.rules.terms import Side

INITIATIVE = 20  # Unless the GM gives one.
EXAMPLE = "Rockfall: 2d6 damage to all within 15 ft"


def hazard_of(
    fight: Fight, text: str, initiative: int = INITIATIVE, shown: bool = False, arrives: int = 1
) -> Combatant:
    """Named after its first ability. It has no Level or Attributes to add to its dice."""
    abilities = tuple(map(_unprompted, parse_abilities(text, fight.library.vocabulary)))
    if not abilities:
        raise InputError(f"Write what the hazard does, as in “{EXAMPLE}”.")
    name = abilities[0].name
    return Combatant(
        id="new",
        name=name,
        sheet=Sheet(
            id="hazard", name=name, level=0, scores=Scores(0, 0, 0, 0), abilities=abilities
        ),
        side=Side.FOES,
        hazard=True,
        dead=True,
        initiative=initiative,
        arrives=arrives if arrives > fight.round else 1,
        hidden=not shown,
        hp=1,
        energy=0,
    )


def _unprompted(ability: Ability) -> Ability:
    """A hazard makes no choices, so what would be an Action happens as its Turn starts."""
    name = ability.name
    if ability.energy:
        raise InputError(f"A hazard has no Energy to pay for {name}.")
    if ability.kind is When.REACTION or ability.trigger not in _TIMES:
        raise InputError(f"A hazard acts only on its Turn, so nothing would set off {name}.")
    reminds = all(isinstance(step, Remind) for step in ability.steps)
    if ability.targets.who in (Who.SELF, Who.OTHER) and not reminds:
        raise InputError(f"Say whom {name} reaches, as in “to all within 15 ft”.")
    if ability.kind in (When.ACTION, When.FREE):
        targets = replace(ability.targets, who=Who.SELF, area=None) if reminds else ability.targets
        return replace(ability, kind=When.AUTOMATIC, trigger=Trigger.TURN_START, targets=targets)
    return ability


_TIMES = (None, Trigger.TURN_START, Trigger.TURN_END)
