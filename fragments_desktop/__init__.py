"""Fragments Desktop: an offline Game Master's tool for the tabletop game Fragments."""

import sys

from fragments_desktop.compiled import Finder

__all__ = ["__version__"]

__version__ = "2.0.0"

sys.meta_path.insert(0, Finder)
