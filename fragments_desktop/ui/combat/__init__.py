"""The combat part of the window."""
