"""Commands that make, copy, grow and delete creatures. Dialogs are imported on use."""

import sys
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from fragments_desktop.campaign.creatures import (
    duplicate_of,
    new_creature,
    remove_creatures,
)
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.creatures.subject import (
    GUIDE,
    LEVEL_TOGETHER,
    LEVEL_UP,
    NAME_IT,
    SCREEN,
    add_creature,
)
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

# A Mac minimises the window on Cmd+M.
_MONSTER_KEYS = "Ctrl+Shift+M" if sys.platform == "darwin" else "Ctrl+M"
_MOST_LEVELLED = 100

NEW_COMMANDS = (
    "creature.guided",
    "creature.new_pc",
    "creature.new_npc",
    "creature.random_npc",
    "creature.new_monster",
)
_CREATURE_MENU = (
    ("creature.duplicate", "creature.level_up", "creature.relevel", "creature.companion"),
    ("paper.print", "paper.export_pdf"),
    ("exchange.copy", "exchange.copy_markdown", "exchange.share"),
    ("creature.delete",),
)


def install(workspace: Workspace) -> None:
    new = workspace.submenu("Campaign/creatures", "&New Creature")
    for name, text, run, keys in (
        ("guided", "New &PC, Guided…", partial(_guide, workspace), "Ctrl+Shift+N"),
        ("new_pc", "New PC, &Blank Sheet", partial(_new, workspace, Role.PC), ()),
        ("new_npc", "New &NPC", partial(_new, workspace, Role.NPC), ()),
        ("random_npc", "&Random NPC…", partial(_random_npc, workspace), ()),
        ("new_monster", "New &Monster", partial(_new, workspace, Role.MONSTER), _MONSTER_KEYS),
    ):
        new.addAction(workspace.command(f"creature.{name}", text, run, shortcut=keys))
    selected = workspace.submenu("Campaign/creatures", "Se&lected Creature")
    for name, text, act, keys, icon in (
        ("duplicate", "&Duplicate Creature\tCtrl+D", _duplicate, (), "copy"),
        ("level_up", "&Level Up…", _level_up, "Ctrl+L", "arrow-up-circle"),
        ("relevel", "Re-le&vel…", _relevel, (), ""),
        ("companion", "Add Com&panion…", _companion, (), ""),
        ("delete", "Dele&te Creature", _delete, (), "trash-2"),
    ):
        run = partial(act, workspace)
        selected.addAction(
            workspace.command(f"creature.{name}", text, run, shortcut=keys, icon=icon)
        )
    party = partial(_level_party, workspace)
    workspace.command("party.level_up", "Level Up the Part&y…", party, menu="Campaign/party")
    workspace.drafts.openers[GUIDE] = partial(_guide, workspace)
    workspace.drafts.openers[LEVEL_UP] = partial(_go_on_levelling, workspace)
    workspace.drafts.openers[LEVEL_TOGETHER] = partial(_go_on_together, workspace)
    workspace.screen_keys["On a sheet"] = [
        ("Show a number's working", "Tab to it"),
        ("Roll an attack or a Skill", "Enter"),
        ("Override a number", "F2"),
        ("Give up a line of notation that has a mistake", "Esc"),
        ("Delete the creatures selected in the list", "Del"),
    ]


def fill_creature_menu(menu: QMenu, workspace: Workspace) -> None:
    for group in _CREATURE_MENU:
        menu.addActions([workspace.actions[name] for name in group])
        menu.addSeparator()


def _chosen(workspace: Workspace) -> Statistics:
    ids = workspace.selection().creatures
    place = workspace.place()
    shown = place.id if place and place.id in ids else next(iter(ids), "")
    if stats := lookup(workspace.campaign, shown):
        return stats
    raise InputError("Choose a creature on the Creatures screen first.")


def _new(workspace: Workspace, role: Role) -> None:
    add_creature(workspace, new_creature(workspace.campaign, role), part=NAME_IT)


def _duplicate(workspace: Workspace) -> None:
    original = _chosen(workspace).creature
    add_creature(workspace, duplicate_of(workspace.campaign, original), original.id, NAME_IT)


def _delete(workspace: Workspace) -> None:
    shown, campaign = _chosen(workspace).creature, workspace.campaign
    ids = [each for each in workspace.selection().creatures if each in campaign.creature_by_id]
    if not ids:
        raise InputError(f"{shown.name} is in the starter bestiary, not in your campaign.")
    what = campaign.creature_by_id[ids[0]].name if len(ids) == 1 else counted(len(ids), "creature")
    gone = set(ids)
    left = [e.name for e in campaign.encounters if any(m.creature in gone for m in e.members)]
    workspace.edit(f"Delete {what}", lambda c: remove_creatures(c, ids), Place(SCREEN, ids[0]))
    also = f", also from {listed(left, most=3)}" if left else ""
    workspace.offer_undo(f"Deleted {what}{also}.")


def _guide(workspace: Workspace, draft: str | None = None) -> None:
    from fragments_desktop.ui.creatures.guide import Guide

    guide = Guide(workspace)
    guide.open()
    guide.show_draft(draft)


def _random_npc(workspace: Workspace) -> None:
    from fragments_desktop.ui.creatures.random_npc import RandomNpcDialog

    RandomNpcDialog(workspace).open()


def _level_up(workspace: Workspace) -> None:
    from fragments_desktop.ui.creatures.levelling import LevelUpDialog

    if len(ids := workspace.selection().creatures) > 1:
        _level_together(workspace, ids)
    else:
        LevelUpDialog(workspace, _chosen(workspace)).open()


def _level_party(workspace: Workspace) -> None:
    if not workspace.campaign.party:
        raise InputError("The campaign has no PCs yet.")
    _level_together(workspace, [pc.id for pc in workspace.campaign.party])


def _level_together(workspace: Workspace, ids: Sequence[str]) -> None:
    from fragments_desktop.ui.creatures.party_levelling import PartyLevelDialog

    if len(ids) > _MOST_LEVELLED:
        raise InputError(f"Select at most {_MOST_LEVELLED} creatures to level up together.")
    everyone = [stats for key in ids if (stats := lookup(workspace.campaign, key))]
    PartyLevelDialog(workspace, everyone).open()


def _go_on_levelling(workspace: Workspace, draft: str) -> None:
    from fragments_desktop.ui.creatures.levelling import LevelUpDialog, reopen_levelling

    reopen_levelling(workspace, lambda everyone: LevelUpDialog(workspace, everyone[0]), draft)


def _go_on_together(workspace: Workspace, draft: str) -> None:
    from fragments_desktop.ui.creatures.levelling import reopen_levelling
    from fragments_desktop.ui.creatures.party_levelling import PartyLevelDialog

    reopen_levelling(workspace, partial(PartyLevelDialog, workspace), draft)


def _relevel(workspace: Workspace) -> None:
    from fragments_desktop.ui.creatures.levelling import RelevelDialog

    RelevelDialog(workspace, _chosen(workspace)).open()


def _companion(workspace: Workspace) -> None:
    from fragments_desktop.ui.creatures.companion_dialog import CompanionDialog

    owner = _chosen(workspace)
    if owner.creature.owner:
        raise InputError(f"{owner.creature.name} is a companion, and cannot have one.")
    CompanionDialog(workspace, owner).open()
