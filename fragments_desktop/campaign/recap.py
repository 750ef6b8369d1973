"""The note that a fight leaves: who fought, who fell, Scars and loot, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import new_note, put_note
from fragments_desktop.common.limits import MAX_LIST, MAX_NAME, MAX_TEXT
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.events import Tone
from fragments_desktop.markup.plain_text import escaped
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.terms import Side

FOLDER = "Recaps"

_NOT_IN_LINKS = re.compile(r"[][|\n]|%%|<!--")
_LOOT_LINE = re.compile(r"^[> ]*- \*\*Loot:\*\* .*", re.M)  # The GM may have made it a secret.
_FACT_LINE = re.compile(r"^- \*\*.*", re.M)
_OUTCOMES = {Side.PARTY: "The party won", Side.FOES: "The foes won", None: "The fight ended"}
_SIDES = {Side.PARTY: "Party", Side.FOES: "Foes", Side.NEUTRAL: "Neutral"}
_FALLEN = {Status.DEAD: "Dead", Status.INCAPACITATED: "Incapacitated"}


def recap(before: Campaign, after: Campaign, fight: Fight, day: date, blow_by_blow: bool) -> Note:
    """`before` and `after` are the campaign on either side of the looting.

    It may become a handout, so the log and those whom the players never saw are secret.
    """
    links, encounter = Links(after), find(after.encounters, fight.encounter)
    where = links.link_to(encounter, FOLDER) if encounter else escaped(fight.name)
    length = f"after {counted(fight.round, 'Round')}" if fight.round else "before Round 1"
    everyone = [c for c in (*fight.combatants, *fight.departed) if not c.hazard]
    came = [c for c in everyone if c.arrives <= max(fight.round, 1)]
    seen = [c for c in came if c.seen or c.side is Side.PARTY]
    facts = (*_facts(links, fight, seen), ("Loot", "; ".join(_loot(before, links))))
    lines = [f"{day.isoformat()}, {where}. {_OUTCOMES[victor(fight.battle)]} {length}.", ""]
    lines += [f"- **{title}:** {text}" for title, text in facts if text]
    if unseen := _linked(links, (c for c in came if not find(seen, c.id))):
        lines += _secret("Never seen", [unseen])
    if blow_by_blow:
        lines += _secret("Blow by blow", _rounds(fight))
    text = "\n".join(lines)[:MAX_TEXT]
    return new_note(after, f"{day.isoformat()} {fight.name}"[:MAX_NAME], text, FOLDER)


def with_recap(campaign: Campaign, note: Note) -> Campaign:
    """Its spoils are those of the note's fight alone."""
    spoils = campaign.spoils
    left = (*(pile.id for pile in spoils.piles), *spoils.fallen)[:MAX_LIST]
    return put_note(replace(campaign, spoils=replace(spoils, recap=note.id, recapped=left)), note)


def with_late_loot(before: Campaign, after: Campaign) -> Campaign:
    """`after` a step of looting. If that took from the latest fight's spoils, its recap says so."""
    spoils, note = before.spoils, find(after.notes, before.spoils.recap)
    keys = {kind + key for kind in (looting.PILE, looting.SHEET) for key in spoils.recapped}
    still = looting.to_take(after)
    taken = any(each.key in keys and each not in still for each in looting.to_take(before))
    if not (note and taken and (hauls := "; ".join(_loot(before, Links(after))))):
        return after
    text = note.text
    if line := _LOOT_LINE.search(text):
        at, more = line.end(), f"; {hauls}"
    else:
        facts = [*_FACT_LINE.finditer(text)]
        at, more = facts[-1].end() if facts else len(text), f"\n- **Loot:** {hauls}"
    text = text[:at] + more + text[at:]
    return put_note(after, replace(note, text=text)) if len(text) <= MAX_TEXT else after


def _secret(title: str, lines: Iterable[str]) -> list[str]:
    return ["", f"> [!secret] {title}", *(f"> {line}".rstrip() for line in lines)]


def _facts(links: Links, fight: Fight, seen: Sequence[Combatant]) -> Iterator[tuple[str, str]]:
    for side, title in _SIDES.items():
        yield title, _linked(links, (c for c in seen if c.side is side))
    for status, title in _FALLEN.items():
        yield title, _linked(links, (c for c in seen if c.status is status))
    stayed = {c.id for c in (*fight.combatants, *(c for c in seen if c.status in _FALLEN))}
    gone = Counter(g.stem for g in fight.gone if g.seen and g.id not in stayed)
    yield "Left the fight", listed([_times(escaped(name), n) for name, n in gone.items()], most=40)
    entries = fight.library.by_id
    scars = (
        f"{_linked(links, [c])}: {listed([escaped(entries[key].name) for key in c.new_scars])}"
        for c in seen
        if c.new_scars
    )
    yield "Scars", "; ".join(scars)


def _times(text: str, count: int) -> str:
    return text + f" ×{count}" * (count > 1)


def _linked(links: Links, combatants: Iterable[Combatant]) -> str:
    """Alike ones are counted. Each reads as it was called in the fight, which may be a disguise."""
    parts = []
    for (name, key), count in sorted(Counter((c.stem, c.sheet.id) for c in combatants).items()):
        if (sheet := links.campaign.creature_by_id.get(key)) is None:
            text = escaped(name)
        elif sheet.name == name:
            text = links.link_to(sheet, FOLDER)
        else:
            text = f"[[{links.name_for(sheet, FOLDER)}|{_NOT_IN_LINKS.sub(' ', name)}]]"
        parts.append(_times(text, count))
    return listed(parts, most=40)


def _loot(before: Campaign, links: Links) -> Iterator[str]:
    after = links.campaign
    changed = (c for c in after.creatures if c is not before.creature_by_id[c.id])
    names = {looting.SHEET + c.id: links.link_to(c, FOLDER) for c in changed}
    hauls: dict[str, list[str]] = {}
    for key, name in (names | {looting.STASH: "the stash"}).items():
        if words := looting.words(after, looting.gains(before, after, key)):
            hauls.setdefault(escaped(listed(words, most=40)), []).append(name)
    for haul, takers in hauls.items():
        yield f"{haul}{' each' * (len(takers) > 1)} to {listed(takers, most=40)}"


def _rounds(fight: Fight) -> Iterator[str]:
    """The log without its dice."""
    log = [line_of(fight, event) for event in fight.log]
    round_1 = next((index for index, line in enumerate(log) if line.tone is Tone.ROUND), 0)
    for line in log[round_1:]:
        text = " ".join(f"{line.text}{f' ({line.correction})' * bool(line.correction)}".split())
        if line.tone is Tone.ROUND:
            yield from ("", f"### {escaped(text)}", "")
        elif line.tone is not Tone.TURN:
            yield f"- {escaped(text)}"
