"""Players in order of their points, for a family's leaderboard and a club's season alike."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from stratego_stats.dashboards.figures.tally import Tally


class Standing(NamedTuple):
    place: int
    player: int
    name: str
    points: int
    tally: Tally


def ranked(
    records: Mapping[int, Tally],
    names: Mapping[int, str],
    points_for: Callable[[Tally], int] = attrgetter("wins"),
) -> list[Standing]:
    """Those who have a record and a name. Equal points share a place."""
    points = {pk: points_for(record) for pk, record in records.items() if pk in names}
    order = sorted(points, key=lambda pk: (-points[pk], names[pk].casefold()))
    table: list[Standing] = []
    for number, pk in enumerate(order, 1):
        is_tied = table and table[-1].points == points[pk]
        place = table[-1].place if is_tied else number
        table.append(Standing(place, pk, names[pk], points[pk], records[pk]))
    return table


def leaders(table: Sequence[Standing]) -> list[Standing]:
    """Nobody leads without a point."""
    return [standing for standing in table if standing.place == 1 and standing.points]
