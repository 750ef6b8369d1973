"""How campaigns, folders and times are told to the GM."""

import os
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QDate, QDateTime, QDir, QLocale

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.words import counted


def summary(campaign: Campaign) -> str:
    """Such as "4 PCs · 9 other creatures · 3 encounters"."""
    party = len(campaign.party)
    counts = (
        (party, "PC"),
        (len(campaign.creatures) - party, "other creature" if party else "creature"),
        (len(campaign.encounters), "encounter"),
        (len(campaign.maps), "map"),
        (len(campaign.fights), "fight"),
        (len(campaign.notes), "note"),
        (campaign.missing_pictures(), "missing picture"),
    )
    return " · ".join(counted(*count) for count in counts if count[0]) or "No creatures yet"


def when(time: datetime) -> str:
    """Such as "Yesterday, 21:40", by this computer's clock and customs."""
    moment, locale = QDateTime.fromSecsSinceEpoch(int(time.timestamp())), QLocale()
    day = {0: "Today", 1: "Yesterday"}.get(moment.date().daysTo(QDate.currentDate()))
    day = day or QLocale.c().toString(moment.date(), "d MMM yyyy")
    return f"{day}, {locale.toString(moment.time(), QLocale.FormatType.ShortFormat)}"


def folder_of(path: Path) -> str:
    home = Path(QDir.homePath())
    if os.name != "nt" and path.parent.is_relative_to(home):
        return str("~" / path.parent.relative_to(home))
    return str(path.parent)
