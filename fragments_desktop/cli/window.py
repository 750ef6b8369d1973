"""`fragments [FILE]`."""

from argparse import Namespace

from fragments_desktop.ui import app


def run(arguments: Namespace) -> int:
    return app.run(arguments.file)
