"""Counts how often players on gravon.de keep a clear lead, and win from far behind.

python -m fitting.leads GAMES.csv.gz

It prints the two figures for `stratego_stats/dashboards/figures/leads.py`. They depend on the
chance of winning, so count them again after fitting that.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from fitting.gravon import GravonGame, read_games
from games.rules import Result
from stratego_stats.dashboards.figures.leads import extremes_by_seat


def outcomes(games: Iterable[GravonGame]) -> dict[str, list[bool]]:
    """Whether each side won that had a clear lead, and each that was far behind.

    Only in the games that the chance was not fitted to.
    """
    after_a_lead = []
    from_behind = []
    for game in games:
        record = game.record
        if not (game.is_held_out and game.is_played_out and record.strikes):
            continue
        by_seat = extremes_by_seat(record.strikes, record.rules, record.armies)
        for side, chances in zip(record.sides, by_seat or (), strict=False):
            if chances.was_ahead:
                after_a_lead.append(side.result is Result.WIN)
            if chances.was_behind:
                from_behind.append(side.result is Result.WIN)
    return {"USUAL_LEADS_KEPT": after_a_lead, "USUAL_COMEBACKS": from_behind}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    for name, wins in outcomes(read_games(parser.parse_args().file)).items():
        print(f"{name} = {fmean(wins):.2f}  # {sum(wins):,} of {len(wins):,}")
