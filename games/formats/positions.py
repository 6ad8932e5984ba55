"""Positions, as `ruleset,lost_a,lost_b` rows: what the chance of winning is asked about."""

from typing import NamedTuple

from games.formats.titled_rows import refuse_if_unread, titled_rows
from games.rules import GameRecord, Result, SideRecord

COLUMNS = ("ruleset", "lost_a", "lost_b")


class Position(NamedTuple):
    row: int
    game: GameRecord  # as if it were drawn here, with each side named after its column


def read_positions(data: bytes) -> list[Position]:
    """A column `house_rules` is read too, if it is there."""
    positions = []
    for row, cells in titled_rows(data, COLUMNS):
        ruleset = cells.ruleset("ruleset")
        sides = [
            SideRecord(column, Result.DRAW, lost=cells.losses(column)) for column in COLUMNS[1:]
        ]
        house_rules = cells.house_rules("house_rules")
        refuse_if_unread(row, cells)
        game = GameRecord(sides=tuple(sides), ruleset=ruleset or "classic", house_rules=house_rules)
        positions.append(Position(row, game))
    return positions
