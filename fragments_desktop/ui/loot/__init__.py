"""The loot dialog, which the Campaign menu and the end of a fight both open."""
