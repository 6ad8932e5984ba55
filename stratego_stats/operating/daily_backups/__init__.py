"""The backups that a site on SQLite makes by itself. See "Backups" in docs/running.md."""
