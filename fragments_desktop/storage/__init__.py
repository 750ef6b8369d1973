"""The campaign file, its migrations, backups and recovery. No Qt."""
