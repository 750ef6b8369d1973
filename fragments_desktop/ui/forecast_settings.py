"""How the GM wants forecasts played. The Encounters screen sets it, and paper follows."""

from PySide6.QtCore import QSettings

from fragments_desktop.forecast.tactics import Targets

TARGETS_SETTING = "forecast/targets"
START_SETTING = "forecast/current_hp"


def saved_targets(settings: QSettings) -> Targets:
    return Targets.WEAKEST if settings.value(TARGETS_SETTING) == Targets.WEAKEST else Targets.RANDOM


def saved_current_hp(settings: QSettings) -> bool:
    return settings.value(START_SETTING, False, bool) is True
