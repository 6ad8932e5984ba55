"""Fit the forecast to tournament games, and print what to put in the dashboards' figures.

python -m fitting.forecast FILE own|club|strengths

`own` and `club` are the weights in forecast_models.py. `strengths` is FORECAST in ratings.py, on
which `club` builds.
"""

import argparse
import math
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TypeVar

from fitting.tournaments import Log, busiest, families, in_years, log_loss, outcomes, since
from games.formats.results import read_results
from stratego_stats.dashboards.figures.forecast import forecast_each
from stratego_stats.dashboards.figures.forecast_models import (
    CLUB_WEIGHTS,
    OWN_WEIGHTS,
    ClubModel,
    ClubWeights,
    OwnModel,
    OwnWeights,
)
from stratego_stats.dashboards.figures.ratings import FORECAST, Ratings, Tuning

# No later game is fitted to, so the benchmark can report on all of those.
OWN_FITTED_UNTIL = 2003
CLUB_FITTED_UNTIL = 2008
# The years before this one only let a club's strengths settle.
CLUB_FITTED_FROM = 2000

Settings = TypeVar("Settings", OwnWeights, ClubWeights, Tuning)


def fit_own(games: Log) -> OwnWeights:
    early = in_years(games, 0, OWN_FITTED_UNTIL)
    # Most people start a log in the middle of their career, as those from 2000 do.
    logs = [*busiest(early, 80), *busiest(in_years(early, 2000, OWN_FITTED_UNTIL), 60)]
    logs += families(early, 20)

    def loss(weights: OwnWeights) -> float:
        each = (outcomes(log, forecast_each(log, OwnModel(weights))) for log in logs)
        return log_loss([outcome for found in each for outcome in found])

    return search(OWN_WEIGHTS, list(asdict(OWN_WEIGHTS)), loss)


def fit_club(games: Log) -> ClubWeights:
    pool = in_years(games, 0, CLUB_FITTED_UNTIL)

    def loss(weights: ClubWeights) -> float:
        found = outcomes(pool, forecast_each(pool, ClubModel(weights)))
        return log_loss(since(CLUB_FITTED_FROM, found))

    return search(CLUB_WEIGHTS, list(asdict(CLUB_WEIGHTS)), loss)


def fit_strengths(games: Log, start: Tuning = FORECAST) -> Tuning:
    """Only the settings that `start` uses are tuned."""
    pool = in_years(games, 0, CLUB_FITTED_UNTIL)
    unused = asdict(Tuning(0, 0))
    names = [name for name, value in asdict(start).items() if value != unused[name]]

    def loss(tuning: Tuning) -> float:
        return log_loss(since(CLUB_FITTED_FROM, outcomes(pool, by_ratings(pool, tuning))))

    return search(start, names, loss)


def by_ratings(log: Log, tuning: Tuning) -> Iterator[float]:
    ratings = Ratings(tuning)
    for date, first, second, score in log:
        yield ratings.forecast(first, second, date)
        ratings.play(first, second, score, date)


def search(settings: Settings, names: list[str], loss: Callable[[Settings], float]) -> Settings:
    """Change one setting at a time while that lowers the loss, in ever smaller steps."""
    best = loss(settings)
    for factor in (1.4, 1.15, 1.05):
        before = math.inf
        while before - best > 3e-5:
            before = best
            for name in names:
                for change in (factor, 1 / factor):
                    value = float(f"{getattr(settings, name) * change:.3g}")
                    trial = replace(settings, **{name: value})
                    if (trial_loss := loss(trial)) < best:
                        settings = trial
                        best = trial_loss
                        break
    return settings


FITS: dict[str, Callable[[Log], object]] = {
    "own": fit_own,
    "club": fit_club,
    "strengths": fit_strengths,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="rows of date,player_a,player_b,score_a")
    parser.add_argument("part", choices=FITS)
    options = parser.parse_args()
    print(FITS[options.part](read_results(options.file.read_bytes())))


if __name__ == "__main__":
    main()
