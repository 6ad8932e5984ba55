"""An import's games in portions, each of which is added in one short transaction.

Between the preview and the import they wait in the database, so that a file is parsed once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.formats import Place
from games.formats.game_json import game_as_json, game_from_json
from games.importing.checking import CheckedGame
from games.importing.planning import Plan
from jobs.batches import in_batches

GAMES_A_PART = 500
_VERSION = 1


@dataclass(frozen=True)
class Part:
    file: int  # its number among the import's files
    names_opponent: bool  # the user said whom they played
    games: Sequence[CheckedGame]


def parts_of(plans: Sequence[Plan]) -> Iterator[Part]:
    for number, plan in enumerate(plans):
        for games in in_batches(plan.games, GAMES_A_PART):
            yield Part(number, plan.file.names_opponent, games)


def part_as_json(part: Part) -> dict[str, Any]:
    return {
        "version": _VERSION,
        "file": part.file,
        "names_opponent": part.names_opponent,
        "games": [
            {
                "source_key": game.source_key,
                "other_keys": game.other_keys,
                "identity": game.identity,
                "game": game_as_json(game.record),
            }
            for game in part.games
        ],
    }


def part_from_json(content: dict[str, Any]) -> Part:
    games = [
        CheckedGame(
            place=Place(),
            record=game_from_json(entry["game"]),
            source_key=entry["source_key"],
            warnings=[],
            identity=entry["identity"],
            other_keys=entry["other_keys"],
        )
        for entry in content["games"]
    ]
    return Part(content["file"], content["names_opponent"], games)
