"""The dice tray, which opens beside any screen."""
