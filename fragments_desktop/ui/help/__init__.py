"""Finding anything with Ctrl+K, and the list of shortcuts."""
