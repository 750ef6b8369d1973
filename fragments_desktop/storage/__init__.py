"""Campaign files, backups, and tables in and out. No Qt."""
