"""Makes the table of how usual each habit is, from the Gravon games that are not held out.

python -m fitting.habits FILE
"""

import argparse
import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import mul
from pathlib import Path

from fitting.gravon import CREDIT, GravonGame, read_games
from games.rules import RANKS, Ending, GameRecord
from games.rules.packing import pack_events, pack_losses
from games.rules.pieces import STRENGTH
from stratego_stats.dashboards.insights.findings.facts import Facts
from stratego_stats.dashboards.insights.findings.habits import HABITS, Habit
from stratego_stats.dashboards.insights.findings.usual import TABLE, Curves, features, kind_name

RIDGE = 0.2  # keeps the weights finite where a habit always shows, or never
MOST_STEPS = 50
_WEIGHT_OF_RANK = [STRENGTH.get(rank, 0) ** 2 for rank in RANKS]


def fit_table(games: Iterable[GravonGame]) -> Curves:
    alike = defaultdict(list)
    for game in games:
        if game.is_played_out and not game.is_held_out and game.record.winner:
            for side in sides_of(game.record):
                alike[side.ruleset, side.result, side.ending].append(side)
                alike[side.ruleset, side.result, Ending.UNKNOWN].append(side)
    curves: Curves = defaultdict(dict)
    for kind, sides in sorted(alike.items()):
        sides.sort(key=_how_well_it_went)
        for habit in HABITS.values():
            if weights := _fit_habit(habit, sides):
                curves[kind_name(*kind)][habit.key] = [round(weight, 2) for weight in weights]
    return curves


def sides_of(record: GameRecord) -> Iterator[Facts]:
    lost = [pack_losses(side.lost) or b"" for side in record.sides]
    strikes = pack_events(record.strikes)
    for seat, side in enumerate(record.sides):
        yield Facts(
            record.ruleset, side.result, record.ending, lost[seat], lost[1 - seat], strikes, seat
        )


def _how_well_it_went(side: Facts) -> int:
    taken = sum(map(mul, side.other_losses, _WEIGHT_OF_RANK))
    return taken - sum(map(mul, side.own_losses, _WEIGHT_OF_RANK))


def _fit_habit(habit: Habit, worst_first: Sequence[Facts]) -> list[float]:
    """The games have no ratings, so a mismatch is taken to go like the most extreme of three games.

    Each game therefore counts three times: between equals, and weighted by its place in the order
    as one against a far stronger and a far weaker opponent.
    """
    games: dict[tuple[int, int, int], float] = defaultdict(float)
    shown: dict[tuple[int, int, int], float] = defaultdict(float)
    for position, side in enumerate(worst_first):
        is_shown = habit.shows_in(side)
        if is_shown is None:
            continue
        place = (position + 0.5) / len(worst_first)
        own_left, other_left = side.pieces_left
        for edge, weight in ((-1, 3 * (1 - place) ** 2), (0, 1), (1, 3 * place**2)):
            games[own_left, other_left, edge] += weight
            shown[own_left, other_left, edge] += weight * is_shown
    if not games:
        return []
    return _logistic([features(*cell) for cell in games], [*shown.values()], [*games.values()])


def _logistic(
    rows: Sequence[Sequence[float]], shown: Sequence[float], games: Sequence[float]
) -> list[float]:
    """By Newton's method."""
    columns = list(zip(*rows, strict=True))
    weights = [0.0] * len(columns)
    for _ in range(MOST_STEPS):
        rates = [1 / (1 + math.exp(-sum(map(mul, weights, row)))) for row in rows]
        errors = [s - n * rate for s, n, rate in zip(shown, games, rates, strict=True)]
        spreads = [n * rate * (1 - rate) for n, rate in zip(games, rates, strict=True)]
        equations = []
        for index, column in enumerate(columns):
            weighted = list(map(mul, column, spreads))
            curvature = [sum(map(mul, weighted, other)) for other in columns]
            curvature[index] += RIDGE
            slope = sum(map(mul, column, errors)) - RIDGE * weights[index]
            equations.append([*curvature, slope])
        steps = _solve(equations)
        weights = [weight + step for weight, step in zip(weights, steps, strict=True)]
        if max(map(abs, steps)) < 1e-4:
            return weights
    raise ArithmeticError("the fit does not settle")


def _solve(equations: list[list[float]]) -> list[float]:
    """By elimination. Each equation ends with its right-hand side."""
    for index in range(len(equations)):
        pivot = [term / equations[index][index] for term in equations[index]]
        equations = [
            [term - row[index] * by for term, by in zip(row, pivot, strict=True)]
            for row in equations
        ]
        equations[index] = pivot
    return [row[-1] for row in equations]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    curves = fit_table(read_games(parser.parse_args().file))
    text = json.dumps({"source": CREDIT, "curves": curves}, indent=2)
    a_curve_a_line = re.sub(r"\[[^]]*]", lambda found: str(json.loads(found[0])), text)
    TABLE.write_text(a_curve_a_line + "\n", encoding="utf-8")
    print(f"Wrote {TABLE}.")


if __name__ == "__main__":
    main()
