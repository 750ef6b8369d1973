"""The files part of the window."""
