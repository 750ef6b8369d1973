"""The paper part of the window."""
