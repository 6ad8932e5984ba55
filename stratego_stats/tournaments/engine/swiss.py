"""Swiss pairing: nobody meets twice, and scores that meet are as close as can be."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, islice

from stratego_stats.tournaments.engine.colours import surplus_of_red, with_colours
from stratego_stats.tournaments.engine.history import History, Table
from stratego_stats.tournaments.engine.looking_ahead import far_sighted
from stratego_stats.tournaments.engine.matching import BYE, Costs, Pair, pair_of, rounds_by_cost
from stratego_stats.tournaments.engine.standings import score_of

# Matching takes long with every pair of a large field, and only near ones are ever chosen.
NEIGHBOURS = 12

# Each aim outweighs all that come after it, summed over a whole round.
_BYE_TO_A_LOW_SCORE = 10**24
_CLOSE_SCORES = 10**13
_BYE_TO_WHO_PLAYED_MOST = 10**11
_EVEN_COLOURS = 10**5


def pair_swiss(
    history: History, present: Sequence[int], later: Sequence[int], rounds_after: int
) -> list[Table] | None:
    """The top table first, and the bye last."""
    scores = {player: score_of(history, player) for player in present}
    order = _in_pairing_order(present, scores)
    tables = (len(order) + 1) // 2
    later_pairs = list(_open_pairs(history, later))
    later_field = [*later, BYE] if len(later) % 2 else later
    for reach in (NEIGHBOURS, len(order)):
        candidates = rounds_by_cost(_costs(history, order, scores, reach), tables)
        if pairs := far_sighted(candidates, later_field, later_pairs, rounds_after):
            return _as_tables(history, sorted(pairs), order)
    return None


def _in_pairing_order(present: Sequence[int], scores: dict[int, float]) -> list[int]:
    """By score. Within one, the stronger half alternates with the weaker, which it is to meet."""
    order: list[int] = []
    by_score = sorted(present, key=scores.__getitem__, reverse=True)
    for _score, players in groupby(by_score, key=scores.__getitem__):
        level = list(players)
        half = len(level) // 2
        for stronger, weaker in zip(level[:half], level[half:], strict=False):
            order += [stronger, weaker]
        order += level[2 * half :]
    return order


def _open_pairs(history: History, players: Sequence[int]) -> Iterator[Pair]:
    for one, other in combinations(players, 2):
        if not history.times_met(one, other):
            yield pair_of(one, other)
    if len(players) % 2:
        yield from ((BYE, player) for player in players if not history.times_met(player, None))


def _costs(history: History, order: list[int], scores: dict[int, float], reach: int) -> Costs:
    """Of each player against the next `reach` whom they have not met, and of the lowest byes."""
    half_points = {player: round(2 * score) for player, score in scores.items()}
    reds = {player: surplus_of_red(history, player) for player in order}
    costs = {}
    for place, player in enumerate(order):
        below = enumerate(order[place + 1 :], 1)
        unmet = ((step, other) for step, other in below if not history.times_met(player, other))
        for distance, other in islice(unmet, reach):
            costs[pair_of(player, other)] = (
                _CLOSE_SCORES * (half_points[player] - half_points[other]) ** 2
                + _EVEN_COLOURS * max(reds[player] * reds[other], 0)
                + distance
            )
    if len(order) % 2:
        from_the_bottom = enumerate(reversed(order))
        due = ((step, p) for step, p in from_the_bottom if not history.times_met(p, None))
        for distance, player in islice(due, reach):
            costs[BYE, player] = (
                _BYE_TO_A_LOW_SCORE * half_points[player]
                # Someone who comes late has a low score, but has come to play.
                + _BYE_TO_WHO_PLAYED_MOST * (history.rounds - history.games_of(player))
                + distance
            )
    return costs


def _as_tables(history: History, pairs: list[Pair], order: list[int]) -> list[Table]:
    places = {player: place for place, player in enumerate(order)}
    games = sorted(sorted(places[player] for player in pair) for pair in pairs if BYE not in pair)
    tables = []
    for number, (higher, lower) in enumerate(games):
        # Where nothing else decides, the higher player has Red at every other table.
        first, second = (lower, higher) if number % 2 else (higher, lower)
        tables.append(with_colours(history, order[first], order[second]))
    return tables + [Table(player, None) for opponent, player in pairs if opponent == BYE]
