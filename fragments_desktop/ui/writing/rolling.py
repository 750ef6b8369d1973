"""Rolls the dice, Checks and tables of a text into the dice tray's log."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import shortened
from fragments_desktop.markup.blocks import CheckCall, Table, words
from fragments_desktop.rules.circumstances import check_in, circumstances
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.table_rolls import Rolled, roll_check, roll_dice, title_of
from fragments_desktop.ui.widgets.basics import no_mnemonic
from fragments_desktop.ui.workspace import Workspace

_MOST_PCS = 50


def roll_table(workspace: Workspace, table: Table) -> int | None:
    """Gives the row that came up."""
    assert table.die
    rolled = roll_dice(table.die, workspace.roller)
    row = table.row_for(rolled.total)
    said = "No row has that number" if row is None else " · ".join(map(words, table.rows[row][1:]))
    workspace.rolled.emit(
        [Rolled(shortened(said, 300) or rolled.title, rolled.total, rolled.working)]
    )
    return row


def who_rolls(workspace: Workspace, call: CheckCall, parent: QWidget) -> QMenu:
    campaign = workspace.campaign
    party = [pc for pc in campaign.party if not pc.dead][:_MOST_PCS]
    if not party:
        raise InputError("The campaign has no living PC to make that Check.")
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    roll = partial(_roll, workspace, call)
    menu.setActiveAction(menu.addAction("The whole party", partial(roll, party, ())))
    menu.addSeparator()
    for pc in party:
        stats = campaign.statistics(pc)
        for ticked in ((), *((phrase,) for phrase in circumstances(stats, call.skill))):
            check = check_in(stats, call.skill, ticked)
            name = no_mnemonic(", ".join((pc.name, *ticked)))
            bonus = ", ".join((f"{check.bonus.total:+}", *check.advantage_words))
            menu.addAction(f"{name}\t{bonus}", partial(roll, [pc], ticked))
    return menu


def _roll(
    workspace: Workspace, call: CheckCall, pcs: Sequence[Creature], ticked: tuple[str, ...]
) -> None:
    results = []
    for pc in pcs:
        check = check_in(workspace.campaign.statistics(pc), call.skill, ticked)
        title = title_of(pc.name, call.skill, ticked)
        results.append(roll_check(title, check, workspace.roller, call.dc))
    workspace.rolled.emit(results)
