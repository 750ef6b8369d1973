"""Reading and writing a text with links, for the Notes screen and for any other that has one."""
