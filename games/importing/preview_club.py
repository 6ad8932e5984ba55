"""The preview's part for a club: whom the games concern, and what its members get to see."""

from collections.abc import Sequence
from typing import Any

from games.importing.answers import YES, Answers
from games.importing.planning import Plan
from games.importing.reading import ReadFile
from players.models import Log
from players.names import name_key

_MOST_NAMED = 12


def club_preview(
    log: Log,
    files: Sequence[ReadFile],
    plans: Sequence[Plan],
    answers: Answers,
    fields: dict[str, str],
) -> dict[str, Any]:
    new = [game for plan in plans for game in plan.new]
    spellings = dict.fromkeys(side.name for game in new for side in game.record.sides)
    names = {name_key(name): name for name in reversed(spellings)}
    known = dict(log.players.values_list("key", "user"))
    new_keys = {game.source_key for game in new}
    noted = {game.source_key for read in files for game in read.file.games if game.record.notes}
    fields["notes"] = YES if answers.brings_notes else ""
    return {
        "members": some_names([name for key, name in names.items() if known.get(key)]),
        "new_guests": some_names([name for key, name in names.items() if key not in known]),
        "with_notes": len(noted & new_keys),
        "brings_notes": answers.brings_notes,
        "has_move_records": any(game.record.board for game in new),
    }


def some_names(names: Sequence[str]) -> dict[str, Any]:
    first = sorted(names, key=name_key)[:_MOST_NAMED]
    more = ["…"] if len(names) > _MOST_NAMED else []
    return {"count": len(names), "names": ", ".join([*first, *more])}
