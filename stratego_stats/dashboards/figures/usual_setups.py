"""What online players' set-ups are like, from the table that fitting/setups.py makes.

A `reference` is "classic" or "barrage".
"""

import functools
import json
from pathlib import Path
from typing import Any

from games.rules import RULESETS, Army, Rank

TABLE = Path(__file__).with_suffix(".json")
MAPPED_RANKS = (Rank.FLAG, Rank.BOMB, Rank.MARSHAL)


def reference_of(army: Army | None) -> str | None:
    """The ruleset in the table that has just this army, if there is one."""
    return next((key for key in _table() if RULESETS[key].army == army), None)


def setups_counted(reference: str) -> int:
    return int(_table()[reference]["setups"])


def usual_squares(reference: str, rank: Rank) -> tuple[int, ...]:
    """For each spot, as its owner sees it, how many set-ups have one of the MAPPED_RANKS there."""
    return tuple(_table()[reference]["squares"][rank])


def setups_with(reference: str, trait: str, value: object) -> int:
    return int(_table()[reference]["traits"][trait][str(value)])


@functools.cache
def _table() -> Any:
    return json.loads(TABLE.read_text(encoding="utf-8"))["rulesets"]
