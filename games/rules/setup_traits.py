"""What a set-up is like. Left and right are its owner's.

A trait is None where the squares that are known do not settle it, and where the army lacks the
piece that it is about. To add one, add it to TRAITS and give it words in games/wording.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from games.rules.pieces import Rank
from games.rules.setups import COLUMNS, LETTERS, ROWS, SPOTS, UNKNOWN, Setup

ROW_KEYS = ("front", "second", "third", "back")
_WING_OF_COLUMN = ("left",) * 3 + ("middle",) * 4 + ("right",) * 3
# The two squares of the front row to which each lane past the lakes leads.
LANES: Mapping[str, tuple[int, int]] = {"left": (0, 1), "middle": (4, 5), "right": (8, 9)}
NO_LANE = "none"

_BOMB = LETTERS[Rank.BOMB]
_BACK_ROW = SPOTS[-COLUMNS:]


class Cover(StrEnum):
    SEALED = auto()  # only a miner can get to the flag
    PARTLY_SEALED = auto()
    OPEN = auto()  # no bomb touches it


class Trait(NamedTuple):
    key: str
    of: Callable[[Setup], Any]
    values: Sequence[Any]  # all that it can be, in the order in which to list them


def _neighbours(spot: int) -> list[int]:
    row, column = divmod(spot, COLUMNS)
    around = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    return [r * COLUMNS + c for r, c in around if 0 <= r < ROWS and 0 <= c < COLUMNS]


_NEIGHBOURS = [_neighbours(spot) for spot in SPOTS]


def spot_of(setup: Setup, rank: Rank) -> int | None:
    """Of the only piece of that rank. An army of one's own can have none, or several."""
    spots = setup.spots_of(rank)
    return spots[0] if len(spots) == 1 else None


def place_at(spot: int) -> str:
    """Such as "back_left". Each wing is three squares wide, and the middle four."""
    row, column = divmod(spot, COLUMNS)
    return f"{ROW_KEYS[row]}_{_WING_OF_COLUMN[column]}"


def place_of(setup: Setup, rank: Rank) -> str | None:
    spot = spot_of(setup, rank)
    return None if spot is None else place_at(spot)


def flag_cover(setup: Setup) -> Cover | None:
    """The board's edge and a lake close a side of the flag as well as a bomb does."""
    flag = spot_of(setup, Rank.FLAG)
    if flag is None:
        return None
    around = {setup.squares[spot] for spot in _NEIGHBOURS[flag]}
    faces_a_lane = any(flag in spots for spots in LANES.values())
    has_a_gap = faces_a_lane or bool(around - {_BOMB, UNKNOWN})
    if _BOMB in around and has_a_gap:
        return Cover.PARTLY_SEALED
    if UNKNOWN in around:
        return None
    return Cover.SEALED if _BOMB in around else Cover.OPEN


def blocked_lanes(setup: Setup) -> str | None:
    """Such as "left_right": the lanes from which every way to the back row leads over a bomb."""
    surely = _cut_off_lanes(setup, walls={_BOMB})
    if not setup.is_complete and surely != _cut_off_lanes(setup, walls={_BOMB, UNKNOWN}):
        return None
    return _lanes_key(surely)


def _cut_off_lanes(setup: Setup, walls: set[str]) -> list[str]:
    free = {spot for spot, letter in enumerate(setup.squares) if letter not in walls}
    reached = free.intersection(_BACK_ROW)
    to_visit = list(reached)
    while to_visit:
        for spot in _NEIGHBOURS[to_visit.pop()]:
            if spot in free and spot not in reached:
                reached.add(spot)
                to_visit.append(spot)
    return [lane for lane, spots in LANES.items() if reached.isdisjoint(spots)]


def _lanes_key(lanes: Sequence[str]) -> str:
    return "_".join(lanes) or NO_LANE


def spy_is_beside_general(setup: Setup) -> bool | None:
    """One move away, from where it takes a marshal that has taken the general."""
    spy = spot_of(setup, Rank.SPY)
    general = spot_of(setup, Rank.GENERAL)
    if spy is None or general is None:
        return None
    return spy in _NEIGHBOURS[general]


def scouts_in_front(setup: Setup) -> int | None:
    front = setup.rows[0]
    return None if UNKNOWN in front else front.count(LETTERS[Rank.SCOUT])


PLACES = tuple(dict.fromkeys(map(place_at, SPOTS)))
_LANE_KEYS = [_lanes_key(lanes) for count in range(4) for lanes in combinations(LANES, count)]

_ALL = (
    Trait("flag_place", partial(place_of, rank=Rank.FLAG), PLACES),
    Trait("flag_cover", flag_cover, list(Cover)),
    Trait("blocked_lanes", blocked_lanes, _LANE_KEYS),
    Trait("marshal_place", partial(place_of, rank=Rank.MARSHAL), PLACES),
    Trait("general_place", partial(place_of, rank=Rank.GENERAL), PLACES),
    Trait("spy_place", partial(place_of, rank=Rank.SPY), PLACES),
    Trait("spy_beside_general", spy_is_beside_general, (True, False)),
    Trait("scouts_in_front", scouts_in_front, range(COLUMNS + 1)),
)
TRAITS: Mapping[str, Trait] = {trait.key: trait for trait in _ALL}
