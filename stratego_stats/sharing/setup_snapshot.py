"""What a link to a set-up stores. Links live for good, so a version's form never changes.

Version 1 has `name`, and `setup` in the notation of the JSON export.
"""

from typing import Any

from games.rules import Setup

VERSION = 1


def freeze_setup(name: str, setup: Setup) -> dict[str, Any]:
    return {"version": VERSION, "name": name, "setup": str(setup)}


def thaw_setup(frozen: dict[str, Any]) -> tuple[str, Setup]:
    if frozen["version"] != VERSION:
        raise ValueError(f"a shared set-up of an unknown version: {frozen['version']!r}")
    return frozen["name"], Setup.parse(frozen["setup"])
