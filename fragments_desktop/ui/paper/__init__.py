"""Print, Print Preview, Export PDF and the game-night pack: one dialog with a live preview."""
