"""The encounters part of the window."""
