"""The last few forecasts that ran to their end, which the window and paper share."""

from collections import deque
from collections.abc import Generator

from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets

_known = deque[tuple[tuple[Targets, int, Lineup], Summary]](maxlen=24)


def remember(lineup: Lineup, targets: Targets, summary: Summary) -> None:
    """Only those of the usual seed."""
    _known.appendleft(((targets, summary.fights, lineup), summary))


def recalled(lineup: Lineup, targets: Targets, fights: int) -> Summary | None:
    return next((summary for key, summary in _known if key == (targets, fights, lineup)), None)


def finished(lineup: Lineup, targets: Targets, fights: int) -> Generator[None, None, Summary]:
    """In steps, unless it has been played already."""
    summary = recalled(lineup, targets, fights)
    if summary is None:
        forecast = Forecast(lineup, targets, fights=fights)
        yield from forecast.steps
        summary = forecast.summary()
        remember(lineup, targets, summary)
    return summary
