"""A move record for the viewer's script, which only shows what was worked out here."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.rules import RANKS, Colour, GameRecord, Rank
from games.rules.board import LAKES, SIZE, Board, square_name
from games.timeline import event_sentence


@dataclass(frozen=True)
class Viewer:
    game: dict[str, Any]
    ranks: tuple[Rank, ...] = RANKS


def viewer(record: GameRecord) -> Viewer | None:
    record = record.red_first()
    if record.board is None:
        return None
    board = Board(record.rules, record.board.setup, armies=record.armies)
    pieces = [
        {"square": square, "colour": list(Colour)[piece.seat], "rank": piece.rank}
        for square, piece in enumerate(board.squares)
        if piece
    ]
    moves = []
    for source, target in record.board.pairs():
        text = _("%(name)s: %(source)s to %(target)s") % {
            "name": record.sides[board.to_move].name,
            "source": square_name(source),
            "target": square_name(target),
        }
        move: dict[str, Any] = {"from": source, "to": target, "text": text}
        if strike := board.move(source, target):
            move |= {"result": strike.result, "text": event_sentence(record, strike)}
        # Only a scout goes further than one square, so doing that gives it away.
        move["reveals"] = bool(strike) or abs(source - target) not in (1, SIZE)
        moves.append(move)
    game = {"pieces": pieces, "moves": moves, "lakes": sorted(LAKES)}
    return Viewer(game)
