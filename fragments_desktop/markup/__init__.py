"""The Markdown of notes. Only `parsing.py` imports the parser, which is slow to load."""
