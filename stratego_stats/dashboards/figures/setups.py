"""Where a player has put their pieces. Spots are counted as the set-up's owner sees them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.rules import Rank, Setup
from games.rules.setups import SPOTS
from stratego_stats.dashboards.figures.plays import Play


class Sighting(NamedTuple):
    """A game in which something is known of the player's set-up."""

    play: Play
    setup: Setup


class Placements(NamedTuple):
    known: list[Play]  # the games in which a piece of the rank was seen
    by_spot: Mapping[int, list[Play]]


def sightings_in(
    plays: Iterable[Play], setups: Mapping[int, Sequence[Setup | None]]
) -> list[Sighting]:
    """`setups` are by game and seat."""
    return [
        Sighting(play, setup)
        for play in plays
        if play.game in setups and (setup := setups[play.game][play.seat])
    ]


def placements_of(rank: Rank, sightings: Iterable[Sighting]) -> Placements:
    known = []
    by_spot: dict[int, list[Play]] = {spot: [] for spot in SPOTS}
    for play, setup in sightings:
        spots = setup.spots_of(rank)
        if spots:
            known.append(play)
        for spot in spots:
            by_spot[spot].append(play)
    return Placements(known, by_spot)
