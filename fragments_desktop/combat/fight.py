"""The state of a fight."""

from fragments_desktop.rules.limits import Id, Name
from fragments_desktop.rules.record import Record


class Fight(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
