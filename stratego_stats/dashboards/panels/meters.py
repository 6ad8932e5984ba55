"""What the panels about pieces share: a bar with a mark at what is usual, and an opening line."""

from typing import NamedTuple

from games.rules import Rank


class Meter(NamedTuple):
    times: int
    out_of: int
    usual: float | None  # as a share
    stands_out: bool = False

    @property
    def rate(self) -> float:
        return self.times / self.out_of


class Verdict(NamedTuple):
    sentence: str
    detail: str
    rank: Rank | None = None  # whose piece stands beside it
