"""What makes entering a game twice harmless. Keys are stored, so their recipe cannot change."""

import hashlib
import json

from games.rules import GameRecord
from players.names import name_key


def source_key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def likeness(record: GameRecord) -> object:
    """Equal for two records that may well be of one game: the day, the players and who won."""
    return record.date, frozenset((name_key(side.name), side.result) for side in record.sides)


def fingerprint(record: GameRecord) -> str:
    """Equal for records that say the same, whichever side they name first."""
    record = record.completed()
    sides = sorted(
        source_key(
            name_key(side.name),
            side.result,
            side.colour,
            None if side.lost is None else sorted(side.lost.items()),
            *([side.flags_taken, record.win_condition] if record.is_party else []),
            *([dict(side.army)] if side.army else []),
        )
        for side in record.sides
    )
    return source_key(
        sides,
        record.date,
        record.ruleset,
        sorted(record.house_rules),
        record.ending,
        record.moves,
        record.minutes,
        record.place,
        record.notes,
        *([record.edition] if record.edition else []),
        *([record.event, record.round] if record.event or record.round is not None else []),
    )
