"""Putting a picture or a note on the player view, and taking it down."""
