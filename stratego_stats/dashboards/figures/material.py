"""What a player's packed losses say about their army."""

from collections.abc import Iterable
from operator import mul

from games.rules import RANKS, RULESETS, HouseRule, Rank
from games.rules.pieces import VALUES
from stratego_stats.dashboards.figures.plays import Play

_INDEX = {rank: index for index, rank in enumerate(RANKS)}
_VALUES = tuple(VALUES.values())
_BOMBS_ALSO_FALL_UNDER = {HouseRule.ONE_TIME_BOMBS, HouseRule.MOVABLE_BOMBS}


def totals_by_rank(losses: Iterable[bytes | None]) -> tuple[list[int], int]:
    """The sum for each rank from marshal to flag, and the number of games that had a count."""
    # Packed losses have a byte for each rank, so in a row of them every twelfth is of one rank.
    joined = b"".join(filter(None, losses))
    ranks = len(RANKS)
    return [sum(joined[index::ranks]) for index in range(ranks)], len(joined) // ranks


def count(losses: bytes | None) -> int | None:
    return None if losses is None else sum(losses)


def share_lost(play: Play) -> float | None:
    if play.lost is None or play.army is None:
        return None
    return sum(play.lost) / play.army.size


def handicap(play: Play) -> str | None:
    """Whether the player's army was "weaker" than the opponent's, "stronger" or "equal"."""
    if play.army is None or play.opponent_army is None:
        return None
    if not play.is_at_a_handicap:
        return "equal"
    return "weaker" if play.army.worth < play.opponent_army.worth else "stronger"


def left(play: Play, rank: Rank) -> int | None:
    """None also for an army that began without that rank, since none of those fell."""
    if play.lost is None or play.army is None:
        return None
    began_with = play.army.get(rank)
    return began_with and began_with - play.lost[_INDEX[rank]]


def survived(play: Play, rank: Rank) -> bool | None:
    remaining = left(play, rank)
    return None if remaining is None else remaining > 0


def material_left(play: Play) -> float | None:
    if play.lost is None or play.army is None:
        return None
    lost: int = sum(map(mul, play.lost, _VALUES))
    return 1 - lost / play.army.worth


def ending_shown(play: Play) -> str:
    """The game's ending. An unknown one in which the flag fell was a flag capture."""
    if play.ending != "unknown":
        return play.ending
    losers_losses = play.captured if play.result == "win" else play.lost
    return "flag" if losers_losses and losers_losses[_INDEX[Rank.FLAG]] else "unknown"


def house_rules(play: Play) -> set[str]:
    """Those chosen, and those that the ruleset brings."""
    return {*play.house_rules.split(), *RULESETS[play.ruleset].always}


def bombs_defused(play: Play) -> int | None:
    if play.captured is None or house_rules(play) & _BOMBS_ALSO_FALL_UNDER:
        return None
    return play.captured[_INDEX[Rank.BOMB]]
