"""The verdicts of linked encounters, played between events while their text is in sight."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.forecast.lineup import Lineup, encounter_lineup
from fragments_desktop.forecast.running import FIGHTS
from fragments_desktop.forecast.shared import shared_forecast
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
    """What is known of one encounter. Its fights are those that the forecast panel plays."""

    def __init__(self, lineup: Lineup, targets: Targets) -> None:
        self.of = (lineup, targets)
        self.verdict: Verdict | None = None
        self.settled = bool(lineup.problem)

    def steps(self, fights: int) -> Iterator[None]:
        """Until at least that many have been played."""
        if self.settled:
            return
        forecast = shared_forecast(*self.of, FIGHTS)
        for _ in forecast.steps:
            if fights < FIGHTS and forecast.played >= fights:
                break
            yield
        self.verdict, self.settled = forecast.summary().verdict, forecast.finished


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
        for fights in (_FIRST_FIGHTS, FIGHTS):
            for each in wanted:
                yield from self._plays[each.id].steps(fights)
                self.found.emit()
