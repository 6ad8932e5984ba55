"""How well the forecast predicts real tournament games that it was not fitted to.

python -m benchmarks.ratings FILE
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from fitting.forecast import CLUB_FITTED_UNTIL, OWN_FITTED_UNTIL, by_ratings, fit_strengths
from fitting.tournaments import Log, Outcome, busiest, families, in_years, log_loss, outcomes, since
from games.formats.results import read_results
from stratego_stats.dashboards.figures.forecast import forecast_each
from stratego_stats.dashboards.figures.forecast_models import ClubModel, OwnModel
from stratego_stats.dashboards.figures.ratings import SHOWN, Tuning

System = Callable[[Log], Iterable[float]]
GLICKO_LIKE = Tuning(first_variance=3, variance_a_year=0.5)
BUSIEST = 40


def elo(log: Log, k: float) -> Iterator[float]:
    points: dict[str, float] = defaultdict(float)
    for _, first, second, score in log:
        forecast = 1 / (1 + 10 ** ((points[second] - points[first]) / 400))
        yield forecast
        points[first] += k * (score - forecast)
        points[second] -= k * (score - forecast)


def by_record(log: Log) -> Iterator[float]:
    """The pair's record, begun with three games at the usual score of the log's busiest player."""
    appearances = Counter(name for game in log for name in (game.first, game.second))
    [(owner, _)] = appearances.most_common(1)
    points: dict[tuple[str, str], float] = defaultdict(float)
    owners_points = 1.0
    owners_games = 2
    for _, first, second, score in log:
        usual = owners_points / owners_games
        start = {first: usual, second: 1 - usual}.get(owner, 0.5)
        games = points[first, second] + points[second, first]
        yield (points[first, second] + 3 * start) / (games + 3)
        points[first, second] += score
        points[second, first] += 1 - score
        if owner in (first, second):
            owners_points += score if owner == first else 1 - score
            owners_games += 1


def tried(system: System, logs: list[Log], *, rematches: bool) -> list[Outcome]:
    found = (outcome for log in logs for outcome in outcomes(log, system(log)))
    return [outcome for outcome in found if outcome.is_rematch == rematches]


def report_own_logs(games: Log) -> None:
    later = in_years(games, OWN_FITTED_UNTIL + 1, 9999)
    top = busiest(later, BUSIEST)
    columns = {
        f"the {BUSIEST} busiest": (top, True),
        "the next 100": (busiest(later, BUSIEST + 100)[BUSIEST:], True),
        "logs begun in 2008": (busiest(in_years(games, 2008, 9999), BUSIEST), True),
        "groups of five": (families(later, BUSIEST), True),
        f"first meetings of the {BUSIEST}": (top, False),
    }
    systems: dict[str, System] = {
        "a club's forecast": lambda log: forecast_each(log, ClubModel()),
        "the rating shown": lambda log: by_ratings(log, SHOWN),
        "the pair's record": by_record,
        "the forecast": lambda log: forecast_each(log, OwnModel()),
    }
    print(f"| rematches after {OWN_FITTED_UNTIL} |", " | ".join(columns), "|")
    for name, system in systems.items():
        cells = [tried(system, logs, rematches=rematches) for logs, rematches in columns.values()]
        print(f"| {name} |", " | ".join(f"{log_loss(found):.4f}" for found in cells), "|")
    print("| games |", " | ".join(f"{len(found):,}" for found in cells), "|")


def report_pool(games: Log) -> None:
    systems = {
        "Elo, K=32": elo(games, 32),
        "Elo, K=80": elo(games, 80),
        "Glicko-like, fitted": by_ratings(games, fit_strengths(games, GLICKO_LIKE)),
        "the rating shown": by_ratings(games, SHOWN),
        "the forecast": forecast_each(games, ClubModel()),
    }
    print(f"| all in one club | after {CLUB_FITTED_UNTIL} |")
    for name, forecasts in systems.items():
        found = since(CLUB_FITTED_UNTIL + 1, outcomes(games, forecasts))
        print(f"| {name} | {log_loss(found):.4f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    games = read_results(parser.parse_args().file.read_bytes())
    report_own_logs(games)
    print()
    report_pool(games)


if __name__ == "__main__":
    main()
