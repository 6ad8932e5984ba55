"""Two accounts of one game may name its sides in opposite order."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.models import Side
from jobs.batches import ROWS_A_STEP, in_batches


class _Seat(NamedTuple):
    """What tells who a side is in another log, the surest first."""

    user: int | None
    name_key: str
    colour: str
    result: str


def seated_in_reverse(pairs: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """The pairs of games in which the first side of the one is the second side of the other."""
    different = [(one, other) for one, other in pairs if one != other]
    seats = _seats_of(list({game for pair in different for game in pair}))
    return {
        (one, other)
        for one, other in different
        if _likeness(seats[one], seats[other][::-1]) > _likeness(seats[one], seats[other])
    }


def _seats_of(games: Sequence[int]) -> dict[int, list[_Seat]]:
    seats = defaultdict(list)
    for batch in in_batches(games, ROWS_A_STEP):
        sides = Side.objects.filter(game__in=batch)
        for game, *seat in sides.values_list(
            "game", "player__user", "player__key", "colour", "result"
        ):
            seats[game].append(_Seat._make(seat))
    return seats


def _likeness(seats: Sequence[_Seat], others: Sequence[_Seat]) -> list[int]:
    """For each field of a seat, in how many seats it is known and the same."""
    pairs = list(zip(seats, others, strict=False))
    return [
        sum(1 for own, other in pairs if own[field] and own[field] == other[field])
        for field in range(len(_Seat._fields))
    ]
