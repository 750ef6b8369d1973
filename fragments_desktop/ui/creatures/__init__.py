"""The creatures part of the window."""
