"""The notes part of the window."""
