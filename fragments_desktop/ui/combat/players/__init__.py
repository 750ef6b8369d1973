"""The window for the players' monitor, and all that it shows."""
