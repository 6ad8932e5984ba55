"""A game as the statistics read it: plain values, with losses and strikes still packed.

Rows are shared between threads and must not be changed. They are not frozen, since a frozen
dataclass takes several times as long to make, and a log has ten thousand.
"""

import datetime
from dataclasses import dataclass
from typing import Protocol

from games.rules import RULESETS, Army
from games.rules.army import differ_in_worth

RATED_RULESETS = frozenset(key for key, ruleset in RULESETS.items() if ruleset.has_board)


@dataclass(slots=True)
class SideRow:
    player: int
    result: str
    colour: str
    lost: bytes | None
    army: Army | None  # None with the card deck and with other editions


@dataclass(slots=True)
class GameRow:
    game: int
    date: datetime.date | None
    ruleset: str
    house_rules: str
    ending: str
    moves: int | None
    minutes: int | None
    place: str
    strikes: bytes
    win_condition: str  # only in a card game of three or more
    sides: tuple[SideRow, ...]
    edition: str = ""
    event: str = ""
    round: int | None = None

    @property
    def is_at_a_handicap(self) -> bool:
        return differ_in_worth(self.sides[0].army, self.sides[1].army)


class _InALog(Protocol):
    game: int
    date: datetime.date | None


def order_of_play(row: _InALog) -> tuple[datetime.date, int]:
    """The same order as `GameQuerySet.in_order_of_play`."""
    return row.date or datetime.date.min, row.game
