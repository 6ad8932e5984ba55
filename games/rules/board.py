"""The board: set-ups, legal moves and the endings that it decides.

Squares are numbered 0 to 99, row by row from Red's back row. Red has seat 0 and moves first.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from games.rules.army import Army
from games.rules.events import Strike
from games.rules.pieces import RANKS, Rank
from games.rules.record import Ending
from games.rules.rulesets import HouseRule, Rules
from games.rules.strikes import resolve_strike

SIZE = 10
LAKES = frozenset(SIZE * row + file for row in (4, 5) for file in (2, 3, 6, 7))
HOME = (range(40), range(60, 100))
TWO_SQUARES_LIMIT = 3  # the federation's; the Gravon site and older rules have 5

Border = tuple[int, int]  # two squares side by side, the lower first


class Piece(NamedTuple):
    seat: int
    rank: Rank


# A set-up has one byte for each square: the index in this tuple of what stands there.
# The database keeps that form, so the order cannot change.
PIECES = (None, *(Piece(seat, rank) for seat in (0, 1) for rank in RANKS))


class Outcome(NamedTuple):
    ending: Ending
    winner: int | None


class BoardFault(StrEnum):
    WRONG_ARMY = auto()
    GAME_IS_OVER = auto()
    NO_OWN_PIECE = auto()
    PIECE_CANNOT_MOVE = auto()
    NOT_A_STRAIGHT_LINE = auto()
    INTO_A_LAKE = auto()
    ONTO_OWN_PIECE = auto()
    TOO_FAR = auto()
    PATH_BLOCKED = auto()
    SCOUT_RAN_AND_STRUCK = auto()
    TWO_SQUARES = auto()


class IllegalError(Exception):
    def __init__(self, fault: BoardFault, seat: int, move: int) -> None:
        super().__init__(fault, seat, move)
        self.fault = fault
        self.seat = seat
        self.move = move  # 0 is the set-up


def _rays(square: int) -> Iterator[tuple[int, ...]]:
    row, file = divmod(square, SIZE)
    for step, room in ((1, SIZE - 1 - file), (-1, file), (SIZE, SIZE - 1 - row), (-SIZE, row)):
        yield tuple(square + step * distance for distance in range(1, room + 1))


# _BETWEEN[source][target] has the squares between two that are in one row or file.
_BETWEEN = [
    {target: ray[:index] for ray in _rays(square) for index, target in enumerate(ray)}
    for square in range(SIZE * SIZE)
]


@functools.cache
def _borders(source: int, target: int) -> frozenset[Border]:
    """Those that a move along a row or file crosses."""
    return frozenset(pairwise(sorted((source, *_BETWEEN[source][target], target))))


def square_name(square: int) -> str:
    return f"{'abcdefghij'[square % SIZE]}{square // SIZE + 1}"


class Board:
    """A game in play. `move` changes it, or raises IllegalError and leaves it as it was."""

    def __init__(
        self,
        rules: Rules,
        setup: bytes,
        two_squares_limit: int | None = None,
        armies: Sequence[Army | None] | None = None,
    ) -> None:
        """`armies` are Red's and Blue's, and by default the ruleset's."""
        if len(setup) != SIZE * SIZE or max(setup) >= len(PIECES):
            raise IllegalError(BoardFault.WRONG_ARMY, 0, 0)
        self.rules = rules
        self.two_squares_limit = two_squares_limit
        self.armies = tuple(armies or rules.usual_armies)
        self.squares = [PIECES[code] for code in setup]
        for seat, home in enumerate(HOME):
            own = {at: p.rank for at, p in enumerate(self.squares) if p and p.seat == seat}
            if Counter(own.values()) != self.armies[seat] or not own.keys() <= set(home):
                raise IllegalError(BoardFault.WRONG_ARMY, seat, 0)
        self.moves = 0
        self.strikes: list[Strike] = []
        self.first_repetition: int | None = None  # the move that passed TWO_SQUARES_LIMIT
        self._can_move = frozenset(filter(rules.can_strike, RANKS))
        self._movable = [rules.movable_left({}, army) or 0 for army in self.armies]
        self._last_target = [-1, -1]
        # The borders of each move in a row by the piece that each side moved last.
        self._crossed: list[list[frozenset[Border]]] = [[], []]
        self._decided: Outcome | None = None

    @property
    def to_move(self) -> int:
        return self.moves % 2

    @property
    def is_decided_by_strike(self) -> bool:
        return self._decided is not None

    def move(self, source: int, target: int) -> Strike | None:
        seat = self.moves % 2
        fault = (
            BoardFault.GAME_IS_OVER
            if self._decided
            else self._fault(seat, source, target, self.two_squares_limit)
        )
        if fault:
            raise IllegalError(
                BoardFault.GAME_IS_OVER if self.outcome() else fault, seat, self.moves + 1
            )
        self.moves += 1
        if source != self._last_target[seat]:
            self._crossed[seat].clear()
        elif not self.first_repetition and self._repeats(seat, source, target, TWO_SQUARES_LIMIT):
            self.first_repetition = self.moves
        self._crossed[seat].append(_borders(source, target))
        self._last_target[seat] = target
        squares = self.squares
        piece = squares[source]
        met = squares[target]
        squares[source] = None
        squares[target] = piece
        return self._strike(piece, met, target) if piece and met else None

    def targets(self, source: int, two_squares_limit: int | None = None) -> list[int]:
        """Where the piece on that square may go, were it its side's turn."""
        piece = self.squares[source]
        if piece is None:
            return []
        limit = two_squares_limit or self.two_squares_limit
        reach = SIZE if piece.rank is Rank.SCOUT else 1
        near = (target for target, between in _BETWEEN[source].items() if len(between) < reach)
        return [target for target in near if not self._fault(piece.seat, source, target, limit)]

    def can_move(self, seat: int, two_squares_limit: int | None = None) -> bool:
        return any(
            p and p.seat == seat and self.targets(at, two_squares_limit)
            for at, p in enumerate(self.squares)
        )

    def outcome(self) -> Outcome | None:
        if self._decided or self.can_move(self.to_move):
            return self._decided
        return Outcome(Ending.IMMOBILIZATION, 1 - self.to_move)

    def _fault(self, seat: int, source: int, target: int, limit: int | None) -> BoardFault | None:
        piece = self.squares[source] if 0 <= source < SIZE * SIZE else None
        if piece is None or piece.seat != seat:
            return BoardFault.NO_OWN_PIECE
        if piece.rank not in self._can_move:
            return BoardFault.PIECE_CANNOT_MOVE
        if (between := _BETWEEN[source].get(target)) is None:
            return BoardFault.NOT_A_STRAIGHT_LINE
        if target in LAKES:
            return BoardFault.INTO_A_LAKE
        if (met := self.squares[target]) and met.seat == seat:
            return BoardFault.ONTO_OWN_PIECE
        if between:
            if piece.rank is not Rank.SCOUT:
                return BoardFault.TOO_FAR
            if any(square in LAKES or self.squares[square] for square in between):
                return BoardFault.PATH_BLOCKED
            if met and self.rules.has(HouseRule.NO_SCOUT_STRIKE):
                return BoardFault.SCOUT_RAN_AND_STRUCK
        if limit and self._repeats(seat, source, target, limit):
            return BoardFault.TWO_SQUARES
        return None

    def _repeats(self, seat: int, source: int, target: int, limit: int) -> bool:
        """Whether the piece would cross one border in more than `limit` moves in a row.

        The two-squares rule counts the squares that a scout passes, so runs that overlap repeat.
        """
        crossed = self._crossed[seat]
        if source != self._last_target[seat] or len(crossed) < limit:
            return False
        return bool(_borders(source, target).intersection(*crossed[-limit:]))

    def _strike(self, attacker: Piece, defender: Piece, square: int) -> Strike:
        result = resolve_strike(attacker.rank, defender.rank, self.rules)
        if result.attacker_falls:
            self.squares[square] = None if result.defender_falls else defender
            self._movable[attacker.seat] -= 1
        if result.defender_falls and defender.rank in self._can_move:
            self._movable[defender.seat] -= 1
        if defender.rank is Rank.FLAG:
            self._decided = Outcome(Ending.FLAG, attacker.seat)
        elif not any(self._movable):
            self._decided = Outcome(Ending.BOTH_IMMOBILE, None)
        elif not all(self._movable):
            self._decided = Outcome(Ending.IMMOBILIZATION, 0 if self._movable[0] else 1)
        strike = Strike(attacker.seat, attacker.rank, defender.rank, result)
        self.strikes.append(strike)
        return strike
