"""Losses and armies as twelve bytes, a count a rank from marshal to flag; a strike as four.

The database keeps these forms, so they cannot change. They let a dashboard read thousands of games
without building objects for each.
"""

import functools
import struct
from collections.abc import Sequence

from games.rules.army import Army
from games.rules.events import Event, Rescue, Strike
from games.rules.pieces import RANKS, Losses
from games.rules.strikes import StrikeResult

_DEFENDERS = (*RANKS, None)
_RESULTS = (StrikeResult.ATTACKER_WINS, StrikeResult.DEFENDER_WINS, StrikeResult.BOTH_FALL)
_RESCUE = 255  # in place of a result
_EVENT = struct.Struct("4B")  # seat, attacker, defender, result


def pack_losses(lost: Losses | None) -> bytes | None:
    return None if lost is None else bytes(lost.get(rank, 0) for rank in RANKS)


def unpack_losses(packed: bytes | None) -> Losses | None:
    if packed is None:
        return None
    return {rank: count for rank, count in zip(RANKS, packed, strict=True) if count}


def pack_army(army: Army | None) -> bytes | None:
    return pack_losses(army)


@functools.lru_cache(1000)  # a log has few armies, and many games with each
def unpack_army(packed: bytes) -> Army:
    return Army(dict(zip(RANKS, packed, strict=True)))


def pack_events(events: Sequence[Event]) -> bytes:
    return b"".join(_pack_event(event) for event in events)


def unpack_events(packed: bytes) -> tuple[Event, ...]:
    return tuple(
        Rescue(seat, RANKS[rank])
        if result == _RESCUE
        else Strike(seat, RANKS[rank], _DEFENDERS[defender], _RESULTS[result])
        for seat, rank, defender, result in _EVENT.iter_unpack(packed)
    )


def _pack_event(event: Event) -> bytes:
    if isinstance(event, Rescue):
        return _EVENT.pack(event.seat, RANKS.index(event.rank), 0, _RESCUE)
    return _EVENT.pack(
        event.seat,
        RANKS.index(event.attacker),
        _DEFENDERS.index(event.defender),
        _RESULTS.index(event.result),
    )
