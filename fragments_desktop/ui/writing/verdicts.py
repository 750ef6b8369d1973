"""The verdicts of linked encounters, played between events while their text is in sight."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.forecast.finished import finished, recalled
from fragments_desktop.forecast.lineup import Lineup, encounter_lineup
from fragments_desktop.forecast.running import FIGHTS, Forecast
from fragments_desktop.forecast.simulation import warm_up
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.ui.forecast_settings import saved_current_hp, saved_targets
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.prose.typesetting import Tag
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.widgets.verdict_color import verdict_color
from fragments_desktop.ui.workspace import Workspace

_FIRST_FIGHTS = 30


class _Play:
    """A first guess and then the whole forecast. Either can be dropped and taken up again."""

    def __init__(self, lineup: Lineup, targets: Targets) -> None:
        self.of = (lineup, targets)
        known = recalled(lineup, targets, FIGHTS)
        self.verdict: Verdict | None = known.verdict if known else None
        self.settled = bool(known or lineup.problem)
        self.stages = (self._guess(), self._finish())

    def _guess(self) -> Iterator[None]:
        yield from warm_up(self.of[0])
        forecast = Forecast(*self.of, fights=_FIRST_FIGHTS)
        yield from forecast.steps
        self.verdict = forecast.summary().verdict

    def _finish(self) -> Iterator[None]:
        summary = yield from finished(*self.of, FIGHTS)
        self.verdict, self.settled = summary.verdict, True


class Verdicts(QObject):
    found = Signal()

    def __init__(self, workspace: Workspace, owner: QWidget) -> None:
        super().__init__(owner)
        self._workspace = workspace
        self._slices = Slices(owner)
        self._basis: object = None
        self._plays: dict[str, _Play] = {}

    def want(self, encounters: Iterable[Encounter]) -> None:
        campaign, settings = self._workspace.campaign, self._workspace.settings
        wanted = list({each.id: each for each in encounters}.values())
        how = saved_targets(settings), saved_current_hp(settings)
        basis = (wanted, how, campaign.creatures, campaign.library, campaign.rules, campaign.maps)
        if basis != self._basis:
            self._basis = basis
            self._slices.run(self._steps(wanted, *how))

    def tag(self, encounter: Encounter) -> Tag:
        play = self._plays.get(encounter.id)
        if play and play.verdict:
            return Tag(play.verdict + "?" * (not play.settled), verdict_color(play.verdict))
        return Tag("No forecast" if play and play.settled else "…", colors().muted)

    def _steps(self, wanted: list[Encounter], targets: Targets, current_hp: bool) -> Iterator[None]:
        for each in wanted:
            lineup = encounter_lineup(self._workspace.campaign, each, current_hp=current_hp)
            play = self._plays.get(each.id)
            if not (play and play.of == (lineup, targets)):
                self._plays[each.id] = _Play(lineup, targets)
            yield
        self.found.emit()
        for stage in (0, 1):
            for play in (self._plays[each.id] for each in wanted):
                # Not `yield from`, which would close the forecast when these steps are dropped.
                for _ in () if play.settled else play.stages[stage]:
                    yield
                self.found.emit()
