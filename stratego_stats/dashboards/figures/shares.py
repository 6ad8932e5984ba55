"""The share of each rank that a player loses and captures, beside what is usual."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.rules import RANKS, Rank, Result
from stratego_stats.dashboards.figures.comparable import Comparable
from stratego_stats.dashboards.figures.material import totals_by_rank
from stratego_stats.dashboards.figures.usual_pieces import usual

Fate = Literal["lost", "captured"]
FATES: tuple[Fate, ...] = ("lost", "captured")

FEWEST_GAMES_SHOWN = 5
# What a share needs in order to stand out. Up to 44 are tried, hence the many standard errors.
FEWEST_GAMES_FOR_A_HABIT = 8
SMALLEST_GAP = 0.1
FEWEST_STANDARD_ERRORS = 3.4
MOST_ESTIMATED = 0.1  # of the games; with more, a gap may be the doing of the armies


@dataclass
class Share:
    """Of one rank, summed over games."""

    began: int = 0
    fell: int = 0
    usually_fall: float | None = 0  # None where online games have nothing to compare with
    variance: float = 0

    @property
    def rate(self) -> float:
        return self.fell / self.began

    @property
    def usual_rate(self) -> float | None:
        return None if self.usually_fall is None else self.usually_fall / self.began

    @property
    def gap(self) -> float:
        return 0 if self.usual_rate is None else self.rate - self.usual_rate

    @property
    def standard_errors(self) -> float:
        """From what is usual. Half a piece is taken off, since pieces fall whole."""
        return (abs(self.gap) * self.began - 0.5) / math.sqrt(self.variance) if self.variance else 0


class Shares(NamedTuple):
    """What was lost, or captured, in the games with one result."""

    result: Result
    fate: Fate
    games: int
    by_rank: Mapping[Rank, Share]  # of the ranks that the armies had

    @property
    def whole_army(self) -> Share:
        shares = self.by_rank.values()
        known = [share.usually_fall for share in shares if share.usually_fall is not None]
        return Share(
            began=sum(share.began for share in shares),
            fell=sum(share.fell for share in shares),
            usually_fall=sum(known) if len(known) == len(shares) else None,
        )


class Standout(NamedTuple):
    shares: Shares
    rank: Rank

    @property
    def share(self) -> Share:
        return self.shares.by_rank[self.rank]


def shares_of(games: Comparable) -> list[Shares]:
    """In wins and in losses, as far as each has enough games."""
    found = [_shares(games, result, fate) for result in (Result.WIN, Result.LOSS) for fate in FATES]
    return [shares for shares in found if shares.games >= FEWEST_GAMES_SHOWN]


def standout(games: Comparable, all_shares: Iterable[Shares]) -> Standout | None:
    """The share that is furthest from usual, if it is further than luck would put any."""
    if games.estimated_games > MOST_ESTIMATED * games.games:
        return None
    unusual = [
        Standout(shares, rank)
        for shares in all_shares
        if shares.games >= FEWEST_GAMES_FOR_A_HABIT
        for rank, share in shares.by_rank.items()
        if rank is not Rank.FLAG
        and abs(share.gap) >= SMALLEST_GAP
        and share.standard_errors >= FEWEST_STANDARD_ERRORS
    ]
    return max(unusual, key=lambda found: found.share.standard_errors, default=None)


def _shares(games: Comparable, result: Result, fate: Fate) -> Shares:
    by_rank: dict[Rank, Share] = defaultdict(Share)
    counted = 0
    for batch in games.batches:
        if batch.result is not result:
            continue
        if fate == "lost":
            army = batch.army
            owners_result = result
            fallen, recorded = totals_by_rank([play.lost for play in batch.plays])
        else:
            army = batch.opponent_army
            owners_result = result.opposite
            fallen, recorded = totals_by_rank([play.captured for play in batch.plays])
        if not recorded:
            continue
        counted += recorded
        online = usual(games.reference, owners_result, batch.ending) if games.reference else None
        for rank, count in army.items():
            share = by_rank[rank]
            share.began += recorded * count
            share.fell += fallen[RANKS.index(rank)]
            if online and share.usually_fall is not None:
                share.usually_fall += recorded * count * online.share_lost[rank]
                share.variance += recorded * online.variance[rank]
            else:
                share.usually_fall = None
    return Shares(result, fate, counted, dict(by_rank))
