"""A picture that the campaign holds once, however many maps and notes show it."""

from hashlib import blake2b
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.record import Record

MAX_PICTURE_BYTES = 60_000_000
MAX_ALL_PICTURES_BYTES = 300_000_000
MAX_PICTURE_SIDE = 20_000
MAX_PICTURE_PIXELS = 150_000_000


class Picture(Record, frozen=True):
    # A digest of its bytes, so one id always means one picture. Backups name a file after it.
    id: Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
    # PNG, JPEG or WebP, decoded only when it is drawn. A backup keeps it beside itself instead,
    # so it is missing from one that was moved alone.
    data: bytes = b""

    @classmethod
    def of(cls, data: bytes) -> "Picture":
        return cls(blake2b(data, digest_size=16).hexdigest(), data)
