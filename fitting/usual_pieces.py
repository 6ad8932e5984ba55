"""Counts what falls in the Gravon games, for the table that a player's pieces are held against.

Run it as `python -m fitting.usual_pieces ../shared/data/gravon/games.csv.gz`.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fitting.gravon import CREDIT, GravonGame, read_games
from games.rules import RANKS, GameRecord, Rank, Result, Strike
from stratego_stats.dashboards.figures.usual_pieces import ANY_ENDING, TABLE

ABOUT = (
    "Sums over the sides that had this ruleset, result and ending. Each list has a figure for each "
    "of `ranks`: `lost` sums a side's losses, `lost_squared` their squares, and `fell_to` counts "
    "the ranks that took a piece. Made by fitting/usual_pieces.py."
)


def table_of(games: Iterable[GravonGame]) -> dict[str, Any]:
    records = [game.record for game in games if game.is_played_out and not game.is_held_out]
    sides = defaultdict(list)
    for record in records:
        for seat, side in enumerate(record.sides):
            sides[record.ruleset, side.result.value, ANY_ENDING].append((record, seat))
            if side.result is not Result.DRAW:  # draws are too few to tell their endings apart
                sides[record.ruleset, side.result.value, record.ending.value].append((record, seat))
    return {
        "source": CREDIT,
        "about": ABOUT,
        "ranks": [rank.value for rank in RANKS],
        "games": dict(sorted(Counter(record.ruleset for record in records).items())),
        "rows": [
            {"ruleset": ruleset, "result": result, "ending": ending, **_sums(alike)}
            for (ruleset, result, ending), alike in sorted(sides.items())
        ],
    }


def _sums(sides: list[tuple[GameRecord, int]]) -> dict[str, Any]:
    losses = [record.sides[seat].lost or {} for record, seat in sides]
    falls: Counter[tuple[Rank | None, Rank | None]] = Counter()
    for record, seat in sides:
        for strike in record.strikes:
            if not isinstance(strike, Strike):
                continue
            if strike.seat == seat and strike.result.attacker_falls:
                falls[strike.attacker, strike.defender] += 1
            if strike.seat != seat and strike.result.defender_falls:
                falls[strike.defender, strike.attacker] += 1
    return {
        "sides": len(sides),
        "lost": [sum(lost.get(rank, 0) for lost in losses) for rank in RANKS],
        "lost_squared": [sum(lost.get(rank, 0) ** 2 for lost in losses) for rank in RANKS],
        "fell_to": [[falls[rank, captor] for captor in RANKS] for rank in RANKS],
    }


def as_text(table: dict[str, Any]) -> str:
    """JSON with a line for each row."""
    head = [f"{json.dumps(key)}: {json.dumps(table[key])}" for key in table if key != "rows"]
    rows = ",\n".join(json.dumps(row, separators=(",", ":")) for row in table["rows"])
    return "{\n" + ",\n".join([*head, f'"rows": [\n{rows}\n]']) + "\n}\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the table of Gravon games, games.csv.gz")
    TABLE.write_text(as_text(table_of(read_games(parser.parse_args().games))), encoding="utf-8")
