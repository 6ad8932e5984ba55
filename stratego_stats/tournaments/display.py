"""An event as its table and its wall show it: plain values, with no model among them.

Every player in it is a `Face` that `face_of` gave, so a link can hide names and photos.
`tournaments/table_body.html` renders from `display` alone, and needs `table_head.html` in the
page's head. `wall.py` draws the wall.
"""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse

from games.rules import Colour, Ending, Result
from players.faces import Face
from players.models import Player
from stratego_stats.tournaments.clock import Clock, clock_of
from stratego_stats.tournaments.engine.history import Points, System
from stratego_stats.tournaments.engine.standings import Standing
from stratego_stats.tournaments.state import EventState, Seating

PODIUM_PLACES = 3


class Attendance(StrEnum):
    GAME = "game"
    BYE = "bye"
    ABSENT = "absent"


@dataclass(frozen=True)
class Cell:
    """One player's round."""

    round: int
    attendance: Attendance
    points: float | None  # None while they play, and for a round robin's round without a game
    term: float | None  # what it adds to their Buchholz
    is_dropped: bool  # the term is the highest or the lowest, which the median leaves out
    opponent: Face | None = None
    opponent_rank: int | None = None
    is_adjusted: bool = False  # the term is not the opponent's score, for rounds without a game
    is_level: bool = False  # the opponent has the same score, median and Buchholz
    colour: Colour | None = None
    result: Result | None = None
    is_forfeit: bool = False
    url: str = ""  # of the game


@dataclass(frozen=True)
class Row:
    rank: int
    player: Face
    score: float
    median: float
    buchholz: float
    between: int | None  # wins less losses against those with the same three figures
    has_withdrawn: bool
    cells: tuple[Cell, ...]  # one for each round

    @property
    def scoring_cells(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.points is not None]

    @property
    def has_just_scored_a_bye(self) -> bool:
        """Its points count at once, which can put them ahead of those who are still playing."""
        return any(c.attendance is Attendance.BYE and c.points is not None for c in self.cells[-1:])

    @property
    def terms(self) -> list[float]:
        return [cell.term for cell in self.cells if cell.term is not None]

    @property
    def median_terms(self) -> list[float]:
        return [cell.term for cell in self.cells if cell.term is not None and not cell.is_dropped]

    @property
    def games_between(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_level and cell.result]

    @property
    def has_stand_ins(self) -> bool:
        """Whether a round without a game, their own or an opponent's, is in their tie-breaks."""
        return any(c.is_adjusted or (c.term is not None and not c.opponent) for c in self.cells)


@dataclass(frozen=True)
class Board:
    """A table of the latest round."""

    number: int
    red: Face
    blue: Face
    result: Result | None  # Red's


class Step(NamedTuple):
    """Of the podium. Those whom nothing separates stand on it together."""

    rank: int
    score: float
    players: list[Face]


@dataclass(frozen=True)
class EventDisplay:
    name: str
    first_day: datetime.date | None
    last_day: datetime.date | None
    system: System
    points: Points
    has_colours: bool
    round: int  # the latest that is paired, and 0 before the first
    rounds: int  # that are expected
    is_finished: bool
    clock: Clock | None  # only while the latest round is being played
    boards: tuple[Board, ...]
    byes: tuple[Face, ...]
    rows: tuple[Row, ...]  # best first

    @property
    def is_swiss(self) -> bool:
        return self.system is System.SWISS

    @cached_property
    def has_results(self) -> bool:
        return any(cell.result for row in self.rows for cell in row.cells)

    @property
    def open_boards(self) -> int:
        return sum(board.result is None for board in self.boards)

    @property
    def stand_in_score(self) -> float:
        """Of the opponent whom one is taken to have met in a round without a game."""
        return self.round * self.points.halfway

    @property
    def podium(self) -> list[Step]:
        """The leaders, while the event runs."""
        steps = []
        for rank, level in groupby(self.rows, key=lambda row: row.rank):
            if rank <= PODIUM_PLACES:
                rows = list(level)
                steps.append(Step(rank, rows[0].score, [row.player for row in rows]))
        return steps


