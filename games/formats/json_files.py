"""JSON files: the site's own export, and BG Stats'."""

import json
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from games.formats import bgstats
from games.formats.army_json import named_armies_from_json
from games.formats.csv_text import decode
from games.formats.entries import (
    MAX_GAMES,
    Entry,
    FileFault,
    Options,
    Place,
    Reading,
    UnreadableFileError,
)
from games.formats.event_json import events_from_json
from games.formats.game_json import BadFieldError, game_as_json, game_from_json
from games.formats.library_json import library_from_json
from games.rules import GameRecord, Problem
from players.names import name_key

VERSION = 1
# Each of these takes far more memory than its text does.
MAX_VALUES = 4_000_000
MAX_WEIGHT = 5_500_000  # of which a value has one, and an object or list three more
MAX_DIFFERENT_KEYS = 200_000
LONGEST_TEXT = 1_000_000  # longer than any that a valid game has

_KEY = re.compile(r'"([^"]*+)"\s*+:')
_PART_LENGTH = 1_000_000


def recognises(head: str) -> bool:
    return bool(re.match(r'\{\s*["}]|\[\s*[\[{\]]', head))


def read(data: bytes, options: Options) -> Reading:
    document = _parsed(data)
    if isinstance(document, dict) and bgstats.recognises(document):
        return bgstats.read(document, options)
    if not isinstance(document, dict) or not isinstance(games := document.get("games"), list):
        raise UnreadableFileError(FileFault.NOT_A_RECORD, text=_beginning(data))
    if document.get("version") not in (VERSION, str(VERSION)):
        raise UnreadableFileError(
            FileFault.OTHER_VERSION, text=reprlib.repr(document.get("version")).strip("'")
        )
    if len(games) > MAX_GAMES:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    entries = [_entry(Place("game", number), game, options) for number, game in enumerate(games, 1)]
    library, unread = library_from_json(document)
    try:
        armies = named_armies_from_json(document.get("armies") or [])
    except ValueError:
        armies = []
        unread.append("armies")
    events, unread_events = events_from_json(document)
    unread += unread_events
    remarks = [Problem(FileFault.BAD_FIELD, "file", values={"text": path}) for path in unread[:10]]
    return Reading(entries, remarks, armies=armies, library=library, events=events)


def write_export(games: Iterable[tuple[str, GameRecord]], rest: Mapping[str, Any]) -> Iterator[str]:
    """A line a game, so that it can be sent while it is written."""
    yield json.dumps({"version": VERSION, **rest}, ensure_ascii=False)[:-1] + ', "games": ['
    for number, (identity, record) in enumerate(games):
        game = {"id": identity, **game_as_json(record)}
        yield ("\n" if number == 0 else ",\n") + json.dumps(game, ensure_ascii=False)
    yield "\n]}\n"


def _parsed(data: bytes) -> Any:
    values = data.count(b",")
    containers = data.count(b"{") + data.count(b"[")
    if values > MAX_VALUES or values + 3 * containers > MAX_WEIGHT:
        raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
    text = decode(data)
    keys: set[str] = set()
    for start in range(0, len(text), _PART_LENGTH):
        keys.update(_KEY.findall(text, start, start + _PART_LENGTH))
        if len(keys) > MAX_DIFFERENT_KEYS:
            raise UnreadableFileError(FileFault.TOO_MANY_PARTS)
    keys.clear()
    try:
        return json.loads(text, object_hook=_with_storable_texts, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise UnreadableFileError(FileFault.CUT_OFF) from error


def _with_storable_texts(item: dict[str, Any]) -> dict[str, Any]:
    """A NUL, or half of an emoji, is legal in JSON and cannot be stored, so it is dropped."""
    for key, value in item.items():
        if isinstance(value, str) and (
            len(value) > LONGEST_TEXT or not value.isascii() or "\0" in value
        ):
            item[key] = value[:LONGEST_TEXT].encode(errors="ignore").decode().replace("\0", "")
    return item


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 10**15 else number


def _beginning(data: bytes) -> str:
    return data[:80].replace(b"\0", b"").decode("ascii", "ignore")[:40]


def _entry(place: Place, game: Any, options: Options) -> Entry:
    try:
        record = game_from_json(game)
    except BadFieldError as error:
        return Entry(
            place, None, [Problem(FileFault.BAD_FIELD, "file", values={"text": error.field})]
        )
    if options.is_me_said:
        me = name_key(options.me)
        record = replace(
            record, sides=tuple(replace(s, me=name_key(s.name) == me) for s in record.sides)
        )
    record = record.completed()
    has_event = record.event or record.round is not None
    return Entry(
        place,
        record,
        identity=str(game.get("id") or "").casefold(),
        without_event=replace(record, event="", round=None) if has_event else None,
    )
