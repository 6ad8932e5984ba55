"""An import's files as they were read, in portions that are each saved in a short transaction.

They wait in the database, so that a file is not parsed again to map a name or to add its games.
"""

import datetime
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from games.formats import Place
from games.formats.army_json import named_armies_from_json, named_army_as_json
from games.formats.entries import Bye, Column, SheetOutline
from games.formats.event_json import event_as_json, events_from_json
from games.formats.game_json import game_as_json, game_from_json
from games.formats.library_json import library_as_json, library_from_json
from games.importing.checking import CheckedFile, CheckedGame, Refusal
from games.importing.reading import Asked, ReadFile

GAMES_A_PART = 500
# A change of shape needs a new version of the preview too, by which the files are read anew.
_VERSION = 3

Item = dict[str, Any]


def as_parts(files: Sequence[ReadFile]) -> Iterator[dict[str, Any]]:
    items = (item for read in files for item in _items_of(read))
    while portion := list(islice(items, GAMES_A_PART)):
        yield {"version": _VERSION, "items": portion}


def games_in(part: dict[str, Any]) -> int:
    return sum(item["is"] == "game" for item in part["items"])


def add_part(files: list[ReadFile], part: dict[str, Any]) -> None:
    """Rebuild the files, from their parts in order."""
    for item in part["items"]:
        match item["is"]:
            case "file":
                files.append(_file_from(item))
            case "game":
                files[-1].file.games.append(_game_from(item))
            case "refused":
                files[-1].file.refused.append(_refusal_from(item))
            case "skipped":
                files[-1].file.skipped.append(_refusal_from(item))


def _items_of(read: ReadFile) -> Iterator[Item]:
    yield _file_item(read)
    yield from map(_game_item, read.file.games)
    for verdict, rows in (("refused", read.file.refused), ("skipped", read.file.skipped)):
        for row in rows:
            yield {
                "is": verdict,
                "where": row.where,
                "reasons": row.reasons,
                "players": row.players,
                "is_bye": row.is_bye,
            }


def _refusal_from(item: Item) -> Refusal:
    is_bye = item.get("is_bye", False)
    return Refusal(item["where"], item["reasons"], players=item["players"], is_bye=is_bye)


def _file_item(read: ReadFile) -> Item:
    file = read.file
    return {
        "is": "file",
        "key": read.key,
        "name": file.name,
        "digest": file.digest,
        "guessed_me": file.guessed_me,
        "readable": file.readable,
        "remarks": file.remarks,
        "needs_date_order": file.needs_date_order,
        "editions": list(file.editions.items()),
        "armies": [named_army_as_json(army) for army in file.armies],
        **library_as_json(file.library),
        "byes": [_bye_item(bye) for bye in file.byes],
        "events": None if file.events is None else [event_as_json(e) for e in file.events],
        "columns": [{"title": column.title, "role": column.role} for column in file.columns],
        "shape": file.outline.shape,
        "examples": file.outline.examples,
        "unknown_results": file.outline.unknown_results,
        "questions": [asked._asdict() for asked in read.questions],
        "is_recalled": read.is_recalled,
        "has_rows_to_mend": read.has_rows_to_mend,
        "upload_remark": read.upload_remark,
    }


def _file_from(item: Item) -> ReadFile:
    file = CheckedFile(
        name=item["name"],
        digest=item["digest"],
        guessed_me=item["guessed_me"],
        readable=item["readable"],
        remarks=item["remarks"],
        needs_date_order=item["needs_date_order"],
        editions=dict(item["editions"]),
        armies=named_armies_from_json(item.get("armies", [])),
        library=library_from_json(item)[0],
        byes=[_bye_from(bye) for bye in item.get("byes", [])],
        events=events_from_json(item)[0],
        columns=[Column(**column) for column in item["columns"]],
        outline=SheetOutline(
            shape=item["shape"], examples=item["examples"], unknown_results=item["unknown_results"]
        ),
    )
    return ReadFile(
        key=item["key"],
        file=file,
        questions=[Asked(**asked) for asked in item["questions"]],
        is_recalled=item["is_recalled"],
        has_rows_to_mend=item["has_rows_to_mend"],
        upload_remark=item["upload_remark"],
    )


def _bye_item(bye: Bye) -> Item:
    return {**bye._asdict(), "date": bye.date and bye.date.isoformat()}


def _bye_from(item: Item) -> Bye:
    date = datetime.date.fromisoformat(item["date"]) if item["date"] else None
    return Bye(item["player"], item["event"], item["round"], date, item["is_won"])


def _game_item(game: CheckedGame) -> Item:
    return {
        "is": "game",
        "unit": game.place.unit,
        "number": game.place.number,
        "game": game_as_json(game.record),
        "source_key": game.source_key,
        "warnings": game.warnings,
        "identity": game.identity,
        "other_keys": game.other_keys,
        "content": game.content,
        "content_without_event": game.content_without_event,
        "names_me": game.names_me,
    }


def _game_from(item: Item) -> CheckedGame:
    return CheckedGame(
        place=Place(item["unit"], item["number"]),
        record=game_from_json(item["game"]),
        source_key=item["source_key"],
        warnings=item["warnings"],
        identity=item["identity"],
        other_keys=item["other_keys"],
        content=item["content"],
        content_without_event=item.get("content_without_event", ""),
        names_me=item["names_me"],
    )
