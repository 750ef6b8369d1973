"""The campaigns that were opened lately, and where the GM was in each."""

import json
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QStandardPaths, Signal

from fragments_desktop.ui.document import Place
from fragments_desktop.ui.files.wording import folder_of, summary
from fragments_desktop.ui.workspace import Workspace

_MOST = 9
_VISITS = "files/recent"
_REOPEN = "files/reopen"


class Visit(msgspec.Struct, frozen=True):
    file: str
    name: str
    summary: str
    time: datetime
    place: Place | None

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def folder(self) -> str:
        return folder_of(self.path)


class Recent(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._settings = workspace.settings

    def visits(self) -> list[Visit]:
        """Newest first."""
        try:
            # The standard module, as it can escape a file name that is not valid text.
            return msgspec.convert(json.loads(str(self._settings.value(_VISITS))), list[Visit])
        except ValueError:
            return []

    def place_in(self, path: Path) -> Place | None:
        return next((visit.place for visit in self.visits() if visit.path == path), None)

    def to_reopen(self) -> Path | None:
        """The file that was open when the app last ended."""
        visits = self.visits()
        return visits[0].path if visits and self._settings.value(_REOPEN) == "yes" else None

    def folder(self) -> Path:
        """Where a file dialog starts."""
        if visits := self.visits():
            return visits[0].path.parent
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        return Path(QStandardPaths.writableLocation(documents))

    def note_visit(self) -> None:
        """Of the open campaign, as it is now."""
        workspace = self._workspace
        path, campaign = workspace.document.path, workspace.campaign
        if path:
            now = datetime.now(UTC)
            visit = Visit(str(path), campaign.name, summary(campaign), now, workspace.place())
            self._store([visit, *self._without(path)])
        self.set_reopening(path is not None)

    def set_reopening(self, wanted: bool) -> None:
        self._settings.setValue(_REOPEN, "yes" if wanted else "no")

    def forget(self, path: Path) -> None:
        if path == self.to_reopen():
            self.set_reopening(False)
        self._store(self._without(path))

    def clear(self) -> None:
        self._store([])

    def _without(self, path: Path) -> list[Visit]:
        return [visit for visit in self.visits() if visit.path != path]

    def _store(self, visits: list[Visit]) -> None:
        self._settings.setValue(_VISITS, json.dumps(msgspec.to_builtins(visits[:_MOST])))
        self.changed.emit()
