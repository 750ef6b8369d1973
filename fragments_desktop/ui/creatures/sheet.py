"""The character sheet: its parts laid out, with drops and pointing at what an undo changed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from fragments_desktop.campaign.companions import companion_flags
from fragments_desktop.common.words import listed
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Scar,
    SkillFeat,
    Spell,
)
from fragments_desktop.rules.flags import flags
from fragments_desktop.ui.creatures.abilities import AbilitiesSection
from fragments_desktop.ui.creatures.attacks import AttacksSection
from fragments_desktop.ui.creatures.boxes import Boxes
from fragments_desktop.ui.creatures.companions import CompanionsSection
from fragments_desktop.ui.creatures.figure import Figure
from fragments_desktop.ui.creatures.header import Header
from fragments_desktop.ui.creatures.held import HeldSection, SpellEffectsSection
from fragments_desktop.ui.creatures.in_fights import FightBanners
from fragments_desktop.ui.creatures.portrait import PICTURE_SUFFIXES
from fragments_desktop.ui.creatures.section import Section
from fragments_desktop.ui.creatures.skills import SkillsSection
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import (
    GAP,
    MARGIN,
    STRETCH,
    column,
    frame,
    label,
    row,
    scrolling,
    styled,
    yielding,
)
from fragments_desktop.ui.widgets.on_sight import OnSight
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.mentions import Mentions

_POINTING_MS = 1_600
_MOST_FLAGS = 4
_FOLDING_WIDTH = 720
_LEAST_WIDTH = 440


class SheetView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.subject = subject = Subject(workspace, self)
        self.header = Header(subject)
        self._boxes = Boxes(subject)
        self._mentions = Mentions(workspace)
        self._flags = label(look="warning", wrap=True)
        self._banner = frame(column(self._flags, margin=10), "banner")
        self._parts = self.header.parts | self._boxes.parts
        # Only the top of a sheet is in sight at start-up, and the rest would be a sixth of it.
        self._rest = [
            OnSight(self._rest_of_left, 240),
            OnSight(self._rest_of_right, 240),
            OnSight(self._story, 380),
        ]
        for rest in self._rest:
            rest.built.connect(self.complete)
        left, right, story = self._rest
        feats, skills = self._adopt(HeldSection(subject, Feat), SkillsSection(subject))
        halves = [frame(column(feats, left, STRETCH)), frame(column(skills, right, STRETCH))]
        for each in (*halves, self._flags):
            yielding(each)
        columns = row(*((half, 1) for half in halves))
        self._foldable = [*self.header.foldable, *self._boxes.foldable, columns]
        body = column(
            FightBanners(subject),
            self._mentions,
            self._boxes,
            self._banner,
            *self._adopt(
                CompanionsSection(subject), AttacksSection(subject), AbilitiesSection(subject)
            ),
            columns,
            story,
            STRETCH,
            margin=(MARGIN, 0, MARGIN, MARGIN),
        )
        self._scroller = scrolling(frame(body))
        top = column(self.header, margin=(MARGIN, 12, MARGIN, 4))
        self.setLayout(column(top, (self._scroller, 1), gap=GAP))
        self.setAcceptDrops(True)

        self._outline = styled(QFrame(self), "outline")
        self._outline.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._outline.hide()
        self._fade = QTimer(self, singleShot=True, interval=_POINTING_MS)
        self._fade.timeout.connect(self._outline.hide)
        self._scroller.verticalScrollBar().valueChanged.connect(self._outline.hide)
        # Folding takes several passes of layout, and each one changes the range.
        self._in_sight: QWidget | None = None
        bar = self._scroller.verticalScrollBar()
        bar.rangeChanged.connect(self._keep_in_sight, Qt.ConnectionType.QueuedConnection)
        bar.actionTriggered.connect(self._let_go)
        subject.shown.connect(self._refresh)

    def complete(self) -> None:
        """Builds the sections that have not been in sight yet."""
        for rest in self._rest:
            rest.build()

    def _adopt(self, *sections: Section) -> tuple[Section, ...]:
        for section in sections:
            self._parts |= section.parts
        return sections

    def _stacked(self, *sections: Section) -> QFrame:
        stack = frame(column(*self._adopt(*sections)))
        for section in sections:
            section.refresh()
        return stack

    def _rest_of_left(self) -> QFrame:
        from fragments_desktop.ui.creatures.override import OverridesSection

        held = partial(HeldSection, self.subject)
        effects, overrides = SpellEffectsSection(self.subject), OverridesSection(self.subject)
        return self._stacked(held(SkillFeat), effects, held(Spell), held(Scar), overrides)

    def _rest_of_right(self) -> QFrame:
        from fragments_desktop.ui.creatures.gear import GearSection

        return self._stacked(HeldSection(self.subject, Condition), GearSection(self.subject))

    def _story(self) -> QFrame:
        from fragments_desktop.ui.creatures.story import StorySection

        return self._stacked(StorySection(self.subject))

    def point_at(self, part: str) -> None:
        """Scrolls to a part and outlines it for a moment."""
        if part not in self._parts:
            self.complete()
        if target := self._parts.get(part) or self._figure(part):
            # Later, so that rows which came or went have been laid out.
            QTimer.singleShot(0, target, lambda: self._point_at(target))

    def _figure(self, statistic: str) -> Figure | None:
        figures = self.findChildren(Figure)
        return next((f for f in figures if f.accessibleName() == statistic and f.isVisible()), None)

    def _point_at(self, target: QWidget) -> None:
        self._scroller.ensureWidgetVisible(target)
        self._show_outline(
            QRect(target.mapTo(self, QPoint()), target.size()).adjusted(-2, -2, 2, 2)
        )
        self._fade.start()

    def _show_outline(self, area: QRect) -> None:
        self._outline.setGeometry(area)
        self._outline.show()
        self._outline.raise_()

    def _refresh(self) -> None:
        self._mentions.show_target(self.subject.creature)
        stats, campaign = self.subject.stats, self.subject.workspace.campaign
        found = companion_flags(campaign, stats.creature) + flags(stats)
        if len(found) > _MOST_FLAGS:
            found[_MOST_FLAGS - 1 :] = [f"And {len(found) - _MOST_FLAGS + 1} more, flagged below."]
        self._flags.setText("\n".join(found))
        self._banner.setVisible(bool(found))
        if self.subject.is_new:
            self._let_go()
            self._outline.hide()
            self._scroller.verticalScrollBar().setValue(0)

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(_LEAST_WIDTH), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside the dice tray on a small screen, what stood side by side is stacked."""
        narrow = self.width() < scaled(_FOLDING_WIDTH)
        wanted = QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight
        if wanted != self._foldable[0].direction():
            for layout in self._foldable:
                layout.setDirection(wanted)
            for spare in self.header.spare_buttons:
                spare.setVisible(not narrow)
            # Such as the Skill whose click opened the tray.
            self._in_sight = self.focusWidget()
        super().resizeEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.complete()
        # Rows come and go, and Qt would put each new one last.
        follow_layout(self, self.header.essentials + self._boxes.scores)
        moved = super().focusNextPrevChild(forward)
        self._follow_focus()
        return moved

    def _keep_in_sight(self) -> None:
        if self._in_sight is self.focusWidget():
            self._follow_focus()

    def _let_go(self) -> None:
        self._in_sight = None

    def _follow_focus(self) -> None:
        if (focused := self.focusWidget()) and focused.hasFocus():
            self._scroller.ensureWidgetVisible(focused)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._entries(event.mimeData()) or _picture(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._fade.stop()
            self._show_outline(self.rect().adjusted(3, 3, -3, -3))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._outline.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._outline.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if path := _picture(event.mimeData()):
            self.header.portrait.take(path)
        else:
            self.receive(self._entries(event.mimeData()))

    def receive(self, entries: list[Entry]) -> None:
        """Each entry goes to its own section, wherever it was dropped."""
        if entries and self.subject.give(*entries):
            names = listed([entry.name for entry in entries], most=4)
            self.subject.workspace.notify(f"{self.subject.creature.name} now has {names}.")
            self.point_at(entries[0].noun)

    def _entries(self, data: QMimeData) -> list[Entry]:
        known = self.subject.workspace.campaign.library.by_id
        return [known[each] for each in drags.unpack(drags.ENTRIES, data) if each in known]


def _picture(data: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES), None)
