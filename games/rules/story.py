"""What the chance of winning says about how a game went.

Chances are seat 0's, before the first event and then after each, as `ChanceModel.along` gives them.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from games.rules.army import Army
from games.rules.board import Board
from games.rules.chance import ChanceModel
from games.rules.events import Event, Strike
from games.rules.pieces import RANKS, VALUES, Losses, Rank
from games.rules.record import GameRecord

# A win after a chance this low is a comeback, and a chance this high is a lead.
FAR_BEHIND = 0.25
FAR_AHEAD = 0.75
_BEHIND = 0.4

# How far the chance must move for a strike to be told as the first, second and third turn.
_LEAST_SWINGS = (0.02, 0.03, 0.1)
# A strike is answered by one that undoes this share of its swing, within this many moves.
_EVEN_SHARE = 0.6
_EXCHANGE_MOVES = 20


class Plot(Enum):
    # From the strikes.
    SNATCHED_FLAG = auto()
    COMEBACK = auto()
    TURNED_AROUND = auto()
    NEVER_BEHIND = auto()
    AHEAD_FROM_THE_START = auto()  # by a handicap
    BACK_AND_FORTH = auto()
    CLOSE_THROUGHOUT = auto()
    STILL_EVEN = auto()
    LEAD_DRAWN = auto()
    # From the final pieces.
    WON_FROM_BEHIND = auto()
    NEVER_CLOSE = auto()
    CLOSE = auto()
    DRAWN_FROM_BEHIND = auto()


@dataclass(frozen=True)
class Verdict:
    plot: Plot
    seat: int  # of the side that it is about, which is the winner if there is one
    chance: float | None = None  # that side's, at the moment that the plot speaks of


def strike_moves(record: GameRecord) -> list[int] | None:
    """The number of the move that made each strike. None without a move record."""
    if record.board is None:
        return None
    board = Board(record.rules, record.board.setup, armies=record.red_first().armies)
    return [number for number, move in enumerate(record.board.pairs(), 1) if board.move(*move)]


def while_open(chances: Sequence[float]) -> list[float]:
    """Those before a side lost its flag or its last movable piece, which decides the game."""
    first, *later = chances
    return [first, *itertools.takewhile(lambda chance: 0 < chance < 1, later)]


def turning_points(
    events: Sequence[Event], chances: Sequence[float], moves: Sequence[int] | None = None
) -> list[int]:
    """The indexes of up to three strikes that turned the game, in the order of play."""
    swings = [after - before for before, after in itertools.pairwise(chances)]
    has_flag_fallen = _ends_with_flag(events)
    exchanged = _even_exchanges(swings[:-1] if has_flag_fallen else swings, moves)
    # Taking the flag ends a game. It turns one only if the taker was far behind.
    if has_flag_fallen and abs(swings[-1]) < 1 - FAR_BEHIND:
        swings.pop()
    largest_first = [index for index in _by_size(swings) if index not in exchanged]
    return sorted(
        index
        for index, least in zip(largest_first, _LEAST_SWINGS, strict=False)
        if abs(swings[index]) >= least
    )


def verdict_of_strikes(record: GameRecord, chances: Sequence[float]) -> Verdict:
    in_play = while_open(chances)
    if record.winner is None:
        seat = 0 if max(in_play) >= 1 - min(in_play) else 1
        highest = max(_for_seat(chance, seat) for chance in in_play)
        if highest >= FAR_AHEAD:
            return Verdict(Plot.LEAD_DRAWN, seat, highest)
        return Verdict(_plot_without_a_lead(in_play), seat)

    seat = record.sides.index(record.winner)
    has_flag_fallen = _ends_with_flag(record.strikes)
    last_with_both_flags = _for_seat(chances[-2] if has_flag_fallen else chances[-1], seat)
    if last_with_both_flags <= FAR_BEHIND:
        plot = Plot.SNATCHED_FLAG if has_flag_fallen else Plot.WON_FROM_BEHIND
        return Verdict(plot, seat, last_with_both_flags)
    own = [_for_seat(chance, seat) for chance in in_play]
    if min(own) <= FAR_BEHIND:
        return Verdict(Plot.COMEBACK, seat, min(own))
    if max(own) < FAR_AHEAD:
        return Verdict(_plot_without_a_lead(in_play), seat)
    if min(own) < _BEHIND:
        return Verdict(Plot.TURNED_AROUND, seat, min(own))
    return Verdict(Plot.AHEAD_FROM_THE_START if own[0] > 0.5 else Plot.NEVER_BEHIND, seat)


def verdict_of_pieces(record: GameRecord, model: ChanceModel) -> Verdict | None:
    """None unless both sides' losses were recorded, and something but a flag fell."""
    first, second = (side.lost for side in record.sides)
    if first is None or second is None:
        return None
    # A position without a flag is decided, so the flag goes back on the board.
    losses: list[Losses] = [
        {rank: count for rank, count in lost.items() if count and rank != Rank.FLAG}
        for lost in (first, second)
    ]
    if not any(losses):
        return None
    playable = list(map(_with_a_movable_piece, losses, model.armies))
    chance = model.chance(*playable)
    seat = record.sides.index(record.winner) if record.winner else int(chance > 0.5)
    own = _for_seat(chance, seat)
    if own <= FAR_BEHIND:
        plot = Plot.WON_FROM_BEHIND if record.winner else Plot.DRAWN_FROM_BEHIND
    else:
        plot = Plot.NEVER_CLOSE if own >= FAR_AHEAD else Plot.CLOSE
    # A figure for a position that was guessed at would claim too much.
    return Verdict(plot, seat, own if playable == losses else None)


def _plot_without_a_lead(chances: Sequence[float]) -> Plot:
    sides_once_behind = (min(chances) < _BEHIND) + (max(chances) > 1 - _BEHIND)
    return (Plot.STILL_EVEN, Plot.CLOSE_THROUGHOUT, Plot.BACK_AND_FORTH)[sides_once_behind]


def _with_a_movable_piece(lost: Losses, army: Army) -> Losses:
    """A side that has none left gets its least valuable one back, since its last is not known."""
    movable = [rank for rank in RANKS if army.get(rank) and rank not in (Rank.BOMB, Rank.FLAG)]
    if not movable or any(lost.get(rank, 0) < army[rank] for rank in movable):
        return lost
    least = min(movable, key=lambda rank: VALUES[rank])
    return {**lost, least: lost[least] - 1}


def _even_exchanges(swings: Sequence[float], moves: Sequence[int] | None) -> set[int]:
    """The strikes that, with the one before or after, left the chance about where it was."""
    exchanged: set[int] = set()
    for index in _by_size(swings):
        for neighbour in (index + 1, index - 1):
            if not 0 <= neighbour < len(swings) or exchanged & {index, neighbour}:
                continue
            is_prompt = moves is None or abs(moves[neighbour] - moves[index]) <= _EXCHANGE_MOVES
            net = swings[index] + swings[neighbour]
            if is_prompt and abs(net) <= (1 - _EVEN_SHARE) * abs(swings[index]):
                exchanged |= {index, neighbour}
    return exchanged


def _by_size(swings: Sequence[float]) -> list[int]:
    return sorted(range(len(swings)), key=lambda index: -abs(swings[index]))


def _ends_with_flag(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], Strike) and events[-1].defender is Rank.FLAG


def _for_seat(chance: float, seat: int) -> float:
    return 1 - chance if seat else chance
