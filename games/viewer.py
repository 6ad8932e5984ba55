"""A move record for the viewer's script, which only shows what was worked out here."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.rules import RANKS, Colour, GameRecord, Rank, SideRecord
from games.rules.board import LAKES, SIZE, Board, square_name
from games.rules.events import balances
from games.timeline import outline, step


@dataclass(frozen=True)
class Viewer:
    above: SideRecord  # Red, whose lead the balance is
    below: SideRecord
    outline: str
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
    lead = 0
    leads = []
    moves = []
    for source, target in record.board.pairs():
        text = _("%(name)s: %(source)s to %(target)s") % {
            "name": record.sides[board.to_move].name,
            "source": square_name(source),
            "target": square_name(target),
        }
        move: dict[str, Any] = {"from": source, "to": target, "text": text}
        if strike := board.move(source, target):
            (gain,) = balances([strike], seat=0)
            lead += gain
            move |= {"result": strike.result, "text": step(record, strike, lead).sentence}
        # Only a scout goes further than one square, so doing that gives it away.
        move["reveals"] = bool(strike) or abs(source - target) not in (1, SIZE)
        moves.append(move)
        leads.append(lead)
    game = {"pieces": pieces, "moves": moves, "lakes": sorted(LAKES)}
    red, blue = record.sides
    return Viewer(red, blue, outline(leads), game)
