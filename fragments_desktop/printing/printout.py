"""The pages that a choice of items comes to."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.handouts import note_handout
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import muster
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.printed import printed_with
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.drawing.fonts import load_print_fonts
from fragments_desktop.drawing.inks import INK_SAVING, PAPER
from fragments_desktop.engine.combatant import MAX_COMBATANTS
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.printing.encounter_sheet import encounter_sheet
from fragments_desktop.printing.flow import Flow
from fragments_desktop.printing.glyphs import font_warning
from fragments_desktop.printing.items import FOR_THE_GM, Item, Kind
from fragments_desktop.printing.map_export import picture_of
from fragments_desktop.printing.map_tiles import map_tiles
from fragments_desktop.printing.map_tokens import cut_out_tokens
from fragments_desktop.printing.marks import Block, Page
from fragments_desktop.printing.note_pages import handout_pages, note_pages
from fragments_desktop.printing.overview import party_overview
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.phrases import GM_ONLY, KEY, dotted
from fragments_desktop.printing.rules_card import rules_card
from fragments_desktop.printing.sheet import blank_sheet, character_sheet
from fragments_desktop.printing.stat_block import stat_block
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role

_OF_ENCOUNTERS = (Kind.ENCOUNTER, Kind.TOKENS)
_READERS = {
    **dict.fromkeys((Kind.SHEET, Kind.BLANK, Kind.RULES_CARD), "players"),
    **dict.fromkeys(FOR_THE_GM, "GM"),
}
_CAMPAIGN_SHEETS = {
    Kind.BLANK: blank_sheet,
    Kind.RULES_CARD: rules_card,
    Kind.OVERVIEW: party_overview,
}


class Printout:
    """Has its `pages` only once `steps` has run out. Needs a QGuiApplication."""

    def __init__(
        self,
        campaign: Campaign,
        items: Iterable[Item],
        setup: PageSetup,
        *,
        gm_notes: bool = True,
        save_ink: bool = False,
        targets: Targets = Targets.RANDOM,
        current_hp: bool = False,
    ) -> None:
        """`targets` and `current_hp` are those of the forecast on an encounter sheet."""
        rank = {kind: index for index, kind in enumerate(Kind)}
        self.campaign = campaign
        chosen = dict.fromkeys(items)
        for owner in [item.subject for item in chosen if item.kind is Kind.SHEET]:
            for companion in printed_with(campaign, owner):
                chosen.pop(Item(Kind.SHEET, companion.id), None)  # It follows its owner's.
        self.items = sorted(chosen, key=lambda item: rank[item.kind])
        self.setup = setup
        self.pages: list[Page] = []
        self.warning = ""  # Of what will not print as it was typed.
        self.done = 0  # Of the items.
        self.so_far: list[Page] = []  # To look at while an encounter waits for its forecast.
        self._gm_notes = gm_notes
        self._basis = (campaign, setup, gm_notes, save_ink, targets, current_hp)
        self._encounter_sheet = partial(
            encounter_sheet, gm_notes=gm_notes, targets=targets, current_hp=current_hp
        )
        self._inks = INK_SAVING if save_ink else PAPER
        self._made: dict[Item, list[Page]] = {}

    @property
    def title(self) -> str:
        """For the PDF, its file name and the printer's queue."""
        kinds = {item.kind for item in self.items}
        if len(self.items) == 1 and (only := self.items[0]).subject:
            if only.kind is Kind.HANDOUT:
                return note_handout(self.campaign, self._note(only)).title
            if only.kind is Kind.NOTE:
                return self._note(only).title
            if only.kind is Kind.MAP:
                return self._map(only).name
            if only.kind in _OF_ENCOUNTERS:
                return self._encounter(only).name + " – Tokens" * (only.kind is Kind.TOKENS)
            return self._statistics(only).creature.name
        if len(kinds) == 1:
            return f"{self.campaign.name} – {kinds.pop()}" + "s" * (len(self.items) > 1)
        return self.campaign.name + " – Game-night pack" * (Kind.ENCOUNTER in kinds)

    def steps(self, earlier: Printout | None = None) -> Generator[None, None, None]:
        """Each is short, so that a window can take them between its other work.

        Sheets that `earlier` has already made are not made again.
        """
        for item in self.items:
            if item.kind in _OF_ENCOUNTERS:
                _refuse_horde(self.campaign, self._encounter(item))
        load_print_fonts()
        if earlier and earlier._basis == self._basis:
            self._made = earlier._made
        bestiary = Flow(self.setup, "Stat blocks")
        room = (bestiary.column_width(), bestiary.column_height)
        blocks: list[Block] = []
        pages = self.so_far
        notes = [item for item in self.items if item.kind is Kind.NOTE]
        for item in self.items:
            if item.kind is Kind.STAT_BLOCK:
                stats = self._statistics(item)
                blocks += stat_block(stats, self.campaign, *room, gm_notes=self._gm_notes)
            elif item.kind is not Kind.NOTE:
                if item not in self._made:
                    self._made[item] = self._addressed((yield from self._sheet(item)), item)
                pages += self._made[item]
            elif item is notes[0]:
                run_on = note_pages(self.campaign, [*map(self._note, notes)], self.setup)
                pages += self._addressed((yield from run_on), item)
            self.done += 1
            yield
        if blocks:
            bestiary.add_running_head(self.campaign.name)
            bestiary.add(blocks, columns=2)
            made = bestiary.pages(dotted(GM_ONLY, self.campaign.name), KEY)
            pages += self._addressed(made, Item(Kind.STAT_BLOCK))
        self.warning = yield from font_warning(pages)
        self.pages = pages

    def _sheet(self, item: Item) -> Generator[None, None, list[Page]]:
        campaign, setup, inks = self.campaign, self.setup, self._inks
        if item.kind is Kind.ENCOUNTER:
            return (yield from self._encounter_sheet(campaign, self._encounter(item), setup, inks))
        if item.kind is Kind.HANDOUT:
            return (yield from handout_pages(campaign, self._note(item), setup))
        if item.kind is Kind.TOKENS:
            return cut_out_tokens(campaign, self._encounter(item), inks, setup)
        if item.kind is Kind.MAP:
            shown = self._map(item)
            return map_tiles(shown, picture_of(campaign, shown), inks, setup)
        if item.kind is Kind.SHEET:
            along = map(campaign.statistics, printed_with(campaign, item.subject))
            sheets = (self._statistics(item), *along)
            return [page for stats in sheets for page in character_sheet(stats, campaign, setup)]
        return _CAMPAIGN_SHEETS[item.kind](campaign, setup)

    def _addressed(self, pages: list[Page], item: Item) -> list[Page]:
        """A handout, a map, tokens or an NPC's sheet may be held back, so each is apart."""
        apart = f"{item.kind}/{item.subject}"
        if item.kind is Kind.SHEET and self._statistics(item).creature.role is not Role.PC:
            reader = apart
        else:
            reader = _READERS.get(item.kind, apart)
        return [replace(page, reader=reader) for page in pages]

    def _statistics(self, item: Item) -> Statistics:
        if stats := lookup(self.campaign, item.subject):
            return stats
        raise InputError("That creature is no longer in the campaign.")

    def _note(self, item: Item) -> Note:
        if note := find(self.campaign.notes, item.subject):
            return note
        raise InputError("That note is no longer in the campaign.")

    def _map(self, item: Item) -> Map:
        if shown := find(self.campaign.maps, item.subject):
            return shown
        raise InputError("That map is no longer in the campaign.")

    def _encounter(self, item: Item) -> Encounter:
        if encounter := find(self.campaign.encounters, item.subject):
            return encounter
        raise InputError("That encounter is no longer in the campaign.")


def _refuse_horde(campaign: Campaign, encounter: Encounter) -> None:
    count = sum(row.member.count for row in muster(campaign, encounter))
    if count > MAX_COMBATANTS:
        raise InputError(
            f"“{encounter.name}” is too large to print: it has {count:,} creatures, and a fight "
            f"holds at most {MAX_COMBATANTS:,}. Make it smaller, or leave it out."
        )
