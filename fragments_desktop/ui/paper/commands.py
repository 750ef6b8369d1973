"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    """Adds this part's commands to the window."""
    command = partial(workspace.command, menu="File/paper")
    dialog = partial(_open_dialog, workspace)
    command("paper.page_setup", "Page Set&up…", partial(_open_page_setup, workspace))
    command("paper.preview", "Print Pre&view…", partial(dialog, "Print Preview"))
    command("paper.print", "&Print…", partial(dialog, "Print"), shortcut="Ctrl+P", icon="printer")
    command("paper.export_pdf", "Export PD&F…", partial(dialog, "Export PDF", to_pdf=True))
    command(
        "paper.pack",
        "&Game-Night Pack…",
        partial(dialog, "Game-Night Pack", as_pack=True),
        shortcut="Ctrl+Shift+P",
    )


def _open_dialog(
    workspace: Workspace, title: str, *, to_pdf: bool = False, as_pack: bool = False
) -> None:
    from fragments_desktop.campaign.nights import chosen_night
    from fragments_desktop.printing.items import night_pack
    from fragments_desktop.ui.paper.dialog import PrintDialog
    from fragments_desktop.ui.paper.offer import selected_items

    campaign, selection = workspace.campaign, workspace.selection()
    if as_pack:
        night = chosen_night(campaign, selection.nights)
        items, title = night_pack(campaign, night), f"{title}: {night.title}" if night else title
    else:
        items = selected_items(campaign, selection)
    PrintDialog(workspace, title, items, to_pdf=to_pdf).open()


def _open_page_setup(workspace: Workspace) -> None:
    from fragments_desktop.ui.paper.setup_form import PageSetupDialog

    PageSetupDialog(workspace).open()
