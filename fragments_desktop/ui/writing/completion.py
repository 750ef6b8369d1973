"""The names that are offered after "[[". It lies over the window, and the editor keeps the keys."""

from collections.abc import Iterator
from heapq import nsmallest

from msgspec import Struct
from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from fragments_desktop.campaign.highlights import folded, search_words
from fragments_desktop.campaign.links import KINDS, Holder, Links, Prose, Target
from fragments_desktop.markup.blocks import Heading, Link, words
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, styled
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.side_list import SideList, SideListModel
from fragments_desktop.ui.writing.places import folder_of, noun_of

_MOST_OFFERS, _MOST_ROWS = 40, 8


class Offer(Struct, frozen=True):
    id: str  # What goes between the brackets.
    name: str
    kind: str


def offers(
    links: Links, typed: str, holder: Holder | None, *, pictures: bool = False
) -> list[Offer]:
    return list({each.id: each for each in _offers(links, typed, holder, pictures)}.values())


def _offers(links: Links, typed: str, holder: Holder | None, pictures: bool) -> Iterator[Offer]:
    folder = folder_of(holder)
    name, hashed, rest = typed.partition("#")
    wanted = search_words(rest if hashed else name)

    def matches(text: str) -> bool:
        key = folded(text)
        return all(word in key for word in wanted)

    if hashed:
        target = links.target(Link(name), folder) if name else holder
        for block in Prose.of(target).blocks(links.campaign) if isinstance(target, Holder) else ():
            if isinstance(block, Heading) and matches(text := words(block.runs)):
                written = " ".join(text.translate(dict.fromkeys(b"[]|#", " ")).split())
                yield Offer(f"{name}#{written}", text, "Heading")
    elif pictures:
        found = [each for each in links.campaign.attachments if matches(each.path)]
        yield from (Offer(each.path, each.name, "Picture") for each in found[:_MOST_OFFERS])
    else:
        things = (each for kind in (*KINDS, "starter") for each in links.things(kind))
        named = (each for each in things if matches(getattr(each, "path", each.name)))

        def rank(thing: Target) -> tuple[bool, bool]:
            key, phrase = folded(thing.name), " ".join(wanted)
            return key != phrase, not key.startswith(phrase)

        for thing in nsmallest(_MOST_OFFERS, named, key=rank):
            kind = getattr(thing, "folder", "") or noun_of(thing)
            yield Offer(links.link_to(thing, folder)[2:-2], thing.name, kind)


class _Offers(SideListModel[Offer]):
    def name(self, item: Offer) -> str:
        return item.name

    def remark(self, item: Offer) -> str:
        return item.kind[-28:]


class Completion(QFrame):
    chosen = Signal(str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner.window())
        self._list = SideList("Names", _Offers())
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.clicked.connect(self._choose)
        self.setLayout(column(self._list, margin=4))
        self.setFocusProxy(owner)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        owner.destroyed.connect(self.deleteLater)
        styled(self, "toast").hide()

    def offer(self, found: list[Offer], under: QRect) -> None:
        """`under` is a place in the window."""
        self._list.show_rows(found)
        self._list.select(each.id for each in found[:1])
        room = self.window().rect()
        width, height = scaled(320), scaled(28) * min(len(found), _MOST_ROWS) + 10
        below = under.bottom() + 4 + height <= room.bottom()
        top = under.bottom() + 4 if below else under.top() - 4 - height
        self.setGeometry(min(under.left(), room.right() - width - 8), top, width, height)
        self.setVisible(bool(found))
        self.raise_()

    def takes(self, event: QKeyEvent) -> bool:
        if not self.isVisible():
            return False
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Tab):
            self._choose()
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._list.keyPressEvent(event)
        else:
            return False
        event.accept()
        return True

    def _choose(self) -> None:
        self.hide()
        if offer := self._list.item():
            self.chosen.emit(offer.id)
