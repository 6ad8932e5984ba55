"""What a tracked game's strikes say. Each gives None for a game that was not tracked."""

import functools

from games.rules import Rank, Strike, StrikeResult
from games.rules.packing import unpack_events
from stratego_stats.dashboards.figures.plays import Play


def captured_first(play: Play) -> bool | None:
    return _first_captor(play.strikes) == play.seat if play.strikes else None


def marshals_taken_by_spy(play: Play, seat: int) -> int | None:
    return _spy_strikes(play.strikes, seat) if play.strikes else None


@functools.lru_cache(10_000)  # unpacking a thousand games would take as long as ten pages
def _spy_strikes(strikes: bytes, seat: int) -> int:
    taken = Strike(seat, Rank.SPY, Rank.MARSHAL, StrikeResult.ATTACKER_WINS)
    return unpack_events(strikes).count(taken)


@functools.lru_cache(10_000)
def _first_captor(strikes: bytes) -> int | None:
    for event in unpack_events(strikes):
        if isinstance(event, Strike) and event.result is not StrikeResult.BOTH_FALL:
            return event.seat if event.result is StrikeResult.ATTACKER_WINS else 1 - event.seat
    return None
