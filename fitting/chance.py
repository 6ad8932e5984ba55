"""Learn the chance of winning and the worth of the pieces, and write games/rules/learnt.json.

python -m fitting.chance GAMES.csv.gz
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fitting.gravon import CREDIT, SCORES, GravonGame, read_games
from games.rules import RANKS, GameRecord, Rank
from games.rules.advantages import ADVANTAGES, advantages
from games.rules.chance import final_score
from games.rules.events import changes
from games.rules.learnt import TABLE

Numbers = NDArray[np.float64]

# How hard each ruleset's weights are pulled towards 0. A classic game repeats its one result in
# about 40 positions and a barrage game in 6, so classic needs the harder pull.
PENALTIES = {"classic": 50, "barrage": 8}
NEWTON_STEPS = 8


def open_positions(record: GameRecord) -> Iterator[tuple[list[int], list[int]]]:
    """What Red and Blue have left after each strike that does not end the game."""
    red, blue = ([(army or {}).get(rank, 0) for rank in RANKS] for army in record.armies)
    for strike in record.strikes:
        for seat, rank, change in changes(strike):
            (red, blue)[seat][RANKS.index(rank)] -= change
        if final_score(red, blue) is None:
            yield red.copy(), blue.copy()


def examples(records: Iterable[GameRecord]) -> tuple[Numbers, Numbers]:
    """For each position, Red's advantages less Blue's, and what Red scored in the end."""
    leads = []
    scores = []
    for record in records:
        for red, blue in open_positions(record):
            leads.append(np.subtract(advantages(red, blue), advantages(blue, red)))
            scores.append(SCORES[record.sides[0].result])
    return np.array(leads), np.array(scores)


def logistic_weights(leads: Numbers, scores: Numbers, penalty: float) -> Numbers:
    """Logistic regression by Newton's method. It has no constant, so neither side is favoured."""
    weights = np.zeros(leads.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-leads @ weights))
        slope = leads.T @ (chances - scores) + penalty * weights
        curvature = (leads.T * chances * (1 - chances)) @ leads + penalty * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, slope)
    return weights


def positive_weights(leads: Numbers, scores: Numbers, penalty: float) -> Numbers:
    """While a weight comes out below 0, the lowest is held at 0 and the rest are fitted again."""
    is_used = np.ones(leads.shape[1], dtype=bool)
    while True:
        weights = np.zeros(leads.shape[1])
        weights[is_used] = logistic_weights(leads[:, is_used], scores, penalty)
        if weights.min() >= 0:
            return weights
        is_used[weights.argmin()] = False


def worth_in_scouts(leads: Numbers, scores: Numbers) -> dict[str, int]:
    """From a model that has nothing but a weight for each rank."""
    ranks = [rank for rank in RANKS if rank is not Rank.FLAG]
    columns = [ADVANTAGES.index(f"each {rank}") for rank in ranks]
    weights = dict(zip(ranks, logistic_weights(leads[:, columns], scores, 1), strict=True))
    return {rank: round(weights.get(rank, 0) / weights[Rank.SCOUT]) for rank in RANKS}


def learn(all_games: list[GravonGame]) -> dict[str, Any]:
    records = [game.record for game in all_games if game.is_played_out and not game.is_held_out]
    learnt: dict[str, Any] = {"source": CREDIT, "weights": {}}
    for ruleset, penalty in PENALTIES.items():
        leads, scores = examples(record for record in records if record.ruleset == ruleset)
        weights = positive_weights(leads, scores, penalty).round(3).tolist()
        learnt["weights"][ruleset] = dict(zip(ADVANTAGES, weights, strict=True))
        if ruleset == "classic":
            learnt["worth"] = worth_in_scouts(leads, scores)
    return learnt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    learnt = learn(read_games(parser.parse_args().file))
    TABLE.write_text(json.dumps(learnt, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
