"""The Maps screen."""
