"""How well the forecast predicts real tournament games, beside the usual systems.

python -m benchmarks.ratings FILE [--fit]
"""

import argparse
import math
from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path

from games.formats.results import BareResult, read_results
from stratego_stats.dashboards.figures.ratings import FORECAST, SHOWN, Ratings, Tuning

FITTED_ON = range(2000, 2009)
REPORTED = {"2006 on": range(2006, 9999), "2009 on (not fitted)": range(2009, 9999)}
GLICKO_LIKE = Tuning(first_variance=3, variance_a_year=0.5)


def elo(results: list[BareResult], k: float) -> list[float]:
    points: dict[str, float] = defaultdict(float)
    forecasts = []
    for _, first, second, score in results:
        forecasts.append(1 / (1 + 10 ** ((points[second] - points[first]) / 400)))
        points[first] += k * (score - forecasts[-1])
        points[second] -= k * (score - forecasts[-1])
    return forecasts


def filtered(results: list[BareResult], tuning: Tuning) -> list[float]:
    ratings = Ratings(tuning)
    forecasts = []
    for date, first, second, score in results:
        forecasts.append(ratings.forecast(first, second, date))
        ratings.play(first, second, score, date)
    return forecasts


def log_loss(results: list[BareResult], forecasts: list[float], years: range) -> float:
    losses = [
        -result.score * math.log(forecast) - (1 - result.score) * math.log(1 - forecast)
        for result, forecast in zip(results, forecasts, strict=True)
        if result.date and result.date.year in years
    ]
    return sum(losses) / len(losses)


def fit(results: list[BareResult], tuning: Tuning) -> Tuning:
    """Coordinate search over the settings that are in use, in ever smaller steps."""
    results = [result for result in results if result.date and result.date.year <= FITTED_ON[-1]]
    unused = asdict(Tuning(0, 0))
    names = [name for name, value in asdict(tuning).items() if value != unused[name]]
    best = log_loss(results, filtered(results, tuning), FITTED_ON)
    for factor in (1.4, 1.15, 1.05, 1.02):
        before = math.inf
        while before - best > 1e-5:
            before = best
            for name in names:
                for change in (factor, 1 / factor):
                    value = float(f"{getattr(tuning, name) * change:.3g}")
                    trial = replace(tuning, **{name: value})
                    if (loss := log_loss(results, filtered(results, trial), FITTED_ON)) < best:
                        tuning = trial
                        best = loss
                        break
    return tuning


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--fit", action="store_true", help="tune the forecast, and print it")
    options = parser.parse_args()
    results = read_results(options.file.read_bytes())
    tuning = FORECAST
    if options.fit:
        tuning = fit(results, tuning)
        print(tuning)
    systems = {
        "Elo, K=32": elo(results, 32),
        "Elo, K=80": elo(results, 80),
        "Glicko-like, fitted": filtered(results, fit(results, GLICKO_LIKE)),
        "the rating shown": filtered(results, SHOWN),
        "the forecast": filtered(results, tuning),
    }
    print("| mean log-loss |", " | ".join(REPORTED), "|")
    for name, forecasts in systems.items():
        losses = (f"{log_loss(results, forecasts, years):.4f}" for years in REPORTED.values())
        print(f"| {name} |", " | ".join(losses), "|")


if __name__ == "__main__":
    main()
