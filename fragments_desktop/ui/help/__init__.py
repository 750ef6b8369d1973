"""The help part of the window."""
