"""The rules reference: topics to browse, or the statements that match a search."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QTextBrowser, QWidget

from fragments_desktop.campaign.highlights import folded, pieces, search_words
from fragments_desktop.campaign.reference import Statement, Topic, topics
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.editors.entry_form import ORIGIN_MEANINGS
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    column,
    frame,
    label,
    on_card,
    row,
    side_panel,
)
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.side_list import Option, OptionsModel, SideList
from fragments_desktop.ui.workspace import Workspace

_ORIGINS = (Origin.PUBLISHED, Origin.RULING, Origin.STARTER)


class RulesPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._rules: HouseRules | None = None
        self._topics: tuple[Topic, ...] = ()
        self._found: list[Topic] = []
        self._defaults = {each for topic in topics(HouseRules()) for each in topic.statements}
        self._list = SideList("Topics", OptionsModel(), empty="No rule matches. Try fewer words.")
        self._search = SearchField("Search the rules", self._list)
        panel = side_panel(self._search, (self._list, 1), width=280, least=200)
        self._reader = QTextBrowser()
        self._reader.setAccessibleName("Rules text")
        self._reader.setOpenLinks(False)
        self._reader.document().setDocumentMargin(MARGIN)
        card = on_card(self._reader)
        legend = "   ".join(f"{origin}: {ORIGIN_MEANINGS[origin]}" for origin in _ORIGINS)
        page = frame(column((card, 1), label(legend, "small", wrap=True), margin=MARGIN))
        page.setMaximumWidth(scaled(880))
        self.setLayout(row(panel, (page, 1000), STRETCH, gap=0))
        self.first_field = self._search
        self._search.textChanged.connect(self._filter)
        self._list.picked.connect(self._show_text)
        self._list.chosen.connect(self._read_whole)
        self._reader.anchorClicked.connect(lambda url: self.reveal(url.fragment()))

    def refresh(self) -> None:
        rules = self._workspace.campaign.rules
        if rules is not self._rules:
            self._rules, self._topics = rules, topics(rules)
            self._filter()

    def reveal(self, topic_id: str) -> None:
        if any(topic.id == topic_id for topic in self._topics):
            self._search.clear()
            self._list.select([topic_id])
            self._show_text()
        else:
            self._search.selectAll()
        self._search.setFocus(Qt.FocusReason.OtherFocusReason)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self._topics:
            self._show_text()
        super().changeEvent(event)

    def _read_whole(self) -> None:
        if topic := self._list.item():
            self.reveal(topic.id)

    def _filter(self) -> None:
        words = search_words(self._search.text())
        self._found = [
            Topic(topic.id, topic.title, statements)
            for topic in self._topics
            if (statements := tuple(s for s in topic.statements if _matches(words, topic, s)))
        ]
        # A topic that is named after what was typed is most likely the one meant.
        self._found.sort(key=lambda topic: not all(w in folded(topic.title) for w in words))
        self._list.show_rows(
            Option(t.id, t.title, str(len(t.statements)) if words else "") for t in self._found
        )
        if self._found and (words or not self._list.item()):
            self._list.select([self._found[0].id])
        self._show_text()

    def _show_text(self) -> None:
        words, picked = search_words(self._search.text()), self._list.item()
        shown = [topic for topic in self._found if words or (picked and topic.id == picked.id)]
        html = "".join(self._topic_html(topic, words) for topic in shown)
        advice = "Nothing matches." if words else "Pick a topic."
        self._reader.setHtml(html or f'<p style="color: {colors().muted}">{advice}</p>')
        if picked and picked.id != shown[0].id:
            self._reader.scrollToAnchor(picked.id)

    def _topic_html(self, topic: Topic, words: list[str]) -> str:
        size = font("heading" if words else "title").pixelSize()
        title = _marked(topic.title, words)
        whole = ""
        if words:
            style = f"font-size: {font('small').pixelSize()}px; color: {colors().accent}"
            whole = f' &nbsp; <a href="#{topic.id}" style="{style}">Read the whole topic</a>'
        rows = "".join(self._statement_html(statement, words) for statement in topic.statements)
        return (
            f'<p style="margin: 0"><a name="{topic.id}"></a>'
            f'<span style="font-size: {size}px; font-weight: 600">{title}</span>{whole}</p>'
            f'<table width="100%" cellspacing="0" style="margin: 8px 0 14px 0">{rows}</table>'
        )

    def _statement_html(self, statement: Statement, words: list[str]) -> str:
        theme = colors()
        inks = {Origin.PUBLISHED: theme.accent, Origin.RULING: theme.warning}
        origin, ink = statement.origin.value, inks.get(statement.origin, theme.muted)
        if statement not in self._defaults:
            origin += "<br>+ house rule"
        small = f"font-size: {font('small').pixelSize()}px; font-weight: 600; color: {ink}"
        return (
            f'<tr><td width="{scaled(84)}" style="padding-top: 8px; {small}">{origin}</td>'
            f'<td style="padding: 5px 0"><div style="line-height: 125%; font-size: {scaled(14)}px">'
            f"{_marked(statement.text, words)}</div></td></tr>"
        )


def _matches(words: list[str], topic: Topic, statement: Statement) -> bool:
    text = folded(f"{topic.title}\n{statement.origin}\n{statement.text}")
    return all(word in text for word in words)


def _marked(text: str, words: list[str]) -> str:
    mark = f'<span style="background: {colors().warning_wash}; font-weight: 600">'
    return "".join(
        f"{mark}{escape(run)}</span>" if hit else escape(run) for run, hit in pieces(text, words)
    )
