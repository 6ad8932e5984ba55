"""Rounds as matchings in a graph, whose edges are the pairs that may meet."""

import heapq
import itertools
from collections.abc import Iterator, Mapping

BYE = -1  # the opponent that makes an odd field even

Pair = tuple[int, int]  # the lower number first
Pairs = frozenset[Pair]
Costs = Mapping[Pair, int]


def pair_of(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def cheapest(costs: Costs) -> Pairs:
    """As many pairs as can be, and of those the set that costs least."""
    import networkx  # here, so that only a process that pairs a round loads so large a library

    ceiling = 1 + max(costs.values(), default=0)
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return frozenset(pair_of(*pair) for pair in matching)


def rounds_by_cost(costs: Costs, size: int) -> Iterator[Pairs]:
    """Every round of `size` pairs, the cheapest first.

    This is Murty's method: the rounds other than one are split by the first of its pairs that
    they lack, and each such part has its own cheapest.
    """
    parts: list[tuple[int, int, Pairs, Pairs, Pairs]] = []
    order = itertools.count()

    def add_part(required: Pairs, forbidden: Pairs) -> None:
        seated = {player for pair in required for player in pair}
        free = {p: c for p, c in costs.items() if p not in forbidden and seated.isdisjoint(p)}
        best = required | cheapest(free)
        if len(best) == size:
            cost = sum(costs[pair] for pair in best)
            heapq.heappush(parts, (cost, next(order), best, required, forbidden))

    add_part(frozenset(), frozenset())
    while parts:
        _cost, _order, best, required, forbidden = heapq.heappop(parts)
        yield best
        for pair in sorted(best - required):
            add_part(required, forbidden | {pair})
            required |= {pair}
