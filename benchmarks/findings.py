"""How often luck yields a finding, and how often a habit is found, in held-out Gravon games.

python -m benchmarks.findings FILE [--histories N]
"""

import argparse
import os
from pathlib import Path
from statistics import fmean

import django

from fitting.gravon import read_games

SIZES = (20, 50, 200, 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--histories", type=int, default=400, help="of each kind and size")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "stratego_stats.settings")
    django.setup()
    from stratego_stats.dashboards.insights.findings.habits import HABITS
    from tests.histories import EQUALS, STRONG_UNCLE, UNEQUALS, Pool, share_with_a_finding

    games = read_games(options.file)
    classic = Pool(games)
    print("| histories with a finding |", " | ".join(f"{size} games" for size in SIZES), "|")
    for name, pool, opponents in (
        ("classic, among equals", classic, EQUALS),
        ("every game played to the flag", Pool(games, ending="flag"), EQUALS),
        ("a far stronger, an equal and a far weaker opponent", classic, UNEQUALS),
        ("only a far stronger opponent", classic, (STRONG_UNCLE,)),
        ("barrage", Pool(games, "barrage"), EQUALS),
    ):
        shares = [
            share_with_a_finding(pool.draw, size, options.histories, opponents) for size in SIZES
        ]
        print(f"| {name} |", " | ".join(f"{share:.1%}" for share in shares), "|", flush=True)

    print("\n| planted habit found |", " | ".join(f"{size} games" for size in SIZES), "|")
    rows = []
    for habit in HABITS.values():
        draw = classic.with_habit(habit)
        histories = max(options.histories // 10, 1)
        rows.append([share_with_a_finding(draw, size, histories, habit=habit) for size in SIZES])
        print(f"| {habit.key} |", " | ".join(f"{share:.0%}" for share in rows[-1]), "|", flush=True)
    print("| mean |", " | ".join(f"{fmean(size):.0%}" for size in zip(*rows, strict=True)), "|")


if __name__ == "__main__":
    main()
