"""Everything that can be printed, and which of it starts out ticked."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.printed import changed_sheets
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.words import search_key
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.workspace import Selection


class Offer(Struct, frozen=True):
    """A row of the list: an item, or with none the heading of its group."""

    id: str
    group: str
    name: str
    note: str = ""
    item: Item | None = None
    key: str = ""  # What a search looks through.


def selected_items(campaign: Campaign, selection: Selection) -> list[Item]:
    """Monsters get stat blocks and people get sheets. With nothing selected, the party."""
    items = [Item(Kind.ENCOUNTER, each) for each in selection.encounters] or [
        Item(Kind.STAT_BLOCK if creature.role is Role.MONSTER else Kind.SHEET, creature.id)
        for creature in _creatures(campaign, selection.creatures)
    ]
    items = items or [Item(Kind.NOTE, each) for each in selection.notes]
    items = items or [Item(Kind.MAP, each) for each in selection.maps]
    return items or [Item(Kind.SHEET, pc.id) for pc in campaign.party] or [Item(Kind.BLANK)]


def offers(campaign: Campaign, ticked: Sequence[Item]) -> list[Offer]:
    """Without headings. Starter creatures are among them only if they are ticked."""
    kinds = (Kind.SHEET, Kind.STAT_BLOCK)
    ids = dict.fromkeys((*campaign.creature_by_id, *(i.subject for i in ticked if i.kind in kinds)))
    creatures = sorted(_creatures(campaign, ids), key=lambda each: search_key(each.name))
    others = [creature for creature in creatures if creature.role is not Role.PC]
    printed = {each.id for each in campaign.printed}
    changed = {pc.id for pc in changed_sheets(campaign)}
    found = []

    def offer(group: str, item: Item, name: str, note: str = "", tags: Iterable[str] = ()) -> None:
        key = search_key(" ".join((name, note, group, *tags)))
        found.append(Offer(f"{item.kind}/{item.subject}", group, name, note, item, key))

    for pc in campaign.party:
        state = "new" if pc.id not in printed else "changed" if pc.id in changed else "up to date"
        offer("Party sheets", Item(Kind.SHEET, pc.id), pc.name, state)
    for kind in (Kind.BLANK, Kind.RULES_CARD, *[Kind.OVERVIEW] * bool(campaign.party)):
        offer("For the table", Item(kind), kind.value)
    # Those that start out ticked keep their order, which is a night's running order.
    places = {item.subject: at for at, item in enumerate(ticked)}
    for encounter in sorted(campaign.encounters, key=lambda each: places.get(each.id, len(ticked))):
        item = Item(Kind.ENCOUNTER, encounter.id)
        offer("Encounter sheets", item, encounter.name, "fought" * encounter.fought)
    notes = sorted(campaign.notes, key=lambda note: places.get(note.id, len(ticked)))
    for group, kind in (
        ("Notes for the GM", Kind.NOTE),
        ("Handouts, with no secrets", Kind.HANDOUT),
    ):
        for note in notes:
            folder = note.folder.rpartition("/")[2]
            offer(group, Item(kind, note.id), note.title, folder, [note.folder])
    for shown in campaign.maps:
        size = f"{shown.layout.columns} × {shown.layout.rows}"
        uses = (each.name for each in campaign.encounters if each.map == shown.id)
        offer("Maps for the table", Item(Kind.MAP, shown.id), shown.name, size, uses)
    for encounter in campaign.encounters:
        offer("Tokens to cut out", Item(Kind.TOKENS, encounter.id), encounter.name)
    for group, kind, members in (
        ("Stat blocks", Kind.STAT_BLOCK, others),
        ("NPC and monster sheets", Kind.SHEET, others),
        ("Party stat blocks", Kind.STAT_BLOCK, campaign.party),
    ):
        for each in members:
            offer(group, Item(kind, each.id), each.name, f"Level {each.level}", each.tags)
    return found


def _creatures(campaign: Campaign, ids: Iterable[str]) -> list[Creature]:
    found = []
    for each in ids:
        if creature := campaign.creature_by_id.get(each):
            found.append(creature)
        elif stats := lookup(campaign, each):
            found.append(stats.creature)
    return found
