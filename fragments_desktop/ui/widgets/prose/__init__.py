"""Notes on screen: read, written and followed."""
