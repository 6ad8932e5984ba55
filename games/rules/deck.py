"""The Dvorak card deck, and its games of three or more players."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto

from games.rules.pieces import Rank
from games.rules.problems import Fault, Problem
from games.rules.record import Ending, GameRecord, Result, WinCondition

MOST_PLAYERS = 8
MOST_FLAGS = 255

# What a player may hold for each of their flags at the end of their turn. A game can end in the
# middle of a turn, so no result is held to these.
HOLDING_LIMITS: Mapping[Rank, int] = {Rank.MARSHAL: 1, Rank.GENERAL: 1, Rank.COLONEL: 2}


class Action(StrEnum):
    BETRAYAL = auto()
    INTELLIGENCE = auto()
    TACTICAL_WITHDRAWAL = auto()
    FORCED = auto()


def party_problems(record: GameRecord) -> Iterator[Problem]:
    """Whether a result of three or more players fits its win condition."""
    sides = record.sides
    condition = record.win_condition
    if condition is None:
        yield Problem(Fault.NO_WIN_CONDITION, "win_condition")
    if record.flags_agreed is not None and (
        condition is not WinCondition.MOST_FLAGS or not record.flags_agreed
    ):
        yield Problem(Fault.NO_FLAGS_TO_AGREE_ON, "flags_agreed")
    if record.ending not in (Ending.FLAG, Ending.UNKNOWN) or record.strikes or record.board:
        yield Problem(Fault.PARTY_ENDS_BY_FLAGS, "ending")
    uncounted = [
        seat
        for seat, s in enumerate(sides)
        if s.flags_taken is None or not 0 <= s.flags_taken <= MOST_FLAGS
    ]
    for seat in uncounted:
        yield Problem(Fault.OUT_OF_RANGE, "flags_taken", seat, {"limit": MOST_FLAGS})
    ahead = [side.result for side in sides if side.result is not Result.LOSS]
    is_tie = len(ahead) > 1 and set(ahead) == {Result.DRAW} and condition is WinCondition.MOST_FLAGS
    if ahead != [Result.WIN] and not is_tie:
        yield Problem(Fault.NOT_ONE_WINNER, "sides")
    elif condition and not uncounted:
        yield from _flags(record, condition)


def _flags(record: GameRecord, condition: WinCondition) -> Iterator[Problem]:
    sides = record.sides
    taken = [side.flags_taken or 0 for side in sides]
    ahead = [seat for seat, side in enumerate(sides) if side.result is not Result.LOSS]
    total = sum(taken)
    lost = [(side.lost or {}).get(Rank.FLAG, 0) for side in sides]
    expected = {
        WinCondition.FIRST_FLAG: 1,
        WinCondition.MOST_FLAGS: record.flags_agreed or max(total, 1),
    }.get(condition, len(sides) - 1)
    if total != expected:
        yield Problem(
            Fault.WRONG_NUMBER_OF_FLAGS, "sides", values={"count": expected, "taken": total}
        )
    elif not _adds_up(record, taken, lost):
        yield Problem(Fault.MORE_FLAGS_LOST_THAN_TAKEN, "sides")
    if condition is WinCondition.MOST_FLAGS:
        if ahead != [seat for seat, count in enumerate(taken) if count == max(taken)]:
            yield Problem(Fault.WINNER_HAS_NOT_MOST_FLAGS, "sides")
        return
    (winner,) = ahead
    if not taken[winner]:
        yield Problem(Fault.WINNER_TOOK_NO_FLAG, "flags_taken", winner)
    if lost[winner]:
        yield Problem(Fault.WINNER_LOST_FLAG, "lost", winner, {"rank": Rank.FLAG})


def _adds_up(record: GameRecord, taken: list[int], lost: list[int]) -> bool:
    """Nobody takes their own flag, and each flag taken was lost by someone."""
    total = sum(taken)
    all_recorded = all(side.lost is not None for side in record.sides)
    most = 1 if record.win_condition and record.win_condition.puts_players_out else total
    each_fits = all(gone <= min(most, total - won) for gone, won in zip(lost, taken, strict=True))
    return each_fits and (sum(lost) == total if all_recorded else sum(lost) <= total)
