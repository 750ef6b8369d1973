"""The exchange part of the window."""
