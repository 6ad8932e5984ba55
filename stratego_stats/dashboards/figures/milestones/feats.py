"""What one game shows of its player. What was not recorded shows nothing.

Fallen pieces are held against the army that the side began with. The card deck and other editions
have none, so their losses earn nothing.
"""

import functools

from games.rules import RANKS, Rank, Strike, StrikeResult
from games.rules.packing import pack_events, unpack_events
from stratego_stats.dashboards.figures import material
from stratego_stats.dashboards.figures.plays import Play

_MARSHAL = RANKS.index(Rank.MARSHAL)
_BOMB = RANKS.index(Rank.BOMB)
_FLAG = RANKS.index(Rank.FLAG)
_NO_PIECES = bytes(len(RANKS))


def is_drawn(play: Play) -> bool:
    return play.result == "draw"


def captured_the_flag(win: Play) -> bool:
    """Every card game of three or more is won by taking flags."""
    if win.ending == "flag" or win.win_condition:
        return True
    return _captures(win)[_FLAG] > 0


def left_no_move(win: Play) -> bool:
    return win.ending == "immobilization"


def pieces_captured(play: Play) -> int:
    return sum(_captures(play))


def captured_the_marshal(play: Play) -> bool:
    return _captures(play)[_MARSHAL] > 0


def defused_every_bomb(play: Play) -> bool:
    if play.captured is None or play.opponent_army is None:
        return False
    fallen = play.captured[_BOMB]
    if not fallen or fallen < play.opponent_army[Rank.BOMB]:
        return False
    # Under some house rules a bomb also falls without a miner.
    return material.bombs_defused(play) is not None


def had_no_marshal(win: Play) -> bool:
    """It had fallen by the end, or the army never had one."""
    if win.army is None or _is_forfeit(win):
        return False
    fallen = win.lost[_MARSHAL] if win.lost else 0
    return fallen == win.army.get(Rank.MARSHAL, 0)


def lost_a_quarter_at_most(win: Play) -> bool:
    share = material.share_lost(win)
    return share is not None and share <= 0.25 and not _is_forfeit(win)


def began_with_fewer_pieces(win: Play) -> bool:
    if win.army is win.opponent_army or win.army is None or win.opponent_army is None:
        return False
    return win.army.size < win.opponent_army.size and not _is_forfeit(win)


def spy_took_the_marshal(play: Play) -> bool:
    return _won_strike(play, Rank.SPY, Rank.MARSHAL)


def scout_took_the_flag(play: Play) -> bool:
    return _won_strike(play, Rank.SCOUT, Rank.FLAG)


def last_miner_took_the_flag(play: Play) -> bool:
    return material.left(play, Rank.MINER) == 1 and _won_strike(play, Rank.MINER, Rank.FLAG)


def _captures(play: Play) -> bytes:
    """A count for each rank."""
    return _NO_PIECES if play.captured is None or play.opponent_army is None else play.captured


def _is_forfeit(win: Play) -> bool:
    """Such a game may never have been played."""
    return win.ending == "forfeit"


def _won_strike(play: Play, attacker: Rank, defender: Rank) -> bool:
    strike, packed = _strike(play.seat, attacker, defender)
    # Unpacking is slow, so the bytes are searched first. They could match across two strikes.
    return packed in play.strikes and strike in unpack_events(play.strikes)


@functools.cache
def _strike(seat: int, attacker: Rank, defender: Rank) -> tuple[Strike, bytes]:
    strike = Strike(seat, attacker, defender, StrikeResult.ATTACKER_WINS)
    return strike, pack_events([strike])
