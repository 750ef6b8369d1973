"""The editors part of the window."""
