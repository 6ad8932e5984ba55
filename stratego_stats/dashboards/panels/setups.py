"""Where a player's flag, bombs and marshal have been, beside what is usual."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.rules import GameRecord, Rank, Setup
from games.rules.setups import COLUMNS, ROWS, SPOTS
from games.setups.seen import Square, row_name, squares_in_view
from stratego_stats.dashboards.figures.setups import Placements, Sighting, placements_of
from stratego_stats.dashboards.figures.tally import tally
from stratego_stats.dashboards.figures.usual_setups import (
    MAPPED_RANKS,
    reference_of,
    setups_counted,
    usual_squares,
)
from stratego_stats.dashboards.panels.record import Record
from stratego_stats.dashboards.selection import Selection

LAST_SETUPS = 3
_SHADES = 4
_FAVOURITES = 6


class OwnSquare(NamedTuple):
    record: Record
    shade: int


class UsualSquare(NamedTuple):
    name: str
    share: float  # of the set-ups
    shade: int

    @property
    def in_a_hundred(self) -> int:
        return round(100 * self.share)


class Row(NamedTuple):
    name: str
    pieces: int
    share: float  # of the pieces that were seen
    usual_share: float | None


@dataclass(frozen=True)
class HeatMap:
    """Its squares and rows are in the order in which the reader sees them."""

    rank: Rank
    games: int  # in which a piece of this rank was seen
    games_url: str
    squares: list[OwnSquare]
    usual_squares: list[UsualSquare]
    rows: list[Row]

    @property
    def favourites(self) -> list[Record]:
        used = [square.record for square in self.squares if square.shade]
        return sorted(used, key=lambda record: -record.tally.games)[:_FAVOURITES]


class LastSetup(NamedTuple):
    setup: Setup
    colour: str
    game: GameRecord
    url: str


class SetupHabits:
    def __init__(self, selection: Selection, sightings: Sequence[Sighting]) -> None:
        self.selection = selection
        self.sightings = sightings
        self.from_across = selection.player != selection.reader
        self.left_out = len(selection.plays) - len(sightings)
        armies = Counter(reference_of(sighting.play.army) for sighting in sightings)
        # The ruleset of most of these games, if the table of usual set-ups has it.
        self.reference = max(armies, key=armies.__getitem__, default=None)
        self.mixes_armies = len(armies) > 1

    @property
    def usual_count(self) -> int:
        return setups_counted(self.reference) if self.reference else 0

    def heat_maps(self) -> list[HeatMap]:
        return [self._heat_map(rank) for rank in MAPPED_RANKS]

    def last_setups(self) -> list[LastSetup]:
        selection = self.selection
        last = self.sightings[::-1][:LAST_SETUPS]
        urls = selection.links.games([play.game for play, _ in last])
        return [
            LastSetup(
                setup, play.colour, play.record(selection.names, selection.reader), urls[play.game]
            )
            for play, setup in last
        ]

    def _heat_map(self, rank: Rank) -> HeatMap:
        placements = placements_of(rank, self.sightings)
        in_view = squares_in_view(from_across=self.from_across)
        usual = usual_squares(self.reference, rank) if self.reference else ()
        own = [len(placements.by_spot[spot]) for spot in SPOTS]
        return HeatMap(
            rank=rank,
            games=len(placements.known),
            games_url=self.selection.links.to("setups", spot=rank),
            squares=[
                OwnSquare(self._record(rank, placements, square), _shade(own, square.spot))
                for square in in_view
            ],
            usual_squares=[
                UsualSquare(name, usual[spot] / self.usual_count, _shade(usual, spot))
                for spot, name in in_view
                if usual
            ],
            rows=self._rows(own, usual) if placements.known else [],
        )

    def _record(self, rank: Rank, placements: Placements, square: Square) -> Record:
        url = self.selection.links.to("setups", spot=f"{rank}-{square.spot}")
        urls = {result: f"{url}&result={result}" for result in ("win", "draw", "loss")}
        return Record(square.name, tally(placements.by_spot[square.spot]), {"all": url, **urls})

    def _rows(self, own: Sequence[int], usual: Sequence[int]) -> list[Row]:
        rows = []
        for row in range(ROWS):
            spots = slice(row * COLUMNS, (row + 1) * COLUMNS)
            pieces = sum(own[spots])
            usual_share = sum(usual[spots]) / sum(usual) if usual else None
            rows.append(Row(row_name(row), pieces, pieces / sum(own), usual_share))
        return rows[::-1] if self.from_across else rows


def _shade(counts: Sequence[int], spot: int) -> int:
    """0 for a square that was never used, and the darkest for the one most used."""
    return math.ceil(_SHADES * math.sqrt(counts[spot] / max(*counts, 1)))
