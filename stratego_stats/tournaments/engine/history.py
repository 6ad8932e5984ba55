"""What has happened in an event, as plain values. Players are numbers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from games.rules import Colour, Result

MOST_PLAYERS = 256
MOST_IN_A_ROUND_ROBIN = 32
MOST_ROUNDS = 2 * MOST_IN_A_ROUND_ROBIN


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    DOUBLE_ROUND_ROBIN = "double_round_robin"

    @property
    def meetings(self) -> int:
        """How often two players may meet."""
        return 2 if self is System.DOUBLE_ROUND_ROBIN else 1

    @property
    def most_players(self) -> int:
        return MOST_PLAYERS if self is System.SWISS else MOST_IN_A_ROUND_ROBIN

    def most_rounds(self, players: int) -> int:
        """After so many, everyone has met everyone. An odd field needs one more, for its byes."""
        return self.meetings * (players if players % 2 else max(players - 1, 0))

    def suggested_rounds(self, players: int) -> int:
        if self is not System.SWISS:
            return self.most_rounds(players)
        to_leave_one_unbeaten = (players - 1).bit_length()
        # One more sorts out the places behind the winner.
        return min(to_leave_one_unbeaten + 1, self.most_rounds(players))


class Points(NamedTuple):
    win: float = 6
    draw: float = 3
    loss: float = 1

    def of(self, result: Result) -> float:
        return {Result.WIN: self.win, Result.DRAW: self.draw, Result.LOSS: self.loss}[result]

    @property
    def halfway(self) -> float:
        """What a round without a game is worth in the tie-breaks."""
        return (self.win + self.loss) / 2


class Table(NamedTuple):
    red: int
    blue: int | None  # None gives `red` the bye


class Meeting(NamedTuple):
    round: int
    red: int
    blue: int | None  # None gives `red` the bye
    result: Result | None = None  # Red's; None for a bye, and while they play


class Turn(NamedTuple):
    """A meeting as one of its players saw it."""

    round: int
    opponent: int | None  # None is a bye
    colour: Colour | None
    result: Result | None


@dataclass(frozen=True)
class History:
    system: System
    points: Points
    rounds: int  # that have been paired
    meetings: tuple[Meeting, ...]

    def turns_of(self, player: int) -> list[Turn]:
        """In order. A round that the player missed has none."""
        return self._turns.get(player, [])

    def times_met(self, one: int, other: int | None) -> int:
        """With `other` None, how many byes the player has had."""
        return self._times_met[one, other]

    def games_of(self, player: int) -> int:
        return sum(turn.opponent is not None for turn in self.turns_of(player))

    @cached_property
    def _turns(self) -> dict[int, list[Turn]]:
        turns: dict[int, list[Turn]] = {}
        for meeting in sorted(self.meetings, key=lambda meeting: meeting.round):
            for player, turn in _as_turns(meeting):
                turns.setdefault(player, []).append(turn)
        return turns

    @cached_property
    def _times_met(self) -> Counter[tuple[int, int | None]]:
        return Counter(
            (player, turn.opponent) for player, turns in self._turns.items() for turn in turns
        )


def _as_turns(meeting: Meeting) -> Iterator[tuple[int, Turn]]:
    number, red, blue, result = meeting
    if blue is None:
        yield red, Turn(number, None, None, None)
    else:
        yield red, Turn(number, blue, Colour.RED, result)
        yield blue, Turn(number, red, Colour.BLUE, result.opposite if result else None)
