"""The plain record of a finished game, which every entrance to the site builds."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from games.rules.army import Army, differ_in_worth
from games.rules.events import Event, losses_after
from games.rules.pieces import Losses, Rank
from games.rules.rulesets import OTHER_EDITION, RULESETS, HouseRule, Rules
from games.rules.setups import EMPTY, LETTERS, SPOTS, Setup
from players.names import one_line

# What a set-up's letter is for each byte on a board: see `games.rules.board.PIECES`.
_LETTER_OF_BYTE = (EMPTY + "".join(LETTERS.values()) * 2).encode().ljust(256, EMPTY.encode())


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def opposite(self) -> "Colour":
        return Colour.BLUE if self is Colour.RED else Colour.RED


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"

    @property
    def opposite(self) -> "Result":
        return {Result.WIN: Result.LOSS, Result.LOSS: Result.WIN}.get(self, Result.DRAW)


class Ending(StrEnum):
    FLAG = "flag"
    IMMOBILIZATION = "immobilization"
    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    BOTH_IMMOBILE = "both_immobile"
    AGREED_DRAW = "agreed_draw"
    MOVE_LIMIT = "move_limit"
    UNKNOWN = "unknown"

    @property
    def is_draw(self) -> bool:
        return self in (Ending.BOTH_IMMOBILE, Ending.AGREED_DRAW, Ending.MOVE_LIMIT)

    @property
    def is_win(self) -> bool:
        return not self.is_draw and self is not Ending.UNKNOWN

    @property
    def needs_board(self) -> bool:
        return self in (Ending.IMMOBILIZATION, Ending.BOTH_IMMOBILE)


class WinCondition(StrEnum):
    """What ends a card game of three or more players."""

    FIRST_FLAG = "first_flag"
    LAST_STANDING = "last_standing"
    LAST_STANDING_SPOILS = "last_standing_spoils"
    MOST_FLAGS = "most_flags"

    @property
    def puts_players_out(self) -> bool:
        return self in (WinCondition.LAST_STANDING, WinCondition.LAST_STANDING_SPOILS)


@dataclass(frozen=True, slots=True)
class MoveRecord:
    """Both set-ups and every move, in the terms of `games.rules.board`."""

    setup: bytes
    moves: bytes  # the square that each move left, then the one that it went to

    def pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.moves[::2], self.moves[1::2], strict=False)

    def setup_of(self, colour: Colour) -> Setup:
        # Blue sits opposite, and sees the board turned half round.
        from_own_back_row = self.setup if colour is Colour.RED else self.setup[::-1]
        letters = from_own_back_row[: len(SPOTS)].translate(_LETTER_OF_BYTE).decode()
        return Setup(letters[::-1]).mirrored()


@dataclass(frozen=True, slots=True)
class SideRecord:
    name: str
    result: Result
    colour: Colour | None = None
    lost: Losses | None = None  # None is "not recorded", which is never "lost nothing"
    me: bool = False
    flags_taken: int | None = None  # with three or more players
    army: Army | None = None  # None is the ruleset's; `GameRecord.army_of` gives either
    setup: Setup | None = None  # as someone typed it; `GameRecord.setup_of` knows the board too


@dataclass(frozen=True, slots=True, kw_only=True)
class GameRecord:
    sides: tuple[SideRecord, ...]
    date: datetime.date | None = None
    ruleset: str = "classic"
    house_rules: frozenset[HouseRule] = frozenset()
    ending: Ending = Ending.UNKNOWN
    moves: int | None = None
    minutes: int | None = None
    place: str = ""
    notes: str = ""
    strikes: tuple[Event, ...] = ()  # in order, with any rescues; empty if they were not kept
    board: MoveRecord | None = None
    win_condition: WinCondition | None = None
    flags_agreed: int | None = None  # for `most_flags`, if it is known
    edition: str = ""  # its name, with the ruleset `other`
    event: str = ""  # the name of the tournament
    round: int | None = None

    @property
    def rules(self) -> Rules:
        return Rules(RULESETS[self.ruleset], self.house_rules)

    @property
    def winner(self) -> SideRecord | None:
        return next((side for side in self.sides if side.result is Result.WIN), None)

    @property
    def is_party(self) -> bool:
        return len(self.sides) > 2

    @property
    def armies(self) -> tuple[Army | None, ...]:
        """By seat."""
        return tuple(self.army_of(side) for side in self.sides)

    @property
    def is_at_a_handicap(self) -> bool:
        return differ_in_worth(*self.armies[:2])

    def army_of(self, side: SideRecord) -> Army | None:
        """What that side began with. None with the card deck and with other editions."""
        return RULESETS[self.ruleset].army if side.army is None else side.army

    def setup_of(self, side: SideRecord) -> Setup | None:
        """From the move record if there is one, and else as it was typed."""
        return self.board.setup_of(side.colour) if self.board and side.colour else side.setup

    def red_first(self) -> Self:
        return self.swapped() if self.sides[1].colour is Colour.RED else self

    def swapped(self) -> Self:
        """The same game with its two sides in each other's seats."""
        strikes = tuple(replace(event, seat=1 - event.seat) for event in self.strikes)
        return replace(self, sides=self.sides[::-1], strikes=strikes)

    def completed(self) -> Self:
        """The record as it is kept: its text tidied, and its losses with what goes without saying.

        That is a captured flag and, where only the strikes were given, all that fell in them.
        An army that is the ruleset's is no army of its own, and another edition has no pieces.
        A set-up that tells nothing, or nothing that the move record does not, is none.
        """
        sides = self.sides
        if self.strikes and len(sides) == 2:
            sides = tuple(
                replace(side, lost=lost) if side.lost is None else side
                for side, lost in zip(sides, losses_after(self.strikes), strict=True)
            )
        sides = tuple(self._completed(side) for side in sides)
        place = one_line(self.place)
        edition = one_line(self.edition)
        event = one_line(self.event)
        notes = "\n".join(self.notes.replace("\0", "").splitlines()).strip()
        # Most records are complete already, and not copying them speeds up a large import.
        as_given = (self.sides, self.place, self.notes, self.edition, self.event)
        if (sides, place, notes, edition, event) == as_given:
            return self
        return replace(self, sides=sides, place=place, notes=notes, edition=edition, event=event)

    def _completed(self, side: SideRecord) -> SideRecord:
        name = one_line(side.name)
        if self.ruleset == OTHER_EDITION:
            return replace(side, name=name, lost=None, army=None, setup=None)
        if side.setup and self._goes_without_saying(side.setup, side.colour):
            side = replace(side, setup=None)
        if side.army and self.ruleset in RULESETS and side.army == RULESETS[self.ruleset].army:
            side = replace(side, army=None)
        lost = None if side.lost is None else {r: count for r, count in side.lost.items() if count}
        condition = self.win_condition
        losers_lost_a_flag = condition.puts_players_out if condition else self.ending is Ending.FLAG
        if lost is not None and losers_lost_a_flag and side.result is Result.LOSS:
            lost.setdefault(Rank.FLAG, 1)
        return (
            side if (name, lost) == (side.name, side.lost) else replace(side, name=name, lost=lost)
        )

    def _goes_without_saying(self, setup: Setup, colour: Colour | None) -> bool:
        if self.board and colour:
            return setup.could_be(self.board.setup_of(colour))
        return setup.is_blank
