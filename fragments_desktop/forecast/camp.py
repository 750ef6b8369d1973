"""The party between fights: what it carries from one to the next, and how it mends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import asdict, replace

from fragments_desktop.engine import abilities
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.engine.reach import is_among, most_targets
from fragments_desktop.engine.state import State
from fragments_desktop.engine.stream import Stream, mean_of
from fragments_desktop.engine.triggers import applies, can_pay, uses_left
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import change_energy, reform, set_hp, thawed
from fragments_desktop.rules.abilities import End, Harm, Heal, Trigger, When, Who
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.usage import Period
from fragments_desktop.rules.vitals import restored

# Of one remedy on one creature, and of Focuses in a row. A pause is not endless.
_MOST_USES = 100
_BY_ITSELF = (Trigger.TURN_START, Trigger.TURN_END, Trigger.FOCUS)


class _Remedy:
    """An ability that heals, or ends a condition."""

    def __init__(self, owner: Unit, ready: ReadyAbility) -> None:
        self.owner, self.ready = owner, ready
        heals = [dice_of(owner, step) for step in ready.steps if isinstance(step, Heal)]
        self.healing = sum(map(mean_of, heals))
        self.ends = {step.condition for step in ready.steps if isinstance(step, End)}
        limit = ready.ability.limit
        self.renews = limit is not None and (limit.per is Period.ROUND or limit.recharge > 0)
        # Whether using it now leaves less for the next fight.
        self.scarce = bool(ready.consumes) or (limit is not None and limit.per is Period.DAY)

    def helps(self, patient: Unit) -> bool:
        if patient.dead:
            return False
        if patient.applied and any(patient.has(condition) for condition in self.ends):
            return True
        missing = patient.form.max_hp - patient.hp
        if missing <= 0 or self.healing <= 0:
            return False
        return not self.scarce or missing >= min(self.healing, patient.hp)


class Camp:
    """A battle of the party alone, where the engine plays whatever it does between fights.

    One who sits a fight out waits here as they are.
    """

    def __init__(self, battles: Sequence[Battle], stream: Stream) -> None:
        """The fights are known by their place in `battles`."""
        self._battles = battles
        parties = [_party_of(battle) for battle in battles]
        first: dict[str, Combatant] = {}
        for party in parties:
            for key, unit in party.items():
                first.setdefault(key, replace(unit.record, id=key, place=None, arrives=1))
        state = State(combatants=tuple(first.values()))
        self._camp = camp = thawed(
            state, battles[0].library, battles[0].rules, stream, logged=False
        )
        camp.mark()
        self._twins = [[(camp.by_id[key], unit) for key, unit in p.items()] for p in parties]
        self._remedies: dict[tuple[Unit, Form], list[_Remedy]] = {}
        self.items_used = Counter[str]()  # In all pauses so far, by the id of the gear.

    def reset(self) -> None:
        self._camp.reset()

    def set_out(self, fight: int) -> None:
        """Into that fight, which has just been reset."""
        for here, there in self._twins[fight]:
            _carry(here, there, self._battles[fight])
            there.spent = _for_the_day(here)

    def come_back(self, fight: int) -> None:
        for here, there in self._twins[fight]:
            _carry(there, here, self._camp)

    def rest(self) -> None:
        for unit in self._camp.units:
            if not unit.dead:
                rested = _rested(unit.form)
                set_hp(self._camp, unit, rested.hp)
                change_energy(self._camp, unit, rested.energy - unit.energy)
                unit.spent = {each.id: each.times for each in rested.spent}

    def pause(self, fight: int) -> Iterator[None]:
        """Before that fight, among those in it or in the last. What costs nothing goes first."""
        near = self._twins[max(fight - 1, 0) : fight + 1]
        people = list(dict.fromkeys(here for twins in near for here, _ in twins))
        while True:
            standing = [unit for unit in people if unit.up]
            remedies = [remedy for unit in standing for remedy in self._remedies_of(unit)]
            remedies.sort(key=lambda each: (each.scarce, bool(each.ready.consumes), -each.healing))
            people.sort(key=lambda unit: unit.hp / unit.form.max_hp)
            for remedy in remedies:
                # One who has just been raised may have a cheaper way to go on.
                if self._apply(remedy, people) and any(u.up and u not in standing for u in people):
                    break
            else:
                break
            yield
        for unit in people:
            self._focus(unit, unit.form.max_energy)

    def _apply(self, remedy: _Remedy, people: list[Unit]) -> bool:
        """For as long as it helps, or until it raises someone. True if it was used at all."""
        camp, owner, ready, used = self._camp, remedy.owner, remedy.ready, False
        most = most_targets(ready.ability.targets, camp.rules)
        for _ in range(_MOST_USES * len(people)):
            if remedy.renews:
                owner.spent = {key: n for key, n in owner.spent.items() if key != ready.id}
            if not owner.up or uses_left(owner, ready) == 0:
                break
            needy = [u for u in people if remedy.helps(u) and _reaches(camp, owner, ready, u)]
            if not needy:
                break
            self._focus(owner, ready.energy)
            if not can_pay(owner, ready):
                break
            patients = sorted(needy, key=lambda unit: unit.hp / unit.form.max_hp)[:most]
            fallen, used = [unit for unit in patients if not unit.up], True
            self._use(owner, ready, patients)
            if ready.consumes:
                self.items_used[ready.consumes] += 1
            if any(unit.up for unit in fallen):
                break
        return used

    def _focus(self, unit: Unit, wanted: int) -> None:
        for _ in range(_MOST_USES):
            before = unit.energy
            if not unit.up or before >= wanted:
                return
            self._use(unit, unit.form.abilities[FOCUS], [unit])
            if unit.energy <= before:
                return

    def _use(self, unit: Unit, ready: ReadyAbility, targets: list[Unit]) -> None:
        abilities.use(self._camp, unit, ready, targets)
        # All that it could set off and that mends anyone is a remedy in its own right.
        self._camp.queue.clear()

    def _remedies_of(self, unit: Unit) -> list[_Remedy]:
        known = self._remedies.get((unit, unit.form))
        if known is None:
            usable = filter(_is_remedy, unit.form.abilities.values())
            known = self._remedies[unit, unit.form] = [_Remedy(unit, ready) for ready in usable]
        return known


def _party_of(battle: Battle) -> dict[str, Unit]:
    """By a key that is the same in every fight: its sheet, and which of that sheet it is."""
    seen, party = Counter[str](), {}
    for unit in battle.units:
        if unit.side is Side.PARTY:
            sheet = unit.record.sheet.id
            seen[sheet] += 1
            party[f"{seen[sheet]} {sheet}"] = unit
    return party


def _carry(source: Unit, unit: Unit, battle: Battle) -> None:
    """What has a duration ends with the fight, as it does at the table."""
    if source.applied or unit.applied:
        unit.applied = tuple([each for each in source.applied if each.lasts])
        reform(battle, unit)
    unit.spent, unit.used = source.spent, source.used
    # A row may give it another maximum, which must not change how it came out.
    ours, theirs = unit.forms.plain, source.forms.plain
    hp = source.hp + ours.max_hp - theirs.max_hp
    if source.dead:
        hp = unit.form.dead_at
    else:
        hp = max(hp, 1) if source.up else min(max(hp, unit.form.dead_at + 1), 0)
    if hp != unit.hp or source.dead != unit.dead:
        set_hp(battle, unit, hp)
        # It fell in an earlier fight, and all that came of that is over.
        unit.fell = False
        battle.queue.clear()
    change_energy(battle, unit, source.energy + ours.max_energy - theirs.max_energy - unit.energy)


def _for_the_day(unit: Unit) -> dict[str, int]:
    """Its uses that a new fight does not bring back."""
    known = unit.form.abilities
    limits = {key: known[key].ability.limit for key in unit.spent if key in known}
    return {k: unit.spent[k] for k, limit in limits.items() if limit and limit.per is Period.DAY}


@lru_cache(maxsize=256)
def _rested(form: Form) -> Creature:
    stats = form.stats
    creature = Creature(**asdict(stats.creature), hp=0, energy=0)
    return restored(Statistics(creature, stats.library, stats.rules))


def _is_remedy(ready: ReadyAbility) -> bool:
    ability = ready.ability
    by_itself = ability.kind is When.AUTOMATIC and ability.trigger in _BY_ITSELF
    if ready.attack or not (by_itself or ability.kind in (When.ACTION, When.FREE)):
        return False
    mends = any(isinstance(step, Heal | End) for step in ready.steps)
    return mends and not any(isinstance(step, Harm) for step in ready.steps)


def _reaches(camp: Battle, owner: Unit, ready: ReadyAbility, patient: Unit) -> bool:
    targets = ready.ability.targets
    if targets.who is Who.SELF:
        within = patient is owner
    else:
        spared = patient is owner and targets.who in (Who.ALL, Who.ANOTHER)
        within = not spared and is_among(owner, patient, targets.among)
    # With time to try again, a condition's own way out always works.
    return within and (isinstance(ready.entry, Condition) or applies(camp, owner, ready, patient))
