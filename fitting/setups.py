"""Counts the traits of the Gravon set-ups, for the table that a player's own is shown beside.

Run it as `python -m fitting.setups ../shared/data/gravon/games.csv.gz`.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from fitting.gravon import CREDIT, GravonGame, read_games
from games.rules import Rank, Setup
from games.rules.setup_traits import TRAITS, Trait
from games.rules.setups import SPOTS
from stratego_stats.dashboards.figures.usual_setups import MAPPED_RANKS, TABLE

ABOUT = (
    "Counts of set-ups. `squares` has those with a rank on each square, from the front row's left "
    "to the back row's right as its owner sees them, and `traits` those with each value of a "
    "trait. Made by fitting/setups.py."
)


def table_of(games: Iterable[GravonGame]) -> dict[str, Any]:
    """Of all the games: these counts predict nothing, so none is held out."""
    setups = defaultdict(list)
    for game in games:
        setups[game.record.ruleset] += map(Setup.parse, game.setups)
    rulesets = {ruleset: _counts(setups[ruleset]) for ruleset in sorted(setups)}
    return {"source": CREDIT, "about": ABOUT, "rulesets": rulesets}


def _counts(setups: Sequence[Setup]) -> dict[str, Any]:
    return {
        "setups": len(setups),
        "squares": {rank.value: _by_square(setups, rank) for rank in MAPPED_RANKS},
        "traits": {key: _by_value(setups, trait) for key, trait in TRAITS.items()},
    }


def _by_square(setups: Sequence[Setup], rank: Rank) -> list[int]:
    counts = Counter(spot for setup in setups for spot in setup.spots_of(rank))
    return [counts[spot] for spot in SPOTS]


def _by_value(setups: Sequence[Setup], trait: Trait) -> dict[str, int]:
    counts = Counter(map(trait.of, setups))
    return {str(value): counts[value] for value in trait.values}


def as_text(table: dict[str, Any]) -> str:
    """JSON with a line for each rank and each trait."""
    innermost = re.compile(r"[\[{]\n[^\[\]{}]*[\]}]")
    text = json.dumps(table, indent=1)
    return innermost.sub(lambda found: "".join(found[0].split()), text) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the table of Gravon games, games.csv.gz")
    TABLE.write_text(as_text(table_of(read_games(parser.parse_args().games))), encoding="utf-8")
