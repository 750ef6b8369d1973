"""Fragments Desktop: an offline Game Master's tool for the tabletop game Fragments."""

__all__ = ["__version__"]

__version__ = "1.0.0"
