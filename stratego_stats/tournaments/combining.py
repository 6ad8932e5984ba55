"""One record of a table's game from two. All have the pairing's Red in the first seat.

Each function gives ways to do it, the fullest first. Not each is a possible game, but the last is.
"""

from collections.abc import Iterator
from dataclasses import replace

from games.rules import Ending, GameRecord, Rank
from stratego_stats.friends.combining import combinations, fuller


def with_details_of(saved: GameRecord, other: GameRecord) -> Iterator[GameRecord]:
    """What is saved, with what it lacks from another's entry of the same result."""
    if other.notes in saved.notes:  # as when that entry is sent again
        other = replace(other, notes="")
    yield from combinations(saved, other)
    yield saved


def entered_again(saved: GameRecord, new: GameRecord) -> Iterator[GameRecord]:
    """Someone's new entry in the place of what is saved, whose details stay where they can."""
    new = replace(new, place=new.place or saved.place, notes=new.notes or saved.notes)
    if new.sides[0].result is saved.sides[0].result and saved.ending is not Ending.FORFEIT:
        yield replace(fuller(new, saved), board=new.board or saved.board)
    yield fuller(new, _whoever_won(saved, new))
    yield new


def _whoever_won(saved: GameRecord, new: GameRecord) -> GameRecord:
    """Without what told of the end of the game."""
    sides = tuple(
        replace(side, lost=side.lost and {r: n for r, n in side.lost.items() if r is not Rank.FLAG})
        for side in saved.sides
    )
    return replace(saved, sides=sides, ending=new.ending, strikes=())
