"""Reads and writes campaign files."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import with_sound_vitals
from fragments_desktop.campaign.model import MAX_CREATURES, Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import Record
from fragments_desktop.storage.atomic import same_file
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.storage.json_records import (
    as_utf8,
    decode_own,
    decode_record,
    encode_record,
    read_limited,
    refuse_oversized,
)
from fragments_desktop.storage.picture_folder import with_pictures

SUFFIX = ".fragments"
FORMAT: Literal["fragments-campaign"] = "fragments-campaign"
VERSION = 2
_START = f'{{\n  "format": "{FORMAT}",\n  "version": {VERSION},'.encode()  # Of what we write.
_LARGE = 20_000_000  # Bytes. A smaller file is quick to refuse in any case.

# The pictures can be a hundred times the rest, so they skip the passes that only the rest needs.
_PICTURES, _END = b'\n    "pictures": ', b"\n  }\n}\n"


class UnreadableFileError(InputError):
    def __init__(self, path: Path, cause: InputError) -> None:
        super().__init__(f"Cannot open “{path}”. {cause}")
        self.cause = str(cause)
        # A backup is no answer to a file that is sound, but too new.
        self.damaged = not isinstance(cause, _NewerFormatError)


class _NewerFormatError(InputError):
    pass


class CampaignFile(Record, frozen=True, kw_only=True):
    """A Fragments Desktop campaign."""

    format: Literal["fragments-campaign"]
    version: int
    # Backups and recovery know the campaign by it. It is outside `campaign`, so no edit changes it.
    id: Annotated[str, msgspec.Meta(pattern="^[0-9a-z]*$", max_length=32)] = ""
    campaign: Campaign


class _Header(msgspec.Struct):
    """All that every version of the format promises to have."""

    format: str = ""
    version: float | None = None  # A script may write 2.0.


class _Creatures(msgspec.Struct):
    creatures: list[msgspec.Raw]


class _Census(msgspec.Struct):
    campaign: _Creatures


def is_campaign_file(path: Path) -> bool:
    """At a glance: by its suffix, or by how it starts."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        with path.open("rb") as file:
            return FORMAT.encode() in file.read(1000).replace(b"\0", b"")
    except OSError:
        return False


def refuse_campaign_file(output: Path, campaign_file: Path | None) -> None:
    """A PDF, a table or a share file must not replace the campaign it comes from, or any other."""
    if campaign_file and same_file(output, campaign_file):
        raise InputError(f"{output.name} is the campaign file itself. Choose another name.")
    with suppress(OSError):  # Writing will say what is wrong with the path.
        if output.is_file() and is_campaign_file(output):
            raise InputError(f"{output.name} is another campaign. Choose another name.")


def load_campaign(path: Path) -> Campaign:
    """Raises `InputError`, naming the file, the cause and the place."""
    return read_campaign(path)[0]


def read_campaign(path: Path) -> tuple[Campaign, bytes]:
    """The campaign, and the bytes that it came from."""
    try:
        data = read_limited(path)
        return with_pictures(decode_campaign(data), path.parent), data
    except InputError as error:
        raise UnreadableFileError(path, error) from error


def named_after(campaign: Campaign, path: Path) -> Campaign:
    """A campaign that has no name yet takes that of its file."""
    # A file's name need not be valid text.
    name = path.stem.encode(errors="ignore").decode()[:MAX_NAME].strip()
    return replace(campaign, name=name) if name and campaign.name == Campaign().name else campaign


def wrapped(campaign: Campaign, campaign_id: str = "") -> CampaignFile:
    return CampaignFile(format=FORMAT, version=VERSION, id=campaign_id, campaign=campaign)


def encode_campaign(campaign: Campaign, campaign_id: str = "") -> bytes:
    """Only ever gives bytes that `decode_campaign` accepts."""
    pictures = campaign.shown_pictures()
    try:
        data = encode_record(wrapped(replace(campaign, pictures=()), campaign_id))
        check_campaign(replace(decode_own(data, CampaignFile).campaign, pictures=pictures))
        if pictures:
            data = _with_pictures(data, pictures)
        refuse_oversized(data)
    except InputError as error:
        raise InputError(
            f"Cannot save the campaign, as it would not open again. {error}"
        ) from error
    return data


def decode_campaign(data: bytes, *, whole: bool = True) -> Campaign:
    """Without `whole` references may dangle, as a rescue is better than a refusal."""
    data = as_utf8(data)
    refuse_oversized(data)
    data, pictures = _without_pictures(data)
    old = not data.startswith(_START) and stated_version(data, FORMAT, "campaign file") == 1
    if len(data) > _LARGE:
        _refuse_crowd(data)
    if old:
        from fragments_desktop.storage.version_1 import OldFile, migrated

        campaign = migrated(decode_record(data, OldFile).campaign)
    else:
        campaign = decode_record(data, CampaignFile).campaign
    if pictures:
        campaign = replace(campaign, pictures=pictures)
    if whole:
        check_campaign(campaign)
    if whole and campaign.fights:
        from fragments_desktop.campaign.play import with_true_replay

        campaign = replace(campaign, fights=tuple(map(with_true_replay, campaign.fights)))
    return with_sound_vitals(campaign)


def stated_version(data: bytes, format_name: str, noun: str) -> float | None:
    """Raises `InputError` for another format or version. None if the file is too broken to tell."""
    start, stranger = data[:1000].strip(b"\0 \t\r\n"), f"It is not a Fragments {noun}."
    if start and not start.startswith(b"{") and format_name.encode() not in start:
        raise InputError(stranger)
    try:
        header = msgspec.json.decode(data, type=_Header)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return None
    if header.format != format_name:
        raise InputError(f'{stranger} One has the key "format": "{format_name}".')
    if header.version is None or header.version in range(1, VERSION + 1):
        return header.version
    if header.version > VERSION:
        raise _NewerFormatError(
            f"It was saved by a newer Fragments Desktop, in format version {header.version:g}; "
            f"this one reads up to version {VERSION}. Update the app to open it."
        )
    raise InputError(f"There is no format version {header.version:g}.")


def _refuse_crowd(data: bytes) -> None:
    """Counting the creatures takes a tenth of the time that building them would."""
    with suppress(msgspec.DecodeError, RecursionError, UnicodeError):  # Decoding will explain it.
        if len(msgspec.json.decode(data, type=_Census).campaign.creatures) > MAX_CREATURES:
            raise InputError(f"A campaign can hold at most {MAX_CREATURES:,} creatures.")


def _with_pictures(data: bytes, pictures: tuple[Picture, ...]) -> bytes:
    parts = [data.removesuffix(b"]" + _END)]
    for picture in pictures:
        parts.append(b'\n      {\n        "id": "%s"' % picture.id.encode())
        if picture.data:
            parts += b',\n        "data": ', msgspec.json.encode(picture.data)
        parts += b"\n      }", b","
    return b"".join([*parts[:-1], b"\n    ]", _END])


def _without_pictures(data: bytes) -> tuple[bytes, tuple[Picture, ...]]:
    """A file that does not end just as ours do stays whole."""
    if data.endswith(_END) and (found := data.find(_PICTURES + b"[\n")) > 0:
        start = found + len(_PICTURES)
        with suppress(msgspec.DecodeError, UnicodeError):
            text = memoryview(data)[start : -len(_END)]
            pictures = msgspec.json.decode(text, type=tuple[Picture, ...])
            return data[:start] + b"[]" + _END, pictures
    return data, ()
