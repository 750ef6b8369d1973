"""The latest forecasts. The window and paper share them, so that no fight is played twice."""

from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.tactics import Targets

_MOST_FINISHED = 24
_MOST_UNDERWAY = 3  # These hold all that they have worked out, which on a map is megabytes.

_known: list[tuple[tuple[Targets, int, Lineup], Forecast]] = []  # The latest first.


def shared_forecast(lineup: Lineup, targets: Targets, fights: int) -> Forecast:
    """It may be under way, or finished. `yield from` would close its steps for everyone."""
    key = (targets, fights, lineup)
    kept = (each for known, each in _known if known == key and (each.finished or each.underway))
    forecast = next(kept, None) or Forecast(lineup, targets, fights=fights)
    latest = [(key, forecast), *(each for each in _known if each[1] is not forecast)]
    underway = [each for each in latest if each[1].underway][:_MOST_UNDERWAY]
    _known[:] = underway + [each for each in latest if each[1].finished][:_MOST_FINISHED]
    return forecast
