"""A picture that the campaign holds once, however many maps and notes show it."""

from hashlib import blake2b

from fragments_desktop.common.limits import Id
from fragments_desktop.common.record import Record


class Picture(Record, frozen=True):
    id: Id  # A digest of its bytes, so one id always means one picture.
    data: bytes  # PNG, JPEG or WebP, decoded only when it is drawn.

    @classmethod
    def of(cls, data: bytes) -> "Picture":
        return cls(blake2b(data, digest_size=16).hexdigest(), data)
