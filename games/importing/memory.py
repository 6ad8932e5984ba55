"""What the user chose for a sheet, kept for the next one of that shape in their log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.formats import DateOrder
from games.formats.entries import SheetChoices
from games.rules import Result
from players.models import Log

_VERSION = 1


@dataclass(frozen=True)
class Remembered:
    choices: SheetChoices = field(default_factory=SheetChoices)
    me: str = ""
    names: Mapping[str, str] = field(default_factory=dict)  # as `Answers.names`


def recall(log: Log) -> dict[str, Remembered]:
    """By shape."""
    rows = log.sheet_memories.values_list("shape", "content")
    return {shape: _from_json(content) for shape, content in rows if content["version"] == _VERSION}


def remember(log: Log, shape: str, remembered: Remembered) -> None:
    if remembered == Remembered():
        log.sheet_memories.filter(shape=shape).delete()
    else:
        log.sheet_memories.update_or_create(shape=shape, defaults={"content": _as_json(remembered)})


def _as_json(remembered: Remembered) -> dict[str, Any]:
    choices = remembered.choices
    return {
        "version": _VERSION,
        "columns": dict(choices.columns),
        "readings": sorted(choices.readings),
        "results": dict(choices.results),
        "date_order": choices.date_order,
        "me": remembered.me,
        "names": dict(remembered.names),
    }


def _from_json(content: dict[str, Any]) -> Remembered:
    choices = SheetChoices(
        columns={int(place): role for place, role in content["columns"].items()},
        readings=frozenset(content["readings"]),
        results={word: Result(result) for word, result in content["results"].items()},
        date_order=DateOrder(content["date_order"]) if content["date_order"] else None,
    )
    return Remembered(choices, content["me"], content["names"])
