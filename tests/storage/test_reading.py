"""Files that a person or a mishap has changed."""

import json
import os
import sys
import tracemalloc
from pathlib import Path

import pytest
from PIL import Image

from fragments_desktop.campaign.model import MAX_CREATURES
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign, load_campaign
from fragments_desktop.storage.json_records import MAX_FILE_BYTES, MAX_VALUES, read_limited
from fragments_desktop.storage.picture_headers import portrait_problem
from tests.images import file_of
from tests.storage.everything import everything

CAMPAIGN = everything()
TEXT = encode_campaign(CAMPAIGN).decode()


def refusal(data):
    with pytest.raises(InputError) as caught:
        decode_campaign(data.encode() if isinstance(data, str) else data)
    return str(caught.value)


def edited(old, new):
    """The text with its first `old` replaced, and the line of that."""
    return TEXT.replace(old, new, 1), TEXT[: TEXT.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_unicode_encoding_and_line_ending_opens(encoding, newline):
    assert decode_campaign(TEXT.replace("\n", newline).encode(encoding)) == CAMPAIGN


@pytest.mark.parametrize("indent", [None, "\t"])
def test_keys_may_come_in_any_order_and_text_may_be_escaped(indent):
    text = json.dumps(json.loads(TEXT), sort_keys=True, indent=indent)
    assert decode_campaign(f"\n {text}".encode()) == CAMPAIGN


def test_a_whole_number_may_end_in_point_zero():
    text = TEXT.replace('"level": 3,', '"level": 3.0,').replace("miller", r"\" 2.0, ")
    campaign = decode_campaign(text.encode())
    assert (campaign.creatures, campaign.notes[1].text) == (
        CAMPAIGN.creatures,
        '*The " 2.0, * did it.',
    )
    assert "must be a whole number, not 3.05" in refusal(text.replace("3.0,", "3.05,"))


@pytest.mark.parametrize(
    ("old", "new", "column", "cause"),
    [
        ('"STR": 8,', '"STR": 8 "X": 1,', 20, "a comma or a closing bracket is missing"),
        ('"STR": 8', "“STR”: 8", 11, "straight double quotes"),
        ('"Łucja",', '"Łucja,', 24, "JSON cannot have this here"),
        ('"Łucja"', r'"Łu\cja"', 21, "backslash"),
        ('"STR": 8', '"STR": NaN', 18, "JSON cannot have this here"),
        ('"STR": 8', '"STR": 8 // strong', 20, "a comma or a closing bracket is missing"),
    ],
)
def test_broken_json_names_the_line_and_column(old, new, column, cause):
    text, line = edited(old, new)
    message = refusal(text)
    assert message.startswith(f"Line {line}, column {column}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            '"level": 3',
            '"level": 101',
            "“Łucja”, creatures[0].level: must be at most 100",
        ),
        ('"level": 3', '"level": "3"', 'creatures[0].level: must be a whole number, not "3".'),
        ('"level": 3', '"level": 1e999', "“Łucja”, creatures[0].level: Number out of range."),
        ('"STR": 8', '"STR": -1', "“Łucja”, creatures[0].scores.STR: must be at least 0, not -1."),
        ('"PC"', '"pc"', 'role: "pc" is not one of the choices. Did you mean “PC”?'),
        ('"Łucja"', '""', "At creatures[0].name: cannot be empty."),
        ('"Everything"', "null", "At name: must be text in quotes, not null."),
        ('"count": 3', '"count": 0', "“The Den”, encounters[0].members[1].count: must be at least"),
        ('"max_dex"', '"maxdex"', "Did you mean “max_dex”?"),
        ('"backstory"', '"Back story"', "no key “Back story”. Did you mean “backstory”?"),
        (
            '"level": 3',
            '"level": 3, "level": 4',
            "“level” is given twice, in {id: lucja",
        ),
        ('"STR": 8', r'"STR": 8, "\u0053TR": 8', "“STR” is given twice, in {STR: 8, STR: 8"),
        ('"MND": 5', '"MND": 5,', "a comma must not follow the last item"),
    ],
)
def test_a_wrong_value_names_the_record_and_the_field(old, new, told):
    assert told in refusal(edited(old, new)[0])


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"level": 3,', "", "“Łucja”, creatures[0]: “level” is missing."),
        ('"dice": "1d6"', '"dice": "1d"', "“Wolf”, “Bite”, creatures[1].attacks[0].damage[0]: "),
        (
            '"id": "wolf"',
            '"id": "lucja"',
            "Creatures “Łucja” and “Wolf” have the same id, “lucja”.",
        ),
        (
            '"brute"',
            '"brut"',
            "Creature “Łucja”: the Library has no Feat with the id “brut”",
        ),
        (
            '"brute"',
            '"limp"',
            "Creature “Łucja”: the Library has no Feat with the id “limp”",
        ),
        ('"brute"', '"scary"', "Creature “Łucja”: it holds “scary” twice."),
        ('"id": "bomb"', '"id": "x"', "Creature “Łucja”: the Library has no Gear"),
        (
            '"climb"',
            '"clamber"',
            "Creature “Łucja”: the Library has no Skill with the id “clamber”",
        ),
        ('"bleeding"', '"x"', "Creature “Wolf”: the Library has no Condition with the id “x”"),
        ('"creature": "wolf"', '"creature": "x"', "“The Den”, members: no creature has the id “x”"),
        ('"name": "Potion"', '"name": "stone"', "The Library's Gear have the name “stone” twice."),
        ('"turn": "', '"turn": "x', "In the fight “Test”, it is the Turn of"),
        ('"iVBOR', '"AAAAA', "Creature “Łucja”: its portrait is not a PNG or JPEG picture."),
    ],
)
def test_what_does_not_hang_together_is_named(old, new, told):
    assert told in refusal(edited(old, new)[0])


