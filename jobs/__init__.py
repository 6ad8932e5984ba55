"""Work that takes too long for a request, as rows in the database. See docs/architecture.md."""
