"""The next round, in any system."""

from collections.abc import Sequence

from stratego_stats.tournaments.engine.history import History, System, Table
from stratego_stats.tournaments.engine.round_robin import pair_round_robin
from stratego_stats.tournaments.engine.swiss import pair_swiss


def next_round(
    history: History, present: Sequence[int], *, later: Sequence[int], rounds: int | None
) -> list[Table] | None:
    """The tables in order, then any byes. None if no legal round is left.

    `present` play this round, the top seed first. `later` are expected in the rounds after it, of
    which a Swiss event has `rounds` in all, or with None as many as can be played.
    """
    if len(present) < 2 or (rounds is not None and history.rounds >= rounds):
        return None
    if history.system is not System.SWISS:
        return pair_round_robin(history, present)
    rounds_after = len(later) if rounds is None else rounds - history.rounds - 1
    return pair_swiss(history, present, later, rounds_after)
