"""The campaign as one immutable value, and pure edits of it. No Qt."""
