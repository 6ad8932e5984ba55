"""Which set-ups count as one: mirror images, and copies that are a few swaps apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from games.rules.setups import EMPTY, SPOTS, Setup

PIECES_FOR_A_SWAP = 10


def most_differences(setup: Setup) -> int:
    """On how many squares a near copy may differ: four swaps for 40 pieces, and at least one."""
    pieces = len(SPOTS) - setup.squares.count(EMPTY)
    return 2 * max(1, pieces // PIECES_FOR_A_SWAP)


def either_way(setup: Setup) -> str:
    """The same for a set-up and its mirror image, and for no other."""
    return min(setup.squares, setup.mirrored().squares)


def distance(one: Setup, other: Setup) -> int:
    """On how many squares they differ, with one mirrored if that brings them nearer."""
    return min(one.differences(other), one.mirrored().differences(other))


def group_setups(played: Iterable[Setup], saved: Iterable[Setup] = ()) -> dict[Setup, Setup]:
    """For each complete set-up that was played, the one that heads its group.

    Every saved set-up is a head. Then, the most played first, so is each that has no head near it.
    A set-up is near its head itself, so a long chain of small changes does not make one group.
    Saving a group's head moves nothing between groups.
    """
    times = Counter(played)
    unmirrored = {setup: either_way(setup) for setup in times}
    times_either_way = Counter(unmirrored[setup] for setup in times.elements())
    most_played_first = sorted(
        times, key=lambda setup: (-times_either_way[unmirrored[setup]], -times[setup])
    )

    heads = _Index()
    for setup in saved:
        heads.add(setup)
    for setup in most_played_first:
        if heads.nearest(setup) is None:
            heads.add(setup)
    # Looked up again, since a head that came later may be nearer.
    return {setup: heads.nearest(setup) or setup for setup in times}


class _Index:
    """Finds near copies without comparing every pair.

    The squares are dealt into one band more than the differences allowed. So a near copy has at
    least one band exactly the same, and only set-ups that share a band need comparing.
    """

    def __init__(self) -> None:
        self._with_band: dict[tuple[str, int, str], list[Setup]] = defaultdict(list)
        self._added: dict[str, Setup] = {}

    def add(self, setup: Setup) -> None:
        """Of a set-up and its mirror image, the first stays."""
        if either_way(setup) not in self._added:
            self._added[either_way(setup)] = setup
            for band in _bands(setup):
                self._with_band[band].append(setup)

    def nearest(self, setup: Setup) -> Setup | None:
        if same := self._added.get(either_way(setup)):
            return same
        limit = most_differences(setup)
        near = [
            (differences, other)
            for facing in (setup, setup.mirrored())
            for band in _bands(facing)
            for other in self._with_band.get(band, ())
            if (differences := facing.differences(other)) <= limit
        ]
        if not near:
            return None
        # A tie is settled by the squares, so that the order of adding does not matter.
        return min(near, key=lambda found: (found[0], either_way(found[1])))[1]


def _bands(setup: Setup) -> Iterator[tuple[str, int, str]]:
    """Each with the army, since no swap leads to another army."""
    army = "".join(sorted(setup.squares))
    count = most_differences(setup) + 1
    for start in range(count):
        # Squares far apart, since many set-ups have the same neighbours, as bombs around a flag.
        yield army, start, setup.squares[start::count]
