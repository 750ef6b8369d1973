"""Plays a fight many times to say how it will probably go. No Qt."""