@pytest.mark.parametrize("padding", [b"", b"\0" * 50], ids=["cut", "zeroed"])
def test_a_file_cut_anywhere_is_called_cut_short(padding):
    data = TEXT.encode()
    point = data.index(b"5.25") + 2
    for end in [*range(10, len(data) - 2, 211), data.index("Ł".encode()) + 1, point]:
        assert "cut short" in refusal(data[:end] + padding), end


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "It is empty."),
        (b"Name,Level\nWolf,2\n", "not a Fragments campaign"),
        (b"%PDF-1.4\n\xe2\xe3", "not a Fragments campaign"),
        (b'{"name": "package"}', "not a Fragments campaign"),
        (TEXT.replace('"version": 2', '"version": 0').encode(), "no format version 0"),
        (TEXT.replace("miller", "mêller").encode("cp1252", "replace"), "not UTF-8"),
        (b'{"campaign": {"library": {"entries": [{"a": ' + b"[" * 2_000_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_told_apart(data, told):
    assert told in refusal(data)


@pytest.mark.parametrize("extra", ["", ', "maps": []'])
def test_a_newer_format_is_refused_untouched(tmp_path, extra):
    data = TEXT.replace('"version": 2', f'"version": 99{extra}').encode()
    (path := tmp_path / "a.fragments").write_bytes(data)
    with pytest.raises(InputError, match=r"a\.fragments.*newer.*version 99"):
        load_campaign(path)
    assert path.read_bytes() == data


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.fragments.*no such file"):
        load_campaign(tmp_path / "gone.fragments")
    with pytest.raises(InputError, match="It is a folder"):
        load_campaign(tmp_path)


def test_what_is_too_large_is_refused_before_it_is_built(tmp_path):
    with (huge := tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    crowded = b'{"campaign": {"notes": [' + b"0," * (MAX_VALUES + 1)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="larger than the limit of 500 MB"):
            load_campaign(huge)
        assert "2,000,000 values" in refusal(crowded)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no path for a pipe.")
def test_a_pipe_past_the_limit_is_refused_and_not_cut():
    reader, writer = os.pipe()
    os.write(writer, b"a" * 20)
    os.close(writer)
    with os.fdopen(reader), pytest.raises(InputError, match="larger than the limit"):
        read_limited(Path(f"/dev/fd/{reader}"), 10)


@pytest.mark.parametrize("spaces", [0, 400])
def test_too_many_creatures_are_refused(spaces):
    one = '{"id":"a","name":"a","level":1,"scores":{},"hp":1,"energy":1}' + " " * spaces
    many = ",".join([one] * (MAX_CREATURES + 1))
    text = f'{{"format":"fragments-campaign","version":1,"campaign":{{"creatures":[{many}]}}}}'
    assert "at most 50,000 creatures" in refusal(text)


@pytest.mark.parametrize(
    ("kind", "options"), [("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True})]
)
def test_a_portrait_is_measured_from_its_header(kind, options):
    def picture(width):
        return file_of(Image.new("L", (width, 3)), kind, **options)

    assert portrait_problem(picture(4096)) == ""
    assert portrait_problem(picture(4097)).startswith("is 4097 × 3 pixels")
    assert portrait_problem(picture(9)[:20]) == "is not a PNG or JPEG picture"
