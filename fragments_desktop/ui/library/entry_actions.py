"""What can be done to entries, as undo steps with their questions and notices."""

from collections.abc import Sequence
from functools import partial

from fragments_desktop.campaign.authoring import (
    give_entries,
    missing_starters,
    original_of,
    restore_starters,
)
from fragments_desktop.campaign.library_edits import remove_entries, users_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST
from fragments_desktop.common.words import counted, listed, search_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry, Feat, Gear, Skill
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.editors.entry_dialog import open_entry_dialog
from fragments_desktop.ui.widgets.dialogs import ask
from fragments_desktop.ui.widgets.options_dialog import OptionsDialog
from fragments_desktop.ui.widgets.side_list import Option
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.places import place_of


def create_in_dialog(workspace: Workspace, kind: type[Entry]) -> None:
    made: list[Entry] = []

    def remember(campaign: Campaign, entry: Entry) -> Campaign:
        made.append(entry)
        return campaign

    def announce() -> None:
        show = partial(workspace.go, place_of(made[-1]))
        workspace.notify(f"{made[-1].name} is in the Library.", "Show", show)

    open_entry_dialog(workspace, kind, remember).accepted.connect(announce)


def delete(workspace: Workspace, entries: Sequence[Entry]) -> None:
    """At once if nothing uses them; otherwise only after saying who does."""
    what, users = _called(entries), users_of(workspace.campaign, *entries)

    def remove() -> None:
        change = partial(remove_entries, entries=entries)
        if workspace.edit(f"Delete {what}", change, place_of(entries[0])):
            workspace.offer_undo(f"Deleted {what}.")

    if not (users.creatures or users.entries or users.encounters or users.loot):
        remove()
        return
    it = "it" if len(entries) == 1 else "them"
    lines = []
    if users.creatures:
        lines.append(f"{listed([c.name for c in users.creatures])} will lose {it}.")
    if users.encounters:
        lines.append(f"The reward of {listed([e.name for e in users.encounters])} will lose {it}.")
    if users.loot:
        lines.append(f"The party’s stash and the spoils will no longer hold {it}.")
    if users.entries and any(isinstance(entry, Feat) for entry in entries):
        names = listed([entry.name for entry in users.entries])
        lines.append(f"{names} will be left with a prerequisite that nobody can meet.")
    elif users.entries:
        lines.append(f"{listed([e.name for e in users.entries])} will no longer mention {it}.")
    heading = f"{what} {'is' if len(entries) == 1 else 'are'} in use"
    ask(workspace.window, heading, "\n\n".join(lines), {"Delete anyway": remove}, f"Keep {it}")


def choose_receivers(workspace: Workspace, entries: Sequence[Entry]) -> None:
    campaign = workspace.campaign
    entries = [entry for entry in entries if not isinstance(entry, Skill)]
    if not entries:
        workspace.refuse("Every creature already has every Skill.")
    elif len(entries) > MAX_LIST:
        workspace.refuse(f"A creature can be given at most {MAX_LIST:,} entries.")
    elif not campaign.creatures:
        show = partial(workspace.go, Place("creatures"))
        workspace.notify("The campaign has no creatures yet.", "Go to Creatures", show)
    else:
        ranks = {role: rank for rank, role in enumerate(Role)}
        creatures = sorted(campaign.creatures, key=lambda c: (ranks[c.role], search_key(c.name)))
        options = (Option(c.id, c.name, _standing(c, entries)) for c in creatures)
        give = partial(_give, workspace, entries)
        OptionsDialog(workspace.window, f"Give {_called(entries)} to", "Give", options, give).open()


def choose_starters(workspace: Workspace) -> None:
    missing = {entry.id: entry for entry in missing_starters(workspace.campaign.library)}
    if not missing:
        workspace.notify("No starter entry is missing. A changed one has “Restore original”.")
        return

    def restore(chosen: list[Option]) -> None:
        entries = [missing[option.id] for option in chosen]
        campaign = restore_starters(workspace.campaign, entries)
        workspace.edit(f"Restore {_called(entries)}", lambda _: campaign, place_of(entries[0]))
        workspace.go(place_of(entries[0]))
        workspace.notify(f"Restored {_called(entries)}.")

    options = (Option(e.id, e.name, f"{e.noun} · {e.origin}") for e in missing.values())
    dialog = OptionsDialog(workspace.window, "Restore starter entries", "Restore", options, restore)
    dialog.list.select(missing)
    dialog.open()


def restore_original(workspace: Workspace, entry: Entry) -> None:
    if original := original_of(entry):
        change = partial(restore_starters, originals=[original])
        workspace.edit(f"Restore {original.name}", change, place_of(entry))


def _called(entries: Sequence[Entry]) -> str:
    return entries[0].name if len(entries) == 1 else counted(len(entries), "entry", "entries")


def _standing(creature: Creature, entries: Sequence[Entry]) -> str:
    has = len(entries) == 1 and entries[0].id in creature.entry_ids()
    return "Has it · " * has + f"{creature.role}, Level {creature.level}"


def _give(workspace: Workspace, entries: Sequence[Entry], chosen: list[Option]) -> None:
    what, who = _called(entries), listed([option.name for option in chosen], most=4)
    before = workspace.campaign
    campaign = give_entries(before, entries, [option.id for option in chosen])
    if campaign == before:
        raise InputError(f"{who} already {'has' if len(chosen) == 1 else 'have'} {what}.")
    place = Place("creatures", chosen[0].id)
    workspace.edit(f"Give {what} to {who}", lambda _: campaign, place)
    text = f"Gave {what} to {who}."
    if all(isinstance(entry, Gear) for entry in entries):
        text = f"Gave {what} to {who}, at no cost."
    flags = (
        f" {feat.name} is flagged on {option.name}: {'; '.join(reasons)}."
        for option in chosen
        for feat in entries
        if isinstance(feat, Feat)
        and (reasons := unmet(feat, campaign.statistics(campaign.creature_by_id[option.id])))
    )
    workspace.notify(text + next(flags, ""), "Open sheet", partial(workspace.go, place))