def display_for_members(state: EventState) -> EventDisplay:
    return display_event(state, Face.of, links_games=True)


def display_event(
    state: EventState, face_of: Callable[[Player], Face], *, links_games: bool = False
) -> EventDisplay:
    """`face_of` is asked once for each player, the top seed first."""
    event = state.event
    faces = {key: face_of(player) for key, player in state.players.items()}
    rows = _Rows(state, faces, links_games)
    latest = state.seatings_in(len(state.rounds))
    is_playing = any(seating.is_open for seating in latest)
    return EventDisplay(
        name=event.name,
        first_day=event.first_day,
        last_day=event.last_day,
        system=System(event.system),
        points=event.points,
        has_colours=rows.has_colours,
        round=len(state.rounds),
        rounds=state.expected_rounds,
        is_finished=state.is_finished,
        clock=clock_of(event, state.rounds[-1]) if is_playing else None,
        boards=tuple(
            Board(s.pairing.table or 0, faces[s.red.pk], faces[s.blue.pk], s.as_meeting().result)
            for s in latest
            if s.blue
        ),
        byes=tuple(faces[seating.red.pk] for seating in latest if not seating.blue),
        rows=tuple(rows.row(standing) for standing in state.standings),
    )


class _Rows:
    def __init__(self, state: EventState, faces: dict[int, Face], links_games: bool) -> None:
        self.state = state
        self.faces = faces
        self.links_games = links_games
        self.has_colours = state.event.has_colours
        self.standings = {standing.player: standing for standing in state.standings}
        self.seatings = {
            (player, seating.round): seating
            for seating in state.seatings
            for player in seating.pairing.player_keys
        }

    def row(self, standing: Standing) -> Row:
        player = standing.player
        return Row(
            rank=standing.rank,
            player=self.faces[player],
            score=standing.score,
            median=standing.median,
            buchholz=standing.buchholz,
            between=standing.between,
            has_withdrawn=player not in self.state.remaining,
            cells=tuple(self._cells(standing)),
        )

    def _cells(self, standing: Standing) -> list[Cell]:
        terms = {term.round: term.points for term in standing.terms}
        by_size = sorted(terms, key=lambda number: terms[number])
        dropped = by_size[:1] + by_size[-1:]
        event = self.state.event
        cells = []
        for number in range(1, len(self.state.rounds) + 1):
            seating = self.seatings.get((standing.player, number))
            term = terms.get(number)
            is_dropped = number in dropped
            if seating and seating.blue:
                cells.append(self._game(standing.player, seating, term, is_dropped))
            else:
                attendance = Attendance.BYE if seating else Attendance.ABSENT
                worth = event.points.win if seating else event.points.loss
                points = worth if event.is_swiss else None
                cells.append(Cell(number, attendance, points, term, is_dropped))
        return cells

    def _game(self, player: int, seating: Seating, term: float | None, is_dropped: bool) -> Cell:
        (opponent,) = (self.standings[key] for key in seating.pairing.player_keys if key != player)
        outcome = seating.outcome
        result = outcome.result if outcome else None
        colour = outcome.colour if outcome else Colour.RED
        if player != seating.red.pk:
            result = result.opposite if result else None
            colour = colour.opposite if colour else None
        return Cell(
            round=seating.round,
            attendance=Attendance.GAME,
            points=self.state.event.points.of(result) if result else None,
            term=term,
            is_dropped=is_dropped,
            opponent=self.faces[opponent.player],
            opponent_rank=opponent.rank,
            is_adjusted=term is not None and term != opponent.score,
            is_level=opponent.figures == self.standings[player].figures,
            colour=colour if self.has_colours else None,
            result=result,
            is_forfeit=outcome is not None and outcome.ending is Ending.FORFEIT,
            url=reverse("game", args=[outcome.game]) if outcome and self.links_games else "",
        )
