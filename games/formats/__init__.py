"""Files as plain game records and back: no Django, database or clock. See docs/formats.md."""

from games.formats.entries import (
    DateOrder,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    UnreadableFileError,
)

__all__ = ["DateOrder", "Entry", "FileFault", "Options", "Place", "Reading", "UnreadableFileError"]
