"""All that the players may know of a fight. Their window is given this, never the fight."""

from msgspec import Struct

from fragments_desktop.combat.conditions import held_by, is_ad_hoc
from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.combat.turns import takes_turns
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.terms import Side


class Seen(Struct, frozen=True):
    name: str
    side: Side
    health: str
    fraction: float | None  # Of its HP, for the party only.
    conditions: tuple[str, ...]
    down: bool
    acting: bool


class PlayerView(Struct, frozen=True):
    round: int = 0
    order: tuple[Seen, ...] = ()

    @property
    def acting(self) -> Seen | None:
        return next((seen for seen in self.order if seen.acting), None)

    def at_most(self, room: int) -> list[Seen]:
        """If not all fit: from the Turn on, the party and the others who act soonest."""
        if len(self.order) <= room:
            return list(self.order)
        start = next((index for index, seen in enumerate(self.order) if seen.acting), 0)
        coming = self.order[start:] + self.order[:start]
        ranks = [(not s.acting, s.side is not Side.PARTY, s.down, i) for i, s in enumerate(coming)]
        return [coming[index] for index in sorted(rank[-1] for rank in sorted(ranks)[:room])]


def is_concealed(fight: Fight, combatant: Combatant) -> bool:
    sneaking = combatant.side is not Side.PARTY and any(
        held.condition.hides for held in held_by(fight, combatant)
    )
    return combatant.hidden or sneaking or not fight.has_arrived(combatant)


def player_view(fight: Fight) -> PlayerView:
    """On a hidden creature's Turn the marker stays where it was, so as not to give it away."""
    visible: list[Combatant] = []
    marked = ""
    for combatant in fight.combatants:
        if not is_concealed(fight, combatant):
            visible.append(combatant)
        if combatant.id == fight.turn:
            earlier = (c for c in reversed(visible) if c is combatant or takes_turns(fight, c))
            marked = next((c.id for c in earlier), "")
    return PlayerView(fight.round, tuple(_seen(fight, c, c.id == marked) for c in visible))


def health_in_words(fight: Fight, combatant: Combatant) -> str:
    status = fight.status(combatant)
    if status is not Status.STANDING:
        return status.capitalize()
    hp, max_hp = combatant.creature.hp, fight.statistics(combatant).max_hp.total
    if hp >= max_hp:
        return "Unhurt"
    if 2 * hp > max_hp:
        return "Hurt"
    return "Badly hurt" if 4 * hp > max_hp else "Barely standing"


def _seen(fight: Fight, combatant: Combatant, acting: bool) -> Seen:
    held = [each for each in held_by(fight, combatant) if not is_ad_hoc(each.condition)]
    name, side = combatant.name, combatant.side
    down = fight.status(combatant) is not Status.STANDING
    words = health_in_words(fight, combatant)
    if side is not Side.PARTY:
        return Seen(name, side, words, None, tuple(h.condition.name for h in held), down, acting)
    hp, max_hp = combatant.creature.hp, fight.statistics(combatant).max_hp.total
    conditions = (words,) * down + tuple(each.text for each in held)
    return Seen(name, side, f"{hp} / {max_hp}", max(hp, 0) / max_hp, conditions, down, acting)
