"""Tables and share files, in and out. No Qt."""
