"""Who plays Red, and so moves first."""

from games.rules import Colour
from stratego_stats.tournaments.engine.history import History, Table


def surplus_of_red(history: History, player: int) -> int:
    colours = [turn.colour for turn in history.turns_of(player)]
    return colours.count(Colour.RED) - colours.count(Colour.BLUE)


def with_colours(history: History, one: int, other: int) -> Table:
    """Red goes to whoever has had it least, then to whoever had Blue last, and else to `one`.

    Two who meet for the second time swap colours.
    """
    for turn in reversed(history.turns_of(one)):
        if turn.opponent == other:
            return Table(other, one) if turn.colour is Colour.RED else Table(one, other)

    def claim_to_blue(player: int) -> tuple[int, list[bool]]:
        turns = reversed(history.turns_of(player))
        had_red = [turn.colour is Colour.RED for turn in turns if turn.colour]
        return surplus_of_red(history, player), had_red

    return Table(other, one) if claim_to_blue(one) > claim_to_blue(other) else Table(one, other)
