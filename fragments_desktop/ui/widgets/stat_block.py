"""A creature at a glance, read-only."""

import re
from html import escape

from PySide6.QtCore import QEvent, Qt

from fragments_desktop.campaign.links import Prose
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.features import features
from fragments_desktop.rules.notation_text import protections_text
from fragments_desktop.rules.spell_text import known_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.prose.view import ProseView


class StatBlock(ProseView):
    def __init__(self, name: str = "Stat block", *, heading: bool = True) -> None:
        self._stats: Statistics[Sheet] | None = None
        self._heading = heading
        self.nobody = ""  # What it says with no creature.
        self.used_up: tuple[str, ...] = ()  # The ids of gear that a fight has finished.
        super().__init__(name, size="body", measure=1_000)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_creature(self, stats: Statistics[Sheet] | None) -> None:
        self._stats = stats
        # Qt's own placeholder is cut off at the height of the empty document.
        nobody = self.nobody and f"<p style='color:{colors().muted}'>{escape(self.nobody)}</p>"
        self.lead = _html(stats, self._heading, self.used_up) if stats else nobody
        notes = Prose(stats.creature.gm_notes, stats.creature.plain_notes) if stats else Prose()
        self.show_blocks(notes.read(stats.library)[0] if stats else (), self._links)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and (self._stats or self.nobody):
            self.show_creature(self._stats)
        super().changeEvent(event)


def _html(stats: Statistics[Sheet], heading: bool, used_up: tuple[str, ...]) -> str:
    creature, muted = stats.creature, f"color:{colors().muted}"
    small = f"{muted};font-size:{font('small').pixelSize()}px"

    def figures(pairs: list[tuple[str, object]]) -> str:
        cells = "".join(
            f"<td width='25%'><span style='{small}'>{name}</span><br><b>{value}</b></td>"
            for name, value in pairs
        )
        return f"<table width='99%' style='margin-top:4px'><tr>{cells}</tr></table>"

    def line(lead: str, text: str) -> str:
        body = re.sub(r"(?<=\d) ft\b", "&nbsp;ft", escape(text)).replace("\n", "<br>")
        return f"<p style='margin:4px 0 0 0'><b>{escape(lead)}</b> {body}</p>" if text else ""

    parts = []
    if heading:
        size = font("heading").pixelSize()
        parts.append(
            f"<div style='font-size:{size}px;font-weight:600'>{escape(creature.name)}</div>"
        )
        parts.append(
            f"<div style='{muted}'>{escape(' · '.join((creature.summary, *creature.tags)))}</div>"
        )
    first = [("Physical", stats.physical_defense), ("Mental", stats.mental_defense)]
    if heading:
        first = [("Max HP", stats.max_hp), *first, ("Energy", stats.max_energy)]
    else:  # Its own heading has the HP and the Energy that the creature has now.
        first += [("Speed", stats.speed), ("Reach", stats.reach)]
    parts.append(figures([(name, number.total) for name, number in first]))
    parts.append(figures([(name.value, score.total) for name, score in stats.attributes.items()]))
    for attack in stats.attacks:
        details = filter(None, (attack.damage_text, attack.range_text, *attack.riders))
        parts.append(line(f"{attack.name} {attack.check.bonus.total:+}", ", ".join(details)))
    initiative = f"{stats.initiative.bonus.total:+}"
    speed = line("Speed", f"{stats.speed.total} ft, Initiative {initiative}")
    parts.append(speed if heading else line("Initiative", initiative))
    parts.append(line("Protections", protections_text(stats.protections.effects)))
    parts.append(line("Spell Effects", known_text(stats)))
    armed = {source.id for source in stats.sources if source.attacks}
    for each in features(stats):
        does = each.rules_text(stats)
        if each.entry and each.entry.id in used_up:
            parts.append(line(f"{each.name}.", "Used up."))
        elif each.abilities:
            parts.append(line(f"{each.name}.", "\n".join(filter(None, (does, each.description)))))
        elif each.entry and each.entry.id not in armed:
            parts.append(line(f"{each.name}.", does or each.description or each.entry.noun))
    parts.append(line("Notes", creature.notes))
    if creature.gm_notes.strip():
        parts.append("<p style='margin:8px 0 0 0'><b>GM notes</b></p>")
    return "".join(parts)
