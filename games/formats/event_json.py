"""A club's tournaments in its JSON export. Their results are the export's games, named by id."""

import datetime
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from games.formats.game_json import BadFieldError
from games.rules import RULESETS, HouseRule
from games.rules.validation import MAX_LENGTHS
from players.names import MAX_NAME_LENGTH, name_key, one_line

VERSION = 1
MOST_EVENTS = 10_000
SYSTEMS = ("swiss", "round_robin", "double_round_robin")
SEEDINGS = ("rating", "lot")
PRESENCES = ("playing", "skipping", "withdrawn")
_POINTS = ("win", "draw", "loss")
_LARGEST_NUMBER = 9_999


class EntrantRecord(NamedTuple):
    name: str
    seed: int | None = None
    presence: str = "playing"


class TableRecord(NamedTuple):
    table: int | None  # None with a bye
    red: str
    blue: str | None  # None gives `red` the bye
    game: str | None  # its id; None while they play


@dataclass(frozen=True)
class EventRecord:
    name: str
    first_day: datetime.date | None
    last_day: datetime.date | None
    ruleset: str
    house_rules: Sequence[str]
    system: str
    planned_rounds: int | None
    seeding: str
    round_minutes: int | None
    points: tuple[int, int, int]  # for a win, a draw and a loss
    entrants: Sequence[EntrantRecord]
    rounds: Sequence[Sequence[TableRecord]]

    def renamed(self, name_of: Callable[[str], str]) -> Self:
        """With another name for each of its players."""
        entrants = [entrant._replace(name=name_of(entrant.name)) for entrant in self.entrants]
        rounds = [
            [t._replace(red=name_of(t.red), blue=t.blue and name_of(t.blue)) for t in tables]
            for tables in self.rounds
        ]
        return replace(self, entrants=entrants, rounds=rounds)


def event_as_json(event: EventRecord) -> dict[str, Any]:
    return {
        "version": VERSION,
        "name": event.name,
        "first_day": event.first_day and event.first_day.isoformat(),
        "last_day": event.last_day and event.last_day.isoformat(),
        "ruleset": event.ruleset,
        "house_rules": list(event.house_rules),
        "system": event.system,
        "planned_rounds": event.planned_rounds,
        "seeding": event.seeding,
        "round_minutes": event.round_minutes,
        "points": dict(zip(_POINTS, event.points, strict=True)),
        "entrants": [
            {"name": entrant.name, "seed": entrant.seed, "presence": entrant.presence}
            for entrant in event.entrants
        ],
        "rounds": [
            [{"table": t.table, "red": t.red, "blue": t.blue, "game": t.game} for t in tables]
            for tables in event.rounds
        ],
    }


def events_from_json(document: Mapping[str, Any]) -> tuple[list[EventRecord] | None, list[str]]:
    """None for a file without the key. Also the paths of what could not be read."""
    items = document.get("events")
    if items is None:
        return None, []
    if not isinstance(items, list) or len(items) > MOST_EVENTS:
        return [], ["events"]
    events = []
    unread = []
    for place, item in enumerate(items):
        try:
            events.append(_event(_Fields(item, f"events.{place}")))
        except BadFieldError as error:
            unread.append(error.field)
    return events, unread


class _Fields:
    """One JSON object. Each method raises BadFieldError with the path of what it cannot read."""

    def __init__(self, item: Any, path: str) -> None:
        if not isinstance(item, dict):
            raise BadFieldError(path)
        self._item = item
        self._path = path

    def path(self, key: str) -> str:
        return f"{self._path}.{key}"

    def require(self, key: str, holds: object) -> None:
        if not holds:
            raise BadFieldError(self.path(key))

    def has(self, key: str) -> bool:
        return self._item.get(key) is not None

    def text(self, key: str, longest: int = MAX_NAME_LENGTH) -> str:
        value: Any = self._item.get(key)
        self.require(key, isinstance(value, str) and name_key(value))
        self.require(key, len(one_line(value)) <= longest)
        return one_line(value)

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        value = self.text(key) if self.has(key) else default
        self.require(key, value in choices)
        return value

    def number(self, key: str, least: int = 1) -> int:
        value: Any = self._item.get(key)
        self.require(key, type(value) is int and least <= value <= _LARGEST_NUMBER)
        return int(value)

    def optional_number(self, key: str) -> int | None:
        return self.number(key) if self.has(key) else None

    def day(self, key: str) -> datetime.date | None:
        try:
            return datetime.date.fromisoformat(self.text(key)) if self.has(key) else None
        except ValueError:
            raise BadFieldError(self.path(key)) from None

    def items(self, key: str) -> list[Any]:
        value = self._item[key] if self.has(key) else []
        self.require(key, isinstance(value, list))
        return list(value)

    def part(self, key: str) -> "_Fields":
        return _Fields(self._item.get(key), self.path(key))


def _event(fields: _Fields) -> EventRecord:
    fields.require("version", fields.number("version") == VERSION)
    first_day = fields.day("first_day")
    last_day = fields.day("last_day") or first_day
    fields.require("last_day", not last_day or (first_day and first_day <= last_day))
    house_rules = fields.items("house_rules")
    fields.require("house_rules", all(rule in list(HouseRule) for rule in house_rules))
    system = fields.choice("system", SYSTEMS)
    rounds = _rounds(fields)
    planned = fields.optional_number("planned_rounds")
    fields.require("planned_rounds", planned >= len(rounds) if planned else system != "swiss")
    win, draw, loss = (fields.part("points").number(key, least=0) for key in _POINTS)
    return EventRecord(
        name=fields.text("name", MAX_LENGTHS["event"]),
        first_day=first_day,
        last_day=last_day,
        ruleset=fields.choice("ruleset", RULESETS, "classic"),
        house_rules=sorted(set(house_rules)),
        system=system,
        planned_rounds=planned,
        seeding=fields.choice("seeding", SEEDINGS, "rating"),
        round_minutes=fields.optional_number("round_minutes"),
        points=(win, draw, loss),
        entrants=[
            _entrant(_Fields(item, fields.path(f"entrants.{place}")))
            for place, item in enumerate(fields.items("entrants"))
        ],
        rounds=rounds,
    )


def _entrant(fields: _Fields) -> EntrantRecord:
    presence = fields.choice("presence", PRESENCES, "playing")
    return EntrantRecord(fields.text("name"), fields.optional_number("seed"), presence)


def _rounds(fields: _Fields) -> list[list[TableRecord]]:
    rounds = []
    for index, tables in enumerate(fields.items("rounds")):
        fields.require(f"rounds.{index}", isinstance(tables, list))
        path = fields.path(f"rounds.{index}")
        rounds.append([_table(_Fields(item, f"{path}.{n}")) for n, item in enumerate(tables)])
    return rounds


def _table(fields: _Fields) -> TableRecord:
    if not fields.has("blue"):
        return TableRecord(None, fields.text("red"), None, None)
    game = fields.text("game", 200).casefold() if fields.has("game") else None
    table = fields.optional_number("table")
    return TableRecord(table, fields.text("red"), fields.text("blue"), game)
