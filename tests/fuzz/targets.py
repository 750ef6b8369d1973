"""What must hold for any bytes at all. Each target either returns or shows a fault by raising."""

from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.exchange.maps.reading import decode_map
from fragments_desktop.exchange.maps.universal_vtt import encode_vtt
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.cases import LIBRARY, creature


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
        assert stats.max_hp.total > 0
        assert all(attack.check for attack in stats.attacks)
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
    for field, parse, write in (
        ("effects", lambda line: parse_effects(line, words), effects_text),
        ("attacks", lambda line: parse_attacks(line, words), attacks_text),
        ("abilities", lambda line: parse_abilities(line, words), abilities_text),
        ("", parse_dice, lambda dice, _: str(dice)),
    ):
        try:
            value = parse(text)
        except InputError:
            continue
        assert parse(write(value, words)) == value
        if field:
            checked(replace(creature(), **{field: value}), "It")
