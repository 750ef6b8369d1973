"""What a link leads to, at a glance: under the pointer, or beside a fight."""

from html import escape

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QStackedWidget, QWidget

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.links import Holder, Prose, Target
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import picture_of
from fragments_desktop.campaign.muster import foes_text
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.drawing.inks import DAY
from fragments_desktop.drawing.maps import map_rect, paint_map
from fragments_desktop.markup.blocks import Link, Look, Paragraph, Run
from fragments_desktop.rules.creature import Creature
from fragments_desktop.ui.editors.entry_text import details_html
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets.basics import column, styled
from fragments_desktop.ui.widgets.prose.inks import wash
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.reader import Reader
from fragments_desktop.ui.writing.stat_block import LiveStatBlock


class _MapPicture(QWidget):
    shown: tuple[Map, Picture | None] | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown:
            area: QRectF = map_rect(self.shown[0])
            square = min(self.width() / area.width(), self.height() / area.height())
            with QPainter(self) as painter:
                painter.translate((self.width() - area.width() * square) / 2, 0)
                painter.scale(square, square)
                painter.setClipRect(area)
                paint_map(painter, *self.shown, DAY)


class Preview(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._holder: Holder | None = None
        self._text = ProseView("Preview", size="body")
        self._block = LiveStatBlock(workspace, "Preview")
        self._map = _MapPicture()
        self.reader = Reader(workspace, self._text, lambda: self._holder)
        for page in (self._text, self._block, self._map):
            self.addWidget(page)

    def show_target(self, target: Target, *, titled: bool = False) -> None:
        campaign, text = self._workspace.campaign, self._text
        if isinstance(target, Creature):
            self._block.show_creature(lookup(campaign, target.id))
            self.setCurrentWidget(self._block)
            return
        if isinstance(target, Map):
            self._map.shown = (target, picture_of(campaign, target))
            self._map.update()
            self.setCurrentWidget(self._map)
            return
        self._holder = target if isinstance(target, Note | Encounter) else None
        prose = Prose.of(self._holder) if self._holder else Prose()
        blocks, size = prose.blocks(campaign), font("heading").pixelSize()
        text.lead = f"<b style='font-size:{size}px'>{escape(target.name)}</b>" * titled
        if isinstance(target, Encounter):
            name = self._workspace.document.links.name_for(target)
            link = Paragraph((Run(target.name, Look.BOLD, Link(name)),))
            foes = Run("Foes: ", Look.BOLD), Run(foes_text(campaign, target) or "none yet")
            text.lead, blocks = "", (link, Paragraph(foes), *blocks)
        elif not isinstance(target, Note):
            text.lead = details_html(target, campaign.library)
        text.show_blocks(blocks, self._workspace.document.links, prose.folder)
        self.setCurrentWidget(text)

    def start_at(self, heading: str) -> None:
        if not (heading and self._text.go_to_heading(heading)):
            self._text.scroll_to(0)

    def wanted_height(self) -> int:
        page = self.currentWidget()
        if isinstance(page, ProseView):
            return page.full_height()
        area = map_rect(self._map.shown[0]) if self._map.shown else QRectF(0, 0, 1, 1)
        return round(self.width() * area.height() / area.width())


class _Fade(QWidget):
    """Over the foot of a text that goes on."""

    def paintEvent(self, event: QPaintEvent) -> None:
        fading = QLinearGradient(0, 0, 0, self.height())
        fading.setColorAt(0, wash(colors().card, 0))
        fading.setColorAt(0.85, wash(colors().card, 255))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), fading)


class Popover(QFrame):
    """Lies over its window, which has only one, and never takes the pointer or the keys."""

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._preview = Preview(workspace)
        self._preview.reader.can_start = False
        self.setLayout(column(self._preview, margin=12))
        self._fade = _Fade(self)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        shadow = QGraphicsDropShadowEffect(self, blurRadius=18, color=wash("#000000", 80))
        shadow.setOffset(0, 3)
        self.setGraphicsEffect(shadow)
        for view in self.findChildren(ProseView):
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        styled(self, "toast")

    def show_at(self, at: QPoint, target: Target, heading: str) -> None:
        room, tallest, gap = self.window().rect().adjusted(8, 8, -8, -8), scaled(400), scaled(16)
        tallest = min(tallest, max(at.y() - room.top(), room.bottom() - at.y()) - gap)
        self._preview.show_target(target, titled=True)
        self.resize(min(scaled(400), room.width()), tallest)
        self.show()
        self.resize(self.width(), min(tallest, self._preview.wanted_height() + 30))
        self._preview.start_at(heading)
        inside = self.rect().adjusted(8, 0, -8, -8)
        self._fade.setGeometry(inside.adjusted(0, inside.height() - scaled(40), 0, 0))
        self._fade.setVisible(self.height() == tallest and not isinstance(target, Map))
        below = at.y() + gap + self.height() <= room.bottom()
        top = at.y() + gap if below else max(room.top(), at.y() - gap - self.height())
        self.move(max(room.left(), min(at.x() - gap, room.right() - self.width())), top)
        self.raise_()
