"""The leaderboard, and the grid of who beats whom."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from players.faces import Face
from stratego_stats.dashboards.everyone import Everyone
from stratego_stats.dashboards.figures.standings import Standing
from stratego_stats.dashboards.figures.tally import Tally

GRID_SIZE = 10  # nobody can read three hundred squared


class Line(NamedTuple):
    standing: Standing
    face: Face
    is_reader: bool
    bar: int  # their wins, in hundredths of the leader's
    url: str
    wins_url: str
    games_url: str


class Cell(NamedTuple):
    tally: Tally | None  # None where a player meets themselves
    url: str = ""


class GridRow(NamedTuple):
    face: Face
    url: str
    cells: list[Cell]


class Grid(NamedTuple):
    columns: list[Face]
    rows: list[GridRow]
    down: "Page[int]"
    across: "Page[int]"


def lines(everyone: Everyone, standings: Sequence[Standing]) -> list[Line]:
    """For a part of `everyone.table`."""
    most_wins = max((standing.points for standing in everyone.table), default=0)
    return [
        Line(
            standing=standing,
            face=everyone.face(standing.player),
            is_reader=standing.player == everyone.reader,
            bar=round(100 * standing.points / (most_wins or 1)),
            url=everyone.page_of(standing.player),
            wins_url=everyone.links.to("games", player=standing.name, result="win"),
            games_url=everyone.links.to("games", player=standing.name),
        )
        for standing in standings
    ]


def grid(
    everyone: Everyone,
    players: Sequence[int],
    down: str | None = None,
    across: str | None = None,
    *,
    size: int = GRID_SIZE,
) -> Grid:
    """One group of the players against another. `down` and `across` number those groups."""
    groups = Paginator(players, size)
    row_players = groups.get_page(down)
    column_players = groups.get_page(across)
    rows = [
        GridRow(
            face=everyone.face(player),
            url=everyone.page_of(player),
            cells=[_cell(everyone, player, other) for other in column_players],
        )
        for player in row_players
    ]
    columns = [everyone.face(player) for player in column_players]
    return Grid(columns, rows, row_players, column_players)


def _cell(everyone: Everyone, player: int, opponent: int) -> Cell:
    if player == opponent:
        return Cell(None)
    record = everyone.head_to_heads.tally(player, opponent)
    return Cell(record, everyone.versus(player, opponent) if record.games else "")
