"""Drags carry only ids, so a drop always acts on the campaign as it is by then."""

import json
from collections.abc import Iterable

from PySide6.QtCore import QMimeData

CREATURES = "application/x-fragments-creature-ids"
ENTRIES = "application/x-fragments-entry-ids"


def pack(kind: str, ids: Iterable[str]) -> QMimeData:
    data = QMimeData()
    data.setData(kind, json.dumps(list(ids)).encode())
    return data


def unpack(kind: str, data: QMimeData) -> list[str]:
    """Empty if the drag carries something else. An id may be from another window's campaign."""
    return list(json.loads(bytes(data.data(kind).data()))) if data.hasFormat(kind) else []
