"""A fight: its state, and pure functions from one state to the next. No Qt."""
