"""Rolls each die and shows the working. It keeps the faces, so a command can be played again."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fragments_desktop.engine.commands import Declared, Ruling
from fragments_desktop.engine.events import D20, Attacked
from fragments_desktop.engine.luck import Blow, Luck
from fragments_desktop.engine.reach import attack_distance
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.breakdown import Line
from fragments_desktop.rules.checks import Check, Outcome, outcome
from fragments_desktop.rules.dice import Roller, typed_roller
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.ready_attack import ReadyAttack, Situation
from fragments_desktop.rules.typed_dice import ROLLED, Typed, by_type, refuse_one_total, throw


class TableDice(Luck):
    def __init__(
        self,
        roller: Roller,
        faces: Iterable[tuple[str, Sequence[int]]] = (),
        rulings: Iterable[Ruling] = (),
    ) -> None:
        self.faces = {key: list(rolled) for key, rolled in faces}
        self._fresh = roller
        self._rulings = {ruling.id: ruling for ruling in rulings}
        self._command = 0
        self._keys: Counter[str] = Counter()
        self._damage_key = ""

    def begin(self, command: int) -> None:
        """Keys go by the command's number, so that changing one result moves no other's dice."""
        self._command = command

    def key(self, what: str, unit: Unit | None = None) -> str:
        key = f"{self._command} {what} {unit.id if unit else ''}"
        self._keys[key] += 1
        return f"{key} {self._keys[key]}"

    def roller(self, key: str) -> Roller:
        position = 0

        def roll(sides: int) -> int:
            nonlocal position
            faces = self.faces.setdefault(key, [])
            if position == len(faces) or not 1 <= faces[position] <= sides:
                faces[position : position + 1] = [self._fresh(sides)]
            position += 1
            return faces[position - 1]

        return roll

    def ruled(self, key: str) -> int | None:
        ruling = self._rulings.get(key)
        return ruling.amount if ruling else None

    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: list[Unit],
        index: int,
        declared: Declared,
        boons: tuple[ReadyAbility, ...],
    ) -> Blow:
        attack, target = ready.attack, targets[index]
        assert attack is not None
        if not index:
            self._damage_key = self.key(f"dice of {ready.id}", unit)
        key = self.key(f"{ready.id} on {target.id}", unit)
        ruling = self._rulings.get(key, Ruling(key))
        check = attack.check_in(situation(declared, attack_distance(unit, ready, target)))
        typed = share_of(declared.to_hit, index, len(targets), check.dice_count)
        roll = roll_d20(check, typed, self.roller(key), _reasons(attack, check, boons))
        defense = declared.defense or attack.attack.defense
        dc = target.stats.defense(defense).total
        called = ruling.outcome or declared.ruled
        result = called or outcome(roll.total, dc)

        hit, protections = result is not Outcome.FAILURE, target.stats.protections
        parts = [(part.dice, part.type) for part in attack.damage]
        multiplier = attack.critical_multiplier if result is Outcome.CRITICAL else 1
        if hit and ruling.amount is None:
            refuse_one_total(parts, declared.dice, protections, target.name)
        # Typed dice are read on a miss too, so that a slip in them shows at once.
        wanted = hit or declared.dice.numbers
        thrown = throw(parts, declared.dice, self.roller(self._damage_key)) if wanted else ()
        damage = thrown if hit else ()
        losses = {k: target.form.loses(n * multiplier, k) for k, n in by_type(damage).items()}
        lost = sum(losses.values()) if ruling.amount is None else ruling.amount * hit
        event = Attacked(
            unit=target.id,
            key=key,
            amount=lost,
            ruled=hit and ruling.amount is not None,
            attacker=unit.id,
            ability=ready.id,
            name=ready.name,
            outcome=result,
            roll=roll,
            defense=defense,
            dc=dc,
            called=called is not None,
            damage=damage,
            multiplier=multiplier,
            protections=protections.effects if damage else (),
            before=target.hp,
        )
        return Blow(result, lost, tuple(kind for kind, n in losses.items() if n), event)


def situation(declared: Declared, measured: int = 0) -> Situation:
    """The GM's distance goes before the one `measured` on a map."""
    modifiers = (Line("Modifier", declared.modifier),) if declared.modifier else ()
    return Situation(
        declared.advantage, declared.disadvantage, modifiers, declared.distance or measured or None
    )


def roll_d20(
    check: Check, typed: Typed, roller: Roller, reasons: tuple[tuple[str, int], ...] = ()
) -> D20:
    """One typed face is the die that the player kept."""
    if typed.totals and typed.numbers:
        return D20(typed.numbers[0])
    faces = typed.numbers * check.dice_count if len(typed.numbers) == 1 else typed.numbers
    roll = check.roll(typed_roller(faces, roller))
    shown = typed.numbers if len(typed.numbers) == 1 else roll.faces
    return D20(roll.total, shown, roll.bonus, check.net_advantage, reasons)


def share_of(typed: Typed, index: int, targets: int, dice: int) -> Typed:
    """The numbers for one of several targets."""
    each = 1 if typed.totals or len(typed.numbers) == targets else dice
    typed.refuse_more_than(targets * each)
    numbers = typed.numbers[index * each : (index + 1) * each]
    return Typed(numbers, typed.totals) if numbers else ROLLED


def _reasons(
    attack: ReadyAttack, check: Check, boons: tuple[ReadyAbility, ...]
) -> tuple[tuple[str, int], ...]:
    added = check.bonus.lines[len(attack.check.bonus.lines) :]
    named = ((boon.name, 0) for boon in boons if boon.bears_on_attacks)
    return (
        *dict.fromkeys(named),
        *((line.label, line.value) for line in added if not line.suppressed),
    )
