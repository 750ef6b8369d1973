"""All that a creature can do or have happen, with its own numbers in it."""

from collections.abc import Iterator

from msgspec.structs import replace

from fragments_desktop.rules.abilities import SELF, Ability, End, Focus, Heal, When, of_attack
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.effects import ExtraDamage
from fragments_desktop.rules.entries import Condition, Entry, Gear, GearCategory, Spell
from fragments_desktop.rules.keys import keys_of
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.sources import Source
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import ROLLED_STATS, Attribute, Stat

FOCUS = "focus"
STAND_UP = "stand up"
CHOSEN_BY_ITS_OWNER = (When.ACTION, When.FREE, When.REACTION)
_OF_ATTACKS = {*Attribute, *ROLLED_STATS, Stat.DAMAGE} - {Stat.INITIATIVE}


class ReadyAbility:
    """Compared by identity, as the engine keeps what it has worked out by it."""

    def __init__(
        self,
        key: str,
        ability: Ability,
        entry: Entry | None = None,
        energy: int = 0,
        attack: ReadyAttack | None = None,
    ) -> None:
        self.id = key  # The same under any conditions, and after a rename.
        self.name = ability.name
        self.ability = ability
        self.entry = entry
        self.condition = entry.id if isinstance(entry, Condition) else ""  # That it comes of.
        self.energy = energy
        self.attack = attack
        self.steps = ability.steps[1:] if attack else ability.steps  # Those after any attack.
        self.actions = ability.actions if ability.kind is When.ACTION else 0
        self.reacts = ability.kind is When.REACTION
        self.provisos = ability.only_if
        self.most_uses = ability.limit.most if ability.limit else 0
        inflicts = attack.attack.inflicts if attack else ()
        self.inflicts = [(each.condition, each.value, each.rounds) for each in inflicts]
        self.kind_of_attack = attack.attack.kind if attack else None
        self.increment = attack.feet if attack and attack.has_increment else 0
        chosen = ability.kind in CHOSEN_BY_ITS_OWNER
        # The id of the item that it uses up.
        self.consumes = entry.id if isinstance(entry, Gear) and entry.consumable else ""
        self.casts = chosen and isinstance(entry, Spell)
        self.costs = bool(energy or self.consumes or ability.limit or self.casts)
        self.leaves = bool(attack and (attack.attack.inflicts or self.steps))  # On a hit.

    @property
    def bears_on_attacks(self) -> bool:
        """Whether a receipt should name it, when it is in force on the attacker."""
        return any(
            isinstance(effect, ExtraDamage) or getattr(effect, "target", "") in _OF_ATTACKS
            for effect in self.ability.effects
        )


def ready_abilities(stats: Statistics[Sheet]) -> list[ReadyAbility]:
    """Its attacks, then its other abilities, then what anyone can do."""
    ready = [
        ReadyAbility(
            f"{each.entry.id if each.entry else ''}/attack {each.key}",
            of_attack(each.attack),
            each.entry,
            each.energy,
            each,
        )
        for each in stats.attacks
    ]
    for source in (*stats.sources, *_stowed(stats)):
        abilities = _with_use(source)
        for ability, key in zip(abilities, keys_of(abilities), strict=True):
            energy, attack = ability.energy, ability.attack
            if ability.kind in CHOSEN_BY_ITS_OWNER:
                energy = stats.energy_cost(energy, source.entry)
            strike = stats.ready(attack, source, f"ability {key}", attack.name) if attack else None
            ready.append(ReadyAbility(f"{source.id}/{key}", ability, source.entry, energy, strike))
    lying = (s.entry for s in stats.sources if isinstance(s.entry, Condition) and s.entry.prone)
    if steps := tuple(End(condition.id) for condition in lying):
        ready.append(ReadyAbility(STAND_UP, Ability(name="Stand up", targets=SELF, steps=steps)))
    return [*ready, ReadyAbility(FOCUS, Ability(name="Focus", targets=SELF, steps=(Focus(),)))]


def _stowed(stats: Statistics[Sheet]) -> Iterator[Source]:
    """Gear that is not equipped can still be taken out and used."""
    for carried in stats.creature.gear:
        gear = stats.library.get(Gear, carried.id)
        if gear and carried.quantity and not (carried.equipped or gear.consumable):
            usable = (a for a in gear.abilities if a.kind in CHOSEN_BY_ITS_OWNER and not a.attack)
            yield Source(gear.name, entry=gear, abilities=tuple(usable))


def _with_use(source: Source) -> tuple[Ability, ...]:
    """An item's or a Spell's healing joins its first Action. With none, using it is that Action."""
    entry, abilities = source.entry, source.abilities
    if not isinstance(entry, Gear | Spell):
        return abilities
    healing = (Heal(entry.healing),) if entry.healing else ()
    for index, each in enumerate(abilities if healing else ()):
        if each.kind is When.ACTION and not each.attack:
            joined = replace(each, steps=(*healing, *each.steps))
            return (*abilities[:index], joined, *abilities[index + 1 :])
    if healing or (not (entry.abilities or abilities) and _is_used_as_it_is(entry, source)):
        return (Ability(name=entry.name, steps=healing, id="use"), *abilities)
    return abilities


def _is_used_as_it_is(entry: Gear | Spell, source: Source) -> bool:
    if isinstance(entry, Spell):
        return not source.attacks
    magic = entry.category is GearCategory.MAGIC_ITEM and not entry.effects
    return not entry.attacks and (entry.consumable or entry.energy > 0 or magic)
