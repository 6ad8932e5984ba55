"""What a player's pieces fall to in tracked games, beside what is usual."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from games.rules import Rank, Strike
from games.rules.packing import unpack_events
from stratego_stats.dashboards.figures.comparable import Comparable
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.usual_pieces import usual


class Falls(NamedTuple):
    """Both counts go by the rank that fell, and then by the rank that took it."""

    games: int
    actual: Mapping[Rank, Counter[Rank]]
    usual: Mapping[Rank, Mapping[Rank, float]]  # in as many games; empty without a reference


def falls_of(games: Comparable) -> Falls:
    tracked = []
    usually: dict[Rank, dict[Rank, float]] = defaultdict(lambda: defaultdict(float))
    for batch in games.batches:
        plays = batch.tracked
        tracked += plays
        if not plays or not games.reference:
            continue
        online = usual(games.reference, batch.result, batch.ending)
        for rank, count in batch.army.items():
            for captor, share in online.share_lost_to.get(rank, {}).items():
                if captor in batch.opponent_army:
                    usually[rank][captor] += len(plays) * count * share

    actual: dict[Rank, Counter[Rank]] = defaultdict(Counter)
    for seat in (0, 1):
        for strike, times in _counted_strikes([play for play in tracked if play.seat == seat]):
            if strike.defender is None:
                continue
            if strike.seat == seat and strike.result.attacker_falls:
                actual[strike.attacker][strike.defender] += times
            if strike.seat != seat and strike.result.defender_falls:
                actual[strike.defender][strike.attacker] += times
    return Falls(len(tracked), dict(actual), dict(usually))


def _counted_strikes(plays: Sequence[Play]) -> Iterator[tuple[Strike, int]]:
    """A packed strike has four bytes, so they are counted as numbers, and each unpacked once."""
    numbers = memoryview(b"".join(play.strikes for play in plays)).cast("I")
    for number, times in Counter(numbers).items():
        (event,) = unpack_events(number.to_bytes(4, sys.byteorder))
        if isinstance(event, Strike):
            yield event, times
