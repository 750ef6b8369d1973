"""What to print, and the pages that it comes to."""

from collections.abc import Generator, Iterable
from enum import StrEnum

from msgspec import Struct

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.printed import changed_sheets
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.printing.encounter_sheet import encounter_sheet
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.fonts import load_print_fonts
from fragments_desktop.printing.marks import Block, Page
from fragments_desktop.printing.overview import party_overview
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.phrases import GM_ONLY, KEY, dotted
from fragments_desktop.printing.rules_card import rules_card
from fragments_desktop.printing.sheet import blank_sheet, character_sheet
from fragments_desktop.printing.stat_block import stat_block
from fragments_desktop.rules.errors import InputError
from fragments_desktop.rules.record import find
from fragments_desktop.rules.statistics import Statistics


class Kind(StrEnum):
    """In the order that they print: the players' pages, then the GM's."""

    SHEET = "Character sheet"
    BLANK = "Blank character sheet"
    RULES_CARD = "Rules card"
    OVERVIEW = "Party overview"
    ENCOUNTER = "Encounter sheet"
    STAT_BLOCK = "Stat block"


class Item(Struct, frozen=True):
    kind: Kind
    subject: str = ""  # The id of a creature or an encounter.


def pack(campaign: Campaign, encounter_ids: Iterable[str]) -> list[Item]:
    """All that a game night needs, less the character sheets that players already hold."""
    return [
        *(Item(Kind.SHEET, creature.id) for creature in changed_sheets(campaign)),
        Item(Kind.RULES_CARD),
        *[Item(Kind.OVERVIEW)] * bool(campaign.party),
        *(Item(Kind.ENCOUNTER, each) for each in encounter_ids),
    ]


class Printout:
    """Has its `pages` once `steps` has run out. Needs a QGuiApplication."""

    def __init__(
        self, campaign: Campaign, items: Iterable[Item], setup: PageSetup, *, gm_notes: bool = True
    ) -> None:
        rank = {kind: index for index, kind in enumerate(Kind)}
        self.campaign = campaign
        self.items = sorted(dict.fromkeys(items), key=lambda item: rank[item.kind])
        self.setup = setup
        self.pages: list[Page] = []
        self.done = 0  # Of the items.
        self._gm_notes = gm_notes

    @property
    def title(self) -> str:
        """For the PDF, its file name and the printer's queue."""
        kinds = {item.kind for item in self.items}
        if len(self.items) == 1 and (only := self.items[0]).subject:
            if only.kind is Kind.ENCOUNTER:
                return self._encounter(only).name
            return self._statistics(only).creature.name
        if len(kinds) == 1:
            return f"{self.campaign.name} – {kinds.pop()}" + "s" * (len(self.items) > 1)
        return self.campaign.name + " – Game-night pack" * (Kind.ENCOUNTER in kinds)

    def steps(self) -> Generator[None, None, None]:
        """Each is short, so that a window can take them between its other work."""
        load_print_fonts()
        campaign, setup = self.campaign, self.setup
        bestiary = Flow(setup, "Stat blocks")
        blocks: list[Block] = []
        for item in self.items:
            match item.kind:
                case Kind.SHEET:
                    self.pages += character_sheet(self._statistics(item), campaign.name, setup)
                case Kind.BLANK:
                    self.pages += blank_sheet(campaign, setup)
                case Kind.RULES_CARD:
                    self.pages += rules_card(campaign, setup)
                case Kind.OVERVIEW:
                    self.pages += party_overview(campaign, setup)
                case Kind.ENCOUNTER:
                    self.pages += yield from encounter_sheet(
                        campaign, self._encounter(item), setup, gm_notes=self._gm_notes
                    )
                case Kind.STAT_BLOCK:
                    room = (bestiary.column_width(), bestiary.column_height)
                    blocks += stat_block(self._statistics(item), *room, gm_notes=self._gm_notes)
            self.done += 1
            yield
        if blocks:
            bestiary.add_running_head(campaign.name)
            bestiary.add(blocks, columns=2)
            self.pages += bestiary.pages(dotted(GM_ONLY, campaign.name), KEY)

    def _statistics(self, item: Item) -> Statistics:
        if stats := lookup(self.campaign, item.subject):
            return stats
        raise InputError("That creature is no longer in the campaign.")

    def _encounter(self, item: Item) -> Encounter:
        if encounter := find(self.campaign.encounters, item.subject):
            return encounter
        raise InputError("That encounter is no longer in the campaign.")
