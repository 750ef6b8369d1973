"""Guided creation. It works on a draft, so the whole character is one undo step."""

from msgspec import Struct, json
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from fragments_desktop.campaign.creatures import new_creature
from fragments_desktop.campaign.encounters import with_newcomer
from fragments_desktop.campaign.library_edits import with_rules
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creation import starting_at
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Feat, Gear, SkillFeat, Spell, SpellEffect
from fragments_desktop.rules.flags import flags, lowered_scores
from fragments_desktop.rules.house_rules import AttributeMethod
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.vitals import restored
from fragments_desktop.ui.creatures.guide_scores import ScoresPage
from fragments_desktop.ui.creatures.picker import Picker
from fragments_desktop.ui.creatures.subject import GUIDE, SCREEN, Change, Subject
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import column, label, on_card, row, scrolling, styled
from fragments_desktop.ui.widgets.dialogs import DraftingDialog, ask
from fragments_desktop.ui.widgets.drafting import drafts_in, put_back
from fragments_desktop.ui.widgets.stat_block import StatBlock
from fragments_desktop.ui.workspace import Workspace


class _Draft(Subject):
    """A creature that is not in the campaign yet."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace, parent)
        campaign = workspace.campaign
        level = min((pc.level for pc in campaign.party), default=1)
        blank = starting_at(new_creature(campaign, Role.PC), level, campaign.rules)
        self.show(campaign.statistics(blank))

    def change(self, label: str, change: Change, part: str = "", *, merge: bool = False) -> bool:
        statistics = self.workspace.campaign.statistics
        self.show(statistics(restored(statistics(change(self.stats)))))
        return True


class _Progress(Struct, frozen=True):
    creature: Creature
    name: str  # As typed, where the creature always has one.
    method: AttributeMethod
    step: int
    typing: dict[str, str]


class Guide(DraftingDialog):
    def __init__(self, workspace: Workspace) -> None:
        title = "New Player Character"
        super().__init__(workspace.drafts, GUIDE, workspace.window, title, "Create")
        self._workspace = workspace
        self._draft = draft = _Draft(workspace, self)
        self._first = ScoresPage(draft)
        self._steps = QTabBar()
        self._steps.setAccessibleName("Steps")
        self._steps.setExpanding(False)
        self._steps.setUsesScrollButtons(False)
        self._steps.setElideMode(Qt.TextElideMode.ElideNone)
        self._pages = QStackedWidget()
        kinds = (Feat, SkillFeat, Gear, Spell, SpellEffect)
        pickers = [(kind.plural, Picker(draft, kind)) for kind in kinds]
        basics = scrolling(self._first)
        for number, (title, page) in enumerate([("Basics", basics), *pickers], start=1):
            self._steps.addTab(f"&{number}  {title}")
            self._pages.addWidget(page)
        self._block = StatBlock("The character so far")
        self._flags = label(look="warning", wrap=True)
        preview = on_card((self._block, 1), self._flags, margin=12)
        keep_width(preview, 270, least=200)
        self._next = self.add_button("&Next", self._advance)
        steps = column(self._steps, (self._pages, 1), gap=12)
        self.set_body(row((steps, 1), preview, gap=14), scaled(1040), scaled(600))
        # Enter goes on a step; making the character takes a click or Ctrl+Enter.
        QShortcut(QKeySequence("Ctrl+Return"), self, self.action_button.animateClick)
        self.action_button.setText("&Create")
        self._next.setDefault(True)
        self._blank = draft.creature
        self._steps.currentChanged.connect(self._turn_to)
        draft.shown.connect(self._refresh)
        self._refresh()
        self._first.name.setFocus()

    def draft(self) -> str | None:
        first, step = self._first, self._steps.currentIndex()
        made = (
            self._draft.creature,
            first.name.text(),
            first.method.value(),
            step,
            drafts_in(self),
        )
        begun = self._is_begun() or self._draft.creature != self._blank
        return json.encode(_Progress(*made)).decode() if begun else None

    def show_draft(self, text: str | None) -> None:
        if text:
            progress = json.decode(text, type=_Progress)
            self._first.show_creature(progress.creature, progress.name, progress.method)
            self._steps.setCurrentIndex(progress.step)
            put_back(self, progress.typing)

    def confirm(self) -> None:
        if not self._first.name.text().strip():
            self._steps.setCurrentIndex(0)
            self._first.name.setFocus()
            raise InputError("Give the character a name.")
        creature, method = self._draft.creature, self._first.method.value()

        def change(campaign: Campaign) -> Campaign:
            campaign = with_rules(campaign, replace(campaign.rules, attribute_method=method))
            return with_newcomer(campaign, creature)

        place = Place(SCREEN, creature.id)
        self._workspace.document.apply(
            f"Add {creature.name}", change(self._workspace.campaign), place
        )
        self._workspace.go(place)

    def reject(self) -> None:
        """A draft is outside the undo history, so a slip of Escape must not lose it."""
        if self._is_begun():
            choices = {"Create": self.accept, "Discard": super().reject}
            ask(self, "Keep this character?", "You can finish it on its sheet.", choices, "Go on")
        else:
            super().reject()

    def _is_begun(self) -> bool:
        return bool(self._first.name.text().strip()) or any(self._draft.creature.entry_ids())

    def _last_step(self) -> int:
        return self._steps.count() - (1 if self._draft.stats.casts_spells else 3)

    def _advance(self) -> None:
        self._steps.setCurrentIndex(self._steps.currentIndex() + 1)

    def _turn_to(self, step: int) -> None:
        self._pages.setCurrentIndex(step)
        page = self._pages.currentWidget()
        (page.search if isinstance(page, Picker) else self._first.name).setFocus()
        self._refresh()

    def _refresh(self) -> None:
        self._block.show_creature(self._draft.stats)
        found = [*lowered_scores(self._draft.stats), *flags(self._draft.stats)]
        self._flags.setText("\n".join(found[:4]))
        more = self._steps.currentIndex() < self._last_step()
        self._next.setEnabled(more)
        styled(self._next, "primary" * more)
        styled(self.action_button, "primary" * (not more))
        self.note_draft()
