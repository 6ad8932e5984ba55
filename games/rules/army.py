from collections.abc import Iterator, Mapping

from games.rules.pieces import RANKS, VALUES, Rank

MOST_PIECES = 40  # a side's four rows


class Army(Mapping[Rank, int]):
    """The pieces that a side began with: a count for each rank that it has, highest first.

    It cannot be changed, and equals any mapping with the same counts.
    """

    __slots__ = ("_counts", "_hash", "_size", "_worth")

    def __init__(self, counts: Mapping[Rank, int]) -> None:
        for rank, count in counts.items():
            if rank not in RANKS or count < 0:
                raise ValueError(f"an army cannot have {count} of {rank}")
        self._counts = {rank: counts[rank] for rank in RANKS if counts.get(rank)}
        # Kept, since caches look an army up for every game. Of numbers, so that it can be pickled.
        self._hash = hash(tuple(counts.get(rank, 0) for rank in RANKS))
        self._size = sum(self._counts.values())
        self._worth = sum(VALUES[rank] * count for rank, count in self._counts.items())

    @property
    def size(self) -> int:
        return self._size

    @property
    def worth(self) -> int:
        """The sum of its pieces' `VALUES`."""
        return self._worth

    def pieces(self) -> list[Rank]:
        """One rank for each piece."""
        return [rank for rank, count in self._counts.items() for _ in range(count)]

    def __getitem__(self, rank: Rank) -> int:
        return self._counts[rank]

    def __iter__(self) -> Iterator[Rank]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        counts = {rank.value: count for rank, count in self._counts.items()}
        return f"Army({counts})"


def differ_in_worth(one: Army | None, other: Army | None) -> bool:
    """Whether a game between these two is at a handicap. Two boxes that lack the same are not."""
    return one is not other and one is not None and other is not None and one.worth != other.worth
