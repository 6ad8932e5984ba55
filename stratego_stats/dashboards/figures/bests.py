"""Personal bests and rivals. Of two games that tie, the earlier one holds the record."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from stratego_stats.dashboards.figures.leads import greatest_comeback
from stratego_stats.dashboards.figures.material import share_lost
from stratego_stats.dashboards.figures.plays import Play
from stratego_stats.dashboards.figures.tally import Tally

RIVAL_GAMES = 3


def personal_bests(plays: Sequence[Play]) -> dict[str, Play]:
    # A forfeit is no feat, and would hold most of these records for good.
    wins = [
        play
        for play in plays
        if play.result == "win" and play.ending != "forfeit" and play.opponent
    ]
    timed = [play for play in wins if play.moves is not None]
    shares = [share_lost(play) for play in wins]
    counted = [share for share in shares if share is not None]
    upsets = [play for play in wins if (play.rating or 0) < (play.opponent_rating or 0)]
    bests = {}
    if comeback := greatest_comeback(wins):
        bests["comeback"] = comeback
    if timed:
        bests["quickest"] = min(timed, key=attrgetter("moves"))
    if counted:
        bests["cleanest"] = wins[shares.index(min(counted))]
        if max(counted) > min(counted):
            bests["costliest"] = wins[shares.index(max(counted))]
    if upsets:
        bests["upset"] = min(upsets, key=attrgetter("lead"))
    return bests


def nemesis(records: Mapping[int, Tally]) -> int | None:
    return _widest_margin(records, lambda record: record.losses - record.wins)


def favourite_opponent(records: Mapping[int, Tally]) -> int | None:
    return _widest_margin(records, lambda record: record.wins - record.losses)


def _widest_margin(records: Mapping[int, Tally], margin: Callable[[Tally], int]) -> int | None:
    rivals = [pk for pk, r in records.items() if r.games >= RIVAL_GAMES and margin(r) > 0]
    return max(rivals, key=lambda pk: (margin(records[pk]), -records[pk].games), default=None)
