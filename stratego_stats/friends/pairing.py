"""Which game in one list is which in another. Pure Python."""

import datetime
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

A_DAY = datetime.timedelta(1)  # a game that ends at midnight is on two days

Day = datetime.date | None


@dataclass
class Outline:
    """As much of a game as it takes to tell which other game it may be."""

    key: int
    date: Day
    common_key: UUID
    author: int | None
    ruleset: str
    details: Hashable  # its ending and length
    results: dict[int, str] = field(default_factory=dict)  # by player
    edition: str = ""


class Pair(NamedTuple):
    one: Outline
    other: Outline

    @property
    def is_clear(self) -> bool:
        """So that it takes no closer look."""
        return self.one.date == self.other.date and _outcome(self.one) == _outcome(self.other)


def days_around(day: Day) -> list[Day]:
    return [day + A_DAY, day, day - A_DAY] if day else [None]


def pair_up(ones: Iterable[Outline], others: Iterable[Outline]) -> list[Pair]:
    """Each game is in one pair at most. The likeliest pairs are made first, in order of entry."""
    free_ones = _by_key(ones)
    free_others = _by_key(others)
    pairs = []
    for days_of, likeness in _ROUNDS:
        queues: dict[Hashable, deque[Outline]] = defaultdict(deque)
        for other in free_others.values():
            queues[other.date, likeness(other)].append(other)
        for one in list(free_ones.values()):
            for day in days_of(one.date):
                if queue := queues.get((day, likeness(one))):
                    pairs.append(Pair(free_ones.pop(one.key), free_others.pop(queue.popleft().key)))
                    break
    return pairs


def _by_key(games: Iterable[Outline]) -> dict[int, Outline]:
    return {game.key: game for game in sorted(games, key=lambda game: game.key)}


def _same_day(day: Day) -> list[Day]:
    return [day]


def _everything(game: Outline) -> Hashable:
    return _outcome(game), game.details


def _outcome(game: Outline) -> Hashable:
    return frozenset(game.results.items()), game.ruleset, game.edition.casefold()


def _results(game: Outline) -> Hashable:
    return frozenset(game.results.items())


def _players(game: Outline) -> Hashable:
    return frozenset(game.results)


# On which days a game's partner is looked for, and what the two must have in common.
_ROUNDS: list[tuple[Callable[[Day], list[Day]], Callable[[Outline], Hashable]]] = [
    (_same_day, _everything),
    (_same_day, _outcome),
    (_same_day, _results),
    (days_around, _results),
    (_same_day, _players),
    (days_around, _players),
]
