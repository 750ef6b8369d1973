"""The Combat screen, where a fight is run, and the window that the players see."""
