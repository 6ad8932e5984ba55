"""JSON files: the site's own export, and BG Stats'."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from games.formats import bgstats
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
from games.formats.game_json import BadFieldError, game_as_json, game_from_json
from games.rules import GameRecord, Problem
from players.names import name_key

VERSION = 1
MAX_CONTAINERS = 2_000_000  # objects and lists, each of which takes far more memory than text


def recognises(head: str) -> bool:
    return bool(re.match(r'\{\s*["}]|\[\s*[\[{\]]', head))


def read(data: bytes, options: Options) -> Reading:
    if data.count(b"{") + data.count(b"[") > MAX_CONTAINERS:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    # Half of an emoji is legal in JSON and cannot be stored, so it is dropped. The group matches
    # what stays: an escaped backslash, or a whole pair.
    text = re.sub(
        r"(?i)(?P<kept>\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w",
        lambda match: match["kept"] or "",
        decode(data),
    )
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFileError(FileFault.CUT_OFF) from error
    if isinstance(document, dict) and bgstats.recognises(document):
        return bgstats.read(document, options)
    if not isinstance(document, dict) or not isinstance(games := document.get("games"), list):
        raise UnreadableFileError(FileFault.NOT_A_RECORD, text=text[:40])
    if document.get("version") != VERSION:
        raise UnreadableFileError(FileFault.OTHER_VERSION, text=str(document.get("version")))
    if len(games) > MAX_GAMES:
        raise UnreadableFileError(FileFault.TOO_MANY_GAMES, limit=MAX_GAMES)
    return Reading(
        [_entry(Place("game", number), game, options) for number, game in enumerate(games, 1)]
    )


def write_export(games: Iterable[tuple[str, GameRecord]], rest: Mapping[str, Any]) -> Iterator[str]:
    """A line a game, so that it can be sent while it is written."""
    yield json.dumps({"version": VERSION, **rest}, ensure_ascii=False)[:-1] + ', "games": ['
    for number, (identity, record) in enumerate(games):
        game = {"id": identity, **game_as_json(record)}
        yield ("\n" if number == 0 else ",\n") + json.dumps(game, ensure_ascii=False)
    yield "\n]}\n"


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
    return Entry(place, record.completed(), identity=str(game.get("id") or "").casefold())
