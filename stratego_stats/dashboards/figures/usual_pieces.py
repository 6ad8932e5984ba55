"""What falls in games between online players, from the table that fitting/usual_pieces.py makes."""

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.rules import RULESETS, Ending, Rank, Result

TABLE = Path(__file__).with_suffix(".json")
ANY_ENDING = "any"
# A clock stops a game in mid-play, as a resignation does.
_STANDS_IN_FOR: Mapping[str, str] = {Ending.TIME: Ending.RESIGNATION}


@dataclass(frozen=True)
class Usual:
    """For one side of a game. It has only the ranks of the army that the online players had."""

    share_lost: Mapping[Rank, float]
    variance: Mapping[Rank, float]  # of the number lost in a game
    share_lost_to: Mapping[Rank, Mapping[Rank, float]]  # by the rank that fell, then its captor


def games_counted(reference: str) -> int:
    return int(_table()["games"][reference])


@functools.cache
def usual(reference: str, result: Result, ending: str) -> Usual:
    """An ending that the table lacks, such as an unknown one, gets the mix of them all."""
    table = _table()
    by_ending = {
        row["ending"]: row
        for row in table["rows"]
        if row["ruleset"] == reference and row["result"] == result
    }
    row = by_ending.get(_STANDS_IN_FOR.get(ending, ending), by_ending[ANY_ENDING])
    ranks = [Rank(rank) for rank in table["ranks"]]
    sides = row["sides"]
    share_lost = {}
    variance = {}
    share_lost_to = {}
    for rank, count in (RULESETS[reference].army or {}).items():
        index = ranks.index(rank)
        mean = row["lost"][index] / sides
        share_lost[rank] = mean / count
        variance[rank] = row["lost_squared"][index] / sides - mean**2
        share_lost_to[rank] = {
            captor: times / sides / count
            for captor, times in zip(ranks, row["fell_to"][index], strict=True)
            if times
        }
    return Usual(share_lost, variance, share_lost_to)


@functools.cache
def _table() -> Any:
    return json.loads(TABLE.read_text(encoding="utf-8"))
