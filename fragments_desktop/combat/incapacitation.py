"""The Incapacitation table, which is offered once for each drop."""

from msgspec.structs import replace

from fragments_desktop.combat.fight import Combatant, Fight, Happening
from fragments_desktop.combat.health import with_creature
from fragments_desktop.rules.dice import Roller, typed_roller
from fragments_desktop.rules.entries import Scar
from fragments_desktop.rules.holdings import given
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.vitals import gives_scar


def possible_scars(fight: Fight, combatant: Combatant) -> list[Scar]:
    return [scar for scar in fight.library.all(Scar) if scar.id not in combatant.creature.scars]


def waive_table(fight: Fight, combatant_id: str) -> Fight:
    return fight.with_combatant(replace(fight.get(combatant_id), table_due=False))


def roll_table(
    fight: Fight,
    combatant_id: str,
    roller: Roller,
    face: int | None = None,
    scar: Scar | None = None,
) -> Fight:
    """`face` is a die rolled at the table. Without `scar`, a bad roll picks one at random."""
    fight = waive_table(fight, combatant_id)
    combatant, rules = fight.get(combatant_id), fight.rules
    face = typed_roller([] if face is None else [face], roller)(rules.incapacitation_die)
    working = f"Incapacitation table, d{rules.incapacitation_die}: [{face}]"
    if not gives_scar(face, rules):
        return fight.logged(f"{combatant.name} escapes without a Scar", working)
    choices = possible_scars(fight, combatant)
    if not choices:
        text = f"{combatant.name} is due a Scar, but the Library has no new one"
        return fight.logged(text, working, Happening.DROP)
    scar = scar or choices[roller(len(choices)) - 1]
    scarred = given(combatant.creature, scar, fight.library, rules)
    fight = fight.with_combatant(replace(combatant, new_scars=(*combatant.new_scars, scar.id)))
    text = f"{combatant.name} gains the Scar {scar.name}"
    fight = fight.logged(
        text,
        f"{working}\n{effects_text(scar.effects, fight.library.vocabulary)}".strip(),
        Happening.DROP,
    )
    return with_creature(fight, combatant_id, scarred)
