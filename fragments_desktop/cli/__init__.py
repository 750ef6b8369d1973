"""The `fragments` command. Qt is imported only for the window and for printing."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from fragments_desktop.cli.arguments import parse_arguments
from fragments_desktop.common.errors import InputError

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130  # As shells report Ctrl+C.


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line and gives its exit code."""
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe defaults to a code page that cannot spell every name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
    try:
        code: int = import_module(f"{__name__}.{arguments.module}").run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except InputError as error:
        print(f"fragments: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        # As with `| head`. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return code


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument. So it does a bad file name, but then it gives the name.
    unnamed = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return unnamed or isinstance(error, BrokenPipeError)
