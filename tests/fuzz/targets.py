"""What must hold for any bytes at all. Each target either returns or shows a fault by raising."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.exchange.maps.reading import decode_map
from fragments_desktop.exchange.maps.universal_vtt import encode_vtt
from fragments_desktop.exchange.tables.kinds import CREATURES
from fragments_desktop.exchange.tables.layout import tables_of
from fragments_desktop.exchange.tables.planning import Plan
from fragments_desktop.exchange.tables.reading import read_file
from fragments_desktop.exchange.tables.rows import Outcome
from fragments_desktop.markup.blocks import Look, lines_of
from fragments_desktop.markup.parsing import parse
from fragments_desktop.markup.players import for_players
from fragments_desktop.markup.shading import Veil
from fragments_desktop.markup.source import written_links
from fragments_desktop.markup.typing_aids import with_tick
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.prerequisites import parse_requires
from fragments_desktop.rules.spell_notation import parse_steps, steps_text
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.cases import LIBRARY, creature
from tests.exchange.files import exported


def campaign(data):
    """It is refused in printable words, or it can be used, saved and opened again."""
    try:
        opened = decode_campaign(data)
    except InputError as error:
        if not str(error).replace("\n", "").isprintable():
            raise
        return
    for each in opened.creatures:
        stats = opened.statistics(each)
        assert each.hp <= stats.max_hp.total
        for attack in stats.attacks:
            assert 0 <= attack.check.odds(stats.physical_defense.total).success <= 1
    assert decode_campaign(encode_campaign(opened)) == opened


def map_file(data):
    """It is refused in printable words, or it can be saved, and exported and read again."""
    try:
        new, picture, _ = decode_map(data, Path("Crypt.uvtt"))
    except InputError as error:
        if not str(error).isprintable():
            raise
        return
    held = put_map(Campaign(), new, picture)
    assert decode_campaign(encode_campaign(held)) == held
    back = decode_map(encode_vtt(new, picture.data if picture else b"", 70), Path("a.uvtt"))
    assert (set(back.map.layout.walls), back.picture) == (set(new.layout.walls), picture)


def notation(data):
    """It is refused, or it can be saved, and its text reads back the same."""
    text, words = data.decode(errors="ignore"), LIBRARY.vocabulary
    for field, read, write in (
        ("effects", lambda line: parse_effects(line, words), effects_text),
        ("attacks", lambda line: parse_attacks(line, words), attacks_text),
        ("abilities", lambda line: parse_abilities(line, words), abilities_text),
        ("", lambda line: parse_steps(line, words), steps_text),
        ("", parse_requires, None),
        ("", parse_dice, lambda dice, _: str(dice)),
    ):
        try:
            value = read(text)
        except InputError:
            continue
        assert not write or read(write(value, words)) == value
        if field:
            checked(replace(creature(), **{field: value}), "It")


def table(data):
    """It is refused, or what it gives can be saved, and exported and imported as it is."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.md" if b"|" in data[:200] else "table.csv")
        file.write_bytes(data)
        try:
            tables = tables_of(read_file(file), LIBRARY, None)
            after = Plan(Campaign(library=LIBRARY), tables).finish().campaign
        except InputError:
            return
        assert decode_campaign(encode_campaign(after)) == after
        if after.creatures:
            text = exported(after, CREATURES)
            (file := file.with_suffix(".csv")).write_bytes(text.encode("utf-8-sig"))
            again = Plan(after, tables_of(read_file(file), after.library, None)).finish()
            assert not again.count(Outcome.PROBLEM)
            assert exported(again.campaign, CREATURES) == text


def note(data):
    """Any text can be shown, each tick box is its own, and what is added as secret stays so."""
    text = data.decode(errors="ignore").replace("HUSH", "hush")
    blocks = parse(text, skills=("Sneak", "Animal Lore"))
    shown = for_players(blocks)
    assert not any(Look.REMARK in run.look for line in lines_of(shown) for run in line)
    assert all(0 <= each.start <= each.end <= len(text) for each in written_links(text))
    boxes = ticks(blocks)
    for index, (line, ticked) in list(enumerate(boxes))[:2]:
        after = ticks(parse(with_tick(text, line, not ticked)))
        assert after == [*boxes[:index], (line, not ticked), *boxes[index + 1 :]]
    for secret in ("%% HUSH %%", "<!-- HUSH -->", "> [!secret]\n> HUSH"):
        assert "HUSH" not in repr(for_players(parse(f"{text}\n\n{secret}\n")))
    # A word that the editor shades, wherever it is typed, does not reach the players.
    at, text = len(data) * 7 % (len(text) + 1), text.replace("\r", "")
    text, line = f"{text[:at]} HUSH {text[at:]}", text.count("\n", 0, at)
    column = text.split("\n")[line].index("HUSH")
    if any(start <= column < end for start, end, _ in Veil(text).over(line)):
        assert "HUSH" not in repr(for_players(parse(text)))


def ticks(blocks):
    found = []
    for block in blocks:
        for part in getattr(block, "items", [block]):
            found += [(part.line, part.ticked)] if getattr(part, "ticked", None) is not None else []
            found += ticks(getattr(part, "blocks", ()))
    return found
