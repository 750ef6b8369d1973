"""Plays a fight thousands of times and says what will probably happen. No Qt."""
