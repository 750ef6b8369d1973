"""The dice part of the window."""
