"""The command line's grammar. Each command names the module in this package that runs it."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from fragments_desktop import __version__

_COMMANDS = {
    "new": ("new", "create a campaign file; never overwrites"),
    "show": ("show", "list creatures with their statistics, or other things"),
    "print": ("print_pdf", "write sheets to a PDF; by default the party's"),
    "import": ("import_table", "add a table's rows, a map or notes"),
    "export": ("export_table", "write a table as CSV, a map, or notes"),
    "forecast": ("forecast", "play a fight many times and report the odds"),
}
_TABLE_KINDS = ("creatures", "feats", "skill-feats", "gear", "spell-effects")


def parse_arguments(argv: Sequence[str]) -> Namespace:
    names_a_file = bool(argv) and argv[0] not in _COMMANDS and not argv[0].startswith("-")
    if not argv or (names_a_file and len(argv) == 1):
        return Namespace(module="window", file=Path(argv[0]) if argv else None)
    parser, commands = _command_parser()
    if names_a_file:
        parser.error(f"“{argv[0]}” is not a command. Choose from {', '.join(commands)}.")
    # Intermixed, so that `show FILE --json NAME` works as well.
    if argv[0] in commands:
        return commands[argv[0]].parse_intermixed_args(argv[1:])
    return parser.parse_args(argv)


def _command_parser() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="fragments",
        usage="fragments [FILE]\n       fragments COMMAND FILE ...",
        description="An offline Game Master's tool for Fragments.\n"
        "With no command it opens the window, on the campaign FILE if one is given.",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Fragments Desktop {__version__}")
    group = parser.add_subparsers(
        title="commands", metavar="COMMAND", required=True, prog="fragments"
    )

    def command(name: str) -> ArgumentParser:
        module, summary = _COMMANDS[name]
        made = group.add_parser(name, help=summary, description=summary)
        made.add_argument("file", type=Path, metavar="FILE", help="the campaign file")
        made.set_defaults(module=module)
        return made

    new = command("new")
    new.add_argument("--sample", action="store_true", help="the sample campaign, not an empty one")

    show = command("show")
    show.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    show.add_argument(
        "--as",
        dest="kind",
        choices=("creatures", "maps", "encounters", "stash"),
        help="default: creatures",
    )
    show.add_argument("--json", action="store_true", help="print JSON")

    _print_arguments(command("print"))

    table_in = command("import")
    table_in.add_argument(
        "source",
        type=Path,
        metavar="SOURCE",
        help="a table (CSV, TSV, xlsx, ods, HTML, Markdown), a map (dd2vtt, PNG, JPEG, WebP),"
        " or notes (a Markdown file or a folder of them)",
    )
    table_in.add_argument(
        "--as",
        dest="kind",
        choices=(*_TABLE_KINDS, "map", "notes"),
        help="default: from its suffix and headers",
    )
    table_in.add_argument(
        "--encoding", default="", metavar="NAME", help="of a text file, such as cp1250 or mac_roman"
    )

    table_out = command("export")
    table_out.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
    what = table_out.add_mutually_exclusive_group()
    what.add_argument("--map", metavar="NAME", help="a map, to OUT.dd2vtt or OUT.png")
    what.add_argument(
        "--as",
        dest="kind",
        choices=(*_TABLE_KINDS, "notes"),
        default="creatures",
        help="default: creatures; notes go to the folder OUT",
    )

    _forecast_arguments(command("forecast"))
    return parser, dict(group.choices)


def _print_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT.pdf")
    for flag, summary in (
        ("--creature", "a creature's character sheet"),
        ("--encounter", "an encounter sheet"),
        ("--stat-block", "a creature's stat block"),
        ("--note", "a note, by its title or as Folder/Title"),
        ("--map", "a map in tiles, one inch to a square"),
    ):
        add(flag, action="append", default=[], metavar="NAME", help=f"{summary}; may be repeated")
    for flag, summary in (
        ("--players", "print the notes as handouts, without their secrets"),
        ("--party", "every PC's sheet"),
        ("--changed", "the sheets of PCs that changed since the window last printed them"),
        ("--bestiary", "a stat block for every NPC and monster"),
        ("--overview", "the party overview"),
        ("--rules-card", "the rules card"),
        ("--blank", "a blank character sheet"),
        ("--pack", "a game-night pack, for the encounters named or else for the next night"),
    ):
        add(flag, action="store_true", help=summary)
    add("--night", metavar="NAME", help="the pack of the game night with that name or date")
    add("--paper", type=str.lower, choices=("a4", "letter"), help="default: from the locale")


def _forecast_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_list = partial(add, nargs="+", action="extend")
    add("--encounter", metavar="NAME", help="a prepared encounter")
    for flag in ("--party", "--foes"):
        add_list(flag, metavar="NAME", help="a name given twice is two creatures")
    add_list("--day", metavar="ENCOUNTER", help="one after another; a name may repeat")
    add("--no-pause", action="store_true", help="no time to Focus and heal between a day's fights")
    add_list("--rest-after", type=int, metavar="N", help="a rest after a day's Nth fight")
    add("--apart", type=int, metavar="FEET", help="open ground, the sides that far apart; no map")
    add("--fights", type=int, default=10_000, metavar="N", help="or days; default: 10000")
    add("--seed", type=int, default=0, metavar="N", help="a seed always gives the same answer")
    add("--targets", choices=("random", "weakest"), default="random", help="default: random")
    add("--current-hp", action="store_true", help="start from current HP and Energy, not full")
    add("--json", action="store_true", help="print JSON")
