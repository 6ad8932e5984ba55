"""How well the chance of winning foretells real games that it was not fitted to.

python -m benchmarks.chance GAMES.csv.gz [--plot docs/calibration.svg]
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.calibration_plot import Tenth, plot
from fitting.gravon import SCORES, GravonGame, read_games
from games.rules import GameRecord
from games.rules.chance import chance_model

RULESETS = ("classic", "barrage")


class Forecast(NamedTuple):
    chance: float
    score: float


def held_out(games: Iterable[GravonGame], ruleset: str) -> list[GameRecord]:
    return [
        game.record
        for game in games
        if game.is_held_out and game.is_played_out and game.record.ruleset == ruleset
    ]


def forecasts(records: Iterable[GameRecord]) -> list[Forecast]:
    """Red's chance after every strike, with what Red scored in the end."""
    return [
        Forecast(chance, SCORES[record.sides[0].result])
        for record in records
        if (model := chance_model(record.rules, record.armies))
        for chance in model.along(record.strikes)[1:]
    ]


def log_loss(made: Sequence[Forecast]) -> float:
    def surprise(chance: float, share: float) -> float:
        return -share * math.log(chance) if share else 0

    return fmean(
        surprise(chance, score) + surprise(1 - chance, 1 - score) for chance, score in made
    )


def calibration(made: Sequence[Forecast]) -> list[Tenth]:
    """Each position counts for both sides, since the model does not know which is Red."""
    tenths = defaultdict(list)
    for chance, score in made:
        for forecast in (Forecast(chance, score), Forecast(1 - chance, 1 - score)):
            tenths[min(int(forecast.chance * 10), 9)].append(forecast)
    return [
        Tenth(fmean(f.chance for f in group), fmean(f.score for f in group))
        for _, group in sorted(tenths.items())
    ]


def largest_gap(tenths: Sequence[Tenth]) -> float:
    return max(abs(tenth.forecast - tenth.outcome) for tenth in tenths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--plot", type=Path, help="where to write the calibration, as SVG")
    options = parser.parse_args()
    games = read_games(options.file)
    curves = {}
    print("| ruleset | games | strikes | log-loss | largest gap in a tenth |")
    for ruleset in RULESETS:
        records = held_out(games, ruleset)
        made = forecasts(records)
        tenths = calibration(made)
        figures = f"{log_loss(made):.4f} | {largest_gap(tenths):.3f}"
        print(f"| {ruleset} | {len(records)} | {len(made)} | {figures} |")
        curves[f"{ruleset}, {len(records):,} games"] = tenths
    if options.plot:
        options.plot.write_text(plot(curves), encoding="utf-8")


if __name__ == "__main__":
    main()
