"""What the reader and the writer of abilities agree on: set phrases, and what goes unsaid."""

from collections.abc import Sequence

from fragments_desktop.rules.abilities import (
    ONE_IN_REACH,
    OTHER,
    SELF,
    WITH_ANOTHER,
    Affect,
    Energize,
    Give,
    Harm,
    Push,
    Remind,
    Step,
    Strike,
    Targets,
    Trigger,
    When,
)
from fragments_desktop.rules.effects import Disadvantage, Modifier, Vulnerability
from fragments_desktop.rules.scanner import closest
from fragments_desktop.rules.terms import AttackKind

_KIND = "(?:(?:melee|ranged|thrown|spell) )?"
_ITS = "(?:(?:the|its|your|each) )?"
_WHEN = "when(?:ever)? (?:it is |you are )?"
# A space stands for any spacing. Where one starts like another, the longer comes first.
TRIGGERS = {
    Trigger.TURN_START: f"(?:at|on) {_ITS}(?:Turn start|start of {_ITS}Turn)",
    Trigger.TURN_END: f"(?:at|on) {_ITS}(?:Turn end|end of {_ITS}Turn)",
    Trigger.HIT: f"{_WHEN}hit",
    Trigger.MISSED: f"{_WHEN}missed",
    Trigger.HURT: f"{_WHEN}(?:hurt|damaged)",
    Trigger.ATTACKING: f"on (?:an? )?{_KIND}attack(?!er)|when it attacks",
    Trigger.HITTING: f"on (?:a )?{_KIND}hit|{_WHEN}hitting|when it hits",
    Trigger.CRITICAL: f"on (?:a )?{_KIND}crit(?:ical)?(?: hit)?",
    Trigger.INCAPACITATED: f"{_WHEN}Incapacitated",
    Trigger.FOCUS: "on Focus(?:ing)?|when it Focuses",
    Trigger.CASTING: "on Cast(?:ing)?|when it Casts",
    Trigger.ENEMY_LEAVES: f"{_WHEN}(?:an )?Enemy leaves {_ITS}Reach",
}
# The triggers that the owner's own attack sets off.
OWN_ATTACKS = (Trigger.ATTACKING, Trigger.HITTING, Trigger.CRITICAL)

HALF_HP = "(?:at|below|under) half (?:its )?(?:HP|health|hit points)(?: or (?:less|below))?"
ALLY_IN_REACH = "(?:an )?Ally is (?:in|within) Reach(?: of (?:the|its) target)?"
TARGET_HAS = "(?:the |its )?target (?:is|has)"
_SET_PHRASES = (
    "at half HP",
    "an Ally is in Reach of the target",
    *(each.removeprefix("when ") for each in Trigger),
)
_TRIGGER_PHRASES = (
    *(each.value for each in Trigger),
    "on a critical",
    *(f"on a {kind} {what}" for kind in AttackKind for what in ("attack", "hit", "critical hit")),
)


def mistyped(circumstance: str) -> str:
    """The set phrase that it is so close to that it is more likely a slip, if there is one."""
    return closest(circumstance, _SET_PHRASES, cutoff=0.85)


def mistyped_trigger(words: str) -> str:
    """The trigger that they are a slip for, if there is one."""
    return closest(words, _TRIGGER_PHRASES, cutoff=0.85)


def is_standing(steps: Sequence[Step]) -> bool:
    """Whether they are effects with no end, which hold all the time unless the line says when."""
    doing = [step for step in steps if not isinstance(step, Remind)]
    return bool(doing) and all(isinstance(step, Affect) and not step.rounds for step in doing)


def usual_targets(kind: When, trigger: Trigger | None, steps: Sequence[Step]) -> Targets | None:
    """Whom a line reaches if it does not say. None if its steps point different ways."""
    if kind is When.WHILE:
        return SELF
    if trigger is None:
        return ONE_IN_REACH
    if steps and isinstance(steps[0], Strike):
        return OTHER if trigger in WITH_ANOTHER else ONE_IN_REACH
    found = {_usual_target(trigger, step) for step in steps if not isinstance(step, Remind)}
    return None if len(found) > 1 else next(iter(found), SELF)


def _usual_target(trigger: Trigger, step: Step) -> Targets:
    if trigger not in WITH_ANOTHER:
        return ONE_IN_REACH if isinstance(step, Push) else SELF
    if isinstance(step, Harm | Push) or (isinstance(step, Energize) and step.change < 0):
        return OTHER
    effect = step.effect if isinstance(step, Affect) else None
    hinders = isinstance(effect, Disadvantage | Vulnerability) or (
        isinstance(effect, Modifier) and effect.value < 0
    )
    on_a_hit = trigger in (Trigger.HITTING, Trigger.CRITICAL)
    return OTHER if on_a_hit and (hinders or isinstance(step, Give)) else SELF
