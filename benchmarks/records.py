"""How long reading and replaying UCC logs takes.

python -m benchmarks.records FOLDER
"""

import random
import sys
import timeit
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from benchmarks.site import report
from games.formats import Options, ucc
from games.rules import RULESETS, MoveRecord, Rules
from games.rules.playing import play_out
from tests.move_records import as_ucc


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=9))


def reading(logs: list[bytes]) -> float:
    assert all(ucc.read(log, Options("red")).entries[0].record for log in logs)
    return seconds(lambda: [ucc.read(log, Options("red")) for log in logs])


def log_of(moves: int) -> bytes:
    """Of a game in which each side goes to and fro, as the longest real ones do."""
    games = (play_out(Rules(RULESETS["classic"]), ["a", "b"], random.Random(n), 2) for n in count())
    game = next(game for game in games if not game.strikes)
    there = game.board.moves
    back = b"".join(bytes([target, source]) for source, target in game.board.pairs())
    record = MoveRecord(game.board.setup, (there + back) * (moves // 4))
    return as_ucc(replace(game, board=record, moves=moves)).encode()


def main() -> None:
    logs = [path.read_bytes() for path in sorted(Path(sys.argv[1]).iterdir())]

    def split() -> None:
        for log in logs:
            for line in log.decode().splitlines():
                line.split()

    report("replaying, to splitting lines into words", reading(logs) / seconds(split), 30, "×")
    report("20,000 moves, to 2,000", reading([log_of(20_000)]) / reading([log_of(2_000)]), 10, "×")


if __name__ == "__main__":
    main()
