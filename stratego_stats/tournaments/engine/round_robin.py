"""Everyone meets everyone, by a fixed schedule for as long as the evening keeps to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from stratego_stats.tournaments.engine.colours import with_colours
from stratego_stats.tournaments.engine.history import History, Table
from stratego_stats.tournaments.engine.looking_ahead import far_sighted
from stratego_stats.tournaments.engine.matching import (
    BYE,
    Pair,
    Pairs,
    cheapest,
    pair_of,
    rounds_by_cost,
)

_FIRST_MEETINGS_FIRST = 10**4  # outweighs the games that two players have left


def pair_round_robin(history: History, present: Sequence[int]) -> list[Table] | None:
    """Those who are left without an opponent come last, each with a bye."""
    owed = owed_games(history, present)
    if not owed:
        return None
    most_owed = max(owed.values())
    due = {pair for pair, games in owed.items() if games == most_owed}  # in this cycle
    scheduled = _scheduled(present, due)
    games = scheduled or sorted(_full_round(present, due) or _fullest_round(owed))
    if scheduled and most_owed == history.system.meetings:
        tables = [Table(red, blue) for red, blue in games]
    else:
        tables = [with_colours(history, *game) for game in games]
    seated = set(chain.from_iterable(games))
    return tables + [Table(player, None) for player in present if player not in seated]


def owed_games(history: History, players: Sequence[int]) -> dict[Pair, int]:
    """How often each two have still to meet, if at all."""
    owed = {
        pair_of(one, other): history.system.meetings - history.times_met(one, other)
        for one, other in combinations(players, 2)
    }
    return {pair: games for pair, games in owed.items() if games > 0}


def rounds_needed(history: History, players: Sequence[int]) -> int:
    """At least: nobody plays twice in a round, and a round has only so many tables."""
    owed = owed_games(history, players)
    if not owed:
        return 0
    left = _games_left(owed)
    tables = len(left) // 2
    return max(*left.values(), -(-sum(owed.values()) // tables))


def _schedule(players: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """The circle method, with Red first in each game. It evens out the colours."""
    *circle, fixed = [*players, BYE] if len(players) % 2 else players
    size = len(circle)
    for turn in range(size):
        games = [(circle[turn], fixed) if turn % 2 == 0 else (fixed, circle[turn])]
        for step in range(1, size // 2 + 1):
            ahead = circle[(turn + step) % size]
            behind = circle[(turn - step) % size]
            games.append((ahead, behind) if step % 2 else (behind, ahead))
        yield [game for game in games if BYE not in game]


def _scheduled(players: Sequence[int], due: set[Pair]) -> list[tuple[int, int]] | None:
    """The next round of the schedule, unless one of its rounds has been played in part."""
    unplayed = [
        games for games in _schedule(players) if all(pair_of(*game) in due for game in games)
    ]
    return unplayed[0] if sum(map(len, unplayed)) == len(due) else None


def _full_round(players: Sequence[int], due: set[Pair]) -> Pairs | None:
    """One with everyone in it, after which the rest still fits in full rounds."""
    pairs = set(due)
    field = list(players)
    if len(players) % 2:
        left = Counter(chain.from_iterable(due))
        fewest = min(left[player] for player in players)
        pairs |= {(BYE, player) for player in players if left[player] == fewest}
        field.append(BYE)
    candidates = rounds_by_cost(dict.fromkeys(sorted(pairs), 0), len(field) // 2)
    chosen = far_sighted(candidates, field, pairs, wanted=len(field))
    return frozenset(pair for pair in chosen if BYE not in pair) if chosen else None


def _fullest_round(owed: dict[Pair, int]) -> Pairs:
    """As many games as can be, for those who have most left to play."""
    left = _games_left(owed)
    return cheapest(
        {
            (one, other): -_FIRST_MEETINGS_FIRST * games - left[one] - left[other]
            for (one, other), games in owed.items()
        }
    )


def _games_left(owed: dict[Pair, int]) -> Counter[int]:
    left: Counter[int] = Counter()
    for (one, other), games in owed.items():
        left.update({one: games, other: games})
    return left
