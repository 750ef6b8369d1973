"""The Nights screen: planning a game night, and running it from one place."""
