"""Plays a fight, for the tracker and the forecast alike. No Qt."""
